#pragma once

#include <QColor>
#include <QRect>

class QPainter;
class QStyleOption;
class QStyleOptionSlider;
class QStyleOptionTab;
class QWidget;

// What FlatStyle draws its controls from. Each leaves the painter as it was.
namespace tileweld::flat {

void drawBox(QPainter& painter, const QRect& rect, const QColor& fill, const QColor& line = Qt::transparent);
void drawChevron(QPainter& painter, const QRect& rect, Qt::ArrowType direction, const QColor& color);
/// A place to type.
void drawField(QPainter& painter, const QStyleOption& option);
void drawButton(QPainter& painter, const QStyleOption& option);
void drawToolButton(QPainter& painter, const QStyleOption& option);
void drawCheck(QPainter& painter, const QStyleOption& option, bool isRound);
void drawSlider(QPainter& painter, const QStyleOptionSlider& option, const QRect& handle);
void drawScrollBar(QPainter& painter, const QStyleOptionSlider& option, const QRect& handle);
void drawTabShape(QPainter& painter, const QStyleOptionTab& tab, const QWidget* bar);

/// The window's panels have upright tabs where room is short. Those show icons in place of titles.
bool isRailTab(const QStyleOption* option, const QWidget* bar);
void drawRailLabel(QPainter& painter, const QStyleOptionTab& tab, const QWidget& bar);

/// Whether it is the one that Enter presses.
bool isDefaultButton(const QStyleOption& option);

} // namespace tileweld::flat
