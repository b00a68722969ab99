#include "editor/widgets/SearchList.h"

#include "editor/widgets/Dialogs.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QVBoxLayout>

#include <algorithm>

namespace tileweld {

SearchList::SearchList(QLineEdit& search, const QString& placeholder) : m_search(search)
{
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setIconSize({18, 18});
    search.setPlaceholderText(placeholder);
    search.setAccessibleName(placeholder);
    search.installEventFilter(this);
    connect(&search, &QLineEdit::textChanged, this, &SearchList::narrow);
}

bool SearchList::chooseIn(QDialog& dialog)
{
    resizeWithinScreen(dialog, {560, 380});
    header()->hide();
    setFocusProxy(&m_search);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(&m_search);
    layout->addWidget(this);
    connect(&m_search, &QLineEdit::returnPressed, &dialog, &QDialog::accept);
    connect(this, &QTreeWidget::itemClicked, &dialog, &QDialog::accept);
    return dialog.exec() == QDialog::Accepted && currentItem() != nullptr;
}

void SearchList::narrow()
{
    const QString words = m_search.text();
    QTreeWidgetItem* best = nullptr;
    int bestRank = -1;
    for (QTreeWidgetItemIterator row(this); *row != nullptr; ++row) {
        const QString name = (*row)->text(0);
        QString all;
        for (int column = 0; column < columnCount(); ++column) {
            all += (*row)->text(column) + ' ';
        }
        const bool matches = std::ranges::all_of(
            words.split(' '), [&](const QString& word) { return all.contains(word, Qt::CaseInsensitive); });
        (*row)->setHidden(!matches);
        const int rank = name.startsWith(words, Qt::CaseInsensitive) ? 2
                         : name.contains(words, Qt::CaseInsensitive) ? 1
                                                                     : 0;
        if (matches && rank > bestRank) {
            best = *row;
            bestRank = rank;
        }
    }
    setCurrentItem(best);
}

bool SearchList::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == &m_search && event->type() == QEvent::KeyPress) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        if (key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown) {
            keyPressEvent(static_cast<QKeyEvent*>(event));
            return true;
        }
    }
    return QTreeWidget::eventFilter(watched, event);
}

} // namespace tileweld
