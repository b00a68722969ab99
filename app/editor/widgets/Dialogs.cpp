#include "editor/widgets/Dialogs.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QGuiApplication>
#include <QPushButton>
#include <QScreen>
#include <QScrollArea>
#include <QSpinBox>

namespace tileweld {

namespace {

class CrampedScroller : public QScrollArea {
public:
    QSize sizeHint() const override { return widget()->sizeHint().expandedTo(widget()->minimumSizeHint()); }
};

/// A scroll area would give content with wrapping text its preferred height, where its least will do.
class LeastHeightLayout : public QVBoxLayout {
public:
    using QVBoxLayout::QVBoxLayout;
    bool hasHeightForWidth() const override { return false; }
};

} // namespace

QWidget* scrollingWhenCramped(QWidget* content)
{
    auto* holder = new QWidget;
    auto* layout = new LeastHeightLayout(holder);
    layout->setContentsMargins({});
    layout->addWidget(content);
    auto* frame = new CrampedScroller;
    frame->setFrameShape(QFrame::NoFrame);
    frame->setFocusPolicy(Qt::NoFocus);
    frame->setWidgetResizable(true);
    frame->setWidget(holder);
    return frame;
}

QDialogButtonBox& addDialogButtons(QDialog& dialog)
{
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    dialog.layout()->addWidget(buttons);
    return *buttons;
}

void resizeWithinScreen(QWidget& window, QSize size)
{
    constexpr QSize frame(8, 32);
    window.resize(size.boundedTo(window.screen()->availableSize() - frame));
}

QSpinBox* addNumberRow(QFormLayout& form, const QString& label, const QString& name, int least, int greatest,
                       int value)
{
    auto* field = new QSpinBox;
    field->setObjectName(name);
    field->setRange(least, greatest);
    field->setValue(value);
    field->selectAll();
    form.addRow(label, field);
    return field;
}

void setMessage(QMessageBox& box, QMessageBox::Icon icon, const QString& summary, const QString& detail)
{
    box.setWindowTitle(QGuiApplication::applicationDisplayName());
    box.setIcon(icon);
    // The informative text would guess at markup whatever the format, so both go in the main one.
    box.setTextFormat(Qt::PlainText);
    box.setText(detail.isEmpty() ? summary : summary + "\n\n" + detail);
    box.setTextInteractionFlags(Qt::TextSelectableByMouse);
}

bool confirm(QWidget& parent, const QString& summary, const QString& detail, const QString& button)
{
    QMessageBox box(&parent);
    setMessage(box, QMessageBox::Warning, summary, detail);
    const QPushButton* goesOn = box.addButton(button, QMessageBox::DestructiveRole);
    box.setDefaultButton(box.addButton(QMessageBox::Cancel));
    box.exec();
    return box.clickedButton() == goesOn;
}

} // namespace tileweld
