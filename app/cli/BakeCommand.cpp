#include "cli/Command.h"
#include "cli/Console.h"
#include "cli/FileWatch.h"
#include "tileweld/base/Text.h"
#include "tileweld/export/Bake.h"
#include "tileweld/formats/files/References.h"
#include "tileweld/formats/project/ProjectFiles.h"

#include <set>

namespace tileweld::cli {
namespace {

/// As one word of a rule for make or Ninja. Throws Error for a name that they cannot read.
std::string depfileWord(const std::filesystem::path& file)
{
    const std::string text = toUtf8(file);
    if (text.find_first_of("\n\r\t\\;=%|") != std::string::npos) {
        throw Error({.file = file, .cause = "a depfile cannot hold this name"});
    }
    std::string word;
    for (const char letter : text) {
        word += letter == '$'                                                    ? "$"
                : std::string_view(" #:").find(letter) != std::string_view::npos ? "\\"
                                                                                 : "";
        word += letter;
    }
    return word;
}

class BakeCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        arguments.addPath("PATH", "", m_path,
                          "A project's folder or file, a world or a map; by default this folder");
        arguments.makeOptional("PATH");
        arguments.addFlag("--check", m_onlyChecks, "Write no export, and exit 1 if one is stale");
        arguments.addPath("--depfile", "FILE", m_depfile,
                          "List what each export is made from, for make or Ninja");
        arguments.addList("--allow", "DIR", m_allowed, "Permit exports into this folder outside the project");
        arguments.addFlag("--force", m_forces, "Replace files that no export has written, too");
        arguments.addFlag("--watch", m_watches, "Bake again whenever a file changes or a map is added");
    }

    int run() override
    {
        if (m_watches && m_onlyChecks) {
            throw Error({.cause = "--watch and --check contradict each other"});
        }
        const std::vector<std::filesystem::path> maps = mapFilesOf(m_path);
        if (!m_watches) {
            const Bake bake = prepareBake(maps);
            if (bake.files.empty() && bake.errors.empty() && bake.patterns.empty()) {
                printWarnings({{.file = m_path,
                                .cause = R"(no level has a saved export; add "exports" to tileweld.json)"}});
            }
            return finish(bake, nullptr);
        }
        watchUntilStopped(
            m_path, [this](FileWatch& files, Progress& progress) { return bakeWatched(files, progress); });
        return exitDone;
    }

private:
    /// False if it came upon a file that was not watched yet, and so may have changed since it was read.
    bool bakeWatched(FileWatch& files, Progress& progress) const
    {
        try {
            const std::vector<std::filesystem::path> maps = mapFilesOf(m_path);
            const Bake bake = prepareBake(maps, &progress);
            std::set<std::filesystem::path> watched(bake.sources.begin(), bake.sources.end());
            for (const std::filesystem::path& map : maps) {
                watched.insert(map.parent_path()); // A new map changes its folder.
                std::ranges::move(settingsFilesAbove(map), std::inserter(watched, watched.end()));
            }
            if (files.add({watched.begin(), watched.end()})) {
                return false;
            }
            finish(bake, &progress);
        } catch (const Error& error) {
            files.add({error.message().file});
            printCurrentError();
        }
        return true;
    }

    /// Only a bake of the whole project, all of which could be read, can tell.
    std::vector<Message> unmatchedPatternsOf(const Bake& bake) const
    {
        const std::filesystem::path start = io::absolutePath(m_path);
        std::vector<Message> errors;
        for (const auto& [entry, hasMatched] : bake.patterns) {
            const auto& [settings, maps] = entry;
            if (!hasMatched && bake.errors.empty() && (start == settings || isInFolder(settings, start))) {
                errors.push_back({settings, "the export of " + inQuotes(maps),
                                  isWorldFile(pathFromUtf8(maps))
                                      ? "a bake writes single levels; a whole world needs the command export"
                                      : "that matches no level"});
            }
        }
        return errors;
    }

    /// Empty if it may be written.
    std::string refusalOf(const BakedFile& file) const
    {
        const auto holdsIt = [&](const std::string& folder) {
            return isInFolder(file.realPath, withLinksFollowed(io::absolutePath(pathFromUtf8(folder))));
        };
        if (file.obstacles.isOutsideProject && std::ranges::none_of(m_allowed, holdsIt)) {
            return "this is outside the project's folder; to permit it, add --allow " +
                   shellWord(toUtf8(file.realPath.parent_path()));
        }
        return file.obstacles.isForeign && !m_forces
                   ? "this file was not written by an export in that format; to replace it, add --force"
                   : "";
    }

    int finish(const Bake& bake, Progress* progress) const
    {
        printWarnings(bake.warnings);
        std::vector<Message> errors = bake.errors;
        std::ranges::move(unmatchedPatternsOf(bake), std::back_inserter(errors));
        std::vector<const BakedFile*> stale;
        for (const BakedFile& file : bake.files) {
            if (const std::string refusal = m_onlyChecks ? "" : refusalOf(file); !refusal.empty()) {
                errors.push_back({.file = file.path, .cause = refusal});
            } else if (file.isStale) {
                stale.push_back(&file);
            }
        }
        const std::vector<Message> failures =
            m_onlyChecks ? std::vector<Message>() : writeBaked(stale, progress);
        for (const BakedFile* file : stale) {
            if (std::ranges::count(failures, file->path, &Message::file) == 0) {
                printMessage((m_onlyChecks ? "stale: " : "wrote ") + toUtf8(shown(file->path)));
            }
        }
        errors.insert(errors.end(), failures.begin(), failures.end());
        std::ranges::for_each(errors, printError);
        if (!m_depfile.empty() && errors.empty()) {
            writeResult(m_depfile, depfileOf(bake));
        }
        return !errors.empty() ? exitBadInput : m_onlyChecks && !stale.empty() ? exitFoundProblems : exitDone;
    }

    /// Relative if PATH is, since make tells files apart by their spelling.
    std::filesystem::path shown(const std::filesystem::path& file) const
    {
        return m_path.is_absolute() ? file : file.lexically_proximate(std::filesystem::current_path());
    }

    std::string depfileOf(const Bake& bake) const
    {
        std::string text;
        std::set<std::string> inputs;
        for (const BakedFile& file : bake.files) {
            text += depfileWord(shown(file.path)) + ':';
            for (const std::filesystem::path& input : file.inputs) {
                text += ' ' + *inputs.insert(depfileWord(shown(input))).first;
            }
            text += '\n';
        }
        // Without these, make stops at an input that has been deleted.
        for (const std::string& input : inputs) {
            text += input + ":\n";
        }
        return text;
    }

    std::filesystem::path m_path = ".";
    std::filesystem::path m_depfile;
    std::vector<std::string> m_allowed;
    bool m_onlyChecks = false;
    bool m_forces = false;
    bool m_watches = false;
};

} // namespace

CommandEntry bakeCommand()
{
    return {"bake",
            "Write every saved export of a project that is out of date",
            {"game", "game --check", "world.ldtk --allow ../engine --watch"},
            std::make_unique<BakeCommand>()};
}

} // namespace tileweld::cli
