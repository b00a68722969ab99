#include "tests/bench/frames/FrameMeter.h"

#include "editor/canvas/Canvas.h"
#include "editor/canvas/CanvasScene.h"
#include "editor/features/Editor.h"
#include "editor/session/LiveCollision.h"

#include <QCoreApplication>
#include <QThread>
#include <QTimer>

#include <ctime>

namespace tileweld {

namespace {

constexpr double framePeriodMs = 1000.0 / 60;

double millisecondsOn(clockid_t clock)
{
    timespec time{};
    clock_gettime(clock, &time);
    return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

double wallMs()
{
    return millisecondsOn(CLOCK_MONOTONIC);
}

double percentileOf(std::vector<double> values, std::size_t percent)
{
    std::ranges::sort(values);
    return std::round(values[std::min(values.size() * percent / 100, values.size() - 1)] * 100) / 100;
}

} // namespace

void FrameMeter::frame(const std::function<void()>& input)
{
    const double end = wallMs() + framePeriodMs;
    double longestWall = 0;
    double longestCpu = 0;
    const auto timePass = [&](const std::function<void()>& before) {
        const double wall = wallMs();
        const double cpu = millisecondsOn(CLOCK_THREAD_CPUTIME_ID);
        before();
        QCoreApplication::processEvents();
        longestWall = std::max(longestWall, wallMs() - wall);
        longestCpu = std::max(longestCpu, millisecondsOn(CLOCK_THREAD_CPUTIME_ID) - cpu);
    };
    timePass([&] {
        input();
        // What the input posts asks for the repaint, which belongs to the same frame.
        QCoreApplication::sendPostedEvents(nullptr, QEvent::MetaCall);
    });
    while (wallMs() < end) {
        QThread::usleep(500);
        timePass([] {});
    }
    m_wallMs.push_back(longestWall);
    m_cpuMs.push_back(longestCpu);
    m_completeFrames +=
        m_editor.canvas().content().isComplete() && !m_editor.document()->collision().isMerging() ? 1 : 0;
}

double FrameMeter::settle()
{
    const double start = wallMs();
    QCoreApplication::processEvents();
    while (!m_editor.document()->collision().isSettled() || !m_editor.canvas().content().isComplete()) {
        QThread::usleep(500);
        QCoreApplication::processEvents();
    }
    return wallMs() - start;
}

QJsonObject FrameMeter::takeFigures()
{
    QJsonObject figures{{"frames", static_cast<int>(m_wallMs.size())},
                        {"p50Ms", percentileOf(m_wallMs, 50)},
                        {"p95Ms", percentileOf(m_wallMs, 95)},
                        {"maxMs", percentileOf(m_wallMs, 100)},
                        {"cpuP95Ms", percentileOf(m_cpuMs, 95)},
                        {"completeFrames", std::exchange(m_completeFrames, 0)}};
    m_wallMs.clear();
    m_cpuMs.clear();
    return figures;
}

double longestStallDuring(const std::function<void()>& work)
{
    double last = wallMs();
    double longest = 0;
    const auto beat = [&] {
        const double now = wallMs();
        longest = std::max(longest, now - std::exchange(last, now));
    };
    QTimer heartbeat;
    QObject::connect(&heartbeat, &QTimer::timeout, beat);
    heartbeat.start(1);
    work();
    beat();
    return longest;
}

} // namespace tileweld
