#include "editor/features/tileshapes/DotPad.h"

#include "editor/features/tilesets/TileSheetView.h"
#include "render/Colors.h"
#include "render/QtTypes.h"

#include <QAbstractButton>
#include <QKeyEvent>
#include <QPainter>

namespace tileweld {
namespace {

constexpr int dotButtonSide = 28;

class DotButton : public QAbstractButton {
public:
    using QAbstractButton::QAbstractButton;

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        const QPointF middle = QRectF(rect()).center();
        if (hasFocus()) {
            painter.setPen(QPen(palette().windowText(), 1.5));
            painter.setBrush(palette().window());
            painter.drawEllipse(middle, 12, 12);
        }
        const double radius = (isChecked() ? 7.5 : 4.5) + (underMouse() ? 1 : 0);
        painter.setPen(QPen(palette().text(), 1.2));
        painter.setBrush(isChecked() && isEnabled() ? QBrush(collisionBlue) : palette().base());
        painter.drawEllipse(middle, radius, radius);
    }
};

} // namespace

DotPad::DotPad()
{
    const std::array names{tr("Top left dot"),    tr("Top dot"),    tr("Top right dot"),
                           tr("Left dot"),        tr("Centre dot"), tr("Right dot"),
                           tr("Bottom left dot"), tr("Bottom dot"), tr("Bottom right dot")};
    setMinimumSize(3 * dotButtonSide, 3 * dotButtonSide);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    for (int dot = 0; dot < dotCount; ++dot) {
        QAbstractButton* button = m_buttons.at(dot) = new DotButton(this);
        button->setAccessibleName(names.at(dot));
        button->setCheckable(true);
        button->setFocusPolicy(Qt::StrongFocus);
        button->setAttribute(Qt::WA_Hover);
        button->installEventFilter(this);
        connect(button, &QAbstractButton::clicked, this,
                [this, dot] { emit dotsChosen(m_dots ^ 1U << dot); });
    }
}

void DotPad::present(const QImage& tile, DotMask dots, bool areOwn)
{
    m_tile = tile;
    m_dots = dots;
    m_areOwn = areOwn;
    for (int dot = 0; dot < dotCount; ++dot) {
        m_buttons.at(dot)->setChecked((dots >> dot & 1) != 0);
    }
    update();
}

QRectF DotPad::tileRect() const
{
    const int side = (std::min(width(), height()) - dotButtonSide) / 2 * 2;
    return QRect((width() - side) / 2, (height() - side) / 2, side, side);
}

void DotPad::resizeEvent(QResizeEvent* /*event*/)
{
    const QRectF tile = tileRect();
    for (int dot = 0; dot < dotCount; ++dot) {
        const QPointF middle = tile.topLeft() + toQt(dotPosition(dot, {tile.width(), tile.height()}));
        m_buttons.at(dot)->setGeometry({middle.toPoint() - QPoint(dotButtonSide, dotButtonSide) / 2,
                                        QSize(dotButtonSide, dotButtonSide)});
    }
}

void DotPad::paintEvent(QPaintEvent* /*event*/)
{
    const QRectF tile = tileRect();
    QPainter painter(this);
    painter.fillRect(tile, transparencyBrush());
    painter.drawImage(tile, m_tile);
    painter.translate(tile.topLeft());
    painter.setRenderHint(QPainter::Antialiasing);
    QColor fill = collisionBlue;
    fill.setAlpha(m_areOwn ? 130 : 45);
    painter.setBrush(fill);
    painter.setPen(
        QPen(collisionBlue, 2, m_areOwn ? Qt::SolidLine : Qt::DashLine, Qt::FlatCap, Qt::RoundJoin));
    for (const std::vector<Vec2>& ring : dotOutlines(m_dots, {tile.width(), tile.height()})) {
        painter.drawPolygon(toQt(ring));
    }
}

bool DotPad::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::KeyPress) {
        return false;
    }
    const int key = static_cast<QKeyEvent*>(event)->key();
    const auto dot = static_cast<int>(std::ranges::find(m_buttons, watched) - m_buttons.begin());
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        m_buttons.at(dot)->click();
        return true;
    }
    const int across = key == Qt::Key_Left ? -1 : key == Qt::Key_Right ? 1 : 0;
    const int down = key == Qt::Key_Up ? -1 : key == Qt::Key_Down ? 1 : 0;
    if (across == 0 && down == 0) {
        return false;
    }
    m_buttons.at(3 * std::clamp(dot / 3 + down, 0, 2) + std::clamp(dot % 3 + across, 0, 2))->setFocus();
    return true;
}

} // namespace tileweld
