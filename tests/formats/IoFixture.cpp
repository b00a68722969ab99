#include "tests/formats/IoFixture.h"

#include "tests/support/TestFiles.h"

#include <fstream>
#include <sstream>

namespace tileweld::test {

std::string readBytes(const std::filesystem::path& file)
{
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    return bytes.str();
}

std::string replaced(std::string text, std::string_view old, std::string_view replacement)
{
    return text.replace(text.find(old), old.size(), replacement);
}

std::string tmxWith(std::string_view content)
{
    return "<map orientation='orthogonal' width='2' height='2' tilewidth='16' tileheight='16'>\n"
           "<tileset firstgid='1' source='blocks.tsx'/>\n" +
           std::string(content) + "\n</map>\n";
}

std::string tmjWith(std::string_view layers)
{
    return R"({"type":"map","orientation":"orthogonal","width":2,"height":2,"tilewidth":16,"tileheight":16,)"
           "\n"
           R"("tilesets":[{"firstgid":1,"source":"blocks.tsx"}],"layers":[)"
           "\n" +
           std::string(layers) + "\n]}\n";
}

FormatsFolder::FormatsFolder()
{
    for (const auto& entry : std::filesystem::directory_iterator(projectFile("tests/maps/formats"))) {
        write(toUtf8(entry.path().filename()), readBytes(entry.path()));
    }
}

std::filesystem::path FormatsFolder::path(std::string_view name) const
{
    return pathFromUtf8(m_folder.path().toStdString()) / pathFromUtf8(name);
}

std::filesystem::path FormatsFolder::write(std::string_view name, std::string_view bytes) const
{
    std::filesystem::create_directories(path(name).parent_path());
    std::ofstream(path(name), std::ios::binary) << bytes;
    return path(name);
}

std::string FormatsFolder::save(const Map& map, std::string_view name) const
{
    const SerializedFile file = serializeMap(map, path(name));
    write(name, file.bytes);
    std::string warnings;
    for (const Message& warning : file.warnings) {
        warnings += warning.cause + '\n';
    }
    return warnings;
}

std::string FormatsFolder::errorOf(std::string_view name, const std::string& level) const
{
    try {
        readMap(path(name), {.level = level});
        return "no error";
    } catch (const Error& error) {
        return error.what();
    }
}

Layer& layerNamed(Map& map, std::string_view name)
{
    for (const PlacedLayer& placed : map.allLayers()) {
        if (placed.layer->name == name) {
            return *map.findLayer(placed.layer->id);
        }
    }
    throw std::out_of_range("no layer " + std::string(name));
}

TileGrid& cellsOf(Map& map, std::string_view layer)
{
    return std::get<TileLayer>(layerNamed(map, layer).content).cells;
}

MapObject& objectOf(Map& map, std::string_view layer, std::size_t index)
{
    return std::get<ObjectLayer>(layerNamed(map, layer).content).objects.edit().at(index).edit();
}

} // namespace tileweld::test
