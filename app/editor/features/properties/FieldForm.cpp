#include "editor/features/properties/FieldForm.h"

#include "editor/widgets/Icons.h"
#include "editor/widgets/PlainText.h"
#include "editor/workbench/Workbench.h"
#include "render/QtTypes.h"
#include "tileweld/base/Error.h"

#include <QApplication>
#include <QGridLayout>
#include <QLabel>
#include <QMenu>
#include <QPainter>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QToolButton>

namespace tileweld {

namespace {

/// Plain text that gives way to a narrow panel.
class FieldLabel : public QLabel {
public:
    explicit FieldLabel(const PanelField& field)
    {
        setTextFormat(Qt::PlainText);
        setText(field.label.simplified());
        setToolTip(plainToolTip(field.help.isEmpty() ? field.label : field.help));
        setContentsMargins(10 * std::min(field.depth, 5), 0, 0, 0);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        QFont style = font();
        style.setItalic(field.isInherited);
        style.setBold(field.kind == PanelField::Kind::Heading);
        setFont(style);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter(this).drawText(contentsRect(), Qt::AlignVCenter,
                                fontMetrics().elidedText(text(), Qt::ElideRight, contentsRect().width()));
    }
};

bool haveSameControl(const PanelField& first, const PanelField& second)
{
    const auto formOf = [](const PanelField& field) {
        return std::tie(field.id, field.label, field.kind, field.choices, field.range, field.placeholder,
                        field.help, field.depth, field.isInherited);
    };
    return formOf(first) == formOf(second) &&
           std::ranges::equal(first.commands, second.commands, {}, &PanelField::Command::text,
                              &PanelField::Command::text);
}

} // namespace

FieldForm::FieldForm(Workbench& workbench) : m_workbench(workbench)
{
    setObjectName("propertyForm");
    setAccessibleName(tr("Properties"));
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(200);
}

void FieldForm::setFields(Fields fields, const QString& owner)
{
    const Fields previous = std::exchange(m_fields, std::move(fields));
    const bool isSameOwner = std::exchange(m_owner, owner) == owner;
    if (!std::ranges::equal(previous, m_fields, haveSameControl)) {
        const int scrolled = isSameOwner ? verticalScrollBar()->value() : 0;
        const QWidget* focused = QApplication::focusWidget();
        const QString focusedId = isSameOwner && isAncestorOf(focused) ? focused->objectName() : QString();
        rebuild();
        verticalScrollBar()->setValue(scrolled);
        if (auto* successor = focusedId.isEmpty() ? nullptr : widget()->findChild<QWidget*>(focusedId)) {
            successor->setFocus();
        }
        return;
    }
    for (std::size_t index = 0; index < m_fields.size(); ++index) {
        if (!isSameOwner || m_fields[index].value != previous[index].value) {
            showValue(index);
        }
    }
}

void FieldForm::rebuild()
{
    ++m_generation;
    if (QWidget* old = takeWidget()) {
        // One of its controls may be in the middle of the signal that led here.
        old->deleteLater();
    }
    auto* page = new QWidget;
    auto* grid = new QGridLayout(page);
    grid->setContentsMargins(6, 2, 4, 6);
    grid->setHorizontalSpacing(4);
    grid->setVerticalSpacing(3);
    grid->setColumnStretch(0, 4);
    grid->setColumnStretch(1, 5);
    m_controls.assign(m_fields.size(), {});

    int row = 0;
    QHBoxLayout* line = nullptr;
    for (std::size_t index = 0; index < m_fields.size(); ++index) {
        const PanelField& field = m_fields[index];
        if (field.kind == PanelField::Kind::Heading) {
            grid->addWidget(createHeading(index), row++, 0, 1, 2);
            continue;
        }
        if (!field.sharesLine || line == nullptr) {
            line = new QHBoxLayout;
            line->setSpacing(2);
            grid->addWidget(new FieldLabel(field), row, 0);
            grid->addLayout(line, row++, 1);
        }
        line->addWidget(createFieldControl(index), 1);
        if (!field.commands.empty()) {
            line->addWidget(createCommandButton(index));
        }
    }
    grid->setRowStretch(row, 1);
    setWidget(page);
}

QWidget* FieldForm::createHeading(std::size_t index)
{
    auto* heading = new QWidget;
    auto* layout = new QHBoxLayout(heading);
    layout->setContentsMargins(0, index == 0 ? 4 : 8, 0, 2);
    layout->addWidget(new FieldLabel(m_fields[index]), 1);
    if (!m_fields[index].commands.empty()) {
        layout->addWidget(createCommandButton(index));
    }
    return heading;
}

QWidget* FieldForm::createCommandButton(std::size_t index)
{
    const PanelField& field = m_fields[index];
    auto* button = new QToolButton;
    button->setObjectName(field.id + ".commands");
    button->setAutoRaise(true);
    button->setIconSize({14, 14});
    const auto runner = [this, index](std::size_t command) {
        return [this, index, command] {
            PanelField::Command(m_fields[index].commands[command]).run(m_workbench);
        };
    };
    if (field.kind == PanelField::Kind::Heading) {
        button->setIcon(themedIcon("add"));
        button->setAccessibleName(field.commands.front().text);
        button->setToolTip(field.commands.front().text);
        connect(button, &QToolButton::clicked, this, runner(0));
        return button;
    }
    button->setIcon(themedIcon("more"));
    button->setAccessibleName(tr("Commands for %1").arg(field.label));
    connect(button, &QToolButton::clicked, this, [this, button, index, runner] {
        auto* menu = new QMenu(button);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        for (std::size_t command = 0; command < m_fields[index].commands.size(); ++command) {
            menu->addAction(m_fields[index].commands[command].text, this, runner(command));
        }
        menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
    });
    return button;
}

QWidget* FieldForm::createFieldControl(std::size_t index)
{
    const PanelField& field = m_fields[index];
    m_controls[index] = createControl(field, [this, index, generation = m_generation](const QVariant& value) {
        if (generation == m_generation && !m_isShowing) {
            commit(index, value);
        }
    });
    QWidget* control = m_controls[index].widget;
    control->setObjectName(field.id);
    control->setAccessibleName(field.sharesLine ? tr("%1, vertical").arg(field.label) : field.label);
    control->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    showValue(index);
    return control;
}

void FieldForm::showValue(std::size_t index)
{
    const PanelField& field = m_fields[index];
    if (QWidget* control = m_controls[index].widget) {
        const QScopedValueRollback showing(m_isShowing, true);
        m_controls[index].show(field);
        const QString tip = field.kind == PanelField::Kind::ReadOnly ? field.value.toString() : field.help;
        control->setToolTip(tip.isEmpty() ? tip : plainToolTip(tip));
    }
}

void FieldForm::commit(std::size_t index, const QVariant& value)
{
    const PanelField field = m_fields[index];
    if (value == field.value) {
        return;
    }
    const int generation = m_generation;
    static const QRegularExpression color("^(#([0-9a-fA-F]{2}){3,4})?\\z");
    if (field.kind == PanelField::Kind::Color && !color.match(value.toString()).hasMatch()) {
        m_workbench.showStatus(
            tr("“%1” is not a colour. Write it as #rrggbb or #aarrggbb.").arg(value.toString()));
    } else if (!field.confirm || field.confirm(m_workbench, value)) {
        try {
            m_workbench.document()->edit(
                tr("Change %1").arg(field.label.simplified()), [&](Map& map) { field.apply(map, value); },
                field.kind == PanelField::Kind::Number ? m_owner + field.id : QString());
        } catch (const Error& error) {
            m_workbench.showStatus(toQt(error.message().cause));
        }
    }
    // A value that was refused, or tidied into the old one, must not stay on show.
    if (generation == m_generation) {
        showValue(index);
    }
}

} // namespace tileweld
