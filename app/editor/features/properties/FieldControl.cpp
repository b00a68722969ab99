#include "editor/features/properties/FieldControl.h"

#include "editor/widgets/Icons.h"
#include "editor/widgets/PlainText.h"

#include <QAction>
#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QCoreApplication>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QInputDialog>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QWheelEvent>

namespace tileweld {

namespace {

using CommitValue = std::function<void(const QVariant&)>;

/// Lets the wheel scroll the panel, instead of changing whichever value passes under the pointer.
template <typename Control>
class WheelWhenFocused : public Control {
public:
    WheelWhenFocused() { Control::setFocusPolicy(Qt::StrongFocus); }

protected:
    void wheelEvent(QWheelEvent* event) override
    {
        if (Control::hasFocus()) {
            Control::wheelEvent(event);
        } else {
            event->ignore();
        }
    }
};

/// Shows 16 and not 16.000000.
class TrimmedSpinBox : public WheelWhenFocused<QDoubleSpinBox> {
protected:
    QString textFromValue(double value) const override
    {
        return locale()
            .toString(value, 'f', QLocale::FloatingPointShortest)
            .remove(locale().groupSeparator());
    }
};

/// A line of text. For colours, files and paragraphs, a button in it opens a dialog.
class FieldLineEdit : public QLineEdit {
    Q_DECLARE_TR_FUNCTIONS(FieldLineEdit)

public:
    FieldLineEdit(const PanelField& field, CommitValue commit) : m_field(field), m_commit(std::move(commit))
    {
        setMaxLength(std::numeric_limits<int>::max());
        setReadOnly(field.kind == PanelField::Kind::ReadOnly);
        if (isReadOnly()) {
            setStyleSheet("QLineEdit { background: transparent; border: none; }");
        }
        connect(this, &QLineEdit::editingFinished, this, [this] {
            if (isModified()) {
                setModified(false);
                m_commit(text());
            }
        });
        if (field.kind == PanelField::Kind::Color) {
            addButton("rectangle", tr("Choose a colour"), &FieldLineEdit::askColor);
        } else if (field.kind == PanelField::Kind::File) {
            addButton("open", tr("Choose a file"), &FieldLineEdit::askFile);
        } else if (field.kind == PanelField::Kind::Paragraphs) {
            addButton("rename", tr("Edit on several lines"), &FieldLineEdit::askParagraphs);
        }
    }

    void showField(const PanelField& field)
    {
        m_field = field;
        setText(field.value.toString());
        setCursorPosition(0);
        if (field.kind == PanelField::Kind::Color) {
            const QColor color(text());
            QPixmap swatch(32, 32);
            swatch.fill(Qt::transparent);
            QPainter painter(&swatch);
            painter.setPen(QPen(palette().color(QPalette::Text), 2));
            painter.setBrush(color.isValid() ? QBrush(color) : QBrush());
            painter.drawRect(3, 3, 26, 26);
            m_button->setIcon(swatch);
        }
        showButton(hasFocus());
    }

protected:
    void focusInEvent(QFocusEvent* event) override
    {
        QLineEdit::focusInEvent(event);
        showButton(true);
    }
    void focusOutEvent(QFocusEvent* event) override
    {
        QLineEdit::focusOutEvent(event);
        showButton(false);
    }

private:
    /// At rest, the value gets the button's room.
    void showButton(bool isFocused)
    {
        if (m_button != nullptr) {
            m_button->setVisible(isFocused || m_field.kind == PanelField::Kind::Color ||
                                 (m_field.kind == PanelField::Kind::File && text().isEmpty()));
        }
    }

    void addButton(const QString& icon, const QString& text, void (FieldLineEdit::*ask)())
    {
        m_button = addAction(themedIcon(icon), TrailingPosition);
        m_button->setText(text);
        m_button->setShortcut(Qt::ALT | Qt::Key_Down);
        m_button->setShortcutContext(Qt::WidgetShortcut);
        m_button->setToolTip(
            tr("%1 (%2)").arg(text, m_button->shortcut().toString(QKeySequence::NativeText)));
        connect(m_button, &QAction::triggered, this, ask);
    }

    /// The dialog goes when this control does, so it never answers for something no longer shown.
    void openDialog(QDialog* dialog) const
    {
        dialog->setWindowTitle(m_field.label);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->open();
    }

    void askColor()
    {
        auto* dialog = new QColorDialog(this);
        dialog->setOption(QColorDialog::ShowAlphaChannel);
        dialog->setCurrentColor(QColor(text()).isValid() ? QColor(text()) : QColor(Qt::white));
        connect(dialog, &QColorDialog::colorSelected, this, [this](const QColor& color) {
            m_commit(color.name(color.alpha() == 255 ? QColor::HexRgb : QColor::HexArgb));
        });
        openDialog(dialog);
    }

    void askFile()
    {
        auto* dialog = new QFileDialog(this, {}, QDir(m_field.folder).absoluteFilePath(text()));
        dialog->setFileMode(QFileDialog::ExistingFile);
        connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& file) {
            m_commit(m_field.folder.isEmpty() ? file : QDir(m_field.folder).relativeFilePath(file));
        });
        openDialog(dialog);
    }

    void askParagraphs()
    {
        auto* dialog = new QInputDialog(this);
        dialog->setOption(QInputDialog::UsePlainTextEditForTextInput);
        dialog->setLabelText(tr("Text:"));
        dialog->setTextValue(text());
        connect(dialog, &QInputDialog::textValueSelected, this,
                [this](const QString& value) { m_commit(value); });
        openDialog(dialog);
    }

    PanelField m_field;
    CommitValue m_commit;
    QAction* m_button = nullptr;
};

/// Shows the chosen flags on one line, and drops down a switch for each.
class FlagsBox : public QComboBox {
    Q_DECLARE_TR_FUNCTIONS(FlagsBox)

public:
    FlagsBox(QStringList choices, CommitValue commit)
        : m_choices(std::move(choices)), m_commit(std::move(commit))
    {
        setFocusPolicy(Qt::StrongFocus);
        addItem({});
    }

    void showFlags(const QStringList& chosen)
    {
        m_chosen = chosen;
        setItemText(0, chosen.isEmpty() ? tr("None") : chosen.join(", "));
    }

    void showPopup() override
    {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        menu->setMinimumWidth(width());
        for (const QString& choice : m_choices) {
            QAction* action = menu->addAction(plainLabel(choice), this, [this, choice] {
                QStringList chosen = m_chosen;
                if (chosen.removeAll(choice) == 0) {
                    chosen.append(choice);
                }
                m_commit(chosen);
            });
            action->setCheckable(true);
            action->setChecked(m_chosen.contains(choice));
        }
        menu->popup(mapToGlobal(rect().bottomLeft()));
    }

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }

private:
    QStringList m_choices;
    QStringList m_chosen;
    CommitValue m_commit;
};

FieldControl createNumberControl(const PanelField& field, const CommitValue& commit)
{
    auto* box = new TrimmedSpinBox;
    box->setDecimals(field.range.decimals);
    box->setSingleStep(field.range.step);
    box->setSuffix(field.range.suffix);
    box->setKeyboardTracking(false);
    QObject::connect(box, &QDoubleSpinBox::valueChanged, box, [commit](double value) { commit(value); });
    return {box, [box](const PanelField& shown) {
                // A file may hold a value outside the range on offer.
                const double value = shown.value.toDouble();
                box->setRange(std::min(shown.range.least, value), std::max(shown.range.most, value));
                box->setValue(value);
            }};
}

FieldControl createChoiceControl(const PanelField& field, const CommitValue& commit)
{
    auto* box = new WheelWhenFocused<QComboBox>;
    box->addItems(field.choices);
    if (field.kind == PanelField::Kind::Choice) {
        QObject::connect(box, &QComboBox::activated, box, [commit](int index) { commit(index); });
        return {box, [box](const PanelField& shown) { box->setCurrentIndex(shown.value.toInt()); }};
    }
    box->setEditable(true);
    box->setInsertPolicy(QComboBox::NoInsert);
    box->setCompleter(nullptr);
    box->lineEdit()->setPlaceholderText(field.placeholder);
    const auto commitText = [box, commit] { commit(box->currentText()); };
    QObject::connect(box, &QComboBox::activated, box, commitText);
    QObject::connect(box->lineEdit(), &QLineEdit::editingFinished, box, commitText);
    return {box, [box](const PanelField& shown) {
                box->setCurrentIndex(box->findText(shown.value.toString()));
                box->setEditText(shown.value.toString());
            }};
}

} // namespace

FieldControl createControl(const PanelField& field, const std::function<void(const QVariant&)>& commit)
{
    switch (field.kind) {
    case PanelField::Kind::Heading:
        return {};
    case PanelField::Kind::Number:
        return createNumberControl(field, commit);
    case PanelField::Kind::Choice:
    case PanelField::Kind::Suggestion:
        return createChoiceControl(field, commit);
    case PanelField::Kind::Flags: {
        auto* box = new FlagsBox(field.choices, commit);
        return {box, [box](const PanelField& shown) { box->showFlags(shown.value.toStringList()); }};
    }
    case PanelField::Kind::Switch: {
        auto* box = new QCheckBox;
        QObject::connect(box, &QCheckBox::clicked, box, [commit](bool on) { commit(on); });
        return {box, [box](const PanelField& shown) { box->setChecked(shown.value.toBool()); }};
    }
    default: {
        auto* edit = new FieldLineEdit(field, commit);
        edit->setPlaceholderText(field.placeholder);
        return {edit, [edit](const PanelField& shown) { edit->showField(shown); }};
    }
    }
}

} // namespace tileweld
