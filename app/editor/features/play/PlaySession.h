#pragma once

#include "editor/features/play/PlayKeys.h"
#include "editor/features/play/PlayOverlay.h"
#include "editor/session/LatestWork.h"

#include <QElapsedTimer>
#include <QTimer>

namespace tileweld {

/// One play test of the current document, which it only reads. It steps the world by the clock, loads levels
/// on another thread as the character moves and the map is edited, and has the view follow.
class PlaySession : public QObject {
    Q_OBJECT

public:
    /// The document must stay current while this lives. Its method is overridden as by setUnmerged().
    PlaySession(Editor& editor, Vec2 start, bool isUnmerged);

    void dropCharacter(Vec2 point);
    void runRoute(std::shared_ptr<const reach::Route> route);
    void dropBall(Vec2 point);
    void setStyle(PlayStyle style) { m_world.setStyle(style); }
    /// Plays on the per-tile method or on a merged one, whichever the map has.
    void setUnmerged(bool isUnmerged);

    /// What the clock does for each frame.
    void advance(int steps);

    const PlayWorld& world() const { return m_world; }
    const PlayOverlay& overlay() const { return m_overlay; }
    bool isLoading() const { return m_loading.isBusy(); }
    /// Why the character cannot move, or empty.
    QString obstacle() const;

signals:
    /// See obstacle().
    void stateChanged();
    void stopRequested();

private:
    struct Loaded {
        std::shared_ptr<PlayLevel> level;
        std::optional<EdgeOverlay> seams;
    };

    void tick();
    void load();
    void takeLevel(Loaded loaded);
    void followCharacter();

    Editor& m_editor;
    bool m_isUnmerged;
    PlayWorld m_world;
    PlayOverlay m_overlay;
    PlayKeys m_keys;
    QString m_error;
    std::size_t m_lostParts = 0;
    bool m_isFollowing = false;
    QTimer m_frames{this};
    QElapsedTimer m_clock;
    double m_stepsDue = 0;
    LatestWork<Loaded> m_loading;
};

} // namespace tileweld
