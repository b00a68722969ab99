#include "export/ExportPreview.h"

#include "Export.h"
#include "QtTypes.h"
#include "canvas/Canvas.h"
#include "document/LiveCollision.h"
#include "window/Editor.h"

#include <QtConcurrentRun>

namespace tileweld {
namespace {

std::shared_ptr<ExportPreview::Result> previewOf(const Map& map, const Collision& collision,
                                                 const ExportOptions& options, Progress& progress)
{
    auto result = std::make_shared<ExportPreview::Result>();
    try {
        const ExportGeometry geometry =
            exportGeometry(traceOutlines(collision, &progress), options, &progress);
        result->overlay = PiecesOverlay(geometry.groups);
        for (const ExportGroup& group : geometry.groups) {
            result->totals.polygons += group.polygons.size();
            result->totals.holes += group.polygons.holeCount();
            result->totals.vertices += cornerCount(group.polygons);
            result->totals.lines += group.lines.size() + group.oneWayLines.size();
        }
        const ExportResult file = formatGeometry(map, geometry, options, &progress);
        result->byteCount = file.bytes.size();
        for (const Message& warning : file.warnings) {
            result->warnings << toQt(warning.text());
        }
    } catch (const std::bad_alloc&) {
        result->error = ExportPreview::tr("There is not enough memory.");
    } catch (const std::exception& error) {
        result->error = QString::fromUtf8(error.what());
    }
    return result;
}

} // namespace

ExportPreview::ExportPreview(Editor& editor) : m_editor(editor)
{
    connect(&m_work, &QFutureWatcherBase::finished, this, &ExportPreview::takeWork);
    connect(&editor, &Editor::outlinesChanged, this, &ExportPreview::restart);
}

ExportPreview::~ExportPreview()
{
    if (m_progress) {
        m_progress->cancel();
    }
}

void ExportPreview::show(std::optional<ExportOptions> options)
{
    m_options = std::move(options);
    if (!m_options) {
        setShown(nullptr);
    }
    restart();
}

/// One piece of work runs at a time. Cancelling it makes takeWork() start the next.
void ExportPreview::restart()
{
    if (m_options) {
        emit started();
    }
    if (m_progress) {
        m_progress->cancel();
    } else {
        startWork();
    }
}

void ExportPreview::startWork()
{
    const Document* document = m_editor.document();
    if (!m_options || document == nullptr) {
        return;
    }
    m_progress = std::make_shared<Progress>();
    m_work.setFuture(QtConcurrent::run(
        [map = document->map(), collision = document->collision().current(), options = *m_options,
         progress = m_progress] { return previewOf(map, collision, options, *progress); }));
}

void ExportPreview::takeWork()
{
    if (std::exchange(m_progress, nullptr)->isCancelled()) {
        startWork();
        return;
    }
    setShown(m_work.result());
    emit finished(*m_shown);
}

void ExportPreview::setShown(std::shared_ptr<Result> result)
{
    if (m_shown) {
        m_editor.canvas().removeOverlay(&m_shown->overlay);
    }
    m_shown = std::move(result);
    if (m_shown) {
        m_editor.canvas().addOverlay(&m_shown->overlay);
    }
    m_editor.canvas().refresh();
}

} // namespace tileweld
