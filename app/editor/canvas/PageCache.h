#pragma once

#include "render/Raster.h"

#include <QRegion>

#include <future>
#include <map>

class QPainter;
class QThreadPool;

namespace tileweld {

/// One picture of the canvas, kept as square pages of screen pixels that other threads draw. Until a page
/// is ready its old pixels stand in, or those of the last zoom, so no frame depends on what the map holds.
/// Rectangles are in screen pixels, counted from map pixel (0, 0).
class PageCache {
public:
    /// Draws on any thread, from a snapshot of its own. It returns where it drew animated tiles.
    using Painter = std::function<Bounds(Raster&)>;
    using Clock = std::chrono::steady_clock;

    /// `pageReady` is called from the pool's threads.
    PageCache(QThreadPool& pool, std::function<void()> pageReady);

    /// For what is drawn from now on.
    void setPainter(Painter painter) { m_painter = std::move(painter); }
    /// `area` is in map pixels.
    void invalidate(const Bounds& area);
    void invalidateAll();
    /// Whether any is in view.
    bool invalidateAnimated();
    /// Nothing of the old picture stands in.
    void clear();

    /// Starts drawing what `view` lacks.
    void request(const QRect& view, double scale, int lineWidth);
    /// Takes in finished pages, waiting until `deadline` for those just requested, and draws again those that
    /// changed meanwhile. Returns what changed.
    QRegion collect(Clock::time_point deadline);
    /// Everything in view is current.
    bool isComplete() const;

    /// The painter is in screen pixels. `backdrop`, if valid, goes where there is nothing to show yet.
    void draw(QPainter& painter, const QRect& exposed, const QColor& backdrop) const;

private:
    struct Drawing {
        QImage image;
        QRect inked;
        Bounds animated;
    };
    struct Page {
        QImage image; ///< Null if it is empty.
        QRect inked;  ///< Of the image. The rest is transparent, and not worth blending.
        bool isDrawn = false;
        QRect dirty;
        QRect animated;
        std::shared_ptr<std::packaged_task<Drawing()>> job; ///< Letting go of it cancels it.
        std::future<Drawing> result;
        QRect jobArea;
        bool isAwaited = false;
    };
    using Pages = std::map<std::pair<int, int>, Page>;

    void changeScale(double scale);
    void startJobs(const QRect& area, bool isUrgent);
    void startJob(Page& page, bool isUrgent);
    void paste(Page& page, const QRect& pageRect);
    void drawStandIn(QPainter& painter, const QRegion& missing) const;
    QRect toScreen(const Bounds& area) const;

    QThreadPool& m_pool;
    std::function<void()> m_pageReady;
    Painter m_painter;
    Pages m_pages;
    QRect m_view;
    double m_scale = 1;
    int m_lineWidth = 1;
    bool m_isAllInvalid = false; ///< Since the last request.
    Pages m_standIns;
    double m_standInScale = 1;
};

} // namespace tileweld
