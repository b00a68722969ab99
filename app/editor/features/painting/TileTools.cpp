#include "editor/canvas/Canvas.h"
#include "editor/canvas/ToolSet.h"
#include "editor/features/Editor.h"
#include "editor/features/painting/BrushOptions.h"
#include "editor/features/painting/BucketTool.h"
#include "editor/features/painting/EraserTool.h"
#include "editor/features/painting/RegionPainter.h"
#include "editor/features/painting/SelectTool.h"
#include "editor/features/painting/ShapeFillTool.h"

namespace tileweld {

namespace {

/// Shows the selected cells, whichever tool is active.
class SelectedCellsOverlay : public QObject, public Overlay {
public:
    explicit SelectedCellsOverlay(Editor& editor) : QObject(&editor), m_editor(editor)
    {
        connect(&editor, &Editor::documentSwitched, this, &SelectedCellsOverlay::follow);
        connect(&editor, &Editor::selectionChanged, this, &SelectedCellsOverlay::follow);
    }

    void paint(QPainter& painter, const CanvasView& view) override
    {
        const Document& document = *m_editor.document();
        const TileGrid& mask = document.selection().cells;
        RegionPainter(painter, view, document.grid())
            .paint(
                m_bounds, [&](Cell cell) { return mask.at(cell) != 0; }, withAlpha(selectedCellsColor, 80));
    }

private:
    void follow()
    {
        const Document* document = m_editor.document();
        const CellRect previous = std::exchange(
            m_bounds, document != nullptr ? document->selection().cells.usedCells() : CellRect{});
        if (!previous.isEmpty() || !m_bounds.isEmpty()) {
            m_editor.canvas().refresh();
        }
    }

    Editor& m_editor;
    CellRect m_bounds;
};

class TileTools {
    Q_DECLARE_TR_FUNCTIONS(TileTools)

public:
    static void addBrushes(Editor& editor)
    {
        BrushOptions& options = BrushOptions::of(editor);
        ToolSet& tools = editor.tools();
        tools.add({.id = "stamp",
                   .text = tr("Stamp"),
                   .key = Qt::Key_B,
                   .icon = "stamp",
                   .order = 10,
                   .hint = tr("Right button captures. Shift: line. Ctrl+Shift: circle.")},
                  std::make_unique<StampTool>(editor, options));
        tools.add({.id = "bucket",
                   .text = tr("Bucket Fill"),
                   .key = Qt::Key_F,
                   .icon = "bucket",
                   .order = 30,
                   .hint = tr("Shift fills the whole selection.")},
                  std::make_unique<BucketTool>(editor, options));
        tools.add({.id = "shape-fill",
                   .text = tr("Shape Fill"),
                   .key = Qt::Key_P,
                   .icon = "shape-fill",
                   .order = 40,
                   .hint = tr("Shift: square or round. Alt: from the centre.")},
                  std::make_unique<ShapeFillTool>(editor, options));
        tools.add({.id = "eraser",
                   .text = tr("Eraser"),
                   .key = Qt::Key_E,
                   .icon = "eraser",
                   .order = 55,
                   .hint = tr("Right button clears a rectangle. Shift: every layer.")},
                  std::make_unique<EraserTool>(editor, options));

        // Whoever picks tiles wants to paint with them.
        QObject::connect(&editor, &Editor::stampChosen, &tools, [&editor, &tools] {
            const ToolSpec* active = tools.activeSpec();
            const auto* brush = dynamic_cast<const BrushTool*>(tools.active());
            if (active != nullptr && active->needs != Needs::ObjectLayer && !editor.stamp().isEmpty() &&
                (brush == nullptr || !brush->paintsStamp())) {
                tools.activate("stamp");
            }
        });
    }

    static void addSelectors(Editor& editor)
    {
        QActionGroup& modes = SelectTool::addModeActions(editor);
        int order = 60;
        const auto add = [&](const QString& id, const QString& text, Qt::Key key, SelectTool::Kind kind) {
            editor.tools().add(
                {.id = id,
                 .text = text,
                 .key = key,
                 .icon = id,
                 .order = ++order,
                 .hint = tr("Shift adds, Ctrl subtracts. Drag the selection to move it; Alt copies.")},
                std::make_unique<SelectTool>(editor, kind, modes));
        };
        add("select-rectangle", tr("Rectangle Select"), Qt::Key_R, SelectTool::Kind::Rectangle);
        add("wand", tr("Magic Wand"), Qt::Key_W, SelectTool::Kind::Wand);
        add("select-same", tr("Select Same Tile"), Qt::Key_S, SelectTool::Kind::SameTile);
        editor.canvas().addOverlay(new SelectedCellsOverlay(editor));
    }
};

} // namespace

void installTileTools(Editor& editor)
{
    TileTools::addBrushes(editor);
    TileTools::addSelectors(editor);
}

} // namespace tileweld
