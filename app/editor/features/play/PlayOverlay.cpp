#include "editor/features/play/PlayOverlay.h"

#include "editor/canvas/Canvas.h"
#include "render/Colors.h"
#include "render/QtTypes.h"

#include <QPainter>

namespace tileweld {
namespace {

// They lie on the map's art, so they do not follow the theme.
constexpr QColor playInk{28, 24, 40};
constexpr QColor characterPink{255, 92, 150};
constexpr QColor ballWhite{244, 240, 255};
constexpr QColor snagRed{230, 30, 30};

QPen playPen(const QColor& color, double screenWidth)
{
    QPen pen(color, screenWidth, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin);
    pen.setCosmetic(true);
    return pen;
}

Bounds boxAround(Vec2 centre, Vec2 size)
{
    return moved({-size.x / 2, -size.y / 2, size.x / 2, size.y / 2}, centre);
}

} // namespace

PlayOverlay::PlayOverlay(Canvas& canvas, const PlayWorld& world) : m_canvas(canvas), m_world(world)
{
    canvas.addOverlay(this);
}

PlayOverlay::~PlayOverlay()
{
    m_canvas.removeOverlay(this);
}

void PlayOverlay::setSeams(std::optional<EdgeOverlay> seams)
{
    m_seams = std::move(seams);
    if (m_world.level() != nullptr) {
        m_canvas.refresh(seamArea());
    }
}

QString PlayOverlay::caption() const
{
    if (m_world.character().snag()) {
        return tr("Snagged on a seam");
    }
    QStringList names;
    for (const std::string& name : m_world.character().sensors()) {
        names << toQt(name);
    }
    return names.isEmpty() ? QString() : tr("In %1").arg(names.join(", ").simplified());
}

Bounds PlayOverlay::seamArea() const
{
    constexpr Vec2 tiles{8, 6};
    return boxAround(m_world.character().position(),
                     tiles * m_world.level()->tilePixels() + m_world.character().size());
}

QRectF PlayOverlay::captionBox(const QString& text) const
{
    constexpr int widest = 400;
    const QFontMetrics font = m_canvas.fontMetrics();
    const double head = m_world.character().size().y / 2;
    QRectF box(0, 0, std::min(font.horizontalAdvance(text), widest) + 16, font.height() + 4);
    box.moveCenter(m_canvas.toViewport(m_world.character().position() - Vec2{0, head}) -
                   QPointF(0, box.height()));
    return box;
}

std::vector<PlayOverlay::Mark> PlayOverlay::marks() const
{
    if (m_world.level() == nullptr) {
        return {};
    }
    const double tile = m_world.level()->tilePixels();
    const Character& character = m_world.character();
    Mark first{m_seams ? seamArea() : boxAround(character.position(), character.size()), caption(),
               static_cast<float>(character.facing())};
    if (!first.caption.isEmpty()) {
        first.bounds.include(m_canvas.toMap(captionBox(first.caption).topLeft()));
        first.bounds.include(m_canvas.toMap(captionBox(first.caption).bottomRight()));
    }
    std::vector<Mark> all{first};
    for (const Ball& ball : m_world.balls()) {
        all.push_back({boxAround(ball.position, Vec2{2, 2} * (Ball::radius * tile)), {}, ball.angle});
    }
    return all;
}

void PlayOverlay::refresh()
{
    const std::vector<Mark> before = std::exchange(m_shown, marks());
    for (std::size_t index = 0; index < std::max(before.size(), m_shown.size()); ++index) {
        const Mark old = index < before.size() ? before[index] : Mark{};
        const Mark now = index < m_shown.size() ? m_shown[index] : Mark{};
        if (old != now) {
            m_canvas.refresh(old.bounds);
            m_canvas.refresh(now.bounds);
        }
    }
}

void PlayOverlay::paint(QPainter& painter, const CanvasView& view)
{
    if (m_world.level() == nullptr) {
        return;
    }
    if (m_seams && seamArea().touches(view.exposed)) {
        painter.save();
        painter.setClipRect(toQt(seamArea()), Qt::IntersectClip);
        m_seams->paint(painter, {seamArea(), view.zoom, view.layerOffset});
        painter.restore();
    }
    painter.setRenderHint(QPainter::Antialiasing);
    const double radius = Ball::radius * m_world.level()->tilePixels();
    painter.setPen(playPen(playInk, 1));
    painter.setBrush(ballWhite);
    for (const Ball& ball : m_world.balls()) {
        const Vec2 spoke = Vec2{std::cos(ball.angle), -std::sin(ball.angle)} * radius;
        painter.drawEllipse(toQt(ball.position), radius, radius);
        painter.drawLine(toQt(ball.position), toQt(ball.position + spoke));
    }
    paintCharacter(painter);
    paintCaption(painter);
}

void PlayOverlay::paintCharacter(QPainter& painter) const
{
    const Character& character = m_world.character();
    const double face = std::min(character.size().x, character.size().y) / 0.7;
    const QRectF box = toQt(boxAround(character.position(), character.size()));
    if (!character.sensors().empty()) {
        painter.setPen(playPen(groupColor(*character.sensors().begin()), 9));
        painter.drawRect(box);
    }
    painter.setPen(playPen(playInk, 1.5));
    painter.setBrush(characterPink);
    painter.drawRect(box);

    painter.setPen(Qt::NoPen);
    const Vec2 ahead{character.facing() * face, 0};
    for (const double side : {-0.08, 0.18}) {
        const Vec2 eye = character.position() + ahead * side - Vec2{0, character.size().y / 2 - 0.29 * face};
        painter.setBrush(Qt::white);
        painter.drawEllipse(toQt(eye), 0.1 * face, 0.13 * face);
        painter.setBrush(playInk);
        painter.drawEllipse(toQt(eye + ahead * 0.035), 0.055 * face, 0.075 * face);
    }
}

void PlayOverlay::paintCaption(QPainter& painter) const
{
    const QString text = caption();
    if (text.isEmpty()) {
        return;
    }
    const std::optional<Vec2> snag = m_world.character().snag();
    painter.resetTransform();
    if (snag) {
        painter.setPen(playPen(Qt::white, 1.5));
        painter.setBrush(snagRed);
        painter.drawEllipse(m_canvas.toViewport(*snag), 4.5, 4.5);
    }
    const QRectF box = captionBox(text);
    painter.setPen(Qt::NoPen);
    painter.setBrush(snag ? snagRed.darker(120) : playInk);
    painter.drawRoundedRect(box, 4, 4);
    painter.setPen(Qt::white);
    painter.setFont(m_canvas.font());
    painter.drawText(box, Qt::AlignCenter,
                     m_canvas.fontMetrics().elidedText(text, Qt::ElideRight, qRound(box.width()) - 8));
}

} // namespace tileweld
