#include "editor/features/world/WorldScene.h"

#include "render/Extents.h"
#include "tileweld/collision/rules/Settings.h"

namespace tileweld {

WorldScene::WorldScene(WorldLayout layout, std::size_t current, ProjectLevels levels)
    : m_layout(std::move(layout)), m_current(current), m_levels(std::move(levels)), m_areas(m_layout.size()),
      m_errors(m_layout.size())
{
    constexpr Vec2 unknownSize{512, 512};
    for (std::size_t index = 0; index < m_layout.size(); ++index) {
        const WorldLevel& entry = m_layout[index];
        Bounds own = boundsBetween({}, entry.size.x > 0 && entry.size.y > 0 ? entry.size : unknownSize);
        if (const Map* open = m_levels.findOpen(entry)) {
            own = mapBounds(*open);
        } else if (const auto known = m_levels.store().find(entry)) {
            own = known->map ? known->bounds : own;
            m_errors[index] = known->error;
        }
        m_areas[index] = moved(own, entry.origin + zero());
    }
}

Bounds WorldScene::bounds() const
{
    Bounds all;
    std::ranges::for_each(m_areas, [&all](const Bounds& area) { all.include(area); });
    return all;
}

std::optional<std::size_t> WorldScene::levelAt(Vec2 point) const
{
    if (m_areas[m_current].touches(Bounds::at(point))) {
        return m_current;
    }
    const std::vector<std::size_t> others = othersIn(Bounds::at(point));
    return others.empty() ? std::nullopt : std::optional(others.back());
}

std::vector<std::size_t> WorldScene::othersIn(const Bounds& area) const
{
    std::vector<std::size_t> found;
    for (std::size_t index = 0; index < m_areas.size(); ++index) {
        if (index != m_current && m_areas[index].touches(area)) {
            found.push_back(index);
        }
    }
    return found;
}

std::optional<Shared<Map>> WorldScene::mapOf(std::size_t level) const
{
    std::unique_lock lock(m_mutex);
    if (const auto known = m_placed.find(level); known != m_placed.end()) {
        return known->second;
    }
    lock.unlock();
    std::optional<Map> read = m_levels.read(m_layout[level]);
    if (!read) {
        return std::nullopt;
    }
    Map& map = *read;
    map.origin = m_layout[level].origin + zero();
    // Moving another level must not make this one differ.
    std::erase_if(map.projectFiles, [](const Shared<ProjectFile>& file) { return file->isWorld(); });
    setMethod(map.properties, Method::Exact);
    lock.lock();
    return m_placed.try_emplace(level, std::move(map)).first->second;
}

std::vector<Shared<Map>> WorldScene::mapsOf(std::span<const std::size_t> levels) const
{
    std::vector<Shared<Map>> maps;
    for (const std::size_t level : levels) {
        if (std::optional<Shared<Map>> map = mapOf(level)) {
            maps.push_back(std::move(*map));
        }
    }
    return maps;
}

} // namespace tileweld
