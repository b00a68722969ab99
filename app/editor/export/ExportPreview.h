#pragma once

#include "export/PiecesOverlay.h"

#include <QFutureWatcher>

namespace tileweld {

class Editor;

/// Works out on another thread what an export of the current document would hold, and shows it on the canvas.
class ExportPreview : public QObject {
    Q_OBJECT

public:
    struct Result {
        PiecesOverlay overlay;
        OutlineTotals totals;
        std::size_t byteCount = 0;
        QStringList warnings;
        QString error;
    };

    explicit ExportPreview(Editor& editor);
    ~ExportPreview() override;

    /// Follows these options, and the map, until it is given others or nothing.
    void show(std::optional<ExportOptions> options);

signals:
    void started();
    void finished(const tileweld::ExportPreview::Result& result);

private:
    void restart();
    void startWork();
    void takeWork();
    void setShown(std::shared_ptr<Result> result);

    Editor& m_editor;
    std::optional<ExportOptions> m_options;
    std::shared_ptr<Progress> m_progress; ///< Of the work under way, if any.
    QFutureWatcher<std::shared_ptr<Result>> m_work;
    std::shared_ptr<Result> m_shown;
};

} // namespace tileweld
