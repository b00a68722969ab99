#include "editor/features/world/ProjectLevels.h"

#include "tileweld/collision/Worlds.h"
#include "tileweld/edit/project/ProjectEdits.h"

namespace tileweld {

ProjectLevels::ProjectLevels(const OpenProject& project, std::shared_ptr<LevelStore> store)
    : m_project(project.current()), m_options(project.readOptions()), m_store(std::move(store))
{
    for (const auto& [id, map] : m_project.maps) {
        // A map may stay loaded after its tab has closed, and then nothing watches its file.
        if (const FileState& state = project.fileState(id); state.isUpToDate() || project.isUnsaved(id)) {
            m_open[{state.source, state.level}] = id;
        }
    }
}

const Map* ProjectLevels::findOpen(const WorldLevel& entry) const
{
    const auto open = m_open.find({entry.file, entry.level});
    return open != m_open.end() ? &*m_project.maps.at(open->second) : nullptr;
}

std::optional<Map> ProjectLevels::read(const WorldLevel& entry) const
{
    if (const Map* open = findOpen(entry)) {
        return *open;
    }
    const std::shared_ptr<const LevelStore::Level> stored = m_store->read(entry, m_options);
    try {
        return stored->map ? std::optional(following(m_project, **stored->map)) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

Map ProjectLevels::load(const WorldLevel& entry) const
{
    const Map* open = findOpen(entry);
    return open != nullptr ? *open
                           : following(m_project, m_store->load(entry.file, entry.level, m_options).map);
}

Map ProjectLevels::loadWorld(const WorldLayout& layout, Progress& progress) const
{
    std::vector<Shared<Map>> levels;
    for (const WorldLevel& entry : layout) {
        Progress::report(&progress, static_cast<double>(levels.size()) / static_cast<double>(layout.size()));
        Map level = load(entry);
        level.origin = entry.origin;
        levels.emplace_back(std::move(level));
    }
    return worldOf(std::move(levels));
}

} // namespace tileweld
