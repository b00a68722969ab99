#pragma once

#include "editor/features/world/WorldScene.h"
#include "editor/session/LatestWork.h"

#include <QTimer>

namespace tileweld {

class Document;
class Editor;

/// Finds the world that the current map lies in, has the canvas draw its other levels, and welds the map's
/// collision to its neighbours'.
class OpenWorld : public QObject {
    Q_OBJECT

public:
    explicit OpenWorld(Editor& editor);

    /// Null if the current map is in no world.
    const std::shared_ptr<const WorldScene>& scene() const { return m_scene; }
    /// That scene may lack the latest strokes in the current level, which this one has.
    std::shared_ptr<const WorldScene> freshScene();
    /// Whether the scene and the neighbours are still to be worked out.
    bool isBusy() const { return m_refresh.isActive() || m_neighbours.isBusy(); }
    void setDimmed(bool isDimmed);

    /// Shows the first level that can be read. False, after a message, if there is none.
    bool open(const std::filesystem::path& worldFile);
    /// Makes that level the current one, with the view where it is. False if it cannot be read.
    bool moveOver(std::size_t level);
    /// Puts the document's map in that world, and out of any other. It is no undo step.
    void join(const Document& document, const Shared<ProjectFile>& world);

signals:
    void changed();

private:
    void joinWorldOnDisk(const Document& document);
    void followProbe();
    void refresh();
    void draw();

    Editor& m_editor;
    std::shared_ptr<LevelStore> m_store;
    std::shared_ptr<const WorldScene> m_scene;
    const Document* m_document = nullptr; ///< That the scene is seen from.
    std::optional<std::size_t> m_probed;  ///< The last other level that a probe or the inspector was over.
    bool m_isDimmed = true;
    QTimer m_refresh;
    LatestWork<std::vector<Shared<Map>>> m_neighbours;
};

} // namespace tileweld
