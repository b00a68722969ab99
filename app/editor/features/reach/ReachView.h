#pragma once

#include "editor/features/navigation/LiveOverlay.h"
#include "tileweld/analysis/reach/Routes.h"

namespace tileweld {

/// Colours each floor by whether the character can get to it, and shows the route to a place or the nearest
/// miss.
class ReachView : public LiveOverlay {
    Q_OBJECT

public:
    /// About one place.
    struct Answer {
        Vec2 place;
        std::shared_ptr<const reach::Route> route; ///< Null if it is out of reach.
        std::optional<std::array<Vec2, 2>> missedJump;
        QStringList text;
    };

    explicit ReachView(Editor& editor);

    /// Null while there is none.
    const reach::Reach* reach() const { return m_reach.get(); }
    /// The answer then follows the edits. Without a place it is about the first goal that is out of reach, if
    /// any.
    void ask(std::optional<Vec2> place);
    const std::optional<Answer>& answer() const { return m_answer; }

    void paint(QPainter& painter, const CanvasView& view) override;

signals:
    void reachChanged();

protected:
    Work work() override;
    void forget() override;

private:
    void findAnswer();
    void runRoute();
    void runRouteIfReady();

    std::shared_ptr<reach::Analyser> m_analyser; ///< Only the overlay's thread uses it.
    std::shared_ptr<const reach::Reach> m_reach;
    std::optional<Vec2> m_place;
    std::optional<Answer> m_answer;
    bool m_wantsToRun = false;
    LatestWork<std::optional<Answer>> m_search;
};

} // namespace tileweld
