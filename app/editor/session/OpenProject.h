#pragma once

#include "editor/session/FileState.h"
#include "tileweld/base/Progress.h"
#include "tileweld/edit/project/TypeChange.h"
#include "tileweld/formats/reading/LoadedMap.h"
#include "tileweld/model/Project.h"

#include <QObject>

#include <set>

namespace tileweld {

struct LoadedLdtk;

/// The project as it is being edited, and as the files hold it. What differs between the two is unsaved. It
/// has the maps of all tabs, whatever their folders, and those without a tab that a remap or a rename has
/// carried.
class OpenProject : public QObject {
    Q_OBJECT

public:
    const Project& current() const { return m_current; }
    /// It lacks the parts whose files are gone, or hold something that is not known.
    const Project& onDisk() const { return m_onDisk; }
    /// Every change of current() goes through one of these. The first is for an edit, an undo or a redo.
    void showStep(Project next, const ProjectDiff& changes);
    void show(Project next);

    /// A map that has just been read, or made. A recovered one is not on disk.
    MapId add(Map map, FileState state, bool isOnDisk = true);
    /// All the levels of an LDtk project, which stay for as long as one has a tab. They take the places of
    /// those that are loaded already in the result, which is yet to be shown. `saved` is what the files hold,
    /// or null if that is not known.
    Project takeLdtk(const LoadedLdtk& read, const LoadedLdtk* saved);
    /// Whether the LDtk project with that path has unsaved changes, in any level.
    bool isLdtkUnsaved(const std::filesystem::path& file) const;
    /// Lets the rules follow an edit. False if it is refused, which is announced, or cancelled.
    bool followEdit(const Project& before, Project& next);
    /// Whether a tile that is painted on an LDtk layer goes on top of those in its cell.
    bool stacksTiles = false;
    /// How such work is run if it is long. It returns false if that is cancelled.
    std::function<bool(const std::function<void(Progress&)>&)> runLongWork;
    /// Parts that have just been read. A template's tileset is read too, if need be and it can be.
    void addTemplate(const TemplateRef& content);
    void addTileset(const Shared<Tileset>& tileset);
    void remove(MapId id);
    /// When a tab closes: discards what is unsaved in its map, and in the shared files that no other tab
    /// uses.
    void release(MapId id, const std::set<MapId>& stillOpen);
    std::optional<MapId> findMap(const std::filesystem::path& source, const std::string& level = {}) const;

    const FileState& fileState(MapId id) const { return m_fileStates.at(id); }
    void setFileState(MapId id, FileState state);
    /// Of the tilesets, templates and project files, when last read or written.
    const FileVersions& sharedVersions() const { return m_sharedVersions; }
    /// The folder or Tiled project that the user has opened, or empty.
    const std::filesystem::path& opened() const { return m_opened; }
    void setOpened(std::filesystem::path opened) { m_opened = std::move(opened); }
    /// With these, a file that the project has is recognised however a reference spells it.
    ReadOptions readOptions() const;

    bool isUnsaved(MapId id) const;
    /// A map that is on disk, with none of its own changes but the renames of classes that it has followed
    /// since.
    Map savedAndRenamed(MapId id) const;
    /// With those levels listed as they are on disk, where their maps have been resized since.
    ProjectFile withSavedSizes(ProjectFile world, const std::function<bool(MapId)>& wants) const;
    /// The shared files that the map uses: all, and those that are unsaved.
    std::set<std::filesystem::path> sharedFilesOf(MapId id) const;
    std::set<std::filesystem::path> unsavedSharedFilesOf(MapId id) const;

    /// Reads a shared file that has changed on disk, and makes the unsaved changes in it again. That
    /// is no undo step. False, with nothing done, if it cannot be read, both changed the same part, or maps
    /// would lose tiles.
    bool takeFromDisk(const std::filesystem::path& file);
    /// The file's content is not known any more, so that part is unsaved. It counts as having that version.
    void forgetContentOf(const std::filesystem::path& file, const FileVersion& version);
    /// After a save or a reload.
    void setOnDisk(Project onDisk, const FileVersions& versions);

signals:
    void changed(const tileweld::ProjectDiff& changes);
    /// A file state, or what the files hold.
    void filesChanged();
    void editRefused(const QString& reason);

private:
    void announce(Project next, const ProjectDiff& changes);
    void learnNewSharedFiles();
    void followLevelNames(const ProjectDiff& changes);
    void releaseLdtk(std::filesystem::path file);
    /// The unsaved files that are saved with the map although it may not use them.
    std::set<std::filesystem::path> filesCarriedBy(const Map& map) const;
    /// A remap that comes from disk has not changed the files of the maps and templates that now follow it.
    void keepWhatARemapLeftBehind(Project& onDisk) const;

    Project m_current;
    Project m_onDisk;
    std::map<MapId, FileState> m_fileStates;
    FileVersions m_sharedVersions;
    /// By Tiled project, since it was last saved.
    std::map<std::filesystem::path, std::vector<TypeChange>> m_typeChanges;
    std::filesystem::path m_opened;
    MapId m_lastId = 0;
};

/// Also through links. False if either is empty.
bool isSameFile(const std::filesystem::path& first, const std::filesystem::path& second);

} // namespace tileweld
