#pragma once

#include "tests/bench/frames/FrameMeter.h"

namespace tileweld {

/// One frame of a drag round the middle of the canvas.
using DragFrame = std::function<void(Qt::MouseButton button, int frame)>;

/// Frames during a play test, with the dot matrix shown, while dots are clicked and while methods are
/// compared. A drag lasts `dragFrames`, and the left button paints.
QJsonObject playAndMethodFrames(Editor& editor, FrameMeter& meter, int dragFrames, const DragFrame& drag);

} // namespace tileweld
