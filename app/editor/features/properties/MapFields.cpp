#include "editor/features/properties/CollisionFields.h"
#include "editor/features/properties/CustomFields.h"
#include "editor/features/properties/LdtkFields.h"
#include "editor/features/properties/Subjects.h"
#include "editor/session/Document.h"
#include "render/QtTypes.h"
#include "tileweld/base/Error.h"
#include "tileweld/geometry/CoordinateLimit.h"

namespace tileweld {

namespace {

class MapFields {
    Q_DECLARE_TR_FUNCTIONS(MapFields)

public:
    static Fields of(const Map& shown)
    {
        Fields fields;
        const FieldWriter<Map> map(fields, shown, [](Map& edited, const std::function<void(Map&)>& visit) {
            const Grid before = edited.grid;
            visit(edited);
            if (edited.grid != before) {
                checkGrid(edited);
            }
        });
        if (shown.ldtkFile() != nullptr) {
            addLevelFields(map);
            return fields;
        }
        map.heading("heading", tr("Map"));
        offerClasses(map.text("class", tr("Class"), &Map::className), shown, "map");
        CustomFields(shown, map.part(&Map::properties), shown.path)
            .add(inheritanceOfClass(shown, shown.className, "map"), CollisionFields::isMapSetting);
        CollisionFields::addForMap(map.part(&Map::properties));
        map.heading("grid", tr("Grid and Drawing"));
        addGrid(map.part(&Map::grid));
        map.choice("render-order", tr("Render order"), &Map::renderOrder,
                   {tr("Right, down"), tr("Right, up"), tr("Left, down"), tr("Left, up")});
        addEncoding(map);
        map.text("background", tr("Background"), &Map::backgroundColor, PanelField::Kind::Color).placeholder =
            tr("None");
        map.pair("parallax-origin", tr("Parallax origin"), &Map::parallaxOrigin);
        return fields;
    }

private:
    static void addGrid(const FieldWriter<Grid>& grid)
    {
        constexpr double largestTile = 4096;
        const Orientation orientation = grid.shown().orientation;
        grid.choice("orientation", tr("Orientation"), &Grid::orientation,
                    {tr("Orthogonal"), tr("Isometric"), tr("Staggered"), tr("Hexagonal"), tr("Oblique")});
        grid.readOnly("size", tr("Size"),
                      tr("%1 × %2 cells").arg(grid.shown().width).arg(grid.shown().height));
        grid.toggle("infinite", tr("Infinite"), &Grid::infinite);
        grid.number("tile-width", tr("Tile size"), &Grid::tileWidth, {1, largestTile});
        grid.number("tile-height", tr("Tile size"), &Grid::tileHeight, {1, largestTile}).sharesLine = true;
        if (orientation == Orientation::Staggered || orientation == Orientation::Hexagonal) {
            grid.choice("stagger-axis", tr("Stagger"), &Grid::staggersColumns,
                        {tr("Rows (y)"), tr("Columns (x)")});
            grid.choice("stagger-index", tr("Shifted"), &Grid::staggersEven, {tr("Odd"), tr("Even")});
        }
        if (orientation == Orientation::Hexagonal) {
            grid.number("hex-side", tr("Side length"), &Grid::hexSideLength, {0, largestTile});
        } else if (orientation == Orientation::Oblique) {
            grid.number("skew.x", tr("Skew"), &Grid::skewX, {-largestTile, largestTile});
            grid.number("skew.y", tr("Skew"), &Grid::skewY, {-largestTile, largestTile}).sharesLine = true;
        }
    }

    /// The format is each tile layer's own, but Tiled's users know it as the map's.
    static void addEncoding(const FieldWriter<Map>& map)
    {
        const std::vector<PlacedLayer> layers = map.shown().allLayers();
        const auto first = std::ranges::find_if(
            layers, [](const PlacedLayer& placed) { return placed.layer->as<TileLayer>(); });
        if (first == layers.end()) {
            return;
        }
        map.add("encoding", tr("Layer format"), PanelField::Kind::Choice,
                static_cast<int>(first->layer->as<TileLayer>()->encoding),
                [](Map& edited, const QVariant& choice) {
                    for (const PlacedLayer& placed : edited.allLayers()) {
                        if (auto* tiles = edited.findLayer(placed.layer->id)->as<TileLayer>()) {
                            tiles->encoding = static_cast<CellEncoding>(choice.toInt());
                        }
                    }
                })
            .choices = {tr("CSV"),          tr("XML"),          tr("Base64"),
                        tr("Base64, zlib"), tr("Base64, gzip"), tr("Base64, Zstandard")};
    }

    /// Refuses a grid that would lose tiles on saving, or could not be read back.
    static void checkGrid(const Map& map)
    {
        const auto refuse = [](const QString& why) { throw Error({.cause = why.toStdString()}); };
        const Grid& grid = map.grid;
        std::int64_t storedCells = 0;
        for (const PlacedLayer& placed : map.allLayers()) {
            if (const auto* tiles = placed.layer->as<TileLayer>(); tiles != nullptr && !grid.infinite) {
                storedCells += std::int64_t{grid.width} * grid.height;
                if (grid.cells().isEmpty() || grid.cells().united(tiles->cells.usedCells()) != grid.cells()) {
                    refuse(tr("Some tiles lie outside the map's %1 × %2 cells. Resize or crop the map first.")
                               .arg(grid.width)
                               .arg(grid.height));
                }
            }
        }
        if (storedCells > limits::storedCells) {
            refuse(tr("The map would store too many cells: the limit is %1.").arg(limits::storedCells));
        }
        if (!isWithinCoordinateLimit(grid.boundsOf(map.cellBounds()))) {
            refuse(tr("The map would be too large: %1.").arg(toQt(coordinateLimitText())));
        }
        if (grid.orientation == Orientation::Hexagonal &&
            grid.hexSideLength > (grid.staggersColumns ? grid.tileWidth : grid.tileHeight)) {
            refuse(tr("A hexagon's side cannot be longer than its cell."));
        }
        const bool isStaggered =
            grid.orientation == Orientation::Staggered || grid.orientation == Orientation::Hexagonal;
        if ((isStaggered && std::min(grid.tileWidth, grid.tileHeight) < 2) ||
            grid.projection().determinant() == 0) {
            refuse(tr("Such cells would have no area."));
        }
    }
};

} // namespace

Fields fieldsOfMap(const Document& document)
{
    return MapFields::of(document.map());
}

} // namespace tileweld
