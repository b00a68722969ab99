#include "editor/features/tilesets/ShapePresets.h"

#include "render/Colors.h"
#include "render/QtTypes.h"

#include <QObject>
#include <QPainter>

namespace tileweld {

TileShapes ShapePreset::shapesFor(const Tileset& tileset, int tileId, const Grid& grid) const
{
    const Transform toPixels = footprintOn(grid, tileset, tileId);
    std::vector<Vec2> polygon = outline;
    for (Vec2& point : polygon) {
        point = toPixels(point);
    }
    return shapesCovering(tileset, tileId, {polygon});
}

QIcon ShapePreset::icon() const
{
    constexpr int size = 72;
    constexpr double border = 6;
    QPixmap pixmap(size, size);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(border, border);
    painter.scale(size - 2 * border, size - 2 * border);
    painter.setPen(QPen(QColor(128, 128, 128, 170), 1.0 / 15));
    painter.drawRect(0, 0, 1, 1);
    painter.setPen(Qt::NoPen);
    painter.setBrush(collisionBlue);
    painter.drawPolygon(toQt(outline));
    painter.end();
    return {pixmap};
}

std::vector<ShapePreset> shapePresets()
{
    return {
        {"full", QObject::tr("Full Tile"), {{0, 0}, {1, 0}, {1, 1}, {0, 1}}},
        {"bottom", QObject::tr("Bottom Half"), {{0, 0.5}, {1, 0.5}, {1, 1}, {0, 1}}},
        {"top", QObject::tr("Top Half"), {{0, 0}, {1, 0}, {1, 0.5}, {0, 0.5}}},
        {"left", QObject::tr("Left Half"), {{0, 0}, {0.5, 0}, {0.5, 1}, {0, 1}}},
        {"right", QObject::tr("Right Half"), {{0.5, 0}, {1, 0}, {1, 1}, {0.5, 1}}},
        {"slopeUp", QObject::tr("Slope Up"), {{0, 1}, {1, 0}, {1, 1}}},
        {"slopeDown", QObject::tr("Slope Down"), {{0, 0}, {1, 1}, {0, 1}}},
        {"gentleUpLow", QObject::tr("Gentle Slope Up, Low Part"), {{0, 1}, {1, 0.5}, {1, 1}}},
        {"gentleUpHigh", QObject::tr("Gentle Slope Up, High Part"), {{0, 0.5}, {1, 0}, {1, 1}, {0, 1}}},
        {"gentleDownHigh", QObject::tr("Gentle Slope Down, High Part"), {{0, 0}, {1, 0.5}, {1, 1}, {0, 1}}},
        {"gentleDownLow", QObject::tr("Gentle Slope Down, Low Part"), {{0, 0.5}, {1, 1}, {0, 1}}},
        {"ceilingDown", QObject::tr("Ceiling Down"), {{0, 0}, {1, 0}, {1, 1}}},
        {"ceilingUp", QObject::tr("Ceiling Up"), {{0, 0}, {1, 0}, {0, 1}}},
    };
}

} // namespace tileweld
