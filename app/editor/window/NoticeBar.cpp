#include "window/NoticeBar.h"

#include "window/Icons.h"
#include "window/PlainText.h"

#include <QBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QPainter>
#include <QPushButton>

namespace tileweld {

NoticeBar::NoticeBar(const QString& name)
    : m_row(new QHBoxLayout), m_text(new QLabel), m_details(new QListWidget)
{
    setObjectName(name);
    auto* icon = new QLabel;
    icon->setPixmap(themedIcon("warning").pixmap(QSize(18, 18), devicePixelRatio()));
    m_text->setTextFormat(Qt::PlainText);
    m_text->setWordWrap(true);
    m_row->addWidget(icon);
    m_row->addWidget(m_text, 1);
    m_details->setTextElideMode(Qt::ElideMiddle);
    m_details->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 4, 8, 4);
    layout->setSpacing(4);
    layout->addLayout(m_row);
    layout->addWidget(m_details);
    hide();
}

void NoticeBar::present(const QString& text, const QStringList& details)
{
    constexpr int shownRows = 4;
    m_text->setText(text);
    m_details->setAccessibleName(text);
    m_details->clear();
    for (const QString& detail : details) {
        (new QListWidgetItem(detail, m_details))->setToolTip(plainToolTip(detail));
    }
    m_details->setFixedHeight(std::min(m_details->count(), shownRows) * m_details->sizeHintForRow(0) +
                              2 * m_details->frameWidth());
    m_details->setVisible(!details.isEmpty());
    show();
}

QPushButton* NoticeBar::addButton(const QString& text, const std::function<void()>& clicked)
{
    auto* button = new QPushButton(text);
    connect(button, &QPushButton::clicked, this, clicked);
    m_row->addWidget(button);
    return button;
}

void NoticeBar::paintEvent(QPaintEvent* /*event*/)
{
    // Translucent, so that it suits light and dark themes.
    QPainter(this).fillRect(rect(), QColor(255, 200, 40, 70));
}

} // namespace tileweld
