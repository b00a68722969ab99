#pragma once

#include "editor/features/world/LevelStore.h"
#include "editor/session/OpenProject.h"

namespace tileweld {

/// The levels of a project at one moment: as they are being edited, or else as their files have them. It is
/// made on the window's thread, and then any may ask.
class ProjectLevels {
public:
    explicit ProjectLevels(const OpenProject& project,
                           std::shared_ptr<LevelStore> store = std::make_shared<LevelStore>());

    const Project& project() const { return m_project; }
    LevelStore& store() const { return *m_store; }

    /// Null unless the project has it.
    const Map* findOpen(const WorldLevel& entry) const;
    /// Its file is read only once. Nothing if that fails.
    std::optional<Map> read(const WorldLevel& entry) const;

    // These keep nothing in the store, and throw Error or Cancelled.
    Map load(const WorldLevel& entry) const;
    Map loadWorld(const WorldLayout& layout, Progress& progress) const;

private:
    Project m_project;
    ReadOptions m_options;
    std::shared_ptr<LevelStore> m_store;
    std::map<std::pair<std::filesystem::path, std::string>, MapId> m_open;
};

} // namespace tileweld
