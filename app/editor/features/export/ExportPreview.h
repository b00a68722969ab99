#pragma once

#include "editor/features/export/EdgeOverlay.h"
#include "editor/session/LatestWork.h"
#include "tileweld/export/ExportOptions.h"

namespace tileweld {

class Editor;

/// Works out on another thread what an export of the current document would hold, and shows it on the canvas.
class ExportPreview : public QObject {
    Q_OBJECT

public:
    struct Result {
        EdgeOverlay overlay;
        std::vector<std::string> groups;
        OutlineTotals totals;
        std::size_t byteCount = 0;
        QStringList warnings;
        QString error;
    };

    explicit ExportPreview(Editor& editor);

    /// Follows these options, and the map, until it is given others or nothing.
    void show(std::optional<ExportOptions> options);

signals:
    void started();
    void finished(const tileweld::ExportPreview::Result& result);

private:
    void restart();
    void take(Result result);
    void setShown(std::optional<Result> result);

    Editor& m_editor;
    std::optional<ExportOptions> m_options;
    std::optional<Result> m_shown;
    LatestWork<Result> m_work;
};

} // namespace tileweld
