#include "editor/widgets/NoticeBar.h"

#include "editor/widgets/Icons.h"
#include "editor/widgets/PlainText.h"

#include <QBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QPainter>
#include <QPushButton>

namespace tileweld {

namespace {

constexpr int noticeIconSize = 18;

} // namespace

NoticeBar::NoticeBar(const QString& name)
    : m_row(new QHBoxLayout), m_text(new QLabel), m_details(new QListWidget)
{
    setObjectName(name);
    m_text->setTextFormat(Qt::PlainText);
    m_text->setWordWrap(true);
    m_row->addSpacing(noticeIconSize + 6);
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
    QPainter painter(this);
    // Translucent, so that it suits light and dark themes.
    painter.fillRect(rect(), QColor(255, 200, 40, 70));
    const QRect row = m_row->geometry();
    themedIcon("warning").paint(&painter, row.left(), row.center().y() - noticeIconSize / 2, noticeIconSize,
                                noticeIconSize);
}

} // namespace tileweld
