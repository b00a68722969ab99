#include "editor/features/inspect/ProbeTool.h"

#include "editor/canvas/Canvas.h"
#include "editor/canvas/ToolSet.h"
#include "editor/features/Editor.h"
#include "editor/features/inspect/MarkPainter.h"
#include "editor/session/LiveCollision.h"
#include "render/Colors.h"

#include <QActionGroup>
#include <QDoubleSpinBox>
#include <QKeyEvent>
#include <QToolBar>

namespace tileweld {

namespace {

/// In pixels. A larger probe would turn more polygons orange than a frame has time for.
constexpr double largestProbeSize = 4096;
/// In screen pixels. A shorter drag is a click, which leaves the size as it is.
constexpr double shortestSizingDrag = 4;

Vec2 probedPixelOf(const PointerEvent& event)
{
    const bool snaps = event.modifiers.testFlag(Qt::ControlModifier);
    return snaps ? Vec2{std::round(event.pixel.x), std::round(event.pixel.y)} : event.pixel;
}

} // namespace

ProbeTool::ProbeTool(Editor& editor) : m_editor(editor), m_kinds(new QActionGroup(this))
{
    addActions();
    for (const auto signal : {&Editor::collisionChanged, &Editor::outlinesChanged}) {
        connect(&editor, signal, this, &ProbeTool::readAndShow);
    }
}

void ProbeTool::addActions()
{
    ActionRegistry& actions = m_editor.actions();
    const auto spec = [](const QString& id, const QString& text, const QString& icon) {
        return ActionSpec{.id = "probe." + id,
                          .text = text,
                          .menu = Menu::Collision,
                          .section = 30,
                          .submenu = tr("&Probe"),
                          .icon = icon};
    };
    for (const ActionSpec& kindSpec :
         {spec("point", tr("&Point Probe"), "point"), spec("circle", tr("&Circle Probe"), "ellipse"),
          spec("rectangle", tr("&Rectangle Probe"), "rectangle"),
          spec("line", tr("&Line Probe"), "probe-line")}) {
        m_kinds->addAction(actions.addSwitch(kindSpec, m_kinds->actions().isEmpty(), [](bool) {}));
    }
    connect(m_kinds, &QActionGroup::triggered, this, [this] {
        m_anchor.reset();
        m_editor.tools().activate("probe");
        m_editor.actions().updateEnabled();
        readAndShow();
        emit settingsChanged();
    });
    ActionSpec next = spec("next", tr("&Next Probe"), {});
    next.keys = {Qt::SHIFT | Qt::Key_Q};
    actions.add(next, [this] {
        m_kinds->actions()[(static_cast<int>(kind()) + 1) % m_kinds->actions().size()]->trigger();
    });
    ActionSpec explain = spec("explain", tr("&Explain the Point's Test"), "probe-explain");
    explain.enabledIf = [this] { return kind() == Kind::Point; };
    m_explains = actions.addSetting(explain, true, [this](bool) { readAndShow(); });
}

ProbeTool::Kind ProbeTool::kind() const
{
    return static_cast<Kind>(m_kinds->actions().indexOf(m_kinds->checkedAction()));
}

void ProbeTool::addOptions(QToolBar& toolBar)
{
    toolBar.addActions(m_kinds->actions());
    toolBar.addSeparator();
    toolBar.addAction(m_explains);
    addSizeBox(toolBar, Kind::Circle, tr("Radius"), m_radius);
    addSizeBox(toolBar, Kind::Rectangle, tr("Width"), m_boxSize.x);
    addSizeBox(toolBar, Kind::Rectangle, tr("Height"), m_boxSize.y);
    emit settingsChanged();
}

void ProbeTool::addSizeBox(QToolBar& toolBar, Kind shownFor, const QString& name, double& size)
{
    auto* box = new QDoubleSpinBox;
    box->setAccessibleName(name);
    box->setPrefix(name + ' ');
    box->setSuffix(tr(" px"));
    box->setDecimals(1);
    box->setMaximum(largestProbeSize);
    box->setKeyboardTracking(false);
    connect(box, &QDoubleSpinBox::valueChanged, this, [this, &size](double value) {
        size = value;
        readAndShow();
    });
    connect(this, &ProbeTool::settingsChanged, box,
            [this, box, shownFor, &size, slot = toolBar.addWidget(box)] {
                const QSignalBlocker blocker(box);
                box->setValue(size);
                slot->setVisible(kind() == shownFor);
            });
}

void ProbeTool::activate()
{
    const Grid& grid = m_editor.document()->map().grid;
    const Vec2 tile{std::min<double>(grid.tileWidth, largestProbeSize / 2),
                    std::min<double>(grid.tileHeight, largestProbeSize / 2)};
    if (std::exchange(m_sizedFor, tile) != tile) {
        m_radius = tile.y;
        m_boxSize = {tile.x, 2 * tile.y};
        m_rayReach = {0, 6 * tile.y};
    }
    pointerLeft();
}

void ProbeTool::cancel()
{
    m_anchor.reset();
    read();
}

void ProbeTool::pointerPressed(const PointerEvent& event)
{
    const bool anchors = event.button == Qt::LeftButton && kind() != Kind::Point;
    m_anchor = anchors ? std::optional(probedPixelOf(event)) : std::nullopt;
    pointerMoved(event);
}

void ProbeTool::pointerMoved(const PointerEvent& event)
{
    m_pointer = probedPixelOf(event);
    const Vec2 way = *m_pointer - m_anchor.value_or(*m_pointer);
    if (const double length = std::hypot(way.x, way.y);
        length * m_editor.canvas().zoom() >= shortestSizingDrag) {
        const auto whole = [](double size) { return std::min(std::round(std::abs(size)), largestProbeSize); };
        if (kind() == Kind::Circle) {
            m_radius = whole(length);
        } else if (kind() == Kind::Rectangle) {
            m_boxSize = {whole(2 * way.x), whole(2 * way.y)};
        } else {
            m_rayReach = way;
        }
        emit settingsChanged();
    }
    read();
}

void ProbeTool::pointerReleased(const PointerEvent& event)
{
    if (kind() != Kind::Ray) {
        m_anchor.reset();
    }
    pointerMoved(event);
}

void ProbeTool::pointerLeft()
{
    m_pointer.reset();
    read();
}

bool ProbeTool::wantsKey(const QKeyEvent& event) const
{
    return event.key() == Qt::Key_Escape && m_anchor;
}

void ProbeTool::keyPressed(const QKeyEvent& /*event*/)
{
    m_anchor.reset();
    readAndShow();
}

Probe ProbeTool::probeAt(Vec2 pixel) const
{
    const Vec2 middle = m_anchor.value_or(pixel);
    const Vec2 half = m_boxSize * 0.5;
    switch (kind()) {
    case Kind::Circle:
        return Circle{middle, m_radius};
    case Kind::Rectangle:
        return Bounds{middle.x - half.x, middle.y - half.y, middle.x + half.x, middle.y + half.y};
    case Kind::Ray:
        return Ray{middle, m_anchor ? pixel : pixel + m_rayReach};
    case Kind::Point:
        break;
    }
    return PointProbe{pixel, m_explains->isChecked()};
}

void ProbeTool::read()
{
    m_probe = m_pointer ? std::optional(probeAt(*m_pointer)) : std::nullopt;
    m_reading = m_probe ? readProbe(*m_probe, m_editor.document()->collision().current()) : ProbeReading();
}

void ProbeTool::readAndShow()
{
    if (m_editor.tools().active() == this) {
        read();
        m_editor.canvas().refreshTool();
        emit m_editor.canvas().pointerChanged();
    }
}

std::vector<PolygonId> ProbeTool::hitPolygons(const OutlineIndex& outlines) const
{
    return m_probe ? polygonsTouched(*m_probe, m_reading, outlines) : std::vector<PolygonId>();
}

void ProbeTool::paint(QPainter& painter, const CanvasView& /*view*/)
{
    if (!m_probe || !m_pointer) {
        return;
    }
    MarkPainter marks(painter, m_editor.canvas().visibleArea());
    const auto outlines = m_editor.document()->collision().outlines();
    for (const Line* line : linesTouched(*m_probe, m_reading, *outlines)) {
        marks.polyline(*line, {hitOrange, 4});
    }
    paintProbe(marks, *m_probe);
}

/// Dashed while it misses, so that colour is not the only sign.
void ProbeTool::paintProbe(MarkPainter& marks, const Probe& probe) const
{
    const MarkStyle style{.width = m_reading.isHit ? 2.5 : 1.5, .isDashed = !m_reading.isHit};
    Vec2 labelPlace;
    if (const auto* point = std::get_if<PointProbe>(&probe)) {
        labelPlace = point->point;
        if (point->explains) {
            marks.line(point->point, {m_editor.canvas().visibleArea().right, point->point.y}, {});
        }
        for (int index = 0; index < std::ssize(m_reading.crossings); ++index) {
            marks.numberedTick({m_reading.crossings[index], point->point.y}, index + 1);
        }
        marks.dot(point->point, m_reading.isHit ? hitOrange : Qt::white);
    } else if (const auto* circle = std::get_if<Circle>(&probe)) {
        labelPlace = circle->centre + Vec2{1, 1} * (circle->radius / std::sqrt(2));
        marks.circle(circle->centre, circle->radius, style);
    } else if (const auto* box = std::get_if<Bounds>(&probe)) {
        labelPlace = {box->right, box->bottom};
        marks.rectangle(*box, style);
    } else if (const auto* ray = std::get_if<Ray>(&probe)) {
        labelPlace = {std::max(ray->to.x, m_reading.rayHit ? m_reading.rayHit->point.x : ray->to.x),
                      ray->to.y};
        marks.line(ray->from, ray->to, {.isDashed = true});
        if (const std::optional<RayHit>& hit = m_reading.rayHit) {
            marks.line(ray->from, hit->point, style);
            if (hit->surface != Surface::Inside) {
                marks.arrow(hit->point, hit->normal);
            }
            marks.dot(hit->point, hitOrange);
        }
        marks.dot(ray->from, Qt::white);
    }
    marks.label(labelPlace, m_reading.text);
}

void installProbes(Editor& editor)
{
    editor.tools().add(
        {.id = "probe",
         .text = ProbeTool::tr("Probe"),
         .key = Qt::Key_Q,
         .icon = "probe",
         .needs = Needs::Document,
         .order = 10,
         .hint =
             ProbeTool::tr("Shift+Q: next shape. Drag to size it; a click pins a line. Ctrl: whole pixels.")},
        std::make_unique<ProbeTool>(editor));
}

} // namespace tileweld
