#include "editor/features/welcome/SampleCard.h"

#include "editor/features/files/Samples.h"
#include "render/Extents.h"
#include "render/MapPicture.h"
#include "render/QtTypes.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/collision/Overrides.h"
#include "tileweld/formats/PreparedMap.h"
#include "tileweld/formats/WorldReading.h"

#include <QPainter>

namespace tileweld {

namespace {

constexpr int sampleCardPadding = 8;
/// Enough for the widest card at twice the scale.
constexpr QSize samplePictureSize(512, 320);

/// The whole map with its collision, on its background colour.
QImage drawSample(const QString& name, Progress& progress)
{
    const Map map =
        preparedMap(readMapOrWorld(sampleFile(name), {.progress = &progress}), {}, [](const Message&) {});
    const Collision collision = merge(map, &progress);
    const Bounds bounds = pictureBounds(map);
    const double scale =
        std::min(samplePictureSize.width() / bounds.width(), samplePictureSize.height() / bounds.height());
    const QImage drawn = MapPicture(map, scale).draw(collision);

    QImage picture(samplePictureSize, QImage::Format_RGB32);
    picture.fill(QColor(toQt(map.withLevels().front()->backgroundColor)));
    QPainter(&picture).drawImage(picture.rect().center() - drawn.rect().center(), drawn);
    return picture;
}

} // namespace

SampleCard::SampleCard(const Sample& sample)
    : QPushButton(sample.title), m_sampleName(sample.name),
      m_drawing(
          [this](QImage picture) {
              m_picture = std::move(picture);
              update();
          },
          // Opening the sample tells the cause.
          [this](const QString& /*cause*/) { m_picture = QImage(); })
{
    setAccessibleDescription(sample.summary);
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
}

QSize SampleCard::sizeHint() const
{
    return sizeAtWidth(256);
}

QSize SampleCard::minimumSizeHint() const
{
    return sizeAtWidth(150);
}

QSize SampleCard::sizeAtWidth(int width) const
{
    constexpr int textLines = 3;
    const int pictureHeight =
        (width - 2 * sampleCardPadding) * samplePictureSize.height() / samplePictureSize.width();
    return {width, pictureHeight + textLines * fontMetrics().height() + 3 * sampleCardPadding};
}

void SampleCard::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.setPen(
        QPen(hasFocus() || underMouse() ? palette().highlight() : palette().mid(), hasFocus() ? 3 : 1));
    painter.setBrush(palette().base());
    painter.drawRoundedRect(QRectF(rect()).adjusted(1.5, 1.5, -1.5, -1.5), 6, 6);

    QRect rest = rect().marginsRemoved(QMargins() + sampleCardPadding);
    const QRect picture(rest.topLeft(), samplePictureSize.scaled(rest.size(), Qt::KeepAspectRatio));
    if (m_picture) {
        painter.drawImage(picture, *m_picture);
    } else if (!m_drawing.isBusy()) {
        m_drawing.runNext([name = m_sampleName](Progress& progress) { return drawSample(name, progress); });
    }

    rest.setTop(picture.bottom() + sampleCardPadding);
    painter.setPen(palette().text().color());
    painter.drawText(rest.adjusted(0, fontMetrics().height() + 2, 0, 2), Qt::TextWordWrap,
                     accessibleDescription());
    QFont bold = font();
    bold.setBold(true);
    painter.setFont(bold);
    painter.drawText(rest, Qt::AlignTop, text());
}

} // namespace tileweld
