#pragma once

#include "tileweld/collision/Merger.h"
#include "tileweld/collision/Outlines.h"

#include "editor/session/LatestWork.h"
#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

namespace tileweld {

class OutlineIndex;

/// The other levels of a map's world, placed in that map's pixels.
struct Surroundings {
    std::vector<Shared<Map>> neighbours; ///< Those that touch it.
    /// Those that touch an area. It may read them, and any thread may call it. Empty outside a world.
    std::function<std::vector<Shared<Map>>(const Bounds&)> levelsIn;
};

/// Keeps a document's collision in step with its map, on other threads. A stroke's result is there when
/// the edit returns; a full merge arrives later, and the outlines after that.
class LiveCollision : public QObject {
    Q_OBJECT

public:
    LiveCollision();

    void follow(const MapDiff& changes);
    /// The collision is then welded to that of the neighbours, and includes theirs.
    void setSurroundings(Surroundings surroundings);
    const Surroundings& surroundings() const { return m_surroundings; }
    /// The map whose collision this is: the document's, with any neighbours as its levels.
    const Map& map() const { return *m_map; }
    bool hasNeighbours() const { return !m_map->levels.empty(); }

    const Collision& current() const { return m_collision; }
    /// Of the latest collision that has been traced. Never null.
    std::shared_ptr<const OutlineIndex> outlines() const { return m_outlines; }
    /// Why the map cannot be merged, or empty.
    const QString& error() const { return m_error; }

    bool isMerging() const;
    /// Both current() and outlines() are those of the map as it is.
    bool isSettled() const;

signals:
    void changed(const tileweld::CollisionChange& change);
    void outlinesChanged();

private:
    struct Merged {
        Collision collision;
        CollisionChange change;
    };

    void takeMerge(Merged merged, const QString& error);
    void startTrace();
    void takeTrace(std::shared_ptr<const OutlineIndex> outlines);

    Shared<Map> m_map;
    Surroundings m_surroundings;
    Collision m_collision;
    std::shared_ptr<const OutlineIndex> m_outlines;
    QString m_error;
    QElapsedTimer m_traceClock;
    qint64 m_lastTraceMs = 0;
    QTimer m_tracePause;
    Merger m_merger; ///< Only the merging thread uses it.
    LatestWork<Merged> m_merging;
    LatestWork<std::shared_ptr<const OutlineIndex>> m_tracing;
};

} // namespace tileweld
