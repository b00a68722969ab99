#include "welcome/SampleCard.h"

#include "files/Samples.h"

#include <QPainter>

namespace tileweld {

namespace {

constexpr int sampleCardPadding = 8;

} // namespace

SampleCard::SampleCard(const Sample& sample)
    : QPushButton(sample.title), m_picture(":/thumbnails/" + sample.name + ".png")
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
    const int pictureHeight = (width - 2 * sampleCardPadding) * m_picture.height() / m_picture.width();
    return {width, pictureHeight + textLines * fontMetrics().height() + 3 * sampleCardPadding};
}

void SampleCard::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.setPen(QPen(hasFocus() || underMouse() ? palette().highlight() : palette().mid(), hasFocus() ? 3 : 1));
    painter.setBrush(palette().base());
    painter.drawRoundedRect(QRectF(rect()).adjusted(1.5, 1.5, -1.5, -1.5), 6, 6);

    QRect rest = rect().marginsRemoved(QMargins() + sampleCardPadding);
    const QRect picture(rest.topLeft(), m_picture.size().scaled(rest.size(), Qt::KeepAspectRatio));
    painter.drawPixmap(picture, m_picture);

    rest.setTop(picture.bottom() + sampleCardPadding);
    painter.setPen(palette().text().color());
    painter.drawText(rest.adjusted(0, fontMetrics().height() + 2, 0, 2), Qt::TextWordWrap, accessibleDescription());
    QFont bold = font();
    bold.setBold(true);
    painter.setFont(bold);
    painter.drawText(rest, Qt::AlignTop, text());
}

} // namespace tileweld
