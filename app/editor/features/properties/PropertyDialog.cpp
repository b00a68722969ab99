#include "editor/features/properties/PropertyDialog.h"

#include "editor/widgets/Dialogs.h"
#include "editor/workbench/Workbench.h"
#include "render/QtTypes.h"
#include "tileweld/base/Error.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMainWindow>

namespace tileweld {

void PropertyDialog::ask(Workbench& workbench, const QString& title, const Questions& questions,
                         Change change)
{
    auto* dialog = new PropertyDialog(workbench, questions, std::move(change));
    dialog->setWindowTitle(title);
    dialog->open();
}

PropertyDialog::PropertyDialog(Workbench& workbench, const Questions& questions, Change change)
    : QDialog(&workbench.window()), m_workbench(workbench), m_change(std::move(change)),
      m_complaint(new QLabel)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(300);
    auto* form = new QFormLayout(this);
    if (questions.name) {
        m_name = new QLineEdit(*questions.name);
        m_name->selectAll();
        form->addRow(tr("&Name:"), m_name);
    }
    if (questions.type) {
        m_type = new QComboBox;
        const std::pair<QString, const char*> types[] = {{tr("Text (string)"), "string"},
                                                         {tr("Whole number (int)"), "int"},
                                                         {tr("Number (float)"), "float"},
                                                         {tr("Switch (bool)"), "bool"},
                                                         {tr("Colour"), "color"},
                                                         {tr("File"), "file"},
                                                         {tr("Object, by its ID"), "object"}};
        for (const auto& [text, type] : types) {
            m_type->addItem(text, type);
        }
        form->addRow(tr("&Type:"), m_type);
    }
    m_complaint->setTextFormat(Qt::PlainText);
    m_complaint->setWordWrap(true);
    form->addRow(m_complaint);
    addDialogButtons(*this);
    // If the map is reloaded meanwhile, the property's owner may be gone.
    connect(&workbench, &Workbench::mapChanged, this, &QDialog::reject);
    connect(&workbench, &Workbench::documentSwitched, this, &QDialog::reject);
}

void PropertyDialog::accept()
{
    Property property;
    if (m_name != nullptr) {
        property.name = m_name->text().trimmed().toStdString();
        if (property.name.empty()) {
            m_complaint->setText(tr("A property needs a name."));
            return;
        }
    }
    if (m_type != nullptr) {
        const std::string type = m_type->currentData().toString().toStdString();
        property.value =
            parsePropertyValue(type, type == "string" || type == "color" || type == "file" ? "" : "0");
    }
    try {
        m_workbench.document()->edit(windowTitle(), [&](Map& map) { m_change(map, property); });
        QDialog::accept();
    } catch (const Error& error) {
        m_complaint->setText(toQt(error.message().cause));
    }
}

} // namespace tileweld
