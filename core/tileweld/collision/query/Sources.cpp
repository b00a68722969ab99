#include "tileweld/collision/query/Sources.h"

#include "tileweld/collision/query/EdgeRuler.h"

#include <queue>

namespace tileweld {
namespace {

bool isOfSurface(const Shape& shape, std::string_view group, Surface surface)
{
    const ShapeKind kind = surface == Surface::OpenLine     ? ShapeKind::Open
                           : surface == Surface::OneWayLine ? ShapeKind::OneWay
                                                            : ShapeKind::Area;
    return shape.kind == kind && shape.group == group;
}

bool reachesPoint(const ShapeIndex::Found& found, Vec2 point)
{
    const Vec2 own = point - found.offset;
    return found.shape->contains(own) || found.shape->hasEdgeIn({own, snapReach});
}

} // namespace

struct SourceIndex::Data {
    Data(Map given, Progress* progress)
        : map(std::move(given)), isDotted(methodOf(map) == Method::Dots), shapes(map, progress)
    {
    }

    /// The group's areas that set most of those dots.
    std::vector<Source> settersOf(std::string_view group, std::initializer_list<Vec2> dots) const
    {
        Bounds area;
        std::ranges::for_each(dots, [&](Vec2 dot) { area.include(dot); });
        // A tile's own dots are a speck each.
        std::map<Source, unsigned> masks;
        shapes.forEachShape(SearchZone(grown(area, snapReach)), [&](const ShapeIndex::Found& found) {
            for (std::size_t dot = 0; dot < dots.size(); ++dot) {
                if (isOfSurface(found.shape->shape(), group, Surface::Outline) &&
                    reachesPoint(found, dots.begin()[dot])) {
                    masks[found.source] |= 1U << dot;
                }
            }
        });
        std::vector<Source> setters;
        int most = 0;
        for (const auto& [source, mask] : masks) {
            if (std::popcount(mask) > most) {
                most = std::popcount(mask);
                setters.clear();
            }
            if (std::popcount(mask) == most) {
                setters.push_back(source);
            }
        }
        return setters;
    }

    std::vector<Stretch> dottedStretches(std::string_view group, const Segment& edge) const
    {
        const Vec2 spacing = map.grid.anchorStep() * 0.5;
        const Vec2 from = toPixels(edge.from);
        const Vec2 along = toPixels(edge.to) - from;
        const double steps =
            std::max(1.0, std::round(std::max(std::abs(along.x) / spacing.x, std::abs(along.y) / spacing.y)));
        const Vec2 step{along.x / steps, along.y / steps};
        const EdgeRuler ruler(edge);
        std::vector<Stretch> stretches;
        for (int index = 0; index < steps; ++index) {
            const Vec2 dot = from + step * index;
            for (const Source& source : settersOf(group, {dot, dot + step})) {
                stretches.push_back({std::llround(ruler.distanceOf(dot)),
                                     std::llround(ruler.distanceOf(dot + step)), source});
            }
        }
        return stretches;
    }

    std::vector<Stretch> exactStretches(std::string_view group, const Segment& edge, Surface surface) const
    {
        const EdgeRuler ruler(edge);
        const SearchZone zone(toPixels(edge.from), toPixels(edge.to), snapReach);
        std::vector<Stretch> stretches;
        shapes.forEachShape(zone, [&](const ShapeIndex::Found& found) {
            if (isOfSurface(found.shape->shape(), group, surface)) {
                found.shape->forEachEdgeIn(zone.movedBy(found.offset * -1), [&](const Segment& own) {
                    if (const std::optional<Stretch> stretch = ruler.stretchAlong(own, found)) {
                        stretches.push_back(*stretch);
                    }
                });
            }
        });

        // Where rounding has turned a parcel a few units long, no shape's edge runs along it.
        std::ranges::sort(stretches);
        std::int64_t covered = 0;
        for (std::size_t index = 0, count = stretches.size(); index <= count; ++index) {
            const std::int64_t next = index < count ? stretches[index].from : ruler.length();
            if (covered < next) {
                const Vec2 middle = ruler.pointAt(static_cast<double>(covered + next) / 2);
                if (const std::optional<Source> source = nearestSource(group, surface, middle)) {
                    stretches.push_back({covered, next, *source});
                }
            }
            covered = index < count ? std::max(covered, stretches[index].to) : covered;
        }
        return stretches;
    }

    std::optional<Source> nearestSource(std::string_view group, Surface surface, Vec2 point) const
    {
        const SearchZone zone(point, point, 4 * snapReach);
        std::optional<std::pair<double, Source>> nearest;
        shapes.forEachShape(zone, [&](const ShapeIndex::Found& found) {
            if (isOfSurface(found.shape->shape(), group, surface)) {
                found.shape->forEachEdgeIn(zone.movedBy(found.offset * -1), [&](const Segment& own) {
                    const std::pair candidate(distanceToEdge(point - found.offset, own), found.source);
                    nearest = std::min(nearest.value_or(candidate), candidate);
                });
            }
        });
        return nearest ? std::optional(nearest->second) : std::nullopt;
    }

    Map map;
    bool isDotted;
    ShapeIndex shapes;
};

SourceIndex::SourceIndex(const Map& map, Progress* progress) : m_data(std::make_unique<Data>(map, progress))
{
}

SourceIndex::~SourceIndex() = default;

const Map& SourceIndex::map() const
{
    return m_data->map;
}

bool SourceIndex::followCells(const MapDiff& changes, std::size_t level)
{
    return std::ranges::all_of(changes.flatLayers(), [&](const LayerDiff& layer) {
        if (layer.after.layer == nullptr ||
            (layer.cells.empty() && layer.removedObjects.empty() && layer.addedObjects.empty())) {
            return layer.after.layer != nullptr;
        }
        const LayerShapes shapes(*changes.after(), layer.after);
        if (const auto* tiles = layer.after.layer->as<TileLayer>()) {
            return !shapes.canCollide() ||
                   m_data->shapes.setCells(map().isWorld() ? *map().levels[level] : map(),
                                           layer.after.layer->id, tiles->cells, layer.cells);
        }
        // LDtk's tiles that lie off the grid are objects, and seldom collide.
        const auto collides = [&](const MapObject* object) { return !shapes.ofObject(*object).empty(); };
        return std::ranges::none_of(layer.removedObjects, collides) &&
               std::ranges::none_of(layer.addedObjects, collides);
    });
}

std::vector<Source> SourceIndex::sourcesAt(std::string_view group, Vec2 point) const
{
    std::vector<Source> sources;
    if (!isFinite(point)) {
        return sources;
    }
    if (m_data->isDotted) {
        const Vec2 step = map().grid.anchorStep() * 0.5;
        const Vec2 dot{std::floor(point.x / step.x) * step.x, std::floor(point.y / step.y) * step.y};
        sources = m_data->settersOf(group, {dot, dot + Vec2{step.x, 0}, dot + Vec2{0, step.y}, dot + step});
    }
    m_data->shapes.forEachShape(SearchZone(point, point, snapReach), [&](const ShapeIndex::Found& found) {
        const Shape& shape = found.shape->shape();
        if (shape.group == group && !(m_data->isDotted && shape.kind == ShapeKind::Area) &&
            reachesPoint(found, point)) {
            sources.push_back(found.source);
        }
    });
    std::ranges::sort(sources, std::greater());
    sources.erase(std::unique(sources.begin(), sources.end()), sources.end());
    return sources;
}

std::optional<Source> SourceIndex::sourceFacing(std::string_view group, Vec2 point, Vec2 normal,
                                                Surface surface) const
{
    std::optional<std::pair<double, Source>> best;
    const SearchZone zone(point, point, snapReach);
    const auto consider = [&](const ShapeIndex::Found& found) {
        found.shape->forEachEdgeIn(zone.movedBy(found.offset * -1), [&](const Segment& edge) {
            if (isOfSurface(found.shape->shape(), group, surface) &&
                distanceToEdge(point - found.offset, edge) <= snapReach) {
                // Edges that differ only by the lattice count as alike.
                const double fit = std::round(dotProduct(outwardNormal(edge), normal) * 256);
                const std::pair candidate(surface == Surface::Outline ? fit : std::abs(fit), found.source);
                best = std::max(best.value_or(candidate), candidate);
            }
        });
    };
    if (isFinite(point) && isFinite(normal) && normal != Vec2() &&
        !(m_data->isDotted && surface == Surface::Outline)) {
        m_data->shapes.forEachShape(zone, consider);
    }
    if (best) {
        return best->second;
    }
    const std::vector<Source> sources = sourcesAt(group, point);
    return sources.empty() ? std::nullopt : std::optional(sources.front());
}

std::vector<Stretch> SourceIndex::stretchesOf(std::string_view group, const Segment& edge,
                                              Surface surface) const
{
    if (edge.from == edge.to) {
        return {};
    }
    std::vector<Stretch> found = m_data->isDotted && surface == Surface::Outline
                                     ? m_data->dottedStretches(group, edge)
                                     : m_data->exactStretches(group, edge, surface);
    std::ranges::sort(found, {},
                      [](const Stretch& stretch) { return std::pair(stretch.source, stretch.from); });
    std::vector<Stretch> joined;
    for (const Stretch& stretch : found) {
        if (!joined.empty() && joined.back().source == stretch.source && stretch.from <= joined.back().to) {
            joined.back().to = std::max(joined.back().to, stretch.to);
        } else {
            joined.push_back(stretch);
        }
    }
    std::ranges::sort(joined);
    return joined;
}

void SourceIndex::forEachShapeIn(const Bounds& area,
                                 const std::function<void(const PlacedShape&)>& visit) const
{
    m_data->shapes.forEachShape(SearchZone(area), [&](const ShapeIndex::Found& found) {
        visit({found.source, &found.shape->shape(), found.offset});
    });
}

std::vector<PlacedShape> SourceIndex::shapesAlong(const Circle& circle) const
{
    std::vector<PlacedShape> shapes;
    if (isFinite(circle.centre) && std::isfinite(circle.radius) && circle.radius >= 0) {
        const SearchZone zone(circle.centre, circle.centre, circle.radius);
        m_data->shapes.forEachShape(zone, [&](const ShapeIndex::Found& found) {
            if (found.shape->hasEdgeIn({circle.centre - found.offset, circle.radius})) {
                shapes.push_back({found.source, &found.shape->shape(), found.offset});
            }
        });
    }
    return shapes;
}

std::vector<Stretch> topmostStretches(std::span<const Stretch> stretches)
{
    std::vector<Stretch> parts;
    std::priority_queue<std::pair<Source, std::int64_t>> begun; // Each with its end.
    auto next = stretches.begin();
    for (std::int64_t at = 0; next != stretches.end() || !begun.empty();) {
        at = begun.empty() ? next->from : at;
        for (; next != stretches.end() && next->from <= at; ++next) {
            begun.emplace(next->source, next->to);
        }
        const auto [source, ends] = begun.top();
        const std::int64_t end = next != stretches.end() ? std::min(ends, next->from) : ends;
        if (!parts.empty() && parts.back().source == source && parts.back().to == at) {
            parts.back().to = end;
        } else {
            parts.push_back({at, end, source});
        }
        for (at = end; !begun.empty() && begun.top().second <= at;) {
            begun.pop();
        }
    }
    return parts;
}

} // namespace tileweld
