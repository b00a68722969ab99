#pragma once

#include "tileweld/collision/Merger.h"
#include "tileweld/collision/Outlines.h"

#include <QObject>

namespace tileweld {

class OutlineIndex;

/// Keeps a document's collision in step with its map, on other threads. A stroke's result is there when
/// the edit returns; a full merge arrives later, and the outlines after that.
class LiveCollision : public QObject {
    Q_OBJECT

public:
    LiveCollision();
    ~LiveCollision() override;

    void follow(const Map& map);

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
    struct Workers;

    void startMerge();
    void takeMerge();
    void startTrace();
    void takeTrace();

    Collision m_collision;
    std::shared_ptr<const OutlineIndex> m_outlines;
    QString m_error;
    std::unique_ptr<Workers> m_workers;
};

} // namespace tileweld
