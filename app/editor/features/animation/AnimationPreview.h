#pragma once

#include "tileweld/base/Shared.h"
#include "tileweld/model/Tileset.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

namespace tileweld {

class ImageCache;

/// Plays one tile's animation, for as long as it is in view.
class AnimationPreview : public QWidget {
public:
    explicit AnimationPreview(ImageCache& images);

    /// -1 for no tile.
    void setTile(const Shared<Tileset>& tileset, int id);
    QSize sizeHint() const override { return {112, 112}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    ImageCache& m_images;
    Shared<Tileset> m_tileset;
    int m_id = -1;
    QElapsedTimer m_clock;
    QTimer m_nextPaint;
};

/// The tile on a chequered square.
void drawFittedTile(QPainter& painter, const QRect& square, const QImage& tile);

} // namespace tileweld
