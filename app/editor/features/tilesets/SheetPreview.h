#pragma once

#include "tileweld/model/Tileset.h"

#include <QWidget>

namespace tileweld {

/// A sheet with the grid that it would be cut along. Whatever falls outside the tiles is dimmed.
class SheetPreview : public QWidget {
    Q_OBJECT

public:
    SheetPreview();

    void setSheet(QImage image, Tileset tileset);

signals:
    void pixelClicked(QPoint pixel);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    QTransform imageToWidget() const;

    QImage m_image;
    Tileset m_tileset;
};

} // namespace tileweld
