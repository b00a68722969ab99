#include "editor/widgets/PanelParts.h"

#include "editor/widgets/Icons.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>

namespace tileweld {

QToolButton* actionButton(QAction* action)
{
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAutoRaise(true);
    button->setIconSize({18, 18});
    button->setAccessibleName(action->iconText());
    return button;
}

QToolButton* iconButton(const QString& icon, const QString& text, const std::function<void()>& run)
{
    auto* action = new QAction(themedIcon(icon), text);
    QToolButton* button = actionButton(action);
    action->setParent(button);
    QObject::connect(action, &QAction::triggered, button, run);
    return button;
}

QPushButton* textButton(const QString& text, const std::function<void()>& run)
{
    auto* button = new QPushButton(text);
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, button, run);
    return button;
}

QLabel* wrappingLabel(const QString& text)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    label->setText(text);
    return label;
}

QComboBox* narrowComboBox(const QString& accessibleName)
{
    auto* box = new QComboBox;
    box->setAccessibleName(accessibleName);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(4);
    return box;
}

void paintPlaceholder(QWidget& viewport, const QString& text)
{
    QPainter painter(&viewport);
    painter.setPen(viewport.palette().color(QPalette::PlaceholderText));
    painter.drawText(viewport.rect().adjusted(8, 0, -8, 0), Qt::AlignCenter | Qt::TextWordWrap, text);
}

QWidget* noticeBox()
{
    auto* box = new QFrame;
    box->setProperty("notice", true);
    box->setStyleSheet(
        "QFrame[notice=true] { background: rgba(255, 200, 40, 60); border: 1px solid rgb(220, 165, 20);"
        " border-radius: 4px; }");
    auto* layout = new QVBoxLayout(box);
    layout->setContentsMargins(6, 4, 6, 6);
    layout->setSpacing(4);
    return box;
}

} // namespace tileweld
