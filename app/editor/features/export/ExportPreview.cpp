#include "editor/features/export/ExportPreview.h"

#include "editor/canvas/Canvas.h"
#include "editor/features/Editor.h"
#include "editor/session/LiveCollision.h"
#include "render/QtTypes.h"
#include "tileweld/export/Export.h"
#include "tileweld/export/ExportFormats.h"

namespace tileweld {
namespace {

ExportPreview::Result previewOf(const Map& map, const Collision& collision, const ExportOptions& options,
                                Progress& progress)
{
    const ExportGeometry geometry =
        exportGeometry(map, traceOutlines(collision, &progress), options, &progress);
    ExportPreview::Result result;
    const auto add = [&](const ExportGroup& group) {
        result.overlay.addEdgesOf(group);
        result.groups.push_back(group.name);
        result.totals.polygons += group.polygons.size();
        result.totals.holes += group.polygons.holeCount();
        result.totals.vertices += cornerCount(group.polygons);
        result.totals.lines += group.lines.size() + group.oneWayLines.size();
    };
    std::ranges::for_each(geometry.groups, add);
    for (const ExportObject& object : geometry.objects) {
        if (!object.body.empty() || formatOf(options).isForEngine) {
            std::ranges::for_each(object.parts, add);
        }
    }
    try {
        const ExportResult file = formatGeometry(map, geometry, options, &progress);
        result.byteCount = file.bytes.size();
        for (const Message& warning : file.warnings) {
            result.warnings << toQt(warning.text());
        }
    } catch (const Error& error) {
        result.error = toQt(error); // The pieces still show what the format refuses.
    }
    return result;
}

} // namespace

ExportPreview::ExportPreview(Editor& editor)
    : m_editor(editor), m_work([this](Result result) { take(std::move(result)); },
                               [this](const QString& error) { take({.error = error}); })
{
    connect(&editor, &Editor::outlinesChanged, this, &ExportPreview::restart);
}

void ExportPreview::show(std::optional<ExportOptions> options)
{
    m_options = std::move(options);
    if (!m_options) {
        setShown(std::nullopt);
    }
    restart();
}

void ExportPreview::restart()
{
    m_work.cancel();
    if (!m_options) {
        return;
    }
    emit started();
    if (const Document* document = m_editor.document()) {
        m_work.runNext([map = document->map(), collision = document->collision().current(),
                        isAlone = !document->collision().hasNeighbours(),
                        options = *m_options](Progress& progress) {
            return previewOf(map, isAlone ? collision : merge(map, &progress), options, progress);
        });
    }
}

void ExportPreview::take(Result result)
{
    setShown(std::move(result));
    emit finished(*m_shown);
}

void ExportPreview::setShown(std::optional<Result> result)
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
