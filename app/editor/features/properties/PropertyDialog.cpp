#include "editor/features/properties/PropertyDialog.h"

#include "editor/features/Editor.h"
#include "editor/features/properties/FieldForm.h"
#include "editor/widgets/Dialogs.h"
#include "render/QtTypes.h"
#include "tileweld/base/Error.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

namespace tileweld {

void PropertyDialog::ask(FieldForm& form, const QString& title, const Questions& questions, Change change)
{
    auto* dialog = new PropertyDialog(form, questions, std::move(change));
    dialog->setWindowTitle(title);
    dialog->open();
}

PropertyDialog::PropertyDialog(FieldForm& form, const Questions& questions, Change change)
    : QDialog(form.window()), m_form(form), m_change(std::move(change)), m_complaint(new QLabel)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(300);
    auto* layout = new QFormLayout(this);
    if (questions.name) {
        m_name = new QLineEdit(*questions.name);
        m_name->selectAll();
        layout->addRow(tr("&Name:"), m_name);
    }
    if (questions.type) {
        m_type = new QComboBox;
        const std::pair<QString, const char*> types[] = {{tr("Text (string)"), "string"},
                                                         {tr("Whole number (int)"), "int"},
                                                         {tr("Number (float)"), "float"},
                                                         {tr("Switch (bool)"), "bool"},
                                                         {tr("Colour"), "color"},
                                                         {tr("File"), "file"},
                                                         {tr("Reference to an object"), "object"},
                                                         {tr("List (Tiled 1.12 or later)"), "list"}};
        for (const auto& [text, type] : types) {
            m_type->addItem(text, type);
            const bool isNumeric = QStringList{"int", "float", "bool", "object"}.contains(type);
            m_offered.push_back({.value = parsePropertyValue(type, isNumeric ? "0" : "")});
        }
        for (const PropertyType& type : questions.types) {
            if (!type.isClass || std::ranges::count(type.uses, "property") > 0) {
                m_type->addItem((type.isClass ? tr("%1 (class)") : tr("%1 (enum)")).arg(toQt(type.name)),
                                toQt(type.name));
                m_offered.push_back(newPropertyOf(type));
            }
        }
        m_type->setMaxVisibleItems(20);
        layout->addRow(tr("&Type:"), m_type);
    }
    m_complaint->setTextFormat(Qt::PlainText);
    m_complaint->setWordWrap(true);
    layout->addRow(m_complaint);
    addDialogButtons(*this);
    // If the map is reloaded meanwhile, the property's owner may be gone.
    connect(&form.editor(), &Workbench::mapChanged, this, &QDialog::reject);
    connect(&form.editor(), &Workbench::documentSwitched, this, &QDialog::reject);
}

void PropertyDialog::accept()
{
    Property property =
        m_type != nullptr ? m_offered[static_cast<std::size_t>(m_type->currentIndex())] : Property();
    if (m_name != nullptr) {
        property.name = m_name->text().trimmed().toStdString();
        if (property.name.empty()) {
            m_complaint->setText(tr("A property needs a name."));
            return;
        }
    }
    try {
        QString fieldId;
        m_form.edit(windowTitle(), [&](Map& map) { fieldId = m_change(map, property); }, {});
        QDialog::accept();
        m_form.window()->activateWindow();
        m_form.focusField(fieldId);
    } catch (const Error& error) {
        m_complaint->setText(toQt(error.message().cause));
    }
}

} // namespace tileweld
