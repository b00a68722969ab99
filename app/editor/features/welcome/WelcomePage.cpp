#include "editor/canvas/Canvas.h"
#include "editor/features/Editor.h"
#include "editor/features/files/Opening.h"
#include "editor/features/files/RecentFiles.h"
#include "editor/features/files/Samples.h"
#include "editor/features/welcome/SampleCard.h"
#include "editor/widgets/Icons.h"
#include "editor/widgets/PanelParts.h"
#include "editor/widgets/PlainText.h"
#include "editor/workbench/ActionRegistry.h"
#include "render/QtTypes.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QDir>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QScrollArea>
#include <QStyle>
#include <QTreeWidget>

namespace tileweld {

namespace {

/// Stands in for the canvas while no map is open.
class WelcomePage : public QScrollArea {
    Q_DECLARE_TR_FUNCTIONS(WelcomePage)

public:
    explicit WelcomePage(Editor& editor) : m_editor(editor)
    {
        setObjectName("welcome");
        setAccessibleName(tr("Welcome"));
        setFrameShape(NoFrame);
        setFocusPolicy(Qt::NoFocus);
        setWidgetResizable(true);

        auto* column = new QWidget;
        column->setMaximumWidth(820);
        auto* rows = new QVBoxLayout(column);
        rows->setSpacing(8);
        rows->addStretch(1);
        rows->addLayout(createTitle());
        rows->addSpacing(6);
        rows->addLayout(createButtons());
        rows->addWidget(wrappingLabel(
            tr("Or drop a folder, a Tiled or LDtk project, a map or a tile sheet on this window.")));
        rows->addSpacing(10);
        rows->addWidget(heading(tr("Samples"), 1.2));
        rows->addLayout(createSamples());
        rows->addSpacing(10);
        rows->addWidget(m_recentHeading);
        rows->addWidget(createRecentList());
        rows->addStretch(2);

        auto* page = new QWidget;
        auto* centred = new QHBoxLayout(page);
        centred->setContentsMargins({});
        centred->addStretch();
        centred->addWidget(column, 1);
        centred->addStretch();
        setWidget(page);
        connect(&editor, &Editor::documentSwitched, this, &WelcomePage::followDocument);
        connect(&editor, &Editor::documentRemoved, this, &WelcomePage::listRecentFiles);
    }

    void followDocument()
    {
        const bool isWelcoming = m_editor.document() == nullptr;
        if (isWelcoming) {
            listRecentFiles();
        }
        QWidget* leaving = this;
        QWidget* coming = &m_editor.canvas();
        if (isWelcoming) {
            std::swap(leaving, coming);
        }
        // In this order, or they would share the room for a moment, which moves the canvas's view.
        leaving->hide();
        coming->show();
        (isWelcoming ? m_firstButton : coming)->setFocus();
    }

protected:
    void keyPressEvent(QKeyEvent* event) override
    {
        // Outside a dialog, a button takes only Space.
        auto* button = qobject_cast<QAbstractButton*>(focusWidget());
        if (button != nullptr && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
            button->click();
        } else {
            QScrollArea::keyPressEvent(event);
        }
    }

private:
    static QLabel* heading(const QString& text, double scale)
    {
        auto* label = new QLabel(text);
        QFont font = label->font();
        font.setBold(true);
        font.setPointSizeF(QFontInfo(font).pointSizeF() * scale);
        label->setFont(font);
        return label;
    }

    QLayout* createTitle()
    {
        auto* logo = new QLabel;
        logo->setPixmap(QIcon(":/icons/tileweld.svg").pixmap(QSize(56, 56), devicePixelRatio()));
        auto* words = new QVBoxLayout;
        words->setSpacing(0);
        words->addWidget(heading("Tileweld", 2.2));
        words->addWidget(
            wrappingLabel(tr("Paint a tile map, and see the collision that your game will get.")));
        auto* title = new QHBoxLayout;
        title->setSpacing(14);
        title->addWidget(logo);
        title->addLayout(words, 1);
        return title;
    }

    QLayout* createButtons()
    {
        auto* buttons = new QHBoxLayout;
        const auto add = [&](const char* actionId, const char* icon, const QString& text) {
            QPushButton* button =
                textButton(text, [this, actionId] { m_editor.actions().find(actionId)->trigger(); });
            button->setIcon(themedIcon(icon));
            button->setMinimumHeight(2 * fontMetrics().height());
            buttons->addWidget(button);
            return button;
        };
        m_firstButton = add("file.new", "new", tr("New Map…"));
        add("file.open", "open", tr("Open…"));
        add("file.newProject", "world", tr("New Project…"));
        add("file.openFolder", "folder", tr("Open Folder…"));
        add("help.firstLevel", "help", tr("Your First Level"));
        return buttons;
    }

    QLayout* createSamples()
    {
        auto* cards = new QHBoxLayout;
        for (const Sample& sample : bundledSamples()) {
            auto* card = new SampleCard(sample);
            connect(card, &QPushButton::clicked, this,
                    [this, name = sample.name] { openSample(m_editor, name); });
            cards->addWidget(card, 1);
        }
        return cards;
    }

    QWidget* createRecentList()
    {
        m_recent->setAccessibleName(tr("Recent maps"));
        m_recent->setColumnCount(2);
        m_recent->setHeaderHidden(true);
        m_recent->setRootIsDecorated(false);
        m_recent->setAllColumnsShowFocus(true);
        m_recent->setTextElideMode(Qt::ElideLeft);
        m_recent->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        m_recent->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
        m_recent->viewport()->setCursor(Qt::PointingHandCursor);
        const auto open = [this](const QTreeWidgetItem* row) {
            openFile(m_editor, toPath(row->data(0, Qt::UserRole).toString()));
        };
        // Some styles activate a row on one click, and the others need two.
        if (style()->styleHint(QStyle::SH_ItemView_ActivateItemOnSingleClick) == 0) {
            connect(m_recent, &QTreeWidget::itemClicked, this, open);
        }
        connect(m_recent, &QTreeWidget::itemActivated, this, open);
        return m_recent;
    }

    void listRecentFiles()
    {
        constexpr int shownRows = 6;
        m_recent->clear();
        for (const QString& file : recentFiles()) {
            const QFileInfo info(file);
            auto* row = new QTreeWidgetItem(
                m_recent, {info.fileName() + "    ", QDir::toNativeSeparators(info.path())});
            row->setData(0, Qt::UserRole, file);
            row->setToolTip(1, plainToolTip(file));
            row->setSizeHint(1, {0, fontMetrics().height() + 8});
        }
        const int count = m_recent->topLevelItemCount();
        m_recent->setFixedHeight(std::min(count, shownRows) * m_recent->sizeHintForRow(0) +
                                 2 * m_recent->frameWidth());
        m_recent->setVisible(count > 0);
        m_recentHeading->setVisible(count > 0);
    }

    Editor& m_editor;
    QWidget* m_firstButton = nullptr;
    QLabel* m_recentHeading = heading(tr("Recent"), 1.2);
    QTreeWidget* m_recent = new QTreeWidget;
};

} // namespace

void installWelcome(Editor& editor)
{
    auto* page = new WelcomePage(editor);
    editor.addAboveCanvas(page);
    page->followDocument();
}

} // namespace tileweld
