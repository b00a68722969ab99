#include "editor/features/inspect/Inspection.h"

#include "editor/features/inspect/Figures.h"
#include "editor/features/objects/ShapeNames.h"
#include "render/QtTypes.h"
#include "tileweld/collision/query/Touching.h"

#include "tileweld/analysis/setup/Explanation.h"
#include <QCoreApplication>

namespace tileweld {

namespace {

QString reasonsOf(const Map& map, const Source& source)
{
    QStringList lines;
    for (const std::string& line : explanationOf(map, source)) {
        lines << toQt(line).left(1).toUpper() + toQt(line).mid(1) + '.';
    }
    return lines.join(' ');
}

class InspectionWriter {
    Q_DECLARE_TR_FUNCTIONS(InspectionWriter)

public:
    InspectionWriter(const GroupOutline& group, const SourceIndex& index) : m_group(group), m_index(index)
    {
        const QString name = toQt(group.name);
        add(tr("Group"), group.sensor ? tr("%1 (sensor)").arg(name) : name);
    }

    Inspection ofPolygon(const Polygon& polygon, Vec2 point)
    {
        std::size_t vertices = 0;
        for (std::size_t ring = 0; ring < polygon.ringCount(); ++ring) {
            vertices += cornerCount(polygon.ring(ring));
        }
        const Bounds bounds = boundsOf(polygon.outer());
        m_result.title = tr("Polygon");
        add(tr("Area"), tr("%1 px²").arg(figureText(area(polygon))));
        add(tr("Vertices"), QString::number(vertices));
        add(tr("Holes"), QString::number(polygon.holeCount()));
        add(tr("Size"), tr("%1 × %2 px").arg(figureText(bounds.width()), figureText(bounds.height())));
        const std::vector<Source> sources = m_index.sourcesAt(m_group.name, point);
        for (const Source& source : std::span(sources).first(std::min(sources.size(), mostRows))) {
            addShape(addRow(source, source.cell), source, point);
        }
        setSourcesTitle(tr("&Where you clicked:"), sources.size());
        return std::move(m_result);
    }

    Inspection ofEdge(const Segment& edge, Surface surface)
    {
        const Vec2 from = toPixels(edge.from);
        const Vec2 way = toPixels(edge.to) - from;
        const double length = std::hypot(way.x, way.y);
        m_result.title = surface == Surface::Outline      ? tr("Edge")
                         : surface == Surface::OneWayLine ? tr("Edge of a one-way line")
                                                          : tr("Edge of a line");
        add(tr("Length"), tr("%1 px").arg(figureText(length)));
        add(tr("Slope"), slopeText(way));
        add(tr("Normal"), figureText(outwardNormal(edge)));
        add(tr("Ends"), tr("(%1) to (%2)").arg(figureText(from), figureText(toPixels(edge.to))));

        const auto pointAt = [&](std::int64_t units) { return from + way * (toPixels(units) / length); };
        const std::vector<std::vector<Stretch>> runs =
            runsOf(m_index.stretchesOf(m_group.name, edge, surface));
        for (const std::vector<Stretch>& run : std::span(runs).first(std::min(runs.size(), mostRows))) {
            InspectedSource& row = addRow(run.front().source, run.back().source.cell);
            const std::int64_t end = std::ranges::max(run, {}, &Stretch::to).to;
            row.text += '\n' + tr("%1 to %2 px along it")
                                   .arg(figureText(toPixels(run.front().from)),
                                        figureText(std::min(toPixels(end), length)));
            for (const Stretch& stretch : std::span(run).first(std::min(run.size(), mostRows))) {
                addShape(row, stretch.source, pointAt((stretch.from + stretch.to) / 2));
            }
            m_result.joints.insert(m_result.joints.end(), {pointAt(run.front().from), pointAt(end)});
        }
        setSourcesTitle(tr("Made &by:"), runs.size());
        return std::move(m_result);
    }

private:
    static constexpr std::size_t mostRows = 500;

    static QString slopeText(Vec2 way)
    {
        const QString degrees = figureText(
            std::round(qRadiansToDegrees(std::atan2(std::abs(way.y), std::abs(way.x))) * 100) / 100);
        const QString form = way.y == 0                   ? tr("%1°, level")
                             : way.x == 0                 ? tr("%1°, upright")
                             : (way.x > 0) == (way.y < 0) ? tr("%1°, rising")
                                                          : tr("%1°, falling");
        return form.arg(degrees);
    }

    /// Stretches that follow each other with the same shape of the same tile, in the order of the edge.
    static std::vector<std::vector<Stretch>> runsOf(const std::vector<Stretch>& stretches)
    {
        std::vector<std::vector<Stretch>> runs;
        std::map<std::tuple<std::int64_t, Gid, int>, std::size_t> lastRuns;
        for (const Stretch& stretch : stretches) {
            const Source& source = stretch.source;
            const auto [last, isFirst] =
                lastRuns.try_emplace({source.depth, source.gid, source.tileShape}, runs.size());
            if (isFirst || runs[last->second].back().to < stretch.from) {
                last->second = runs.size();
                runs.emplace_back();
            }
            runs[last->second].push_back(stretch);
        }
        return runs;
    }

    void add(const QString& name, const QString& value) { m_result.facts.emplace_back(name, value); }

    void setSourcesTitle(const QString& title, std::size_t count)
    {
        m_result.sourcesTitle =
            count > mostRows ? tr("%1 the first %2 of %3").arg(title).arg(mostRows).arg(count) : title;
    }

    static QString tileText(const Source& source)
    {
        const Gid gid = source.gid;
        const TileRef tile = source.map->tileOf(gid);
        QString text = tr("Tile %1 of %2").arg(tile.id).arg(toQt(tile.tileset->name));
        if (const Tile* entry = tile.tileset->findTile(tile.id);
            entry != nullptr && !entry->className.empty()) {
            text += " (" + toQt(entry->className) + ')';
        }
        return gid == withoutFlags(gid) ? text : tr("%1, flipped").arg(text);
    }

    static QString placeText(const Source& source, Cell lastCell)
    {
        const auto cellText = [](Cell cell) { return QString("(%1, %2)").arg(cell.x).arg(cell.y); };
        const QString layer = toQt(source.layer->name);
        if (source.object != nullptr) {
            return tr("%1: object %2 %3")
                .arg(layer, QString::number(source.object->id), toQt(source.object->name))
                .trimmed();
        }
        return lastCell == source.cell
                   ? tr("%1: cell %2").arg(layer, cellText(lastCell))
                   : tr("%1: %2 to %3").arg(layer, cellText(source.cell), cellText(lastCell));
    }

    InspectedSource& addRow(const Source& source, Cell lastCell)
    {
        InspectedSource row{tr("The map's border"), 0, {}, source.cell, source.gid, source.tileShape};
        if (source.layer != nullptr) {
            row.layerId = source.layer->id;
            row.objectId = source.object != nullptr ? std::optional(source.object->id) : std::nullopt;
            const bool isPlainObject = source.object != nullptr && source.gid == 0;
            row.text = (isPlainObject ? nameOfShape(source.object->shape) : tileText(source)) + '\n' +
                       placeText(source, lastCell);
        }
        row.reasons = reasonsOf(*source.map, source);
        if (source.map != &m_index.map()) {
            row.text = tr("In level %1: %2").arg(toQt(source.map->name()), row.text);
            row.isInNeighbour = true;
        }
        return m_result.sources.emplace_back(std::move(row));
    }

    /// Under the dots method, a shape may lie up to half a cell from what it made.
    void addShape(InspectedSource& row, const Source& source, Vec2 place) const
    {
        const Grid& grid = m_index.map().grid;
        const double reach = std::max(grid.tileWidth, grid.tileHeight) / 2.0;
        m_index.forEachShapeIn(grown(Bounds::at(place), reach), [&](const PlacedShape& placed) {
            if (placed.source != source) {
                return;
            }
            Line& line = row.shapes.emplace_back();
            for (const Point point : placed.shape->points) {
                line.push_back(toLattice(toPixels(point) + placed.offset));
            }
            if (placed.shape->kind == ShapeKind::Area) {
                line.push_back(line.front());
            }
        });
    }

    const GroupOutline& m_group;
    const SourceIndex& m_index;
    Inspection m_result;
};

} // namespace

std::optional<Inspection> inspectEmptyPlace(const Map& map, Vec2 point)
{
    Inspection result{.title = InspectionWriter::tr("Nothing collides here"),
                      .sourcesTitle = InspectionWriter::tr("&Where you clicked:")};
    for (const Source& source : thingsAt(map, point)) {
        result.sources.push_back(
            {.text = toQt(nameOf(map, source)),
             .layerId = source.layer->id,
             .objectId = source.object != nullptr ? std::optional(source.object->id) : std::nullopt,
             .cell = source.cell,
             .gid = source.gid,
             .reasons = reasonsOf(map, source)});
    }
    return result.sources.empty() ? std::nullopt : std::optional(result);
}

Inspection inspect(const Pick& pick, Vec2 point, const OutlineIndex& outlines, const SourceIndex& index)
{
    InspectionWriter writer(outlines.outlines()[pick.group], index);
    return pick.edge ? writer.ofEdge(*pick.edge, pick.surface)
                     : writer.ofPolygon(outlines.polygon(pick.polygon.value_or(PolygonId())), point);
}

} // namespace tileweld
