#include "editor/features/play/PlayBar.h"

#include "editor/widgets/PanelParts.h"
#include "editor/widgets/PlainText.h"
#include "editor/workbench/ActionRegistry.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QPainter>
#include <QToolButton>

namespace tileweld {

PlayBar::PlayBar(const ActionRegistry& actions) : m_hint(wrappingLabel())
{
    setObjectName("playBar");
    setAccessibleName(tr("Play test"));
    m_hint->setObjectName("playHint");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(8, 2, 4, 2);
    row->addWidget(m_hint, 1);

    const auto addButton = [&](const QString& id, const QString& name, const QString& fixedKey = {}) {
        QAction* action = actions.find(id);
        auto* button = action->isCheckable() ? static_cast<QAbstractButton*>(new QCheckBox) : new QToolButton;
        button->setAccessibleName(name);
        button->setFocusPolicy(Qt::TabFocus); // A click leaves the arrow keys with the canvas.
        const auto follow = [=] {
            const QString key =
                fixedKey.isEmpty() ? action->shortcut().toString(QKeySequence::NativeText) : fixedKey;
            button->setText(plainLabel(key.isEmpty() ? name : tr("%1 (%2)").arg(name, key)));
            button->setToolTip(action->toolTip());
            button->setChecked(action->isChecked());
        };
        follow();
        connect(action, &QAction::changed, button, follow);
        connect(button, &QAbstractButton::clicked, action, &QAction::trigger);
        row->addWidget(button);
    };
    addButton("play.topDown", tr("Top-down"));
    addButton("play.perTile", tr("Per tile"));
    addButton("play.ball", tr("Ball"));
    addButton("play.stop", tr("Stop"), QKeySequence(Qt::Key_Escape).toString(QKeySequence::NativeText));
    hide();
}

void PlayBar::describe(bool isTopDown, const QString& obstacle)
{
    m_hint->setText(!obstacle.isEmpty() ? obstacle
                    : isTopDown         ? tr("← ↑ → ↓ walk")
                                        : tr("← → run    ↑ jump, climb    ↓ drop"));
}

void PlayBar::paintEvent(QPaintEvent* /*event*/)
{
    QColor tint = palette().highlight().color();
    tint.setAlpha(50);
    QPainter(this).fillRect(rect(), tint);
}

} // namespace tileweld
