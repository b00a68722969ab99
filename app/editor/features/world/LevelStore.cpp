#include "editor/features/world/LevelStore.h"

#include "render/Extents.h"

namespace tileweld {

std::shared_ptr<const LevelStore::Level> LevelStore::read(const WorldLevel& entry, const ReadOptions& options)
{
    if (std::shared_ptr<const Level> known = find(entry)) {
        return known;
    }
    Level level;
    FileVersions versions{{entry.file, FileVersion::of(entry.file)}};
    try {
        LoadedMap loaded = load(entry.file, entry.level, options);
        for (const std::filesystem::path& file : loaded.sourceFiles) {
            versions.try_emplace(file, FileVersion::of(file));
        }
        level.bounds = mapBounds(loaded.map);
        level.map = std::move(loaded.map);
    } catch (const Error& error) {
        level.error = error.message().text();
    }
    const bool isSurprise = !level.map || level.bounds != boundsBetween({}, entry.size);
    std::unique_lock lock(m_mutex);
    const auto kept =
        m_levels
            .try_emplace({entry.file, entry.level},
                         Kept{std::make_shared<const Level>(std::move(level)), std::move(versions)})
            .first->second.level;
    lock.unlock();
    if (isSurprise) {
        m_surprised();
    }
    return kept;
}

LoadedMap LevelStore::load(const std::filesystem::path& file, const std::string& level, ReadOptions options)
{
    options.level = level;
    return level.empty() ? readMap(file, options) : sourceOf(file)->read(options);
}

std::shared_ptr<const LevelStore::Level> LevelStore::find(const WorldLevel& entry) const
{
    const std::scoped_lock lock(m_mutex);
    const auto found = m_levels.find({entry.file, entry.level});
    return found != m_levels.end() ? found->second.level : nullptr;
}

std::shared_ptr<const MapSource> LevelStore::sourceOf(const std::filesystem::path& file)
{
    const std::scoped_lock lock(m_sourceMutex);
    if (const std::pair version(file, FileVersion::of(file)); version != m_sourceVersion) {
        m_source = std::make_shared<const MapSource>(file);
        m_sourceVersion = version;
    }
    return m_source;
}

bool LevelStore::forgetChanged()
{
    FileVersions now;
    const auto hasChanged = [&now](const auto& entry) {
        const auto [version, isNew] = now.try_emplace(entry.first);
        version->second = isNew ? FileVersion::of(entry.first) : version->second;
        return version->second != entry.second;
    };
    const std::scoped_lock lock(m_mutex);
    return std::erase_if(m_levels, [&](const auto& kept) {
               return std::ranges::any_of(kept.second.versions, hasChanged);
           }) > 0;
}

} // namespace tileweld
