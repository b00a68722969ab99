#include "tests/bench/frames/PlayFrames.h"

#include "editor/canvas/Canvas.h"
#include "editor/features/Editor.h"
#include "editor/features/methods/MethodsPanel.h"
#include "editor/features/play/PlaySession.h"
#include "editor/features/problems/ProblemWatch.h"
#include "editor/features/tileshapes/DotPad.h"
#include "editor/workbench/ActionRegistry.h"
#include "render/Extents.h"
#include "render/QtTypes.h"
#include "tileweld/collision/rules/Settings.h"

#include <QAbstractButton>
#include <QDockWidget>
#include <QKeyEvent>
#include <QMainWindow>
#include <QTabWidget>

namespace tileweld {
namespace {

class PlayAndMethodScenes {
public:
    PlayAndMethodScenes(Editor& editor, FrameMeter& meter, int dragFrames, DragFrame drag)
        : m_editor(editor), m_meter(meter), m_dragFrames(dragFrames), m_drag(std::move(drag))
    {
    }

    QJsonObject measure()
    {
        lookAtMiddle(2);
        m_editor.canvas().setFocus();
        trigger("play.drop");
        QJsonObject figures{{"run", play(Qt::NoButton)}};
        trigger("play.perTile");
        figures["runPerTile"] = play(Qt::NoButton);
        trigger("play.perTile");
        figures["runAndPaint"] = play(Qt::LeftButton);
        trigger("play.stop");

        trigger("methods.dots");
        figures["dotsPan"] = dragAtEachZoom(Qt::MiddleButton);
        figures["dotsPaint"] = dragAtEachZoom(Qt::LeftButton);
        trigger("methods.dots");

        setMapMethod(Method::Dots);
        figures["paintByDots"] = dragAtEachZoom(Qt::LeftButton);
        setMapMethod(Method::Exact);

        figures["problems"] = visitProblems();
        figures["compare"] = panWhileComparing();
        figures["dotPad"] = clickDots();
        return figures;
    }

private:
    void trigger(const QString& id) const { m_editor.actions().find(id)->trigger(); }

    void setMapMethod(Method method) const
    {
        m_editor.document()->edit("Method", [method](Map& map) { setMethod(map.properties, method); });
    }

    void lookAtMiddle(double zoom) const
    {
        m_editor.canvas().setZoom(zoom);
        m_editor.canvas().setCenter(toVec2(toQt(mapBounds(m_editor.document()->map())).center()));
        m_meter.settle();
    }

    void setKey(Qt::Key key, bool isDown) const
    {
        QKeyEvent event(isDown ? QEvent::KeyPress : QEvent::KeyRelease, key, {});
        QCoreApplication::sendEvent(&m_editor.canvas(), &event);
    }

    /// It runs to and fro and jumps, while balls fall round it.
    QJsonObject play(Qt::MouseButton button) const
    {
        auto& session = *m_editor.findChild<PlaySession*>();
        for (int frame = 0; frame < 6 * m_dragFrames; ++frame) {
            m_meter.frame([&] {
                setKey(Qt::Key_Right, frame % 160 < 80);
                setKey(Qt::Key_Left, frame % 160 >= 80);
                setKey(Qt::Key_Up, frame % 40 < 25);
                if (frame % 20 == 0) {
                    session.dropBall(session.world().character().position() + Vec2{20, -20});
                }
                if (button != Qt::NoButton) {
                    m_drag(button, frame % m_dragFrames);
                }
            });
        }
        return m_meter.takeFigures();
    }

    QJsonObject dragAtEachZoom(Qt::MouseButton button) const
    {
        for (const double zoom : {8.0, 2.0, 0.5}) {
            lookAtMiddle(zoom);
            for (int frame = 0; frame < m_dragFrames; ++frame) {
                m_meter.frame([&] { m_drag(button, frame); });
            }
        }
        return m_meter.takeFigures();
    }

    /// Those that the strokes have left. Fixes are tried meanwhile.
    QJsonObject visitProblems() const
    {
        const auto& watch = *m_editor.window().findChild<ProblemWatch*>();
        do {
            m_meter.frame([] {});
        } while (!watch.isCurrent());
        m_meter.takeFigures(); // Idle frames would flatter the rest.
        for (int frame = 0; frame < 3 * m_dragFrames; ++frame) {
            m_meter.frame([&] {
                if (frame % 10 == 0) {
                    trigger("problems.next");
                }
            });
        }
        QJsonObject figures = m_meter.takeFigures();
        figures["causes"] = static_cast<int>(watch.problems().size());
        return figures;
    }

    QJsonObject panWhileComparing() const
    {
        lookAtMiddle(2);
        trigger("methods.compare");
        const auto& panel = *m_editor.window().findChild<MethodsPanel*>();
        QElapsedTimer clock;
        clock.start();
        do {
            for (int frame = 0; frame < m_dragFrames; ++frame) {
                m_meter.frame([&] { m_drag(Qt::MiddleButton, frame); });
            }
        } while (panel.isMeasuring());
        QJsonObject figures = m_meter.takeFigures();
        figures["doneWithinMs"] = clock.elapsed();
        m_editor.window().findChild<QDockWidget*>("dock.methods")->close();
        return figures;
    }

    /// Each click changes the tileset, and so merges the whole map again.
    QJsonObject clickDots() const
    {
        m_editor.document()->select([](Selection& selection) { selection.tileIds = {0}; });
        trigger("shapes.edit");
        auto& pad = *m_editor.window().findChild<DotPad*>();
        m_editor.window().findChild<QTabWidget*>("shapePages")->setCurrentWidget(pad.parentWidget());
        m_meter.settle();
        for (int frame = 0; frame < 3 * m_dragFrames; ++frame) {
            m_meter.frame([&] {
                if (frame % 10 == 0) {
                    pad.findChild<QAbstractButton*>()->click();
                }
            });
        }
        m_editor.window().findChild<QDockWidget*>("dock.shapes")->close();
        return m_meter.takeFigures();
    }

    Editor& m_editor;
    FrameMeter& m_meter;
    int m_dragFrames;
    DragFrame m_drag;
};

} // namespace

QJsonObject playAndMethodFrames(Editor& editor, FrameMeter& meter, int dragFrames, const DragFrame& drag)
{
    return PlayAndMethodScenes(editor, meter, dragFrames, drag).measure();
}

} // namespace tileweld
