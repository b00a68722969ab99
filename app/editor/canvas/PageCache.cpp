#include "editor/canvas/PageCache.h"

#include "render/QtTypes.h"

#include <QPainter>
#include <QThreadPool>
#include <span>

namespace tileweld {

namespace {

constexpr int pageSide = 256;
/// Hairlines by which outlines and marks may reach past what changed.
constexpr int invalidationMargin = 12;

QRect rectOfPage(std::pair<int, int> key)
{
    return {key.first * pageSide, key.second * pageSide, pageSide, pageSide};
}

std::vector<std::pair<int, int>> pagesIn(const QRect& area)
{
    std::vector<std::pair<int, int>> keys;
    for (int y = floorDiv(area.top(), pageSide); y <= floorDiv(area.bottom(), pageSide); ++y) {
        for (int x = floorDiv(area.left(), pageSide); x <= floorDiv(area.right(), pageSide); ++x) {
            keys.emplace_back(x, y);
        }
    }
    return keys;
}

QRect grownByPages(const QRect& area, int pages)
{
    return area.marginsAdded(QMargins(1, 1, 1, 1) * pages * pageSide);
}

bool isOpaquePage(const QImage& image)
{
    const std::span pixels(reinterpret_cast<const QRgb*>(image.constBits()),
                           image.sizeInBytes() / sizeof(QRgb));
    return !pixels.empty() && std::ranges::all_of(pixels, [](QRgb pixel) { return qAlpha(pixel) == 255; });
}

QRect inkedPartOf(const QImage& image)
{
    QRect inked;
    for (int y = 0; y < image.height(); ++y) {
        const std::span row(reinterpret_cast<const QRgb*>(image.constScanLine(y)), image.width());
        const auto first = std::ranges::find_if(row, std::identity());
        if (first != row.end()) {
            const auto last = std::find_if(row.rbegin(), row.rend(), std::identity()).base();
            inked |= QRect(static_cast<int>(first - row.begin()), y, static_cast<int>(last - first), 1);
        }
    }
    return inked;
}

} // namespace

PageCache::PageCache(QThreadPool& pool, std::function<void()> pageReady)
    : m_pool(pool), m_pageReady(std::move(pageReady))
{
}

QRect PageCache::toScreen(const Bounds& area) const
{
    constexpr double limit = 1 << 29;
    const QRectF screen = QTransform::fromScale(m_scale, m_scale).mapRect(toQt(area));
    const double margin = 1.0 * invalidationMargin * m_lineWidth;
    return area.isEmpty() ? QRect()
                          : (screen.adjusted(-margin, -margin, margin, margin) &
                             QRectF(-limit, -limit, 2 * limit - 1, 2 * limit - 1))
                                .toAlignedRect();
}

void PageCache::invalidate(const Bounds& area)
{
    const QRect screen = toScreen(area);
    for (auto& [key, page] : m_pages) {
        page.dirty |= screen & rectOfPage(key);
    }
}

void PageCache::invalidateAll()
{
    m_isAllInvalid = true;
    for (auto& [key, page] : m_pages) {
        page.dirty = rectOfPage(key);
    }
}

bool PageCache::invalidateAnimated()
{
    bool isInView = false;
    for (auto& [key, page] : m_pages) {
        page.dirty |= page.animated;
        isInView = isInView || page.animated.intersects(m_view);
    }
    return isInView;
}

void PageCache::clear()
{
    m_pages.clear();
    m_standIns.clear();
}

void PageCache::changeScale(double scale)
{
    const auto keys = pagesIn(m_view);
    const bool coversView = std::ranges::all_of(keys, [&](const auto& key) {
        const auto found = m_pages.find(key);
        return found != m_pages.end() && found->second.isDrawn;
    });
    if (coversView || m_standIns.empty()) {
        m_standIns = std::move(m_pages);
        m_standInScale = m_scale;
        for (auto& [key, page] : m_standIns) {
            page.job.reset();
        }
    }
    m_pages.clear();
    m_scale = scale;
}

void PageCache::request(const QRect& view, double scale, int lineWidth)
{
    const bool isPanned = scale == m_scale && view != m_view && !m_pages.empty();
    if (scale != m_scale) {
        changeScale(scale);
    }
    m_view = view;
    m_lineWidth = lineWidth;
    startJobs(view, true);
    m_isAllInvalid = false;
    if (isPanned) {
        const QRect kept = grownByPages(view, 2);
        std::erase_if(m_pages, [&](const auto& entry) { return !kept.intersects(rectOfPage(entry.first)); });
        startJobs(grownByPages(view, 1), false);
    }
}

void PageCache::startJobs(const QRect& area, bool isUrgent)
{
    for (const auto& key : pagesIn(area)) {
        const auto [entry, isNew] = m_pages.try_emplace(key);
        Page& page = entry->second;
        if (isNew) {
            page.dirty = rectOfPage(key);
        }
        if (!page.dirty.isEmpty() && !page.job) {
            startJob(page, isUrgent);
            // No frame has time to wait for every page, as after a zoom.
            page.isAwaited = isUrgent && m_standIns.empty() && !(m_isAllInvalid && page.isDrawn);
        }
    }
}

void PageCache::startJob(Page& page, bool isUrgent)
{
    page.jobArea = std::exchange(page.dirty, {});
    page.job = std::make_shared<std::packaged_task<Drawing()>>(
        [painter = m_painter, raster = Raster(page.jobArea, m_scale, m_lineWidth)]() mutable {
            const Bounds animated = painter(raster);
            QImage image = raster.takeImage();
            // Qt then copies and scales it without blending.
            if (isOpaquePage(image)) {
                image.reinterpretAsFormat(QImage::Format_RGB32);
            }
            return Drawing{image, inkedPartOf(image), animated};
        });
    page.result = page.job->get_future();
    const auto run = [wanted = std::weak_ptr(page.job), ready = m_pageReady] {
        if (const auto job = wanted.lock()) {
            (*job)();
            ready();
        }
    };
    m_pool.start(run, isUrgent ? 1 : 0);
}

QRegion PageCache::collect(Clock::time_point deadline)
{
    QRegion changed;
    for (auto& [key, page] : m_pages) {
        const Clock::time_point until = std::exchange(page.isAwaited, false) ? deadline : Clock::time_point();
        if (page.job && page.result.wait_until(until) == std::future_status::ready) {
            paste(page, rectOfPage(key));
            changed += page.jobArea & m_view;
            if (!page.dirty.isEmpty() && rectOfPage(key).intersects(m_view)) {
                startJob(page, true);
            }
        }
    }
    if (!m_standIns.empty() && isComplete()) {
        m_standIns.clear();
    }
    return changed;
}

void PageCache::paste(Page& page, const QRect& pageRect)
{
    page.job.reset();
    page.isDrawn = true;
    Drawing drawing;
    try {
        drawing = page.result.get();
    } catch (const std::bad_alloc&) {
        // A stale page is better than losing the user's work.
        return;
    }
    if (page.jobArea.contains(page.animated)) {
        page.animated = {};
    }
    page.animated |= toScreen(drawing.animated) & pageRect;

    if (page.jobArea == pageRect) {
        page.image = std::move(drawing.image);
        page.inked = drawing.inked;
    } else if (!page.image.isNull() || !drawing.image.isNull()) {
        if (page.image.isNull()) {
            page.image = Raster(pageRect, m_scale).image();
        }
        if (drawing.image.format() != QImage::Format_RGB32) {
            page.image.reinterpretAsFormat(QImage::Format_ARGB32_Premultiplied);
        }
        QPainter painter(&page.image);
        painter.setCompositionMode(QPainter::CompositionMode_Source);
        const QRect area = page.jobArea.translated(-pageRect.topLeft());
        painter.fillRect(area, Qt::transparent);
        painter.drawImage(area.topLeft(), drawing.image);
        page.inked |= drawing.inked.translated(area.topLeft());
    }
}

bool PageCache::isComplete() const
{
    return std::ranges::all_of(pagesIn(m_view), [&](const auto& key) {
        const auto found = m_pages.find(key);
        return found != m_pages.end() && !found->second.job && !found->second.dirty.intersects(m_view);
    });
}

void PageCache::draw(QPainter& painter, const QRect& exposed, const QColor& backdrop) const
{
    QRegion missing;
    for (const auto& key : pagesIn(exposed)) {
        const auto found = m_pages.find(key);
        if (found != m_pages.end() && found->second.isDrawn) {
            if (const Page& page = found->second; !page.inked.isEmpty()) {
                painter.drawImage(rectOfPage(key).topLeft() + page.inked.topLeft(), page.image, page.inked);
            }
        } else {
            missing += rectOfPage(key) & exposed;
        }
    }
    for (const QRect& rect : backdrop.isValid() ? missing : QRegion()) {
        painter.fillRect(rect, backdrop);
    }
    drawStandIn(painter, missing);
}

void PageCache::drawStandIn(QPainter& painter, const QRegion& missing) const
{
    const double factor = m_scale / m_standInScale;
    for (const auto& [key, page] : m_standIns) {
        const QTransform scaling = QTransform::fromScale(factor, factor);
        const QRectF whole = scaling.mapRect(QRectF(rectOfPage(key)));
        const QRectF inked = scaling.mapRect(QRectF(page.inked)).translated(whole.topLeft());
        for (const QRect& rect : missing) {
            if (const QRectF part = inked & rect; !part.isEmpty()) {
                painter.drawImage(part, page.image,
                                  QRectF((part.topLeft() - whole.topLeft()) / factor, part.size() / factor));
            }
        }
    }
}

} // namespace tileweld
