#pragma once

#include "tileweld/base/Progress.h"

#include <QString>

#include <functional>

class QWidget;

namespace tileweld {

/// Runs `work` on another thread and returns when it has ended. Meanwhile the window is drawn but takes no
/// input, and after a moment a dialog shows the progress and a Cancel button. Returns false if it was
/// cancelled; any other exception of the work is rethrown.
bool runWithProgress(QWidget& parent, const QString& label, const std::function<void(Progress&)>& work);

/// Whether such work, or a modal dialog, is open. Timers must then leave the documents alone.
bool isWindowBusy();

} // namespace tileweld
