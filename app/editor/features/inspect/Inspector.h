#pragma once

#include "editor/features/inspect/Inspection.h"
#include "editor/session/LatestWork.h"

#include <QTimer>

namespace tileweld {

class Workbench;

/// What the user has clicked, and what is known about it. After an edit it is whatever now lies there.
class Inspector : public QObject {
    Q_OBJECT

public:
    explicit Inspector(Workbench& workbench);

    /// Clicking one place again takes the next thing there. `reach` is in map pixels.
    void click(Vec2 point, double reach);
    void clear();
    /// Where the pick was made, in map pixels.
    std::optional<Vec2> place() const { return m_click ? std::optional(m_click->point) : std::nullopt; }

    const std::optional<Pick>& pick() const { return m_pick; }
    /// What pick() refers to.
    const OutlineIndex* outlines() const { return m_outlines.get(); }
    /// Null until the work for a click is done.
    const Inspection* inspection() const { return m_inspection ? &*m_inspection : nullptr; }

    /// The source that is chosen in the panel, or null.
    const InspectedSource* currentSource() const;
    void setCurrentSource(int index);

signals:
    void pickChanged();
    void inspectionChanged();
    void currentSourceChanged();

private:
    struct Click {
        Vec2 point;
        double reach;
        std::string group;
        Surface surface;
    };
    struct Result {
        std::shared_ptr<const SourceIndex> index;
        Inspection inspection;
    };

    void setPick(const std::optional<Pick>& pick);
    void pickAgain();
    void outdate();
    void startWork();
    void takeWork(Result result);

    Workbench& m_workbench;
    std::optional<Click> m_click;
    std::shared_ptr<const OutlineIndex> m_outlines;
    std::optional<Pick> m_pick;
    std::optional<Inspection> m_inspection;
    int m_currentSource = -1;
    std::shared_ptr<const SourceIndex> m_index; ///< Of the map as it is, or null.
    QTimer m_pause;
    LatestWork<Result> m_work;
};

} // namespace tileweld
