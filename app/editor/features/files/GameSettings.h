#pragma once

namespace tileweld {

class Workbench;

/// Asks where to make a `tileweld.json` if the current map has none. False if it then still has none.
bool obtainSettingsFile(Workbench& workbench);
/// The same for a `.tiled-project`.
bool obtainTiledProject(Workbench& workbench);

} // namespace tileweld
