#pragma once

#include "tileweld/model/Map.h"

namespace tileweld {

/// Something that can have collision settings, with all that it inherits as Tiled resolves it. It points into
/// the map. A tile object and its tile are one owner.
class Owner {
public:
    enum class Kind { Shape, Tile, TileObject, PlainObject, Layer };

    /// Some of its properties, and where they come from.
    struct Source {
        Properties properties;
        std::string origin;                          ///< Such as "its template"; empty for its own.
        const std::filesystem::path* file = nullptr; ///< That holds them, if they are inherited from another.
    };

    /// Of the source that has an entity's iid and tags, which cannot be overridden.
    static constexpr std::string_view ldtkOrigin = "LDtk";

    static Owner ofShape(const Map& map, const MapObject& shape);
    /// `tile` may be null. `file` is that of its tileset.
    static Owner ofTile(const Map& map, const Tile* tile, const std::filesystem::path* file = nullptr);
    /// Only for its properties: the map counts as a layer without a name.
    static Owner ofMap(const Map& map);
    static Owner ofObject(const Map& map, const MapObject& object);
    static Owner ofLayer(const Map& map, const Layer& layer);

    Kind kind;
    std::string name;      ///< Of a layer.
    std::string className; ///< Its own, or one that it inherits.
    /// The nearest first, and no name twice among the direct ones. The members of class values come last.
    std::vector<Source> sources;
    std::size_t directSourceCount = 0;
    PropertyTypes types;
    bool isIntGridLayer = false;

    bool isPlacedObject() const { return kind == Kind::TileObject || kind == Kind::PlainObject; }
    bool isIntGridValue() const;
    /// The meaning of the first property with that name, spelled as loosely as a setting's.
    std::optional<std::string> find(std::string_view propertyName) const;
    /// Without a class, its property `class` or `type`.
    std::string classOrType() const;
    std::vector<std::string> tags() const;

    /// A bare name selects nothing.
    bool isSelectedBy(const Selector& selector) const;
    /// Those that select it.
    std::vector<Selector> selectors() const;

private:
    Owner(const Map& map, Kind ownKind) : kind(ownKind), types(map.types()) {}

    void inherit(const Properties& properties, std::string_view origin,
                 const std::filesystem::path* file = nullptr);
    void inheritFromObject(const MapObject& object);
    void inheritFromTile(const Tile* tile, const std::string& origin,
                         const std::filesystem::path* file = nullptr);
    void finish(const Map& map, std::string_view classUse);
    void addMembersOf(const Property& property, int depth);
};

} // namespace tileweld
