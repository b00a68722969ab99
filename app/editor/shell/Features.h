#pragma once

namespace tileweld {

class Editor;

void installFeatures(Editor& editor);

} // namespace tileweld
