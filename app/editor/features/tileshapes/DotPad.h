#pragma once

#include "tileweld/weld/Dots.h"

#include <QWidget>

class QAbstractButton;

namespace tileweld {

/// Nine switches over a tile's picture, with the shape that they give. The arrow keys move among them, and
/// Space or Enter turns one over.
class DotPad : public QWidget {
    Q_OBJECT

public:
    DotPad();

    /// `areOwn` is false for dots that only follow from the tile's shapes, which are drawn fainter.
    void present(const QImage& tile, DotMask dots, bool areOwn);

signals:
    void dotsChosen(tileweld::DotMask dots);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// The outer dots lie on its sides.
    QRectF tileRect() const;

    std::array<QAbstractButton*, dotCount> m_buttons{};
    QImage m_tile;
    DotMask m_dots = 0;
    bool m_areOwn = false;
};

} // namespace tileweld
