#include "editor/shell/ActionList.h"
#include "editor/widgets/Dialogs.h"
#include "editor/workbench/ActionRegistry.h"
#include "editor/workbench/Workbench.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QKeySequenceEdit>
#include <QLabel>
#include <QLineEdit>
#include <QMainWindow>
#include <QPushButton>

namespace tileweld {

namespace {

/// Changes take effect at once.
class KeyBindingsDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(KeyBindingsDialog)

public:
    explicit KeyBindingsDialog(Workbench& workbench)
        : QDialog(&workbench.window()), m_actions(workbench.actions())
    {
        setWindowTitle(tr("Keyboard Shortcuts"));
        resizeWithinScreen(*this, {640, 520});
        auto* search = new QLineEdit;
        search->setObjectName("search");
        m_list = new ActionList(m_actions, *search, false);
        auto* label = new QLabel(tr("Press the new &key:"));
        label->setBuddy(m_key);
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
        // Otherwise Shift+Tab would become the action's key, and not leave the field.
        m_key->setFinishingKeyCombinations({Qt::Key_Tab, Qt::Key_Backtab, Qt::SHIFT | Qt::Key_Backtab});
#endif
        auto* remove = new QPushButton(tr("&No Key"));
        auto* row = new QHBoxLayout;
        row->addWidget(label);
        row->addWidget(m_key, 1);
        row->addWidget(remove);
        m_note->setTextFormat(Qt::PlainText);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::RestoreDefaults | QDialogButtonBox::Close);
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(search);
        layout->addWidget(m_list);
        layout->addLayout(row);
        layout->addWidget(m_note);
        layout->addWidget(buttons);
        for (QPushButton* button : findChildren<QPushButton*>()) {
            button->setAutoDefault(false);
        }

        connect(search, &QLineEdit::returnPressed, m_key, qOverload<>(&QWidget::setFocus));
        connect(m_list, &QTreeWidget::itemActivated, m_key, qOverload<>(&QWidget::setFocus));
        // Queued, since taking the key clears the field.
        connect(m_key, &QKeySequenceEdit::keySequenceChanged, this, &KeyBindingsDialog::takeKey,
                Qt::QueuedConnection);
        connect(remove, &QPushButton::clicked, this, [this] { bind({}); });
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(buttons->button(QDialogButtonBox::RestoreDefaults), &QPushButton::clicked, this, [this] {
            m_actions.resetKeys();
            m_list->showKeys();
            m_note->clear();
        });
    }

    void done(int result) override
    {
        // The field reports a key only after a second's wait for another.
        takeKey(m_key->keySequence());
        QDialog::done(result);
    }

private:
    void takeKey(const QKeySequence& key)
    {
        if (!key.isEmpty()) {
            bind({QKeySequence(key[0])});
            m_key->clear();
            m_list->setFocus();
        }
    }

    void bind(const QList<QKeySequence>& keys)
    {
        if (const QAction* action = m_list->currentAction()) {
            QStringList losers;
            for (const QAction* loser : m_actions.rebind(action->objectName(), keys)) {
                losers.append(plainActionName(*loser));
            }
            m_note->setText(losers.isEmpty() ? QString()
                                             : tr("The key was taken from: %1").arg(losers.join(", ")));
            m_list->showKeys();
        }
    }

    ActionRegistry& m_actions;
    ActionList* m_list;
    QKeySequenceEdit* m_key = new QKeySequenceEdit;
    QLabel* m_note = new QLabel;
};

} // namespace

void installKeyBindings(Workbench& workbench)
{
    const ActionSpec spec{.id = "edit.keys",
                          .text = Workbench::tr("&Keyboard Shortcuts…"),
                          .menu = Menu::Edit,
                          .section = 90,
                          .icon = "settings",
                          .needs = Needs::Nothing};
    workbench.actions().add(spec, [&workbench] { KeyBindingsDialog(workbench).exec(); });
}

} // namespace tileweld
