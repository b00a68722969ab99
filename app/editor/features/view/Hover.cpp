#include "editor/canvas/Canvas.h"
#include "editor/canvas/CanvasScene.h"
#include "editor/canvas/HitChooser.h"
#include "editor/canvas/ToolSet.h"
#include "editor/features/Editor.h"
#include "editor/session/LiveCollision.h"

#include <QTimer>

namespace tileweld {

namespace {

/// Outlines the polygons under the pointer in orange, which leaves the art to be seen. A tool that tests the
/// collision chooses its own, and those are filled.
class HoverHighlight : public QObject {
public:
    explicit HoverHighlight(Editor& editor) : QObject(&editor), m_editor(editor)
    {
        // On a huge map the outlines lag behind a stroke. Once that would show, the orange waits for them.
        constexpr int toleratedLagMs = 100;
        m_lag.setSingleShot(true);
        m_lag.setInterval(toleratedLagMs);
        connect(&m_lag, &QTimer::timeout, this, [this] { setStale(true); });
        connect(&editor, &Editor::collisionChanged, this, [this] {
            if (!m_lag.isActive() && !m_editor.document()->collision().isSettled()) {
                m_lag.start();
            }
            show();
        });
        for (const auto signal : {&Editor::outlinesChanged, &Editor::documentSwitched}) {
            connect(&editor, signal, this, [this] {
                m_lag.stop();
                setStale(false);
            });
        }
        connect(&editor.canvas(), &Canvas::pointerChanged, this, &HoverHighlight::show);
    }

private:
    void setStale(bool isStale)
    {
        m_isStale =
            isStale && m_editor.document() != nullptr && !m_editor.document()->collision().isSettled();
        show();
    }

    void show()
    {
        const auto pointer = m_editor.canvas().pointer();
        const auto* chooser = dynamic_cast<const HitChooser*>(m_editor.tools().active());
        if ((!pointer && chooser == nullptr) || m_isStale) {
            m_editor.canvas().content().setHits({}, {});
            return;
        }
        const auto outlines = m_editor.document()->collision().outlines();
        m_editor.canvas().content().setHits(outlines,
                                            chooser != nullptr ? chooser->hitPolygons(*outlines)
                                                               : outlines->polygonsAt(pointer->pixel),
                                            chooser != nullptr);
    }

    Editor& m_editor;
    QTimer m_lag;
    bool m_isStale = false;
};

} // namespace

void installHover(Editor& editor)
{
    new HoverHighlight(editor);
}

} // namespace tileweld
