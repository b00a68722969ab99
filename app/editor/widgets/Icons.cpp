#include "editor/widgets/Icons.h"

#include <QApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace tileweld {

namespace {

/// Takes its colour as it is drawn, so it follows a change of theme.
class PaletteIconEngine : public QIconEngine {
public:
    PaletteIconEngine(QString file, const QColor& tint) : m_file(std::move(file)), m_tint(tint) {}

    QIconEngine* clone() const override { return new PaletteIconEngine(m_file, m_tint); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override
    {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        QColor color = QApplication::palette().color(mode == QIcon::Selected ? QPalette::HighlightedText
                                                                             : QPalette::WindowText);
        color.setAlpha(mode == QIcon::Disabled ? 70 : 215);
        color = m_tint.isValid() && mode != QIcon::Selected ? m_tint : color;
        const QString key = QStringList{m_file, color.name(QColor::HexArgb), QString::number(size.width()),
                                        QString::number(size.height())}
                                .join(' ');
        QPixmap result;
        if (!size.isEmpty() && !QPixmapCache::find(key, &result)) {
            result = QPixmap(size);
            result.fill(Qt::transparent);
            QPainter painter(&result);
            QSvgRenderer drawing(m_file);
            drawing.setAspectRatioMode(Qt::KeepAspectRatio);
            drawing.render(&painter);
            painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
            painter.fillRect(result.rect(), color);
            painter.end();
            QPixmapCache::insert(key, result);
        }
        return result;
    }

private:
    QString m_file;
    QColor m_tint; ///< Invalid for the palette's.
};

} // namespace

QIcon themedIcon(const QString& name)
{
    return tintedIcon(name, {});
}

QIcon pictureIcon(const QPixmap& picture)
{
    QIcon icon(picture);
    icon.addPixmap(picture, QIcon::Selected);
    return icon;
}

QIcon tintedIcon(const QString& name, const QColor& color)
{
    return QIcon(new PaletteIconEngine(":/icons/" + name + ".svg", color));
}

QIcon colorSwatch(const QColor& color)
{
    QPixmap swatch(48, 48);
    swatch.fill(Qt::transparent);
    QPainter painter(&swatch);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(QColor(128, 128, 128, 150), 2)); // Black is a common colour for walls.
    painter.setBrush(QColor(color.rgb()));
    painter.drawRoundedRect(5, 5, 38, 38, 9, 9);
    painter.end();
    return pictureIcon(swatch);
}

} // namespace tileweld
