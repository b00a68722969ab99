#pragma once

#include <QStringList>

#include <filesystem>
#include <functional>
#include <vector>

namespace tileweld {

class Document;
class Workbench;

/// Where a file dialog starts: beside the current map or its tileset, else where one was last opened or
/// saved.
QString startFolder(const Workbench& workbench);

struct ChosenFile {
    std::filesystem::path file;
    qsizetype filter = 0;
};

// These give nothing if the user cancels.
std::vector<std::filesystem::path> askWhatToOpen(Workbench& workbench);
/// A name that is typed without a suffix gets its filter's first. `suggested` is a folder or a file, and may
/// be relative to the start folder.
ChosenFile askWhereToSave(Workbench& workbench, const QString& title, const QStringList& filters,
                          const QString& suggested, bool asksBeforeReplacing = true);
std::filesystem::path askWhereToSaveMap(Workbench& workbench, const Document& document);
/// Nothing too, after a message, if there is such a file.
std::filesystem::path askForNewFile(Workbench& workbench, const QString& title, const QStringList& filters,
                                    const QString& suggested = {});

/// False after a message.
bool tryCreating(Workbench& workbench, const std::filesystem::path& file,
                 const std::function<std::string()>& content);

} // namespace tileweld
