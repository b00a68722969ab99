#pragma once

#include "editor/features/navigation/Markings.h"
#include "editor/session/LatestWork.h"
#include "editor/workbench/ActionRegistry.h"
#include "tileweld/model/Map.h"

#include <QTimer>

#include <mutex>

class QBoxLayout;
class QLabel;
class QProgressBar;

namespace tileweld {

class Editor;

/// Markings that are worked out on another thread, from the current map and its world, after every edit.
/// While they show, a bar above the canvas has their legend, their progress, and a button that hides them and
/// stops the work.
class LiveOverlay : public QObject, public Overlay {
public:
    bool isShown() const { return m_switch->isChecked(); }
    void show() { m_switch->setChecked(true); }
    /// Whether what shows is of the map as it is.
    bool isCurrent() const { return !m_work.isBusy(); }

    void paint(QPainter& painter, const CanvasView& view) override;

protected:
    struct Result {
        std::vector<Marking> markings;
        QString summary;
        std::function<void()> take; ///< Called on the window's thread.
    };
    using Work = std::function<Result(const Shared<Map>&, Progress&)>;

    LiveOverlay(Editor& editor, ActionSpec spec, const std::vector<std::pair<QRgb, QString>>& legend);

    /// For things as they are now. One runs at a time, and it may outlive the class that made it.
    virtual Work work() = 0;
    /// The last result no longer shows.
    virtual void forget() = 0;

    void recompute();
    void addToBar(QWidget* control);
    Editor& editor() const { return m_editor; }

private:
    struct Finished {
        std::shared_ptr<const Markings> markings;
        Result result;
    };

    /// The progress of the work under way.
    struct Gauge {
        std::mutex mutex;
        std::shared_ptr<const Progress> progress;
    };

    void restart();
    void present(std::shared_ptr<const Markings> markings, const QString& summary);
    void showProgress();

    Editor& m_editor;
    QAction* m_switch;
    QWidget* m_bar;
    QBoxLayout* m_controls;
    QLabel* m_summary;
    QProgressBar* m_progressBar;
    QTimer m_progressTimer;
    std::shared_ptr<Gauge> m_gauge = std::make_shared<Gauge>();
    std::shared_ptr<const Markings> m_markings = std::make_shared<Markings>();
    std::vector<Shared<Map>> m_neighbours;
    LatestWork<Finished> m_work;
};

/// With a capital and a full stop.
QString asSentence(const std::string& text);

} // namespace tileweld
