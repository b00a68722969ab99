#pragma once

#include "editor/features/world/ProjectLevels.h"

namespace tileweld {

/// A world at one moment, seen from one of its levels: all places are in that level's pixels. A level that is
/// open counts as it is being edited. Any thread may ask.
class WorldScene {
public:
    WorldScene(WorldLayout layout, std::size_t current, ProjectLevels levels);

    const WorldLayout& layout() const { return m_layout; }
    std::size_t current() const { return m_current; }
    /// Where the world's pixel (0, 0) is.
    Vec2 zero() const { return m_layout[m_current].origin * -1; }

    /// The true one where that level has been read, and otherwise the listed one.
    const Bounds& areaOf(std::size_t level) const { return m_areas[level]; }
    Bounds bounds() const;
    /// The current one if it is there, and otherwise the topmost.
    std::optional<std::size_t> levelAt(Vec2 point) const;
    std::vector<std::size_t> othersIn(const Bounds& area) const;
    /// Empty unless it has been tried, and could not be read.
    const std::string& errorOf(std::size_t level) const { return m_errors[level]; }

    /// These place a level, to be welded by the exact method. One that is broken has no map, and is left out
    /// of a list.
    std::optional<Shared<Map>> mapOf(std::size_t level) const;
    std::vector<Shared<Map>> mapsOf(std::span<const std::size_t> levels) const;

private:
    WorldLayout m_layout;
    std::size_t m_current;
    ProjectLevels m_levels;
    std::vector<Bounds> m_areas;
    std::vector<std::string> m_errors;
    mutable std::mutex m_mutex;
    mutable std::map<std::size_t, Shared<Map>> m_placed;
};

} // namespace tileweld
