#pragma once

#include "tests/formats/ComparableMap.h"
#include "tileweld/formats/MapFile.h"

#include "tileweld/base/Text.h"
#include <QTemporaryDir>

namespace tileweld::test {

std::string readBytes(const std::filesystem::path& file);
/// `text` with the first `old` replaced. Throws if there is none, so that a test cannot silently test
/// nothing.
std::string replaced(std::string text, std::string_view old, std::string_view replacement);
/// A finite 2×2 map of 16 px cells with the tileset blocks.tsx, around `content`.
std::string tmxWith(std::string_view content);
std::string tmjWith(std::string_view layers);

/// A temporary folder that starts as a copy of tests/maps/formats.
class FormatsFolder {
public:
    FormatsFolder();

    std::filesystem::path path(std::string_view name) const;
    std::filesystem::path write(std::string_view name, std::string_view bytes) const;
    std::string bytes(std::string_view name) const { return readBytes(path(name)); }
    Map map(std::string_view name) const { return readMap(path(name)).map; }
    /// Writes the map under that name, and returns the warnings, one to a line.
    std::string save(const Map& map, std::string_view name) const;
    /// The message with which reading fails, or "no error".
    std::string errorOf(std::string_view name, const std::string& level = {}) const;

private:
    QTemporaryDir m_folder;
};

/// The first layer of that name, in groups too. Throws if there is none.
Layer& layerNamed(Map& map, std::string_view name);
TileGrid& cellsOf(Map& map, std::string_view layer);
MapObject& objectOf(Map& map, std::string_view layer, std::size_t index);

} // namespace tileweld::test

#define VERIFY_CONTAINS(text, part)                                                                          \
    do {                                                                                                     \
        const std::string& whole = (text);                                                                   \
        QVERIFY2(whole.find(part) != std::string::npos, whole.c_str());                                      \
    } while (false)
