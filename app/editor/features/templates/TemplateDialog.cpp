#include "editor/features/templates/TemplateDialog.h"

#include "editor/features/Editor.h"
#include "editor/features/properties/Subjects.h"
#include "editor/widgets/Dialogs.h"
#include "render/QtTypes.h"
#include "tileweld/edit/objects/Templates.h"
#include "tileweld/edit/project/ProjectEdits.h"

namespace tileweld {

TemplateDialog::TemplateDialog(Editor& host) : FormDialog(host)
{
    setObjectName("templateDialog");
    resizeWithinScreen(*this, {380, 500});
    // The next map may be of another project, with which the template would not be saved.
    connect(&host, &Editor::documentAboutToSwitch, this, &QDialog::reject);
}

void TemplateDialog::present(const std::filesystem::path& file)
{
    m_file = file;
    setWindowTitle(tr("Template %1").arg(toQt(file.filename())));
    follow();
    showNote(tr("Each instance follows, except in what it overrides."));
    show();
    raise();
    activateWindow();
}

Map TemplateDialog::holder() const
{
    const Project& project = editor().project().current();
    const ObjectTemplate& content = *project.templates.at(m_file);
    const auto tileset = project.tilesets.find(content.tileset);
    Map map = mapOfTemplate(content, tileset != project.tilesets.end() ? &tileset->second : nullptr);
    map.projectFiles = editor().document()->map().projectFiles;
    return map;
}

void TemplateDialog::follow()
{
    if (editor().project().current().templates.contains(m_file)) {
        form().setFields(fieldsOfTemplate(holder()), toQt(m_file));
    } else {
        hide();
    }
}

void TemplateDialog::edit(const QString& text, const FieldForm::Change& change, const QString& mergeKey)
{
    Map edited = holder();
    change(edited);
    ObjectTemplate content = *editor().project().current().templates.at(m_file);
    const int id = content.object.id;
    content.object = *findObjects(edited, {1}).front();
    content.object.id = id;
    editor().document()->editProject(
        tr("%1 of Template").arg(text), [&](Project& project) { setTemplate(project, content); }, mergeKey);
}

} // namespace tileweld
