#pragma once

#include "editor/session/Selection.h"
#include "tileweld/model/Map.h"

#include <QObject>

#include <functional>

class QUndoStack;

namespace tileweld {

class LiveCollision;
struct FileState;

/// One open map with its history, selection and collision. edit() is the only way to change the map,
/// external tilesets included. An undo step is the map before and after, which share all that is untouched.
class Document : public QObject {
    Q_OBJECT

public:
    using Change = std::function<void(Map&)>;

    explicit Document(Map map);
    ~Document() override;

    /// References into it are good until the next change.
    const Map& map() const { return m_map; }

    /// One undo step called `text`, or none if nothing changed. Consecutive edits with the same
    /// `mergeKey`, such as the clicks on one spin box, are one step.
    void edit(const QString& text, const Change& change, const QString& mergeKey = {});

    /// The edits between these show at once and become one step, named as the last of them.
    void beginGesture();
    void endGesture();
    /// Puts back the map and selection that the gesture started with.
    void cancelGesture();
    bool isInGesture() const { return m_gesture.has_value(); }
    /// Like edit(), but `change` starts again from the map as the gesture found it.
    void reviseGesture(const QString& text, const Change& change);

    /// One step, after which the document is unmodified. Unlike an edit it is never dropped, since the
    /// parts of a file that the model only preserves do not show in a comparison.
    void replaceWithFile(const QString& text, Map map);

    /// For an external tileset whose file has changed: wherever the map or its history has `before`, it
    /// now has `after`. That is no edit, or undoing it and saving would revert the file.
    void followTileset(const Shared<Tileset>& before, const Shared<Tileset>& after);

    QUndoStack& undoStack() const { return *m_undoStack; }

    const Selection& selection() const { return m_selection; }
    /// Adds no undo step, but undoing an edit brings back the cells and objects selected before it.
    void select(const std::function<void(Selection&)>& change);
    /// Null if there is none.
    const Layer* currentLayer() const;
    std::optional<PlacedLayer> currentPlacedLayer() const;
    const MapTileset* currentTileset() const;

    LiveCollision& collision() const { return *m_collision; }

    /// Where Save writes; empty until then. Map::path stays the file that was read, to which the map's
    /// `file` properties are relative.
    const std::filesystem::path& filePath() const;
    QString displayName() const;
    bool isModified() const;
    const FileState& fileState() const { return *m_fileState; }
    void setFileState(FileState state);

signals:
    /// TileGrid::differences and Shared::sameAs tell cheaply what changed.
    void mapChanged(const tileweld::Map& previous);
    void selectionChanged(const tileweld::Selection& previous);
    /// The name, the modified mark or the file state.
    void fileStateChanged();

private:
    class Step;
    struct Snapshot {
        Map map;
        Selection selection;
    };
    struct Gesture {
        Snapshot start;
        QString text;
    };

    void show(Map map, Selection selection);

    Map m_map;
    Selection m_selection;
    std::optional<Gesture> m_gesture;
    std::unique_ptr<FileState> m_fileState;
    std::unique_ptr<QUndoStack> m_undoStack;
    std::unique_ptr<LiveCollision> m_collision;
};

} // namespace tileweld
