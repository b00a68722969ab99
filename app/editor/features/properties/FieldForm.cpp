#include "editor/features/properties/FieldForm.h"

#include "editor/features/Editor.h"
#include "editor/widgets/Icons.h"
#include "editor/widgets/PlainText.h"
#include "render/QtTypes.h"
#include "tileweld/base/Error.h"

#include <QApplication>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTimer>
#include <QToolButton>

namespace tileweld {

namespace {

bool haveSameControl(const PanelField& first, const PanelField& second)
{
    const auto formOf = [](const PanelField& field) {
        return std::tie(field.id, field.kind, field.choices, field.range, field.placeholder, field.depth);
    };
    return formOf(first) == formOf(second) &&
           (first.label == second.label || first.kind == PanelField::Kind::Heading);
}

} // namespace

/// Plain text that gives way to a narrow panel.
class FieldForm::Label : public QLabel {
public:
    explicit Label(const PanelField& field)
    {
        setTextFormat(Qt::PlainText);
        setContentsMargins(10 * std::min(field.depth, 5), 0, 0, 0);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        showField(field);
    }

    void showField(const PanelField& field)
    {
        setText(field.label.simplified());
        setToolTip(plainToolTip(field.help.isEmpty() ? field.label : field.help));
        QFont style = font();
        style.setItalic(field.isInherited);
        style.setBold(field.kind == PanelField::Kind::Heading);
        setFont(style);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setOpacity(font().italic() ? 0.75 : 1);
        painter.drawText(contentsRect(), Qt::AlignVCenter,
                         fontMetrics().elidedText(text(), Qt::ElideMiddle, contentsRect().width()));
    }
};

FieldForm::FieldForm(Editor& editor) : m_editor(editor)
{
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
        const QWidget* focused = window()->focusWidget();
        const QString focusedId = isSameOwner && isAncestorOf(focused) ? focused->objectName() : QString();
        rebuild();
        verticalScrollBar()->setValue(scrolled);
        if (auto* successor = focusedId.isEmpty() ? nullptr : widget()->findChild<QWidget*>(focusedId)) {
            successor->setFocus();
        }
        return;
    }
    for (std::size_t index = 0; index < m_fields.size(); ++index) {
        const PanelField& field = m_fields[index];
        const PanelField& old = previous[index];
        if (!isSameOwner || field.value != old.value) {
            showValue(index);
        }
        if (m_rows[index].label != nullptr && std::tie(field.label, field.help, field.isInherited) !=
                                                  std::tie(old.label, old.help, old.isInherited)) {
            m_rows[index].label->showField(field);
        }
        if (!std::ranges::equal(field.commands, old.commands, {}, &PanelField::Command::text,
                                &PanelField::Command::text)) {
            createButtons(index);
        }
    }
}

void FieldForm::focusField(const QString& id)
{
    const auto found = std::ranges::find_if(m_fields, [&](const PanelField& field) {
        return (field.id == id || field.id.startsWith(id + '/')) &&
               field.kind != PanelField::Kind::ReadOnly && field.kind != PanelField::Kind::Heading;
    });
    if (found == m_fields.end()) {
        return;
    }
    QWidget* control = m_rows[static_cast<std::size_t>(found - m_fields.begin())].control.widget;
    control->setFocus();
    if (auto* text = qobject_cast<QLineEdit*>(control)) {
        text->selectAll();
    }
    // Once the new page has been laid out.
    QTimer::singleShot(0, control, [this, control] { ensureWidgetVisible(control, 0, 20); });
}

void FieldForm::edit(const QString& text, const Change& change, const QString& mergeKey)
{
    m_editor.document()->edit(text, change, mergeKey);
}

void FieldForm::tryEdit(const QString& text, const Change& change, const QString& mergeKey)
{
    try {
        edit(text, change, mergeKey);
    } catch (const Error& error) {
        complain(toQt(error.message().cause));
    }
}

void FieldForm::complain(const QString& text)
{
    m_editor.showStatus(text);
}

void FieldForm::resizeEvent(QResizeEvent* event)
{
    QScrollArea::resizeEvent(event);
    fitLabels();
}

/// The labels take what they need, up to a share of the width, and the values the rest.
void FieldForm::fitLabels()
{
    constexpr int mostPercent = 36;
    int widest = 0;
    for (const Row& row : m_rows) {
        if (row.label != nullptr && row.control.widget != nullptr) {
            widest = std::max(widest, row.label->sizeHint().width() + 4);
        }
    }
    if (m_grid != nullptr) {
        m_grid->setColumnMinimumWidth(0, std::min(widest, width() * mostPercent / 100));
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
    m_grid = new QGridLayout(page);
    m_grid->setContentsMargins(6, 2, 4, 4);
    m_grid->setHorizontalSpacing(4);
    m_grid->setVerticalSpacing(2);
    m_grid->setColumnStretch(1, 1);
    m_rows.assign(m_fields.size(), {});

    int gridRow = 0;
    for (std::size_t index = 0; index < m_fields.size(); ++index) {
        const PanelField& field = m_fields[index];
        Row& row = m_rows[index];
        if (field.sharesLine && index > 0) {
            row.line = m_rows[index - 1].line;
        } else {
            row.label = new Label(field);
            row.line = new QHBoxLayout;
            row.line->setSpacing(1);
            if (field.kind == PanelField::Kind::Heading) {
                m_grid->addLayout(row.line, gridRow++, 0, 1, 2);
                row.line->setContentsMargins(0, index == 0 ? 2 : 5, 0, 1);
                row.line->addWidget(row.label, 1);
            } else {
                m_grid->addWidget(row.label, gridRow, 0);
                m_grid->addLayout(row.line, gridRow++, 1);
            }
        }
        if (field.kind != PanelField::Kind::Heading) {
            row.line->addWidget(createFieldControl(index), 1);
        }
        createButtons(index);
    }
    m_grid->setRowStretch(gridRow, 1);
    fitLabels();
    setWidget(page);
}

void FieldForm::runCommand(std::size_t index, std::size_t command)
{
    // It may replace the fields.
    PanelField::Command(m_fields[index].commands[command]).run(*this);
}

void FieldForm::createButtons(std::size_t index)
{
    const PanelField& field = m_fields[index];
    Row& row = m_rows[index];
    for (QWidget* old : std::exchange(row.buttons, {})) {
        if (old->hasFocus() && row.control.widget != nullptr) {
            row.control.widget->setFocus();
        }
        old->setObjectName({});
        old->hide();
        old->deleteLater();
    }
    const auto addButton = [&](const QString& icon, const QString& name, const QString& text) {
        auto* button = new QToolButton;
        button->setObjectName(field.id + '.' + name);
        button->setAutoRaise(true);
        button->setIconSize({14, 14});
        button->setFixedSize(20, 20);
        button->setIcon(themedIcon(icon));
        button->setAccessibleName(text);
        button->setToolTip(plainToolTip(text));
        row.line->addWidget(button);
        if (QWidget* before = row.buttons.empty() ? row.control.widget : row.buttons.back()) {
            setTabOrder(before, button);
        }
        row.buttons.push_back(button);
        return button;
    };
    std::vector<std::size_t> listed;
    for (std::size_t number = 0; number < field.commands.size(); ++number) {
        if (const PanelField::Command& command = field.commands[number]; command.icon.isEmpty()) {
            listed.push_back(number);
        } else {
            connect(addButton(command.icon, command.icon, command.text), &QToolButton::clicked, this,
                    [this, index, number] { runCommand(index, number); });
        }
    }
    if (listed.empty()) {
        return;
    }
    QToolButton* button = addButton("more", "commands", tr("Commands for %1").arg(field.label));
    connect(button, &QToolButton::clicked, this, [this, button, index, listed] {
        auto* menu = new QMenu(button);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        for (const std::size_t number : listed) {
            connect(menu->addAction(m_fields[index].commands[number].text), &QAction::triggered, this,
                    [this, index, number] { runCommand(index, number); });
        }
        menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
    });
}

QWidget* FieldForm::createFieldControl(std::size_t index)
{
    const PanelField& field = m_fields[index];
    m_rows[index].control =
        createControl(field, [this, index, generation = m_generation](const QVariant& value) {
            if (generation == m_generation && !m_isShowing) {
                commit(index, value);
            }
        });
    QWidget* control = m_rows[index].control.widget;
    control->setObjectName(field.id);
    control->setAccessibleName(field.sharesLine ? tr("%1, vertical").arg(field.label) : field.label);
    control->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    showValue(index);
    return control;
}

void FieldForm::showValue(std::size_t index)
{
    const PanelField& field = m_fields[index];
    if (QWidget* control = m_rows[index].control.widget) {
        const QScopedValueRollback showing(m_isShowing, true);
        m_rows[index].control.show(field);
        const bool mayBeCutOff =
            field.kind == PanelField::Kind::ReadOnly || field.kind == PanelField::Kind::File;
        const QString tip = mayBeCutOff ? field.value.toString() : field.help;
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
        complain(tr("“%1” is not a colour. Write it as #rrggbb or #aarrggbb.").arg(value.toString()));
    } else if (!field.confirm || field.confirm(m_editor, value)) {
        tryEdit(
            tr("Change %1").arg(field.label.simplified()), [&](Map& map) { field.apply(map, value); },
            field.kind == PanelField::Kind::Number ? m_owner + field.id : QString());
    }
    // A value that was refused, or tidied into the old one, must not stay on show.
    if (generation == m_generation) {
        showValue(index);
    }
}

} // namespace tileweld
