#pragma once

#include <QString>

#include <filesystem>
#include <vector>

namespace tileweld {

class Document;
class Workbench;

/// Where a file dialog starts: beside the current map or its tileset, else where one was last opened or
/// saved.
QString startFolder(const Workbench& workbench);

/// Both are empty if the user cancels.
std::vector<std::filesystem::path> askWhatToOpen(Workbench& workbench);
std::filesystem::path askWhereToSaveMap(Workbench& workbench, const Document& document);

} // namespace tileweld
