#pragma once

#include "tileweld/base/Progress.h"
#include "tileweld/formats/tiled/Draft.h"
#include "tileweld/model/Map.h"

// Each function brings a draft in line with a part of the model.
namespace tileweld::io {

/// The format's version and, in JSON, the kind of file: "map" or "tileset".
void writeFileHeader(Draft& root, std::string_view kind);
/// Rebases the export target that Tiled remembers.
void writeEditorSettings(Draft& draft);

void writeMap(Draft& root, const Map& map, Progress* progress);
void writeTileset(Draft& draft, const Tileset& tileset);
void writeWangSets(Draft& draft, const Tileset& tileset);
void writeImage(Draft& owner, const Image& image);
/// `templateGid` is the gid that it would inherit.
const Node* writeObject(const Draft& layer, const MapObject& object, Gid templateGid = 0);
void writeTemplate(Draft& root, const ObjectTemplate& content);

void writeProperties(Draft& owner, const Properties& properties);
/// In the form of JSON before Tiled 1.2: as the objects `valuesKey` of `values` and `typesKey` of `types`.
void writeOldProperties(Draft& values, std::string_view valuesKey, Draft& types, std::string_view typesKey,
                        const Properties& properties);

/// What a map says about how its cells are stored.
struct CellSettings {
    Grid grid;
    int compressionLevel = -1;
    Cell chunkSize{16, 16};
    Progress* progress = nullptr;
};
void writeTileLayer(Draft& draft, const Layer& layer, const CellSettings& settings);

/// The ids in `parts`, those that were read in the order of their file and the others among them by id.
/// `offsetOf` gives an id's place in the file, or nothing.
template <typename Part>
std::vector<int> idsInFileOrder(const std::map<int, Part>& parts, const auto& offsetOf)
{
    std::vector<std::pair<size_t, int>> places;
    size_t previous = 0;
    for (const auto& [id, part] : parts) {
        previous = offsetOf(id).value_or(previous);
        places.emplace_back(previous, id);
    }
    std::ranges::sort(places);
    std::vector<int> ids;
    ids.reserve(places.size());
    for (const auto& [offset, id] : places) {
        ids.push_back(id);
    }
    return ids;
}

} // namespace tileweld::io
