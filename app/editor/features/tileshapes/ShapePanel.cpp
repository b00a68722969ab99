#include "editor/features/tileshapes/ShapePanel.h"

#include "editor/canvas/Canvas.h"
#include "editor/features/Editor.h"
#include "editor/features/objects/editing/BoxCreator.h"
#include "editor/features/objects/editing/ObjectSelector.h"
#include "editor/features/objects/editing/PointEditor.h"
#include "editor/features/objects/editing/PolygonCreator.h"
#include "editor/features/tilesets/ShapePresets.h"
#include "editor/features/tilesets/TilesetCommands.h"
#include "editor/features/tileshapes/CoordinatesPage.h"
#include "editor/features/tileshapes/DotsPage.h"
#include "editor/features/tileshapes/ShapeView.h"
#include "editor/features/tileshapes/TracePage.h"
#include "editor/widgets/Background.h"
#include "editor/widgets/Icons.h"
#include "editor/widgets/PanelParts.h"
#include "editor/workbench/ActionRegistry.h"
#include "render/Extents.h"
#include "render/QtTypes.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QKeyEvent>
#include <QLabel>
#include <QMainWindow>
#include <QTabBar>
#include <QTabWidget>
#include <QToolButton>

namespace tileweld {

ShapePanel::ShapePanel(Editor& editor, ShapeCommands& commands)
    : m_editor(editor), m_host(editor), m_view(new ShapeView(editor, m_host)), m_heading(wrappingLabel()),
      m_hint(wrappingLabel()), m_pages(new QTabWidget)
{
    auto* coordinates = new CoordinatesPage(editor, m_host);
    m_commands = createCommands();
    auto* trace = new TracePage(editor, commands);
    m_pages->setObjectName("shapePages");
    m_pages->tabBar()->setAccessibleName(tr("Shape pages"));
    m_pages->addTab(coordinates, tr("Coordinates"));
    m_pages->addTab(trace, tr("Trace"));
    m_pages->addTab(new DotsPage(editor), tr("Dots"));
    m_pages->setUsesScrollButtons(false);
    m_pagesWidth = std::max(m_pages->minimumSizeHint().width(), fontMetrics().averageCharWidth() * 34);
    m_pages->setFixedWidth(m_pagesWidth);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(2, 2, 2, 2);
    layout->setSpacing(4);
    layout->addLayout(createTools());
    layout->addWidget(m_view, 1);
    layout->addWidget(m_commands);
    layout->addWidget(m_pages);
    layout->setSizeConstraint(QLayout::SetNoConstraint);
    qApp->installEventFilter(this);

    for (const auto& [key, id] : {std::pair<QKeySequence, QString>{Qt::Key_F, "full"},
                                  {Qt::Key_X, "flipHorizontally"},
                                  {Qt::Key_Y, "flipVertically"},
                                  {Qt::Key_Z, "rotate"},
                                  {QKeySequence::Copy, "copy"},
                                  {QKeySequence::Paste, "paste"}}) {
        m_keys.emplace_back(key, editor.actions().find("shapes." + id));
    }

    connect(trace, &TracePage::previewChanged, m_view, &ShapeView::setPreview);
    connect(m_view, &ShapeView::toolUsed, coordinates, [this, coordinates] {
        if (const std::optional<Vec2> point = m_pointEditor->currentPoint()) {
            coordinates->highlight(*point);
        }
    });
    connect(&editor, &Editor::documentSwitched, this, &ShapePanel::refreshHeading);
    connect(&editor, &Editor::selectionChanged, this, &ShapePanel::refreshHeading);
    refreshHeading();
    m_selectAction->trigger();
}

QLayout* ShapePanel::createTools()
{
    auto points = std::make_unique<PointEditor>(m_host);
    m_pointEditor = points.get();
    m_selectAction = addTool(std::make_unique<ObjectSelector>(m_host), "select-object", tr("Select Shapes"),
                             Qt::Key_S, tr("Drag a shape or its handles. Delete removes it."));
    m_pointsAction = addTool(std::move(points), "edit-points", tr("Edit Points"), Qt::Key_O,
                             tr("Drag a point. Double-click an edge to add one."));
    addTool(std::make_unique<BoxCreator>(m_host, ObjectShape::Rectangle), "rectangle", tr("Draw Rectangle"),
            Qt::Key_R, tr("Drag out a box. Shift makes it square."));
    addTool(std::make_unique<BoxCreator>(m_host, ObjectShape::Ellipse), "ellipse", tr("Draw Ellipse"),
            Qt::Key_C, tr("Drag out an ellipse. Shift makes it round."));
    addTool(std::make_unique<PolygonCreator>(m_host, ObjectShape::Polygon), "polygon", tr("Draw Polygon"),
            Qt::Key_P, tr("Click each corner, then the first again."));
    addTool(std::make_unique<PolygonCreator>(m_host, ObjectShape::Polyline), "polyline", tr("Draw Polyline"),
            Qt::Key_L, tr("Click each point. Enter ends the line."));

    auto* column = new QVBoxLayout;
    column->setSpacing(1);
    for (const ShapeTool& tool : m_tools) {
        column->addWidget(actionButton(tool.action));
    }
    column->addStretch();
    return column;
}

QAction* ShapePanel::addTool(std::unique_ptr<ObjectEditor> tool, const QString& icon, const QString& text,
                             const QKeySequence& key, const QString& hint)
{
    auto* action = new QAction(themedIcon(icon), text, this);
    action->setCheckable(true);
    action->setToolTip(tr("%1 (%2)").arg(text, key.toString(QKeySequence::NativeText)));
    connect(action, &QAction::triggered, this, [this, action, hint, chosen = tool.get()] {
        for (const ShapeTool& other : m_tools) {
            other.action->setChecked(other.action == action);
        }
        m_view->setTool(chosen);
        m_hint->setText(hint);
        m_host.setEditsPoints(chosen == m_pointEditor);
        showCoordinates();
        if (isVisible()) {
            m_view->setFocus();
        }
    });
    m_tools.push_back({std::move(tool), action});
    m_keys.emplace_back(key, action);
    return action;
}

QWidget* ShapePanel::createCommands()
{
    constexpr int columns = 7;
    auto* grid = new QGridLayout;
    grid->setSpacing(0);
    const auto addButton = [&](const QString& id, int place) {
        QAction* action = m_editor.actions().find("shapes." + id);
        grid->addWidget(actionButton(action), place / columns, place % columns);
        // The trace preview would hide the result.
        connect(action, &QAction::triggered, m_pages, [this] {
            if (qobject_cast<TracePage*>(m_pages->currentWidget()) != nullptr) {
                showCoordinates();
            }
        });
    };
    int place = 0;
    for (const ShapePreset& preset : shapePresets()) {
        addButton(preset.id, place++);
    }
    place += columns - 1 - (place - 1) % columns;
    for (const char* id :
         {"flipHorizontally", "flipVertically", "rotate", "copy", "paste", "apply", "clear"}) {
        addButton(id, place++);
    }

    QAction* adds = m_editor.actions().find("shapes.adds");
    auto* keeps = new QCheckBox(tr("Keep existing shapes"));
    keeps->setToolTip(adds->statusTip());
    connect(keeps, &QCheckBox::clicked, adds, &QAction::trigger);
    connect(adds, &QAction::toggled, keeps, &QCheckBox::setChecked);

    auto* commands = new QWidget;
    auto* column = new QVBoxLayout(commands);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addWidget(m_heading);
    column->addLayout(grid);
    column->addWidget(keeps);
    m_hint->setAlignment(Qt::AlignBottom);
    m_hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    column->addWidget(m_hint, 1);
    column->addWidget(createSnapChooser());
    commands->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    return commands;
}

void ShapePanel::showCoordinates()
{
    if (m_pages->currentWidget() != m_commands) {
        m_pages->setCurrentIndex(m_pages->indexOf(m_commands) + 1);
    }
}

int ShapePanel::widthBesideCommands() const
{
    return layout()->itemAt(0)->minimumSize().width() + m_view->minimumWidth() + m_pagesWidth +
           4 * layout()->spacing();
}

QSize ShapePanel::minimumSizeHint() const
{
    return {widthBesideCommands(), layout()->minimumSize().height()};
}

void ShapePanel::resizeEvent(QResizeEvent* /*event*/)
{
    const bool isNarrow = width() < widthBesideCommands() + m_commands->minimumSizeHint().width();
    if (isNarrow == (m_pages->indexOf(m_commands) >= 0)) {
        return;
    }
    if (isNarrow) {
        m_pages->setCurrentIndex(m_pages->insertTab(0, m_commands, tr("Presets")));
    } else {
        m_pages->removeTab(0);
        static_cast<QBoxLayout*>(layout())->insertWidget(2, m_commands);
        m_commands->show();
    }
    m_pages->setTabText(isNarrow ? 1 : 0, isNarrow ? tr("Points") : tr("Coordinates"));
}

QWidget* ShapePanel::createSnapChooser()
{
    QComboBox* chooser = narrowComboBox(tr("Snapping"));
    chooser->setToolTip(tr("Hold Ctrl while drawing to switch snapping off"));
    chooser->addItem(tr("Snap to pixels"), ShapeHost::snapToPixels);
    chooser->addItem(tr("Snap to halves"), 2);
    chooser->addItem(tr("Snap to thirds"), 3);
    chooser->addItem(tr("Snap to quarters"), 4);
    chooser->addItem(tr("Snap to eighths"), 8);
    chooser->addItem(tr("No snapping"), ShapeHost::snapOff);
    connect(chooser, &QComboBox::currentIndexChanged, this, [this, chooser] {
        m_host.setSnapping(chooser->currentData().toInt());
        m_view->update();
    });
    return chooser;
}

void ShapePanel::refreshHeading()
{
    m_heading->setText(CurrentTile::of(m_editor) ? titleOfSelectedTiles(*m_editor.document())
                                                 : tr("No tile selected"));
}

void ShapePanel::open()
{
    // The panel takes the lower part of the canvas, where a level has its ground.
    Canvas& canvas = m_editor.canvas();
    const Bounds map = mapBounds(m_editor.document()->map());
    const auto showsWholeMap = [&] { return toQt(canvas.visibleArea()).contains(toQt(map)); };
    const bool showedWholeMap = showsWholeMap();
    m_editor.showDock("shapes");
    m_editor.window().layout()->activate();
    if (showedWholeMap && !showsWholeMap()) {
        canvas.zoomToFit(map);
    }

    const auto tile = CurrentTile::of(m_editor);
    if (tile && !tile->shapes().empty()) {
        (tile->shapes().front().points.empty() ? m_selectAction : m_pointsAction)->trigger();
        m_host.select(tile->shapes().size() == 1 ? ObjectKeys{0} : ObjectKeys{});
    }
    m_view->setFocus();
}

void ShapePanel::openCell(int layerId, Cell cell)
{
    Document& document = *m_editor.document();
    const TileRef tile =
        document.map().tileOf(document.map().findLayer(layerId)->as<TileLayer>()->cells.at(cell));
    selectTiles(document, tile.tilesetIndex, {tile.id});
    m_view->setSourceCell(layerId, cell);
    open();
}

QAction* ShapePanel::actionFor(const QKeyEvent& event) const
{
    const auto found =
        std::ranges::find(m_keys, QKeySequence(event.keyCombination()), &decltype(m_keys)::value_type::first);
    return found != m_keys.end() ? found->second : nullptr;
}

bool ShapePanel::eventFilter(QObject* watched, QEvent* event)
{
    const QEvent::Type type = event->type();
    const bool isKey = type == QEvent::ShortcutOverride || type == QEvent::KeyPress;
    const bool entersMap = type == QEvent::Enter && watched == m_editor.canvas().viewport();
    const QWidget* focus = QApplication::focusWidget();
    if ((!isKey && !entersMap) || focus == nullptr ||
        focus->inputMethodQuery(Qt::ImCursorPosition).isValid()) {
        return false;
    }
    if (entersMap) {
        if (isAncestorOf(focus)) {
            m_editor.canvas().setFocus();
        }
        return false;
    }
    QAction* action = actionFor(*static_cast<QKeyEvent*>(event));
    if (action == nullptr || watched != focus || !underMouse() || isAncestorOf(focus) || isWindowBusy()) {
        return false;
    }
    event->accept();
    if (type == QEvent::KeyPress) {
        action->trigger();
    }
    return true;
}

bool ShapePanel::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride && actionFor(*static_cast<QKeyEvent*>(event)) != nullptr) {
        event->accept();
        return true;
    }
    return QWidget::event(event);
}

void ShapePanel::keyPressEvent(QKeyEvent* event)
{
    if (QAction* action = actionFor(*event)) {
        action->trigger();
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace tileweld
