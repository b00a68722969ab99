#include "editor/canvas/ToolSet.h"
#include "editor/features/Editor.h"
#include "editor/features/files/FileDialogs.h"
#include "editor/features/objects/MapObjectHost.h"
#include "editor/features/templates/TemplateDialog.h"
#include "editor/features/templates/TemplatePalette.h"
#include "editor/features/templates/TemplateTool.h"
#include "editor/widgets/PanelParts.h"
#include "render/QtTypes.h"
#include "tileweld/edit/objects/Templates.h"
#include "tileweld/edit/project/ProjectEdits.h"
#include "tileweld/formats/MapFile.h"
#include "tileweld/formats/files/Replacing.h"
#include "tileweld/formats/project/FileRole.h"
#include "tileweld/model/Instances.h"

#include <QBoxLayout>
#include <QMainWindow>
#include <QRegularExpression>
#include <QToolButton>

namespace tileweld {

namespace {

/// The palette, its tool, and the commands on templates and their instances.
class TemplateFeature : public QObject {
    Q_DECLARE_TR_FUNCTIONS(TemplateFeature)

public:
    explicit TemplateFeature(Editor& editor)
        : QObject(&editor), m_editor(editor), m_host(editor), m_palette(new TemplatePalette(editor))
    {
        const auto isOne = [this] { return m_host.editableSelection().size() == 1; };
        const auto hasInstance = [this] { return selectedTemplate() != nullptr; };
        QAction* save =
            add("save", tr("&Save as Template…"), "template", isOne, [this] { saveAsTemplate(); });
        add("edit", tr("&Edit Template…"), "rename", hasInstance,
            [this] { present(selectedTemplate()->path); });
        add(
            "update", tr("&Update Template from Object"), {}, [=] { return isOne() && hasInstance(); },
            [this] { update(); });
        add("reset", tr("&Reset to Template"), "undo", hasInstance,
            [this] { change(tr("Reset to Template"), resetInstances); });
        add("detach", tr("&Detach from Template"), {}, hasInstance,
            [this] { change(tr("Detach from Template"), detachInstances); });
        QAction* replace = add(
            "replace", tr("Replace with &Chosen Template"), "reload",
            [this] { return !m_palette->chosenFile().empty() && !m_host.selection().empty(); },
            [this] { replaceSelection(); });
        editor.tools().add({"template", tr("Insert Template"), Qt::Key_V, "template", Needs::ObjectLayer, 20,
                            tr("Click to put it down. Ctrl: switch snapping."), Serves::Tiled},
                           std::make_unique<TemplateTool>(editor, *m_palette));
        addDock({save, replace});
        editor.addFileHandler([this](const std::filesystem::path& file) { return takeFile(file); });
    }

private:
    QAction* add(const QString& id, const QString& text, const QString& icon, std::function<bool()> enabledIf,
                 const std::function<void()>& run)
    {
        return m_editor.actions().add({.id = "template." + id,
                                       .text = text,
                                       .menu = Menu::Edit,
                                       .section = 60,
                                       .submenu = tr("Te&mplates"),
                                       .icon = icon,
                                       .needs = Needs::ObjectLayer,
                                       .enabledIf = std::move(enabledIf)},
                                      [this, run] {
                                          try {
                                              run();
                                          } catch (const Error& error) {
                                              m_editor.showError(
                                                  tr("The template could not be made or used."), toQt(error));
                                          }
                                      });
    }

    void addDock(const QList<QAction*>& actions)
    {
        const auto editChosen = [this] {
            if (const TemplateRef content = m_palette->takeChosen()) {
                present(content->path);
            }
        };
        auto* buttons = new QHBoxLayout;
        for (QAction* action : actions) {
            buttons->addWidget(actionButton(action));
        }
        QToolButton* edit = iconButton("rename", tr("Edit the chosen template"), editChosen);
        edit->setEnabled(false);
        buttons->addWidget(edit);
        buttons->addStretch();
        auto* panel = new QWidget;
        auto* layout = new QVBoxLayout(panel);
        layout->setContentsMargins({});
        layout->setSpacing(0);
        layout->addWidget(m_palette);
        layout->addLayout(buttons);
        m_editor.addDock({.id = "templates", .title = tr("Templates"), .place = DockPlace::RightBottom},
                         panel);

        connect(m_palette, &QListWidget::itemSelectionChanged, this, [this, edit] {
            edit->setEnabled(m_palette->takeChosen() != nullptr);
            m_editor.actions().updateEnabled();
        });
        connect(m_palette, &QListWidget::itemClicked, this, &TemplateFeature::takeUpTool);
        connect(m_palette, &QListWidget::itemDoubleClicked, this, editChosen);
    }

    bool takeFile(const std::filesystem::path& file)
    {
        if (m_editor.document() == nullptr || roleOf(file, diskFiles()) != FileRole::Template) {
            return false;
        }
        m_editor.showDock("templates");
        m_palette->choose(file);
        if (m_palette->takeChosen()) {
            takeUpTool();
        }
        return true;
    }

    /// On the current layer if that is for objects, else on the topmost that is.
    void takeUpTool()
    {
        Document& document = *m_editor.document();
        int layerId = 0;
        for (const PlacedLayer& placed : document.map().allLayers()) {
            if (placed.layer->as<ObjectLayer>() != nullptr && placed.visible && !placed.locked) {
                layerId = placed.layer->id;
            }
        }
        if (!m_editor.actions().isMet(Needs::ObjectLayer) && layerId != 0) {
            document.select([&](Selection& selection) { selection.layerId = layerId; });
        }
        if (document.map().ldtkFile() != nullptr) {
            m_editor.showStatus(tr("An LDtk level holds entities in place of templates."));
        } else if (m_editor.actions().isMet(Needs::ObjectLayer)) {
            m_editor.tools().activate("template");
        } else {
            m_editor.showStatus(tr("Add an object layer to put it on."));
        }
    }

    /// Of the first selected instance that can be changed, or null.
    TemplateRef selectedTemplate() const
    {
        for (const PlacedObject& placed : m_host.selectedObjects()) {
            if (placed.object->objectTemplate && !placed.object->objectTemplate->missing) {
                return placed.object->objectTemplate;
            }
        }
        return {};
    }

    void change(const QString& text, const std::function<void(Map&, const ObjectIds&)>& how) const
    {
        m_editor.document()->edit(text, [&](Map& map) { how(map, m_host.editableSelection()); });
    }

    void present(const std::filesystem::path& file)
    {
        m_dialog = m_dialog != nullptr ? m_dialog : new TemplateDialog(m_editor);
        m_dialog->present(file);
    }

    void replaceSelection() const
    {
        if (const TemplateRef source = m_palette->takeChosen()) {
            change(tr("Replace with Template"), [&](Map& map, const ObjectIds& ids) {
                replaceWithTemplate(m_editor.project().current(), map, ids, source);
            });
        }
    }

    void update() const
    {
        Document& document = *m_editor.document();
        const Shared<MapObject> object = m_host.selectedObjects().front().object;
        const TemplateRef content = templateUpdatedFrom(document.map(), *object);
        document.editProject(tr("Update Template"), [&](Project& project) {
            setTemplate(project, content);
            Map map = *project.maps.at(document.id());
            replaceWithTemplate(project, map, {object->id}, content, true);
            setMap(project, document.id(), std::move(map));
        });
    }

    /// Beside the chosen template, else in the map's folder. Empty if the user cancels.
    std::filesystem::path askForFile(const MapObject& object) const
    {
        const Map& map = m_editor.document()->map();
        static const QRegularExpression unsafe("[^\\w -]");
        const QString name =
            toQt(object.name.empty() ? classInForce(map, object) : object.name).remove(unsafe).left(80);
        const std::filesystem::path beside =
            m_palette->chosenFile().empty() ? map.place() : m_palette->chosenFile();
        return askWhereToSave(
                   m_editor, tr("Save as Template"), {tr("Tiled templates (*.tx *.tj)")},
                   toQt(beside.parent_path() / toPath((name.isEmpty() ? tr("object") : name) + ".tx")))
            .file;
    }

    /// The file is written at once. Undo makes the object plain again, and leaves the file.
    void saveAsTemplate()
    {
        Document& document = *m_editor.document();
        const Shared<MapObject> object = m_host.selectedObjects().front().object;
        templateFrom(document.map(), *object, {}); // Any objection comes before the question.
        const std::filesystem::path file = askForFile(*object);
        if (file.empty()) {
            return;
        }
        OpenProject& project = m_editor.project();
        writeFileAtomically(file, serializeTemplate(templateFrom(document.map(), *object, file)).bytes);
        project.addTemplate(readTemplate(file, project.readOptions()));
        document.edit(tr("Save as Template"), [&](Map& map) {
            replaceWithTemplate(project.current(), map, {object->id}, project.current().templates.at(file),
                                true);
        });
        m_editor.showDock("templates");
        m_palette->search();
        m_palette->choose(file);
    }

    Editor& m_editor;
    MapObjectHost m_host;
    TemplatePalette* m_palette;
    TemplateDialog* m_dialog = nullptr;
};

} // namespace

void installTemplates(Editor& editor)
{
    new TemplateFeature(editor);
}

} // namespace tileweld
