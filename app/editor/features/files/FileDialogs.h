#pragma once

#include <QString>

#include <filesystem>
#include <functional>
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
/// Empty too, after a message, if there is such a file. `suggested` is a folder or a file.
std::filesystem::path askForNewFile(Workbench& workbench, const QString& title, const QString& filter,
                                    const QString& suffix, const QString& suggested = {});
/// False after a message.
bool tryCreating(Workbench& workbench, const std::filesystem::path& file,
                 const std::function<std::string()>& content);

} // namespace tileweld
