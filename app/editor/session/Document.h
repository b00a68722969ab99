#pragma once

#include "editor/session/OpenProject.h"
#include "editor/session/Selection.h"
#include "tileweld/edit/project/Replay.h"

#include <QObject>

#include <functional>

class QUndoStack;

namespace tileweld {

class LiveCollision;

/// One tab: a map of the open project, with its history, selection and collision. An undo step records the
/// parts of the project that it changed, so it can be taken back whatever other tabs have done since.
class Document : public QObject {
    Q_OBJECT

public:
    using Change = std::function<void(Map&)>;

    Document(OpenProject& project, MapId id);
    ~Document() override;

    MapId id() const { return m_id; }
    /// References into it are good until the next change.
    const Map& map() const { return *m_map; }
    const Shared<Map>& sharedMap() const { return m_map; }

    /// One undo step called `text`, or none if nothing changed. Consecutive edits with the same
    /// `mergeKey`, such as the clicks on one spin box, are one step.
    void edit(const QString& text, const Change& change, const QString& mergeKey = {});

    /// The same for a step that goes beyond this map and its tilesets.
    void editProject(const QString& text, const std::function<void(Project&)>& change,
                     const QString& mergeKey = {});

    /// The edits between these show at once and become one step, named as the last of them.
    void beginGesture();
    void endGesture();
    /// Puts back the map and selection that the gesture started with.
    void cancelGesture();
    bool isInGesture() const { return m_gesture.has_value(); }
    /// Like edit(), but `change` starts again from the map as the gesture found it.
    void reviseGesture(const QString& text, const Change& change);

    /// One step that puts what was read from files in place. Unlike an edit it is never dropped, since the
    /// parts of a file that the model only preserves do not show in a comparison.
    void replaceWithFiles(const QString& text, Project read);

    struct ReplayOutlook {
        std::set<std::string> conflicts; ///< The parts in which it would overwrite a later change.
        std::string obstacle;            ///< Why it cannot be done, or empty.
    };
    /// Of the next undo, or redo.
    ReplayOutlook outlookOf(Direction direction) const;
    QUndoStack& undoStack() const { return *m_undoStack; }

    const Selection& selection() const { return m_selection; }
    /// Adds no undo step, but undoing an edit brings back the cells and objects selected before it.
    void select(const std::function<void(Selection&)>& change);
    /// Null if there is none.
    const Layer* currentLayer() const;
    std::optional<PlacedLayer> currentPlacedLayer() const;
    /// That of the current layer, which in an LDtk level may have its own.
    Grid grid() const;
    const MapTileset* currentTileset() const;
    const MapObject* firstSelectedObject() const;

    LiveCollision& collision() const { return *m_collision; }

    /// Where Save writes; empty until then. Map::path stays the file that was read, to which the map's
    /// `file` properties are relative.
    const std::filesystem::path& filePath() const;
    QString displayName() const;
    /// Whether the map, or a tileset or template that it uses, is unsaved.
    bool isModified() const { return m_isModified; }
    const FileState& fileState() const { return m_project.fileState(m_id); }
    void setFileState(FileState state);

signals:
    void mapChanged(const tileweld::MapDiff& changes);
    void selectionChanged(const tileweld::Selection& previous);
    /// The name, the modified mark or the file state.
    void fileStateChanged();

private:
    class Step;
    struct Snapshot {
        Project project;
        Selection selection;
    };
    struct Gesture {
        Snapshot start;
        QString text;
    };

    /// `next` is `base` after an edit, which the rules have yet to follow.
    void commit(const QString& text, const Project& base, Project next, const QString& mergeKey);
    /// Changes the project, and the selection along with it.
    void show(Project project, const ProjectDiff& changes, Selection selection);
    void follow(const ProjectDiff& changes);
    bool updateModified();

    OpenProject& m_project;
    MapId m_id;
    Shared<Map> m_map;
    Selection m_selection;
    std::optional<Selection> m_nextSelection;
    std::optional<Gesture> m_gesture;
    bool m_isModified = false;
    std::unique_ptr<QUndoStack> m_undoStack;
    std::unique_ptr<LiveCollision> m_collision;
};

} // namespace tileweld
