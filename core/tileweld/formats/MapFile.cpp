#include "tileweld/formats/MapFile.h"

#include "tileweld/base/Text.h"
#include "tileweld/formats/MissingFiles.h"
#include "tileweld/formats/files/References.h"
#include "tileweld/formats/ldtk/LdtkReader.h"
#include "tileweld/formats/ldtk/TiledCopy.h"
#include "tileweld/formats/project/ProjectFiles.h"
#include "tileweld/formats/tiled/TiledReader.h"
#include "tileweld/formats/tiled/TiledWriter.h"
#include "tileweld/formats/tiled/UnknownParts.h"
#include "tileweld/model/ldtk/Levels.h"
#include <utility>

namespace tileweld {
namespace {

/// A file within the limits may still be too much for this machine.
template <typename Work>
auto reportingExhaustion(const std::filesystem::path& file, const Work& work)
{
    try {
        return work();
    } catch (const std::bad_alloc&) {
        throw Error({file, "", "there is not enough memory for this file"});
    }
}

struct TiledFileKind {
    std::string_view name;
    std::string xmlExtension;
    std::string jsonExtension;
};

io::Syntax syntaxFor(const std::filesystem::path& file, const TiledFileKind& kind, const io::Element& origin)
{
    if (origin && origin.tree()->path == file) {
        return origin.tree()->syntax;
    }
    const std::string extension = asciiLowercase(toUtf8(file.extension()));
    if (extension == kind.xmlExtension || extension == ".xml") {
        return io::Syntax::Xml;
    }
    if (extension == kind.jsonExtension || extension == ".json") {
        return io::Syntax::Json;
    }
    throw Error({file, "",
                 "the name of a " + std::string(kind.name) + " must end in " + kind.xmlExtension + ", " +
                     kind.jsonExtension + " or .json"});
}

/// `content` is a Map, a Tileset or an ObjectTemplate.
SerializedFile serialize(const auto& content, const std::filesystem::path& file, const TiledFileKind& kind,
                         const std::function<void(io::Draft&)>& write)
{
    return reportingExhaustion(file, [&] {
        const io::Element origin = io::originOf(content.preserved);
        io::Output output{.sourceFolder = content.path.parent_path()};
        io::SyntaxTree& tree = output.tree;
        tree.path = io::absolutePath(file);
        tree.syntax = syntaxFor(tree.path, kind, origin);
        io::Draft root(output, output.isJson() ? "" : kind.name, origin, 0);
        tree.takeLayoutOf(root.original() && origin.tree()->root == &origin.node() ? origin.tree().get()
                                                                                   : nullptr);
        write(root);
        tree.root = root.node();
        io::warnOfLostParts(origin, output);
        return SerializedFile{io::printSyntaxTree(tree), std::move(output.warnings)};
    });
}

/// Tiled has lists only from 1.12 on, and before that drops their items. So each becomes `name[index]`.
void flattenLists(Properties& properties)
{
    for (Property& property : std::exchange(properties, {})) {
        if (property.as<ListValue>() == nullptr || property.members().empty()) {
            properties.push_back(property.as<ListValue>() != nullptr ? Property{property.name} : property);
            continue;
        }
        Properties items = property.members();
        for (std::size_t index = 0; index < items.size(); ++index) {
            items[index].name = property.name + '[' + std::to_string(index) + ']';
        }
        flattenLists(items);
        properties.insert(properties.end(), items.begin(), items.end());
    }
}

} // namespace

LoadedMap readMap(const std::filesystem::path& file, const ReadOptions& options)
{
    return MapSource(file, options).read(options);
}

MapSource::MapSource(const std::filesystem::path& file, const ReadOptions& options)
{
    Progress::report(options.progress, 0);
    m_tree = reportingExhaustion(file, [&] { return io::Loader(options).read(io::absolutePath(file)); });
    if (io::isLdtkFile(io::Element(m_tree))) {
        const Map holder{.projectFiles = readProjectFilesOf(m_tree->path, options)};
        m_ldtk = reportingExhaustion(file, [&] {
            return std::make_shared<const io::LdtkReader>(m_tree, options, holder.settingsFile());
        });
    }
}

LoadedMap MapSource::read(const ReadOptions& options, std::optional<std::size_t> ldtkLevel) const
{
    return reportingExhaustion(m_tree->path, [&] {
        io::Loader loader(options);
        loader.result.map.path = m_tree->path;
        loader.result.sourceFiles = {m_tree->path};
        const io::Element root(m_tree);
        loader.result.map.projectFiles = readProjectFilesOf(m_tree->path, options, &loader.result);
        if (m_ldtk) {
            m_ldtk->readLevel(ldtkLevel ? *ldtkLevel : m_ldtk->levelCalled(options.level), loader);
        } else if (options.level.empty()) {
            io::TiledReader(loader).readMap(root);
        } else {
            throw Error({m_tree->path, "",
                         "there is no level " + inQuotes(options.level) +
                             "; only a .world or an LDtk project has levels"});
        }
        weighMissingFiles(loader.result.map, loader.result.missing);
        Progress::report(options.progress, 1);
        return std::move(loader.result);
    });
}

std::vector<std::string> MapSource::levelNames() const
{
    std::vector<std::string> names;
    if (m_ldtk) {
        std::ranges::transform(m_ldtk->project()->levels, std::back_inserter(names), &WorldLevel::level);
    }
    return names;
}

std::vector<LevelPlane> MapSource::planes() const
{
    return m_ldtk ? planesOf(*m_ldtk->project()) : std::vector<LevelPlane>();
}

Tileset readTileset(const std::filesystem::path& file, const ReadOptions& options)
{
    return reportingExhaustion(file, [&] {
        io::Loader loader(options);
        loader.result.map.projectFiles = readProjectFilesOf(file, options, &loader.result);
        return io::TiledReader(loader).readTilesetFile(io::absolutePath(file));
    });
}

ObjectTemplate readTemplate(const std::filesystem::path& file, const ReadOptions& options)
{
    return reportingExhaustion(file, [&] {
        io::Loader loader(options);
        loader.result.map.projectFiles = readProjectFilesOf(file, options, &loader.result);
        return io::TiledReader(loader).readTemplateFile(io::absolutePath(file));
    });
}

SerializedFile serializeTemplate(const ObjectTemplate& content)
{
    return serialize(content, content.path, {"template", ".tx", ".tj"},
                     [&](io::Draft& root) { io::writeTemplate(root, content); });
}

SerializedFile serializeMap(const Map& map, const std::filesystem::path& file, Progress* progress)
{
    Map written = asTiledMap(map);
    if (!map.level.empty()) {
        written.changeOwnProperties(flattenLists);
    }
    return serialize(written, file, {"map", ".tmx", ".tmj"},
                     [&](io::Draft& root) { io::writeMap(root, written, progress); });
}

SerializedFile serializeTileset(const Tileset& tileset, const std::filesystem::path& file)
{
    if (tileset.missing) {
        throw Error({file, "", "cannot be written: the tileset was not found, so its content is not known"});
    }
    return serialize(tileset, file, {"tileset", ".tsx", ".tsj"}, [&](io::Draft& root) {
        root.remove("firstgid");
        io::writeFileHeader(root, "tileset");
        io::writeTileset(root, tileset);
    });
}

} // namespace tileweld
