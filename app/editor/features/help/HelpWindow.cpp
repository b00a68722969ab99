#include "editor/features/help/Manual.h"
#include "editor/features/help/MarkdownView.h"
#include "editor/widgets/Dialogs.h"
#include "editor/widgets/PanelParts.h"
#include "editor/workbench/ActionRegistry.h"
#include "editor/workbench/Workbench.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMainWindow>
#include <QScrollBar>
#include <QShortcut>
#include <QSplitter>
#include <QToolButton>
#include <QTreeWidget>

namespace tileweld {

namespace {

/// The manual's contents, narrowed by a search, beside one of its pages.
class HelpWindow : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(HelpWindow)

public:
    explicit HelpWindow(QWidget& parent) : QDialog(&parent, Qt::Window), m_pages(readManual())
    {
        setObjectName("help");
        setWindowTitle(tr("Manual"));
        m_view->setAccessibleName(tr("Page"));
        auto* halves = new QSplitter;
        halves->addWidget(createSidebar());
        halves->addWidget(m_view);
        halves->setChildrenCollapsible(false);
        halves->setStretchFactor(1, 1);
        halves->setSizes({260, 760});
        (new QVBoxLayout(this))->addWidget(halves);
        resizeWithinScreen(*this, {1060, 700});

        connect(m_view, &MarkdownView::linkFollowed, this, &HelpWindow::visit);
        connect(m_search, &QLineEdit::textChanged, this, &HelpWindow::search);
        connect(m_search, &QLineEdit::returnPressed, m_contents, qOverload<>(&QWidget::setFocus));
        connect(m_contents, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* row) {
            if (row != nullptr) {
                visit(linkOf(*row));
            }
        });
        new QShortcut(QKeySequence::Find, this, [this] { m_search->setFocus(Qt::ShortcutFocusReason); });
        listContents({});
        showCurrent();
    }

    /// Whether that is a new step in the history.
    bool visit(const QString& link)
    {
        const bool isNew = m_visits[m_current].link != link;
        if (isNew) {
            m_visits[m_current].scroll = m_view->verticalScrollBar()->value();
            m_visits.resize(++m_current);
            m_visits.append({link});
        }
        m_isAtSearchResult = false;
        showCurrent();
        return isNew;
    }

private:
    struct Visit {
        QString link;
        int scroll = 0;
    };

    static QString linkOf(const QTreeWidgetItem& row) { return row.data(0, Qt::UserRole).toString(); }
    QStringList searchWords() const { return m_search->text().split(' ', Qt::SkipEmptyParts); }

    QWidget* createSidebar()
    {
        m_back = iconButton("back", tr("Back"), [this] { step(-1); });
        m_back->setShortcut(Qt::ALT | Qt::Key_Left);
        m_forward = iconButton("forward", tr("Forward"), [this] { step(1); });
        m_forward->setShortcut(Qt::ALT | Qt::Key_Right);
        m_search->setPlaceholderText(tr("Search the manual"));
        m_search->setAccessibleName(m_search->placeholderText());
        m_search->setClearButtonEnabled(true);
        m_contents->setAccessibleName(tr("Contents"));
        m_contents->setHeaderHidden(true);

        auto* top = new QHBoxLayout;
        top->setSpacing(2);
        top->addWidget(m_back);
        top->addWidget(m_forward);
        top->addWidget(m_search);
        auto* sidebar = new QWidget;
        auto* layout = new QVBoxLayout(sidebar);
        layout->setContentsMargins({});
        layout->addLayout(top);
        layout->addWidget(m_nothingFound);
        layout->addWidget(m_contents);
        return sidebar;
    }

    /// Only the sections with all the words. Returns the link of the best: the first with them in its title.
    QString listContents(const QStringList& words)
    {
        const QSignalBlocker quiet(m_contents);
        const auto addRow = [](QTreeWidgetItem* parent, const ManualSection& section) {
            auto* row = new QTreeWidgetItem(parent, {section.title});
            row->setData(0, Qt::UserRole, section.link);
            return row;
        };
        m_contents->clear();
        QStringList byTitle;
        QStringList byText;
        for (const ManualPage& page : m_pages) {
            QTreeWidgetItem* pageRow = nullptr;
            for (const ManualSection& section : page.sections) {
                if (!section.mentions(words)) {
                    continue;
                }
                if (pageRow == nullptr) {
                    pageRow = addRow(m_contents->invisibleRootItem(), page.sections.front());
                    pageRow->setExpanded(!words.isEmpty());
                }
                if (section.link != page.file) {
                    addRow(pageRow, section);
                }
                (ManualSection{.title = section.title}.mentions(words) ? byTitle : byText)
                    .append(section.link);
            }
        }
        m_nothingFound->setVisible(m_contents->topLevelItemCount() == 0);
        return (byTitle + byText).value(0);
    }

    void search()
    {
        const QString best = listContents(searchWords());
        if (searchWords().isEmpty() || best.isEmpty()) {
            m_isAtSearchResult = m_isAtSearchResult && !searchWords().isEmpty();
            m_view->highlight({});
            markInContents();
        } else if (m_isAtSearchResult) {
            // Each letter typed is not a step to go back through.
            m_visits[m_current] = {best};
            showCurrent();
        } else {
            m_isAtSearchResult = visit(best);
        }
    }

    void step(int direction)
    {
        m_visits[m_current].scroll = m_view->verticalScrollBar()->value();
        m_current += direction;
        m_isAtSearchResult = false;
        showCurrent();
        m_view->verticalScrollBar()->setValue(m_visits[m_current].scroll);
    }

    void showCurrent()
    {
        const QString& link = m_visits[m_current].link;
        m_view->showFile(":/manual/" + link.section('#', 0, 0), link.section('#', 1));
        m_view->highlight(searchWords());
        m_back->setEnabled(m_current > 0);
        m_forward->setEnabled(m_current + 1 < m_visits.size());
        markInContents();
    }

    void markInContents()
    {
        const QSignalBlocker quiet(m_contents);
        QTreeWidgetItemIterator row(m_contents);
        while (*row != nullptr && linkOf(**row) != m_visits[m_current].link) {
            ++row;
        }
        m_contents->setCurrentItem(*row);
    }

    std::vector<ManualPage> m_pages;
    QList<Visit> m_visits{{m_pages.front().file}};
    qsizetype m_current = 0;
    bool m_isAtSearchResult = false;
    QToolButton* m_back = nullptr;
    QToolButton* m_forward = nullptr;
    QLineEdit* m_search = new QLineEdit;
    QLabel* m_nothingFound = wrappingLabel(tr("No section has all these words."));
    QTreeWidget* m_contents = new QTreeWidget;
    MarkdownView* m_view = new MarkdownView;
};

HelpWindow& presentHelp(Workbench& workbench)
{
    auto* help = dynamic_cast<HelpWindow*>(workbench.window().findChild<QDialog*>("help"));
    if (help == nullptr) {
        help = new HelpWindow(workbench.window());
    }
    help->show();
    help->raise();
    help->activateWindow();
    return *help;
}

} // namespace

void installHelp(Workbench& workbench)
{
    workbench.actions().add({.id = "help.manual",
                             .text = HelpWindow::tr("&Manual"),
                             .menu = Menu::Help,
                             .keys = {Qt::Key_F1},
                             .icon = "help",
                             .needs = Needs::Nothing},
                            [&workbench] { presentHelp(workbench); });
    workbench.actions().add({.id = "help.firstLevel",
                             .text = HelpWindow::tr("Your &First Level"),
                             .menu = Menu::Help,
                             .needs = Needs::Nothing},
                            [&workbench] { presentHelp(workbench).visit("first-level.md"); });
}

} // namespace tileweld
