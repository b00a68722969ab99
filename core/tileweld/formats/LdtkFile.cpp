#include "tileweld/formats/LdtkFile.h"

#include "tileweld/base/Parallel.h"
#include "tileweld/base/Text.h"
#include "tileweld/formats/MapFile.h"
#include "tileweld/formats/files/References.h"
#include "tileweld/formats/files/Unicode.h"
#include "tileweld/formats/ldtk/LdtkJson.h"
#include "tileweld/formats/ldtk/LdtkPrinter.h"
#include "tileweld/formats/ldtk/LdtkSpelling.h"
#include "tileweld/formats/project/ProjectFiles.h"
#include "tileweld/model/ldtk/Levels.h"

#include <set>

namespace tileweld {
namespace {

using io::Json;
using io::ldtk::ProjectJson;

/// Empty if the level is in the project's own file.
std::string levelFileReference(const io::Element& entry)
{
    return entry.child("layerInstances") ? "" : entry.words("externalRelPath");
}

/// The levels of `source` that can be read. For each that cannot, `broken` is called.
std::vector<LoadedMap> readEveryLevel(const MapSource& source, const ReadOptions& options,
                                      const std::function<void(const WorldLevel&, const Error&)>& broken)
{
    const WorldLayout& entries = source.ldtk()->project()->levels;
    std::vector<std::optional<LoadedMap>> read(entries.size());
    std::vector<std::optional<Error>> errors(entries.size());
    Progress inner(options.progress);
    ReadOptions own = options;
    own.progress = &inner;
    parallelFor(entries.size(), [&](std::size_t index, int) {
        Progress::report(options.progress, static_cast<double>(index) / static_cast<double>(entries.size()));
        try {
            read[index] = source.read(own, index);
        } catch (const Error& error) {
            errors[index] = error;
        }
    });
    std::vector<LoadedMap> levels;
    for (std::size_t index = 0; index < entries.size(); ++index) {
        if (read[index]) {
            levels.push_back(std::move(*read[index]));
        } else {
            broken(entries[index], *errors[index]);
        }
    }
    return levels;
}

/// Writes one version of a project over the one that was read.
class LdtkWriter {
public:
    LdtkWriter(const LdtkContent& content, const LdtkSources& sources, std::filesystem::path file,
               Progress* progress)
        : m_content(content), m_file(std::move(file)), m_progress(progress), m_files(filesOf(sources)),
          m_source(content.project->path, options()), m_reader(*m_source.ldtk())
    {
    }

    std::vector<FileContent> write()
    {
        // A level that is not given, or could not be read, is the same in both versions.
        std::set<std::string> given;
        std::ranges::transform(m_content.levels, std::inserter(given, given.end()),
                               [](const auto& level) { return level->levelIid; });
        LdtkContent original{m_reader.project()};
        for (LoadedMap& level : readEveryLevel(m_source, options(), [](const WorldLevel&, const Error&) {})) {
            if (given.contains(level.map.levelIid) ||
                findLevel(*m_content.project, level.map.levelIid) == nullptr) {
                original.levels.emplace_back(std::move(level.map));
            }
        }
        const ProjectJson was(original, m_reader, original.project->path.parent_path());
        const ProjectJson is(m_content, m_reader, m_file.parent_path());
        Json before = rootOf(was, *original.project);
        Json after = rootOf(is, *m_content.project);

        std::map<std::string, Json> oldLevels; // Those in files of their own, by iid.
        for (const WorldLevel& entry : original.project->levels) {
            Json level = levelOf(was, entry);
            if (const std::string reference = levelFileReference(was.sourceOf(entry)); !reference.empty()) {
                m_usedNames.insert(foldedCase(toUtf8(pathFromUtf8(reference).filename())));
                oldLevels[entry.iid] = takeLevelFile(level, reference);
            }
            levelsIn(before, entry.world).push_back(std::move(level));
        }
        std::vector<FileContent> files;
        const io::SyntaxTree& tree = *m_reader.root().tree();
        for (const WorldLevel& entry : m_content.project->levels) {
            Json level = levelOf(is, entry);
            const std::string oldReference = levelFileReference(is.sourceOf(entry));
            if (const std::string reference = newReferenceOf(entry, is.sourceOf(entry)); !reference.empty()) {
                const Json own = takeLevelFile(level, reference);
                const std::filesystem::path path = io::resolveReference(reference, m_file.parent_path());
                if (is.mapOf(entry) == nullptr && !isInPlace()) {
                    throw Error({m_content.project->path, "",
                                 "the level " + inQuotes(entry.level) +
                                     " could not be read, so a copy would lack it"});
                }
                if (is.mapOf(entry) != nullptr) {
                    const auto old = oldReference.empty() ? nullptr : treeOf(is.sourceOf(entry));
                    files.push_back({reference == oldReference && isInPlace() ? old->path : path,
                                     io::ldtk::patched(old.get(), tree, oldLevels[entry.iid], own)});
                }
            }
            levelsIn(after, entry.world).push_back(std::move(level));
        }
        files.push_back({m_file, io::ldtk::patched(&tree, tree, before, after)});
        return files;
    }

private:
    static MemoryFiles filesOf(const LdtkSources& sources)
    {
        MemoryFiles files(&diskFiles());
        files.contents = sources;
        return files;
    }

    ReadOptions options() const { return {.progress = m_progress, .usesProject = false, .files = &m_files}; }
    bool isInPlace() const { return m_file == m_content.project->path; }

    std::shared_ptr<const io::SyntaxTree> treeOf(const io::Element& entry) const
    {
        io::Loader loader(options());
        return loader.read(loader.locateNeeded(entry.member("externalRelPath"), "level file"));
    }

    Json levelOf(const ProjectJson& json, const WorldLevel& entry) const
    {
        Progress::report(m_progress, 0.5);
        return json.level(entry);
    }

    static Json rootOf(const ProjectJson& json, const ProjectFile& file)
    {
        Json root{{"iid", file.ldtk->iid},      {"nextUid", nextUidOf(file)}, {"toc", json.tableOfContents()},
                  {"defs", json.definitions()}, {"levels", Json::array()},    {"worlds", Json::array()}};
        for (const LdtkWorld& world : std::span(file.ldtk->worlds).subspan(1)) {
            root["worlds"].push_back({{"iid", world.iid}, {"levels", Json::array()}});
        }
        return root;
    }

    static Json& levelsIn(Json& root, int world)
    {
        return (world == 0 ? root : root["worlds"][world - 1])["levels"];
    }

    /// Leaves of `level` what the project's own file says of it, and returns the content of the level's.
    static Json takeLevelFile(Json& level, const std::string& reference)
    {
        Json layers = std::exchange(level["layerInstances"], nullptr);
        Json own{{"__header__", ProjectJson::header()}};
        own.update(level);
        own["layerInstances"] = std::move(layers);
        level["externalRelPath"] = reference;
        return own;
    }

    /// A level keeps its file when it is renamed. `source` is its entry as it was read, or none.
    std::string newReferenceOf(const WorldLevel& entry, const io::Element& source)
    {
        const std::string folder = toUtf8(m_file.stem()) + '/';
        if (source) {
            const std::string old = levelFileReference(source);
            return old.empty() || isInPlace() ? old : folder + toUtf8(pathFromUtf8(old).filename());
        }
        if (!io::ldtk::valueOr(m_reader.root(), "externalLevels", io::Switch{}, false)) {
            return {};
        }
        const std::string stem = identifierOf(entry, *m_content.project->ldtk);
        std::string name = stem + ".ldtkl";
        // Such as that of a level that was removed.
        const auto isAnothersFile = [&] {
            const std::filesystem::path path = io::resolveReference(folder + name, m_file.parent_path());
            if (!isInPlace() || !m_files.exists(path)) {
                return false;
            }
            const Json level = Json::parse(m_files.read(path), nullptr, false);
            return !level.contains("iid") || level["iid"] != entry.iid;
        };
        for (int number = 2; isAnothersFile() || !m_usedNames.insert(foldedCase(name)).second; ++number) {
            name = stem + '_' + std::to_string(number) + ".ldtkl";
        }
        return folder + name;
    }

    const LdtkContent& m_content;
    std::filesystem::path m_file;
    Progress* m_progress;
    MemoryFiles m_files;
    MapSource m_source;
    const io::LdtkReader& m_reader;
    std::set<std::string> m_usedNames; ///< Of level files.
};

} // namespace

LdtkContent LoadedLdtk::content() const
{
    LdtkContent all{project};
    std::ranges::transform(levels, std::back_inserter(all.levels), &LoadedMap::map);
    return all;
}

LoadedLdtk readLdtk(const std::filesystem::path& file, const ReadOptions& options)
{
    // From memory, so that the sources are the very bytes that were read.
    const std::filesystem::path path = io::absolutePath(file);
    MemoryFiles files(options.files);
    files.contents[path] = options.files->read(path);
    ReadOptions own = options;
    own.files = &files;
    const MapSource source(path, own);
    if (source.ldtk() == nullptr) {
        throw Error({path, "", "this is not an LDtk project"});
    }
    LoadedLdtk loaded{source.ldtk()->project()};
    for (std::size_t index = 0; index < loaded.project->levels.size(); ++index) {
        const std::string reference = levelFileReference(source.ldtk()->entryOf(index));
        if (const auto level = io::resolveReference(reference, path.parent_path());
            !reference.empty() && files.exists(level)) {
            try {
                files.contents[level] = options.files->read(level);
            } catch (const Error&) {
                continue; // Reading the level says why.
            }
        }
    }
    loaded.levels = readEveryLevel(source, own, [&](const WorldLevel& level, const Error& error) {
        loaded.broken[level.level] = error.message();
    });
    loaded.sources = std::make_shared<const LdtkSources>(std::move(files.contents));
    return loaded;
}

std::vector<FileContent> serializeLdtk(const LdtkContent& content, const LdtkSources& sources,
                                       const std::filesystem::path& file, Progress* progress)
{
    try {
        return LdtkWriter(content, sources, io::absolutePath(file), progress).write();
    } catch (const std::bad_alloc&) {
        rethrowAbout(file);
    }
}

LdtkContent ldtkContentOf(const Project& project, const std::filesystem::path& file)
{
    LdtkContent content{project.projectFiles.contains(file)
                            ? project.projectFiles.at(file)
                            : ProjectFile{.path = file, .ldtk = LdtkProject()}};
    std::ranges::transform(levelsOf(project, file), std::back_inserter(content.levels),
                           [&](MapId id) { return project.maps.at(id); });
    return content;
}

ProjectFile withLdtkNotes(ProjectFile settings, const Project& current, const Project& onDisk,
                          const std::filesystem::path& file)
{
    const auto saved = onDisk.projectFiles.find(settings.path);
    settings.ldtkNotes =
        updatedNotes(saved != onDisk.projectFiles.end() ? saved->second->ldtkNotes : settings.ldtkNotes,
                     ldtkContentOf(onDisk, file), ldtkContentOf(current, file));
    return settings;
}

std::optional<FileContent> notesForCopy(const LdtkContent& content, const std::filesystem::path& copy)
{
    const std::filesystem::path found = findProject(copy).settingsFile;
    ProjectFile settings = found.empty() ? ProjectFile{.path = copy.parent_path() / settingsFileName}
                                         : readProjectFile(found, diskFiles());
    const std::vector<LdtkNote> notes = updatedNotes(settings.ldtkNotes, ldtkContentOf({}, copy), content);
    if (std::exchange(settings.ldtkNotes, notes) == notes) {
        return std::nullopt;
    }
    return FileContent{settings.path, serializeProjectFile(settings)};
}

bool isFileOfLdtk(const std::filesystem::path& path, const std::filesystem::path& file,
                  const LdtkSources& sources)
{
    return sources.contains(path) ||
           (path.extension() == ".ldtkl" && path.parent_path() == file.parent_path() / file.stem());
}

std::string newLdtkProject(int cellSize)
{
    const int side = 16 * cellSize;
    // clang-format off
    const Json bare{
        {"__header__", ProjectJson::header()}, {"iid", newIid()}, {"jsonVersion", "1.5.3"}, {"appBuildId", 473703},
        {"nextUid", 1}, {"identifierStyle", "Free"}, {"toc", Json::array()}, {"worldLayout", "Free"},
        {"worldGridWidth", side}, {"worldGridHeight", side}, {"defaultLevelWidth", side},
        {"defaultLevelHeight", side}, {"defaultPivotX", 0}, {"defaultPivotY", 0}, {"defaultGridSize", cellSize},
        {"defaultEntityWidth", cellSize}, {"defaultEntityHeight", cellSize}, {"bgColor", "#23262E"},
        {"defaultLevelBgColor", "#3B4252"}, {"minifyJson", false}, {"externalLevels", false}, {"exportTiled", false},
        {"simplifiedExport", false}, {"imageExportMode", "None"}, {"exportLevelBg", true},
        {"pngFilePattern", nullptr}, {"backupOnSave", false}, {"backupLimit", 10}, {"backupRelPath", nullptr},
        {"levelNamePattern", "Level_%idx"}, {"tutorialDesc", nullptr}, {"customCommands", Json::array()},
        {"flags", Json::array()},
        {"defs", {{"layers", Json::array()}, {"entities", Json::array()}, {"tilesets", Json::array()},
                  {"enums", Json::array()}, {"externalEnums", Json::array()}, {"levelFields", Json::array()}}},
        {"levels", Json::array()}, {"worlds", Json::array()}, {"dummyWorldIid", newIid()}};
    // clang-format on
    io::SyntaxTree manner;
    manner.syntax = io::Syntax::Json;
    manner.text = "{\n\t}";
    return io::ldtk::patched(nullptr, manner, {}, bare);
}

bool isLdtkName(const std::filesystem::path& file)
{
    return asciiLowercase(toUtf8(file.extension())) == ".ldtk";
}

} // namespace tileweld
