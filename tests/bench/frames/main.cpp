#include "editor/canvas/Canvas.h"
#include "editor/canvas/ToolSet.h"
#include "editor/features/Editor.h"
#include "editor/features/files/Opening.h"
#include "editor/features/files/Samples.h"
#include "editor/features/navigation/MeshView.h"
#include "editor/features/reach/ReachView.h"
#include "editor/shell/MainWindow.h"
#include "render/Extents.h"
#include "render/QtTypes.h"
#include "tests/bench/PeakMemory.h"
#include "tests/bench/frames/FrameMeter.h"
#include "tests/bench/frames/GeneratedWorld.h"
#include "tests/bench/frames/PlayFrames.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QJsonArray>
#include <QJsonDocument>
#include <QMouseEvent>
#include <QSettings>
#include <QTemporaryDir>

#include <iostream>

// Usage: tileweld-frame-bench [MAP... | --world LEVELS]
// Times frames of the real window with a 1920x1080 canvas, on the sample and then on each map, and prints
// one JSON object per map.
namespace tileweld {
namespace {

constexpr QSize benchCanvasSize{1920, 1080};
constexpr int framesPerZoom = 40;

/// A user at the canvas.
class FrameSession {
public:
    explicit FrameSession(Editor& editor) : m_editor(editor), m_canvas(editor.canvas()), m_meter(editor) {}

    QJsonObject measure(const QString& file)
    {
        QElapsedTimer clock;
        clock.start();
        const double stall = longestStallDuring([&] {
            if ((file.isEmpty() ? openSample(m_editor, "platformer") : openFile(m_editor, toPath(file))) ==
                nullptr) {
                throw std::runtime_error(file.toStdString() + " could not be opened");
            }
            m_meter.settle();
        });
        QJsonObject figures{{"map", file.isEmpty() ? "sample" : file},
                            {"openMs", clock.elapsed()},
                            {"openLongestStallMs", qRound(stall)}};
        QWidget& window = *m_canvas.window();
        window.resize(window.size() + benchCanvasSize - m_canvas.viewport()->size());
        m_meter.settle();
        figures["canvas"] = QJsonArray{m_canvas.viewport()->width(), m_canvas.viewport()->height()};
        m_bounds = mapBounds(m_editor.document()->map());
        m_middle = toVec2(toQt(m_bounds).center());
        takeStampFromMap();
        figures["hover"] = atEachZoom([this](int frame) { mouse(QEvent::MouseMove, wander(frame)); });
        figures["pan"] = atEachZoom([this](int frame) { drag(Qt::MiddleButton, frame); });
        figures["zoom"] = zoomOutAndIn();
        for (const QString probe : {"point", "circle", "rectangle", "line"}) {
            m_editor.actions().find("probe." + probe)->trigger();
            figures[probe + "Probe"] =
                atEachZoom([this](int frame) { mouse(QEvent::MouseMove, wander(frame)); });
        }
        m_editor.tools().activate("inspect");
        figures["inspect"] = atEachZoom([this](int frame) { hoverAndClick(frame); });
        m_editor.tools().activate("stamp");
        figures["paint"] = atEachZoom([this](int frame) { drag(Qt::LeftButton, frame); });
        toggleOverlays();
        figures["paintWithOverlays"] =
            atEachZoom([this](int frame) { drag(Qt::LeftButton, frame, {0, 40}); });
        toggleOverlays();
        QAction& automapping = *m_editor.actions().find("automap.whileDrawing");
        automapping.toggle();
        figures["paintWithRules"] = atEachZoom([this](int frame) { drag(Qt::LeftButton, frame, {0, 80}); });
        automapping.toggle();
        // On far larger maps, working these out takes minutes.
        constexpr double largestAnalysedPx = 8192;
        for (const QString& overlay :
             m_bounds.width() <= largestAnalysedPx ? QStringList{"reach", "navigation"} : QStringList()) {
            m_editor.actions().find(overlay + ".show")->toggle();
            while (!m_editor.findChild<ReachView*>()->isCurrent() ||
                   !m_editor.findChild<MeshView*>()->isCurrent()) {
                QApplication::processEvents(QEventLoop::WaitForMoreEvents);
            }
            figures[overlay + "Paint"] =
                atEachZoom([this](int frame) { drag(Qt::LeftButton, frame, {40, 0}); });
            m_editor.actions().find(overlay + ".show")->toggle();
        }
        figures["play"] =
            playAndMethodFrames(m_editor, m_meter, framesPerZoom,
                                [this](Qt::MouseButton button, int frame) { drag(button, frame, {0, -40}); });
        m_editor.removeDocument(*m_editor.document());
        return figures;
    }

    /// A first picture is the canvas as it is painted when opening returns: other threads then fill it in.
    QJsonObject measureWorld(const std::filesystem::path& folder, int levels)
    {
        const std::filesystem::path world = writeWorld(folder, levels);
        QJsonObject figures{{"levels", levels}};
        const auto open = [&](const std::filesystem::path& file, const QString& name) {
            QElapsedTimer clock;
            clock.start();
            openFile(m_editor, file);
            m_canvas.viewport()->repaint();
            figures[name + "FirstPictureMs"] = clock.elapsed();
            m_meter.settle();
            figures[name + "CompleteMs"] = clock.elapsed();
        };
        for (int run = 0; run < 2; ++run) { // The first also reads the pictures, and lays the panels out.
            open(folder / "alone/levels/level.tmx", "level");
            QWidget& window = *m_canvas.window();
            window.resize(window.size() + benchCanvasSize - m_canvas.viewport()->size());
            m_meter.settle();
            m_editor.removeDocument(*m_editor.document());
        }
        open(world, "world");
        m_bounds = m_canvas.visibleArea();
        m_middle = toVec2(toQt(mapBounds(m_editor.document()->map())).center());
        takeStampFromMap();
        figures["pan"] = atEachZoom([this](int frame) { drag(Qt::MiddleButton, frame); });
        figures["zoom"] = zoomOutAndIn();
        figures["paint"] = atEachZoom([this](int frame) { drag(Qt::LeftButton, frame); });
        figures["peakMiB"] = qRound(peakMiB());
        return figures;
    }

private:
    /// The commonest tile of the current layer, so that strokes join what is there.
    void takeStampFromMap()
    {
        std::map<Gid, int> counts;
        const Layer* layer = m_editor.document()->currentLayer();
        if (const auto* tiles = layer != nullptr ? layer->as<TileLayer>() : nullptr) {
            tiles->cells.forEachTile([&](Cell, Gid gid) { ++counts[gid]; });
        }
        if (counts.empty()) {
            throw std::runtime_error("the top tile layer has no tile to paint with");
        }
        Stamp stamp{.width = 1, .height = 1, .tilesets = m_editor.document()->map().tilesets};
        stamp.cells.set({}, std::ranges::max_element(counts, {}, &std::pair<const Gid, int>::second)->first);
        m_editor.setStamp(std::move(stamp));
        m_editor.tools().activate("stamp");
    }

    /// A loop round the middle of the canvas, at up to 40 px a frame.
    static QPointF wander(int frame)
    {
        return QPointF(benchCanvasSize.width(), benchCanvasSize.height()) / 2 +
               QPointF(400 * std::sin(frame * 0.1), 250 * std::sin(frame * 0.15));
    }

    void mouse(QEvent::Type type, QPointF position, Qt::MouseButton button = Qt::NoButton,
               Qt::MouseButtons held = {})
    {
        QMouseEvent event(type, position, m_canvas.viewport()->mapToGlobal(position), button, held, {});
        QApplication::sendEvent(m_canvas.viewport(), &event);
    }

    void drag(Qt::MouseButton button, int frame, QPointF shift = {})
    {
        const QPointF position = wander(frame) + shift;
        if (frame == 0) {
            mouse(QEvent::MouseButtonPress, position, button, button);
        } else if (frame == framesPerZoom - 1) {
            mouse(QEvent::MouseButtonRelease, position, button);
        } else {
            mouse(QEvent::MouseMove, position, Qt::NoButton, button);
        }
    }

    void hoverAndClick(int frame)
    {
        constexpr int framesPerClick = 10;
        mouse(QEvent::MouseMove, wander(frame));
        if (frame % framesPerClick == 0) {
            mouse(QEvent::MouseButtonPress, wander(frame), Qt::LeftButton, Qt::LeftButton);
            mouse(QEvent::MouseButtonRelease, wander(frame), Qt::LeftButton);
        }
    }

    /// Those that are off at first.
    void toggleOverlays()
    {
        for (const QString name : {"normals", "unmerged", "holes"}) {
            m_editor.actions().find("overlay." + name)->toggle();
        }
    }

    double wholeMapZoom()
    {
        m_canvas.zoomToFit(m_bounds);
        return m_canvas.zoom();
    }

    /// Five zooms, evenly spaced from 800% to the whole map.
    QJsonObject atEachZoom(const std::function<void(int)>& input)
    {
        const double whole = wholeMapZoom();
        for (int level = 0; level <= 4; ++level) {
            m_canvas.setZoom(8 * std::pow(whole / 8, level / 4.0));
            m_canvas.setCenter(m_middle);
            m_meter.settle();
            for (int frame = 0; frame < framesPerZoom; ++frame) {
                m_meter.frame([&] { input(frame); });
            }
        }
        return m_meter.takeFigures();
    }

    /// A notch of the wheel each frame. Then, with pauses, the time until each step's picture is sharp.
    QJsonObject zoomOutAndIn()
    {
        const double whole = wholeMapZoom();
        mouse(QEvent::MouseMove, wander(0));
        int direction = 1;
        const auto notch = [&] {
            direction = m_canvas.zoom() >= 8 ? -1 : m_canvas.zoom() <= whole ? 1 : direction;
            QWheelEvent event(wander(0), {}, {}, {0, QWheelEvent::DefaultDeltasPerStep * direction}, {},
                              Qt::ControlModifier, Qt::NoScrollPhase, false);
            QApplication::sendEvent(m_canvas.viewport(), &event);
        };
        for (int frame = 0; frame < 5 * framesPerZoom; ++frame) {
            m_meter.frame(notch);
        }
        QJsonObject figures = m_meter.takeFigures();
        double slowest = 0;
        for (int step = 0; step < framesPerZoom; ++step) {
            m_meter.settle();
            notch();
            slowest = std::max(slowest, m_meter.settle());
        }
        figures["sharpWithinMs"] = qRound(slowest);
        return figures;
    }

    Editor& m_editor;
    Canvas& m_canvas;
    FrameMeter m_meter;
    Bounds m_bounds;
    Vec2 m_middle; ///< Of the map that is edited.
};

} // namespace
} // namespace tileweld

int main(int argc, char** argv)
{
    // The user's settings and recovery copies are left alone.
    const QTemporaryDir scratch;
    qputenv("XDG_DATA_HOME", scratch.path().toLocal8Bit());
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, scratch.path());
    if (!qEnvironmentVariableIsSet("QT_QPA_PLATFORM")) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("tileweld");

    tileweld::MainWindow window;
    window.show();
    QApplication::processEvents();
    try {
        const auto print = [](const QJsonObject& figures) {
            std::cout << QJsonDocument(figures).toJson(QJsonDocument::Compact).toStdString() << '\n'
                      << std::flush;
        };
        const QStringList arguments = QApplication::arguments().mid(1);
        if (arguments.value(0) == "--world") {
            print(
                tileweld::FrameSession(window.editor())
                    .measureWorld(tileweld::toPath(scratch.path()), std::max(arguments.value(1).toInt(), 1)));
            return 0;
        }
        for (const QString& file : QStringList{QString()} + arguments) {
            print(tileweld::FrameSession(window.editor()).measure(file));
        }
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
    return 0;
}
