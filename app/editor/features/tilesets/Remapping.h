#pragma once

namespace tileweld {

class Document;
class Editor;

/// Loads every other map and template that a remap of that tileset would carry, and lists them for the user.
/// Asks nothing if there are none.
bool confirmRemap(Editor& editor, const Document& document, int tilesetIndex);

} // namespace tileweld
