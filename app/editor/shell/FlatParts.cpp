#include "editor/shell/FlatParts.h"

#include "editor/shell/FlatStyle.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QPainter>
#include <QStyleOption>

namespace tileweld::flat {

namespace {

bool hasState(const QStyleOption& option, QStyle::State states)
{
    return (option.state & states) == states;
}

bool isHovered(const QStyleOption& option)
{
    return hasState(option, QStyle::State_MouseOver | QStyle::State_Enabled);
}

QColor focusLine(const QStyleOption& option)
{
    return hasState(option, QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange)
               ? option.palette.brightText().color()
               : QColor(Qt::transparent);
}

QColor litByPointer(const QStyleOption& option, const QColor& fill)
{
    const double share = hasState(option, QStyle::State_Sunken) ? 0.2 : isHovered(option) ? 0.1 : 0;
    return blended(fill, option.palette.windowText().color(), share);
}

void drawStroke(QPainter& painter, QPointF origin, const QPolygonF& points, const QColor& color, double width)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(color, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(points.translated(origin));
    painter.restore();
}

void drawRounded(QPainter& painter, const QRect& rect, const QColor& fill, const QColor& line, double radius)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(line.alpha() > 0 ? QPen(line) : QPen(Qt::NoPen));
    painter.setBrush(fill.alpha() > 0 ? QBrush(fill) : QBrush());
    const double inset = line.alpha() > 0 ? 0.5 : 0;
    painter.drawRoundedRect(QRectF(rect).adjusted(inset, inset, -inset, -inset), radius, radius);
    painter.restore();
}

QRect centredIn(const QRect& outer, QSize size)
{
    return QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, size, outer);
}

} // namespace

void drawBox(QPainter& painter, const QRect& rect, const QColor& fill, const QColor& line)
{
    drawRounded(painter, rect, fill, line, 3);
}

void drawChevron(QPainter& painter, const QRect& rect, Qt::ArrowType direction, const QColor& color)
{
    const double reach = std::min({rect.width(), rect.height(), 10}) * 0.32;
    const double tip = (direction == Qt::UpArrow || direction == Qt::LeftArrow ? -reach : reach) / 2;
    const QPolygonF points = direction == Qt::UpArrow || direction == Qt::DownArrow
                                 ? QPolygonF({QPointF(-reach, -tip), QPointF(0, tip), QPointF(reach, -tip)})
                                 : QPolygonF({QPointF(-tip, -reach), QPointF(tip, 0), QPointF(-tip, reach)});
    drawStroke(painter, QRectF(rect).center(), points, color, 1.4);
}

void drawField(QPainter& painter, const QStyleOption& option)
{
    const QPalette& palette = option.palette;
    drawBox(painter, option.rect, palette.base().color(),
            (hasState(option, QStyle::State_HasFocus) ? palette.brightText() : palette.mid()).color());
}

bool isDefaultButton(const QStyleOption& option)
{
    const auto* button = qstyleoption_cast<const QStyleOptionButton*>(&option);
    return button != nullptr && button->features.testFlag(QStyleOptionButton::DefaultButton) &&
           hasState(option, QStyle::State_Enabled);
}

void drawButton(QPainter& painter, const QStyleOption& option)
{
    const bool standsOut = isDefaultButton(option) || hasState(option, QStyle::State_On);
    const QColor fill = (standsOut ? option.palette.highlight() : option.palette.button()).color();
    drawBox(painter, option.rect,
            hasState(option, QStyle::State_Enabled) ? litByPointer(option, fill)
                                                    : blended(fill, option.palette.window().color(), 0.5),
            focusLine(option));
}

void drawToolButton(QPainter& painter, const QStyleOption& option)
{
    if (hasState(option, QStyle::State_On) || !hasState(option, QStyle::State_AutoRaise)) {
        drawButton(painter, option);
    } else if (isHovered(option) || hasState(option, QStyle::State_Sunken)) {
        QColor veil = option.palette.windowText().color();
        veil.setAlpha(hasState(option, QStyle::State_Sunken) ? 56 : 30);
        drawBox(painter, option.rect, veil);
    }
}

void drawCheck(QPainter& painter, const QStyleOption& option, bool isRound)
{
    const QPalette& palette = option.palette;
    const int side = std::min({option.rect.width(), option.rect.height(), 14});
    const QRect box = centredIn(option.rect, {side, side});
    const bool isSet = option.state.testAnyFlags(QStyle::State_On | QStyle::State_NoChange);
    const QColor focus = focusLine(option);
    drawRounded(painter, box, (isSet ? palette.highlight() : palette.base()).color(),
                focus.alpha() > 0
                    ? focus
                    : blended(palette.mid().color(), palette.text().color(), isHovered(option) ? 0.6 : 0.25),
                isRound ? side / 2.0 : 3);
    const QColor ink = palette.highlightedText().color();
    if (isSet && isRound) {
        drawRounded(painter, centredIn(box, {6, 6}), ink, Qt::transparent, 3);
    } else if (isSet) {
        drawStroke(painter, QRectF(box).center(),
                   hasState(option, QStyle::State_On)
                       ? QPolygonF({QPointF(-3, 0), QPointF(-1, 2.5), QPointF(3, -2.5)})
                       : QPolygonF({QPointF(-3, 0), QPointF(3, 0)}),
                   ink, 1.7);
    }
}

void drawSlider(QPainter& painter, const QStyleOptionSlider& option, const QRect& handle)
{
    const QPalette& palette = option.palette;
    const bool isLevel = option.orientation == Qt::Horizontal;
    QRect track = isLevel ? QRect(option.rect.left(), handle.center().y() - 1, option.rect.width(), 4)
                          : QRect(handle.center().x() - 1, option.rect.top(), 4, option.rect.height());
    drawRounded(painter, track, palette.mid().color(), Qt::transparent, 2);
    if (isLevel) {
        track.setRight(handle.center().x());
    } else {
        track.setTop(handle.center().y());
    }
    drawRounded(painter, track, palette.highlight().color(), Qt::transparent, 2);
    drawRounded(painter, QRect(handle.center() - QPoint(5, 5), QSize(12, 12)),
                (hasState(option, QStyle::State_HasFocus) ? palette.brightText() : palette.text()).color(),
                palette.window().color(), 6);
}

void drawScrollBar(QPainter& painter, const QStyleOptionSlider& option, const QRect& handle)
{
    painter.fillRect(option.rect, option.palette.window());
    if (option.maximum > option.minimum) {
        drawBox(painter, handle.adjusted(2, 2, -2, -2),
                blended(option.palette.mid().color(), option.palette.text().color(),
                        isHovered(option) ? 0.4 : 0.1));
    }
}

void drawTabShape(QPainter& painter, const QStyleOptionTab& tab, const QWidget* bar)
{
    const QColor panel = tab.palette.window().color();
    const QRect& rect = tab.rect;
    if (hasState(tab, QStyle::State_Selected)) {
        const bool standsOnPanel =
            bar != nullptr && bar->parent() != nullptr && bar->parent()->inherits("QTabWidget");
        painter.fillRect(rect, standsOnPanel ? tab.palette.button().color() : panel);
        painter.fillRect(isRailTab(&tab, bar) ? QRect(rect.right() - 1, rect.top(), 2, rect.height())
                                              : QRect(rect.left(), rect.top(), rect.width(), 2),
                         tab.palette.brightText());
    } else if (isHovered(tab)) {
        painter.fillRect(rect, blended(tab.palette.dark().color(), panel, 0.5));
    }
}

bool isRailTab(const QStyleOption* option, const QWidget* bar)
{
    const auto* tab = qstyleoption_cast<const QStyleOptionTab*>(option);
    return tab != nullptr && tab->shape == QTabBar::RoundedEast && bar != nullptr &&
           qobject_cast<const QMainWindow*>(bar->parent()) != nullptr;
}

void drawRailLabel(QPainter& painter, const QStyleOptionTab& tab, const QWidget& bar)
{
    const auto docks = bar.parent()->findChildren<QDockWidget*>(Qt::FindDirectChildrenOnly);
    const auto dock = std::ranges::find(docks, tab.text, &QWidget::windowTitle);
    painter.save();
    painter.setOpacity(hasState(tab, QStyle::State_Selected) || isHovered(tab) ? 1 : 0.65);
    if (dock != docks.end() && (*dock)->testAttribute(Qt::WA_SetWindowIcon)) {
        (*dock)->windowIcon().paint(&painter, centredIn(tab.rect, {18, 18}));
    } else {
        painter.setPen(tab.palette.windowText().color());
        painter.drawText(tab.rect, Qt::AlignCenter, tab.text.left(2));
    }
    painter.restore();
}

} // namespace tileweld::flat
