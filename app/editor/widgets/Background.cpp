#include "editor/widgets/Background.h"

#include <QApplication>
#include <QLabel>
#include <QProgressDialog>
#include <QScopedValueRollback>
#include <QTimer>

#include <future>

namespace tileweld {

namespace {

/// Work that ends within a frame needs no event loop, and within this much no dialog.
constexpr std::chrono::milliseconds unnoticedWork{16};
constexpr std::chrono::milliseconds silentWork{200};

bool isBackgroundWorkRunning = false;

void watchWork(QWidget& parent, const QString& label, const std::future<void>& done, Progress& progress)
{
    constexpr int steps = 1000;
    QProgressDialog dialog(&parent);
    auto* text = new QLabel(label);
    text->setTextFormat(Qt::PlainText);
    dialog.setLabel(text);
    dialog.setWindowTitle(QApplication::applicationDisplayName());
    dialog.setWindowModality(Qt::ApplicationModal);
    dialog.setAutoReset(false);
    dialog.setMinimumWidth(360);
    dialog.setRange(0, 0);
    QObject::connect(&dialog, &QProgressDialog::canceled, [&] { progress.cancel(); });

    // Wakes the loop below.
    QTimer ticks;
    ticks.start(unnoticedWork);
    const auto shownFrom = std::chrono::steady_clock::now() + silentWork;
    while (done.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
        if (std::chrono::steady_clock::now() > shownFrom && !progress.isCancelled()) {
            dialog.show();
            if (progress.fraction() > 0) {
                dialog.setMaximum(steps);
                dialog.setValue(qRound(progress.fraction() * steps));
            }
        }
        QApplication::processEvents(
            QEventLoop::WaitForMoreEvents |
            (dialog.isVisible() ? QEventLoop::AllEvents : QEventLoop::ExcludeUserInputEvents));
    }
}

} // namespace

bool runWithProgress(QWidget& parent, const QString& label, const std::function<void(Progress&)>& work)
{
    const QScopedValueRollback running(isBackgroundWorkRunning, true);
    Progress progress;
    std::future<void> done = std::async(std::launch::async, [&] { work(progress); });
    if (done.wait_for(unnoticedWork) != std::future_status::ready) {
        watchWork(parent, label, done, progress);
    }
    try {
        done.get();
    } catch (const Cancelled&) {
        return false;
    }
    return true;
}

bool isWindowBusy()
{
    return isBackgroundWorkRunning || QApplication::activeModalWidget() != nullptr ||
           QApplication::activePopupWidget() != nullptr;
}

} // namespace tileweld
