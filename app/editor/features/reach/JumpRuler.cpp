#include "editor/features/reach/JumpRuler.h"

#include "editor/canvas/Canvas.h"
#include "editor/features/Editor.h"
#include "editor/features/inspect/MarkPainter.h"
#include "editor/features/reach/ReachView.h"

namespace tileweld {
namespace {

/// On the floor, if there is one near the point.
std::optional<reach::Body> takeOffNear(const reach::Reach& found, Vec2 point)
{
    const double reach = found.figures.height / 2;
    const std::optional<reach::Body> free =
        reach::bodyNear(*found.terrain, point, grown(Bounds::at(point), reach));
    if (!free) {
        return std::nullopt;
    }
    reach::Body body = *free;
    do {
        reach::step(*found.terrain, found.figures, {.aim = body.feet}, body);
    } while (body.fallSpeed > 0 && body.feet.y < point.y + reach);
    return body.stance == reach::Stance::Standing ? body : free;
}

/// It ends on a floor, against a wall, or a jump's height below its start.
std::vector<Vec2> arcFrom(const reach::Reach& found, reach::Body body, double side)
{
    std::vector<Vec2> arc{body.feet};
    body.stance = reach::Stance::Airborne;
    body.fallSpeed = -found.figures.takeOffSpeed();
    for (bool isStopped = false; !isStopped;) {
        reach::step(*found.terrain, found.figures,
                    {.aim = body.feet + Vec2{side * found.figures.speed, 0}, .rises = true}, body);
        isStopped = body.stance != reach::Stance::Airborne ||
                    body.feet.y > arc.front().y + found.figures.jumpHeight ||
                    (body.fallSpeed >= 0 && body.feet.x == arc.back().x);
        arc.push_back(body.feet);
    }
    return arc;
}

} // namespace

JumpRuler::JumpRuler(Editor& editor, ReachView& view) : QObject(&view), m_editor(editor), m_view(view)
{
    m_switch = editor.actions().addSwitch({.id = "reach.ruler",
                                           .text = tr("Show Jump Ruler"),
                                           .menu = Menu::Collision,
                                           .section = 72,
                                           .keys = {Qt::Key_U},
                                           .icon = "jump"},
                                          false, [this](bool isOn) {
                                              if (isOn) {
                                                  m_view.show();
                                              }
                                              measure();
                                          });
    connect(&editor.canvas(), &Canvas::pointerChanged, this, &JumpRuler::measure);
    connect(&view, &ReachView::reachChanged, this, &JumpRuler::measure);
    editor.canvas().addOverlay(this);
}

void JumpRuler::measure()
{
    Canvas& canvas = m_editor.canvas();
    if (!m_view.isShown()) {
        m_switch->setChecked(false);
    }
    if (!m_arcs.empty()) {
        canvas.refresh(m_painted);
        m_arcs.clear();
    }
    const reach::Reach* found = m_view.reach();
    const std::optional<PointerEvent> pointer =
        m_switch->isChecked() && found != nullptr ? canvas.pointer() : std::nullopt;
    if (const std::optional<reach::Body> body =
            pointer ? takeOffNear(*found, pointer->pixel) : std::nullopt) {
        m_arcs = {arcFrom(*found, *body, -1), arcFrom(*found, *body, 1)};
        m_painted = {};
        for (const std::vector<Vec2>& arc : m_arcs) {
            std::ranges::for_each(arc,
                                  [&](Vec2 feet) { m_painted.include(moved(found->terrain->box, feet)); });
        }
        constexpr double labelScreenPixels = 160;
        m_painted = grown(m_painted, labelScreenPixels / canvas.zoom());
        canvas.refresh(m_painted);
    }
}

void JumpRuler::paint(QPainter& painter, const CanvasView& view)
{
    if (m_arcs.empty()) {
        return;
    }
    MarkPainter marks(painter, m_editor.canvas().visibleArea());
    const Bounds& box = m_view.reach()->terrain->box;
    marks.rectangle(moved(box, m_arcs.front().front()), {.color = QColor(255, 92, 150)});
    for (const std::vector<Vec2>& arc : m_arcs) {
        marks.polyline(screenTrackOf(arc, view.zoom), {});
        marks.rectangle(moved(box, arc.back()), {.isDashed = true});
        if (m_editor.canvas().visibleArea().touches(Bounds::at(arc.back()))) {
            marks.label(arc.back(), {tr("%L1 px").arg(qRound(std::abs(arc.back().x - arc.front().x)))});
        }
    }
}

Line screenTrackOf(const std::vector<Vec2>& track, double zoom)
{
    Line line;
    for (const Vec2& point : track) {
        if (line.empty() || &point == &track.back() ||
            distanceBetween(toPixels(line.back()), point) * zoom > 4) {
            line.push_back(toLattice(point));
        }
    }
    return line;
}

} // namespace tileweld
