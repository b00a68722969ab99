#pragma once

#include <QJsonObject>

#include <functional>
#include <vector>

namespace tileweld {

class Editor;

/// Feeds the editor one input every 1/60 s. A frame's time is the longest that the GUI thread is kept from
/// the next input in that period: by the input with its repaint, or by any later event.
class FrameMeter {
public:
    explicit FrameMeter(Editor& editor) : m_editor(editor) {}

    void frame(const std::function<void()>& input);
    /// Until the collision and the picture are current. Returns the milliseconds that took.
    double settle();

    /// Of the frames since the last call.
    QJsonObject takeFigures();

private:
    Editor& m_editor;
    std::vector<double> m_wallMs;
    std::vector<double> m_cpuMs;
    int m_completeFrames = 0;
};

/// The longest that the GUI thread goes without handling events while `work` runs, in milliseconds.
double longestStallDuring(const std::function<void()>& work);

} // namespace tileweld
