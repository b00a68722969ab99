#pragma once

#include "tileweld/formats/MapFile.h"

#include <mutex>

namespace tileweld {

/// The levels of a world as their files have them, each read when it is first needed. Any thread may ask.
class LevelStore {
public:
    struct Level {
        std::optional<Shared<Map>> map;
        Bounds bounds;     ///< In its own pixels.
        std::string error; ///< Why there is no map.
    };

    /// `surprised` is called, on the reading thread, when a level is broken or not of the size that is
    /// listed.
    explicit LevelStore(std::function<void()> surprised = [] {}) : m_surprised(std::move(surprised)) {}

    std::shared_ptr<const Level> read(const WorldLevel& entry, const ReadOptions& options);
    /// Without keeping it. Throws Error or Cancelled.
    LoadedMap load(const std::filesystem::path& file, const std::string& level, ReadOptions options);
    /// Null unless it has been read.
    std::shared_ptr<const Level> find(const WorldLevel& entry) const;
    /// The parsed LDtk project. Throws Error.
    std::shared_ptr<const MapSource> sourceOf(const std::filesystem::path& file);

    /// Whether the file of any level has changed, or come or gone, since it was read.
    bool forgetChanged();

private:
    struct Kept {
        std::shared_ptr<const Level> level;
        FileVersions versions;
    };

    std::function<void()> m_surprised;
    mutable std::mutex m_mutex;
    std::map<std::pair<std::filesystem::path, std::string>, Kept> m_levels;
    std::mutex m_sourceMutex;
    std::pair<std::filesystem::path, FileVersion> m_sourceVersion;
    std::shared_ptr<const MapSource> m_source;
};

} // namespace tileweld
