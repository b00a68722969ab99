#include "tileweld/collision/query/Seamless.h"

#include "tileweld/collision/Merger.h"
#include "tileweld/collision/query/EdgeRuler.h"
#include "tileweld/collision/query/Sources.h"

namespace tileweld {
namespace {

/// Cuts what one level made out of a world's rings and lines.
class LevelShare {
public:
    LevelShare(const Map& world, std::size_t level, Progress* progress)
        : m_index(world, progress), m_level(level), m_origin(toLattice(world.levels.at(level)->origin)),
          m_progress(progress)
    {
        for (const Shared<Map>& each : world.levels) {
            m_numbers.emplace(&*each, m_numbers.size());
        }
    }

    /// The edges that are not its own are added to `others`.
    GroupOutline of(const GroupOutline& whole, std::vector<Segment>& others) const
    {
        GroupOutline share{.name = whole.name};
        const auto cut = [&](const Line& path, Surface surface) {
            std::vector<Part> parts = partsOf(whole.name, path, surface);
            for (const Part& part : parts) {
                if (!part.isOwn) {
                    others.push_back(part.edge);
                }
                if (!part.isOwn && surface == Surface::OpenLine) {
                    others.push_back({part.edge.to, part.edge.from});
                }
            }
            return parts;
        };
        for (const Polygon polygon : whole.polygons) {
            for (std::size_t index = 0; index < polygon.ringCount(); ++index) {
                Line ring(polygon.ring(index).begin(), polygon.ring(index).end());
                ring.push_back(ring.front());
                addChains(cut(ring, Surface::Outline), share.chains);
            }
        }
        for (const Line& line : whole.lines) {
            addLines(cut(line, Surface::OpenLine), share.lines);
        }
        for (const Line& line : whole.oneWayLines) {
            addLines(cut(line, Surface::OneWayLine), share.oneWayLines);
        }
        return share;
    }

private:
    /// An edge, or as much of it as is all the level's or none.
    struct Part {
        Segment edge; ///< In the level's pixels.
        bool isOwn;
    };

    std::vector<Part> partsOf(const std::string& group, const Line& path, Surface surface) const
    {
        std::vector<Part> parts;
        for (std::size_t index = 1; index < path.size(); ++index) {
            Progress::report(m_progress, 0);
            const Segment edge{path[index - 1], path[index]};
            std::vector<Stretch> stretches = m_index.stretchesOf(group, edge, surface);
            for (Stretch& stretch : stretches) {
                // The first level is to be the topmost. The border counts as made by it, where no level is.
                const auto number = m_numbers.find(stretch.source.map);
                stretch.source = {.depth = -static_cast<std::int64_t>(
                                      number != m_numbers.end() ? number->second : m_numbers.size())};
            }
            const EdgeRuler ruler(edge);
            const std::size_t first = parts.size();
            Point from = edge.from - m_origin;
            for (const Stretch& stretch : topmostStretches(stretches)) {
                const Point to = ruler.latticePointAt(stretch.to) - m_origin;
                const bool isOwn =
                    static_cast<std::size_t>(-stretch.source.depth) % m_numbers.size() == m_level;
                if (parts.size() > first && parts.back().isOwn == isOwn) {
                    parts.back().edge.to = to;
                } else if (to != from) {
                    parts.push_back({{from, to}, isOwn});
                }
                from = to;
            }
        }
        return parts;
    }

    static void addLines(const std::vector<Part>& parts, std::vector<Line>& lines)
    {
        for (std::size_t index = 0; index < parts.size(); ++index) {
            if (parts[index].isOwn && (index == 0 || !parts[index - 1].isOwn)) {
                lines.push_back({parts[index].edge.from});
            }
            if (parts[index].isOwn) {
                lines.back().push_back(parts[index].edge.to);
            }
        }
    }

    static void addChains(const std::vector<Part>& ring, std::vector<Line>& chains)
    {
        const auto partAt = [&](std::size_t index) -> const Part& { return ring[index % ring.size()]; };
        const bool isLoop = std::ranges::all_of(ring, &Part::isOwn);
        for (std::size_t start = ring.size(); start < 2 * ring.size(); ++start) {
            if (isLoop ? start == ring.size() : partAt(start).isOwn && !partAt(start - 1).isOwn) {
                Line& chain = chains.emplace_back(Line{partAt(start - 1).edge.from, partAt(start).edge.from});
                std::size_t index = start;
                for (; partAt(index).isOwn && index < start + ring.size(); ++index) {
                    chain.push_back(partAt(index).edge.to);
                }
                chain.push_back(partAt(index).edge.to);
            }
        }
    }

    SourceIndex m_index;
    std::size_t m_level;
    Point m_origin;
    Progress* m_progress;
    std::map<const Map*, std::size_t> m_numbers;
};

} // namespace

Outlines seamlessOutlines(const Map& world, const Outlines& outlines, std::size_t level, Progress* progress)
{
    const LevelShare share(world, level, progress);
    Map alone = *world.levels.at(level);
    alone.origin = {};
    Outlines result = traceOutlines(merge(alone, progress), progress);
    std::vector<Segment> others;
    std::erase_if(result, [&](const GroupOutline& group) { return !isSensor(world, group.name); });
    for (GroupOutline& group : result) {
        group.sensor = true;
    }
    for (const GroupOutline& whole : outlines) {
        if (GroupOutline group = whole.sensor ? GroupOutline() : share.of(whole, others); !group.isEmpty()) {
            result.push_back(std::move(group));
        }
    }
    if (!result.empty() && !result.back().sensor) {
        result.back().edgesBeyond = std::move(others);
    }
    std::ranges::sort(result, {}, &GroupOutline::name);
    return result;
}

} // namespace tileweld
