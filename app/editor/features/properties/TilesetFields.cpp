#include "editor/features/properties/CollisionFields.h"
#include "editor/features/properties/CustomFields.h"
#include "editor/features/properties/Subjects.h"
#include "editor/features/tilesets/TilesetCommands.h"
#include "editor/session/Document.h"
#include "render/QtTypes.h"

namespace tileweld {

namespace {

class TilesetFields {
    Q_DECLARE_TR_FUNCTIONS(TilesetFields)

public:
    static Fields ofTileset(const Document& document)
    {
        const Tileset& shown = *document.currentTileset()->tileset;
        Fields fields;
        const FieldWriter<Tileset> tileset(fields, shown,
                                           [index = document.selection().tilesetIndex](
                                               Map& map, const std::function<void(Tileset&)>& visit) {
                                               visit(map.tilesets[index].tileset.edit());
                                           });
        tileset.heading("heading", shown.missing ? tr("Missing Tileset") : tr("Tileset"));
        tileset.readOnly("file", tr("File"),
                         shown.path.empty() ? tr("Embedded in the map") : nearMap(document, shown.path));
        if (shown.missing) {
            return fields;
        }
        if (!shown.isCollection()) {
            tileset.readOnly("image", tr("Image"), nearMap(document, shown.image.path));
        }
        tileset.readOnly(
            "tiles", tr("Tiles"),
            tr("%1, of %2 × %3 px").arg(shown.tileCount).arg(shown.tileWidth).arg(shown.tileHeight));
        tileset.text("name", tr("Name"), &Tileset::name);
        offerClasses(tileset.text("class", tr("Class"), &Tileset::className), document.map(), "tileset");
        tileset.pair("tile-offset", tr("Tile offset"), &Tileset::tileOffset, {-4096, 4096, 1, 0});
        tileset.choice("alignment", tr("Object anchor"), &Tileset::objectAlignment,
                       {tr("Default"), tr("Top left"), tr("Top"), tr("Top right"), tr("Left"), tr("Centre"),
                        tr("Right"), tr("Bottom left"), tr("Bottom"), tr("Bottom right")});
        tileset.choice("render-size", tr("Drawn size"), &Tileset::rendersAtGridSize,
                       {tr("The tile's"), tr("The map's cell")});
        tileset.choice("fill-mode", tr("Fill mode"), &Tileset::preservesAspect,
                       {tr("Stretch"), tr("Keep aspect")});

        const FieldWriter<AllowedTransformations> allowed = tileset.part(&Tileset::transformations);
        allowed.heading("transformations", tr("Terrain Tile Variants"));
        allowed.toggle("flip-x", tr("Mirrored"), &AllowedTransformations::flipHorizontally);
        allowed.toggle("flip-y", tr("Upside down"), &AllowedTransformations::flipVertically);
        allowed.toggle("rotate", tr("Rotated"), &AllowedTransformations::rotate);
        allowed.toggle("prefer-plain", tr("Prefer originals"), &AllowedTransformations::preferUntransformed)
            .help = tr("The terrain brush flips or rotates a tile only where no tile fits as it was drawn.");

        CustomFields(document.map(), tileset.part(&Tileset::properties), fileOfTileset(document))
            .add(inheritanceOfClass(document.map(), shown.className, "tileset"));
        return fields;
    }

    static Fields ofTiles(const Document& document)
    {
        const Tileset& tileset = *document.currentTileset()->tileset;
        if (tileset.missing) {
            return ofTileset(document);
        }
        const std::vector<int>& ids = document.selection().tileIds;
        const Tile plain;
        const Tile* known = tileset.findTile(ids.front());
        Fields fields;
        const FieldWriter<Tile> tile(fields, known != nullptr ? *known : plain, eachTile(document, ids));
        tile.heading("heading",
                     ids.size() == 1 ? titleOfSelectedTiles(document) : tr("%1 Tiles").arg(ids.size()));
        if (ids.size() == 1 && tileset.isCollection()) {
            tile.readOnly("image", tr("Image"), nearMap(document, tile.shown().image.path));
        }
        const Map& map = document.map();
        offerClasses(tile.text("class", tr("Class"), &Tile::className), map, "tile");
        tile.number("probability", tr("Probability"), &Tile::probability, {0, 1000, 0.1}).help =
            tr("How often random mode and the terrain brush choose it, beside the others.");
        CustomFields(map, tile.part(&Tile::properties), fileOfTileset(document))
            .add(inheritanceOfClass(map, tile.shown().className, "tile"), CollisionFields::isOwnSetting);
        addCollisionFields(map, document.selection(), &document, tile.part(&Tile::properties));
        return fields;
    }

private:
    static QString nearMap(const Document& document, const std::filesystem::path& file)
    {
        const std::filesystem::path& map = document.map().path;
        return toQt(map.empty() ? file.filename() : file.lexically_proximate(map.parent_path()));
    }
};

} // namespace

Fields fieldsOfTileset(const Document& document)
{
    return TilesetFields::ofTileset(document);
}

Fields fieldsOfTiles(const Document& document)
{
    return TilesetFields::ofTiles(document);
}

} // namespace tileweld
