#include "MapFile.h"

#include "References.h"
#include "tiled/TiledReader.h"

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

} // namespace

LoadedMap readMap(const std::filesystem::path& file, const ReadOptions& options)
{
    return reportingExhaustion(file, [&] {
        Progress::report(options.progress, 0);
        const std::shared_ptr<const io::Document> document = io::readDocument(io::absolutePath(file));
        io::Loader loader(options.progress);
        loader.result.map.path = document->path;
        loader.result.sourceFiles = {document->path};
        io::TiledReader(loader).readMap(io::Element(document));
        Progress::report(options.progress, 1);
        return std::move(loader.result);
    });
}

std::vector<std::string> levelNames(const std::filesystem::path& /*file*/)
{
    return {};
}

Tileset readTileset(const std::filesystem::path& file)
{
    return reportingExhaustion(file, [&] {
        io::Loader loader(nullptr);
        return io::TiledReader(loader).readTilesetFile(io::absolutePath(file));
    });
}

SerializedFile serializeMap(const Map& /*map*/, const std::filesystem::path& file, Progress* /*progress*/)
{
    throw Error({file, "", "saving is not available yet"});
}

SerializedFile serializeTileset(const Tileset& /*tileset*/, const std::filesystem::path& file)
{
    throw Error({file, "", "saving is not available yet"});
}

} // namespace tileweld
