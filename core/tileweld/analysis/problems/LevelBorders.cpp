#include "tileweld/analysis/problems/LevelBorders.h"

#include "tileweld/analysis/problems/Wording.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/query/BoxTree.h"

namespace tileweld::problems {
namespace {

/// Where the right or bottom side of one level faces another.
class LevelBorder {
public:
    LevelBorder(const Map& first, const Map& second, bool isUpright)
        : m_levels{&first, &second}, m_isUpright(isUpright)
    {
        const auto turned = [&](const Bounds& box) {
            return isUpright ? box : Bounds{box.top, box.left, box.bottom, box.right};
        };
        const Bounds near = turned(first.bounds());
        const Bounds far = turned(second.bounds());
        m_sides = {near.right, far.left};
        m_overlaps = near.left < far.left && far.left < near.right && near.right < far.right;
        m_start = std::max(near.top, far.top);
        m_end = std::min(near.bottom, far.bottom);
        m_tile = std::min(
            {first.grid.tileWidth, first.grid.tileHeight, second.grid.tileWidth, second.grid.tileHeight});
    }

    void examine(const Collision& collision, std::vector<Problem>& problems, Progress* progress) const
    {
        // The higher of two floors that overlap has its step where it ends.
        for (const double side : m_overlaps ? std::span(m_sides) : std::span<const double>()) {
            LevelBorder atEnd = *this;
            atEnd.m_sides = {side, side};
            atEnd.examineBetweenSides(collision, problems, progress);
        }
        examineBetweenSides(collision, problems, progress);
    }

private:
    void examineBetweenSides(const Collision& collision, std::vector<Problem>& problems,
                             Progress* progress) const
    {
        const double gap = m_sides[1] - m_sides[0];
        if (gap < 0 || gap >= m_tile || m_start >= m_end) {
            return;
        }
        const std::vector<Run> runs = runsOf(collision, progress);
        const std::string both = inQuotes(m_levels[0]->name()) + " and " + inQuotes(m_levels[1]->name());
        for (std::size_t index = 0; index < runs.size(); ++index) {
            const Run& run = runs[index];
            const Run* before = index > 0 ? &runs[index - 1] : nullptr;
            const Run* after = index + 1 < runs.size() ? &runs[index + 1] : nullptr;
            const auto isWall = [](const Run* other) {
                return other != nullptr && other->isSolid[0] && other->isSolid[1];
            };
            const auto isOpen = [](const Run* other) {
                return other != nullptr && !other->isSolid[0] && !other->isSolid[1];
            };
            const std::size_t open = run.isSolid[0] ? 1 : 0;
            const auto closes = [&](const Run* other) { return other != nullptr && other->isSolid.at(open); };
            const bool isLopsided = run.isSolid[0] != run.isSolid[1];
            const double length = run.to - run.from;
            if (isWall(&run) && gap > 0 && (isOpen(before) || isOpen(after))) {
                add(ProblemKind::LevelJoint, both + " lie " + inPixels(gap) + " apart", run, problems);
            } else if (isLopsided && length <= m_tile / 4 &&
                       ((isWall(before) && isOpen(after)) || (isOpen(before) && isWall(after)))) {
                add(ProblemKind::LevelJoint, both + " meet with a step of " + inPixels(length), run,
                    problems);
            } else if (!m_overlaps && isLopsided && length >= m_tile / 2 && closes(before) && closes(after)) {
                add(ProblemKind::DeadEnd,
                    inQuotes(m_levels.at(open)->name()) + " opens into a wall of " +
                        inQuotes(m_levels.at(1 - open)->name()),
                    run, problems);
            }
        }
    }

    /// A part of the border along which neither side changes.
    struct Run {
        double from;
        double to;
        std::array<bool, 2> isSolid;
    };

    Vec2 pointAt(double across, double along) const
    {
        return m_isUpright ? Vec2{across, along} : Vec2{along, across};
    }

    std::vector<Run> runsOf(const Collision& collision, Progress* progress) const
    {
        // So near the border that a slope which crosses it is as high on both sides.
        constexpr double inset = 1.0 / 128;
        const double step = m_tile / 64;
        const auto blocks = [&](Vec2 point) {
            return std::ranges::any_of(collision.groups, [&](const CollisionGroup& group) {
                return !group.isSensor() && group.contains(point);
            });
        };
        std::vector<Run> runs;
        for (std::int64_t count = 0; m_start + static_cast<double>(count) * step < m_end; ++count) {
            Progress::report(progress, 1);
            const double from = m_start + static_cast<double>(count) * step;
            const std::array isSolid{blocks(pointAt(m_sides[0] - inset, from + step / 2)),
                                     blocks(pointAt(m_sides[1] + inset, from + step / 2))};
            if (runs.empty() || runs.back().isSolid != isSolid) {
                runs.push_back({from, from, isSolid});
            }
            runs.back().to = from + step;
        }
        return runs;
    }

    void add(ProblemKind kind, const std::string& cause, const Run& run, std::vector<Problem>& problems) const
    {
        auto same = std::ranges::find(problems, cause, &Problem::causeKey);
        same = same != problems.end() ? same : problems.insert(same, {.kind = kind, .causeKey = cause});
        same->message = cause + ": " + counted(kind, ++same->count);
        const double middle = (m_sides[0] + m_sides[1]) / 2;
        if (same->places.size() < Problem::mostPlaces) {
            same->places.push_back({pointAt(middle, run.from), pointAt(middle, run.to)});
        }
    }

    std::array<const Map*, 2> m_levels;
    bool m_isUpright;
    bool m_overlaps = false;
    std::array<double, 2> m_sides{}; ///< Across the border, in pixels.
    double m_start = 0;              ///< Along it.
    double m_end = 0;
    double m_tile = 0;
};

} // namespace

std::vector<Problem> findBorderFaults(const Map& map, const Collision& collision, Progress* progress)
{
    Map own = map;
    own.levels.clear();
    std::vector<const Map*> levels = map.withLevels();
    std::ranges::replace(levels, &map, &own);
    std::vector<Bounds> areas(levels.size());
    std::ranges::transform(levels, areas.begin(), [](const Map* level) { return level->bounds(); });
    const BoxTree tree(areas);
    std::vector<Problem> problems;
    for (std::size_t first = 0; first < levels.size(); ++first) {
        const Bounds near = grown(areas[first], levels[first]->grid.tileWidth);
        std::vector<Problem> found;
        tree.forEach([&](const Bounds& box) { return box.touches(near); },
                     [&](std::size_t second) {
                         if (map.isWorld() || first == 0 || second == 0) {
                             for (const bool isUpright : {true, false}) {
                                 LevelBorder(*levels[first], *levels[second], isUpright)
                                     .examine(collision, found, progress);
                             }
                         }
                     });
        std::ranges::move(found, std::back_inserter(problems));
    }
    return problems;
}

} // namespace tileweld::problems
