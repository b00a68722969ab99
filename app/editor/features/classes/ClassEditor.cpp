#include "editor/features/Editor.h"
#include "editor/features/classes/TypeEdits.h"
#include "editor/features/classes/TypeFields.h"
#include "editor/features/files/GameSettings.h"
#include "editor/features/properties/FormDialog.h"
#include "editor/widgets/Dialogs.h"
#include "editor/widgets/Icons.h"
#include "editor/widgets/PanelParts.h"
#include "editor/widgets/Typing.h"
#include "editor/workbench/ActionRegistry.h"
#include "render/QtTypes.h"
#include "tileweld/edit/ldtk/Identifiers.h"
#include "tileweld/edit/project/ProjectEdits.h"
#include "tileweld/model/Instances.h"
#include "tileweld/model/ldtk/Levels.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QPainter>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QToolButton>

#include <array>

namespace tileweld {

namespace {

/// The classes and enums of the current map's Tiled or LDtk project.
class ClassEditor : public FormDialog {
    Q_DECLARE_TR_FUNCTIONS(ClassEditor)

public:
    explicit ClassEditor(Editor& host) : FormDialog(host), m_list(new QListWidget)
    {
        setObjectName("classEditor");
        m_list->setAccessibleName(tr("Classes and enums"));
        m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        m_list->setFixedWidth(210);
        auto* buttons = new QHBoxLayout;
        for (const bool isClass : {true, false}) {
            QPushButton* button =
                textButton(isClass ? tr("&Class") : tr("&Enum"), [this, isClass] { add(isClass); });
            button->setIcon(themedIcon("add"));
            button->setAccessibleName(isClass ? tr("New Class") : tr("New Enum"));
            buttons->addWidget(button, 1);
        }
        m_remove = iconButton("delete", tr("Remove"), [this] { remove(); });
        buttons->addWidget(m_remove);
        auto* column = new QVBoxLayout;
        column->addWidget(m_list);
        column->addLayout(buttons);
        body().insertLayout(0, column);
        connect(m_list, &QListWidget::currentRowChanged, this, [this] {
            if (!m_isFilling) {
                showNote({});
                showType();
            }
        });
        resizeWithinScreen(*this, {640, 440});
    }

    /// With the class of the selected object.
    void present()
    {
        const std::string name = classOfSelection();
        const auto found = std::ranges::find(types(), name, &PropertyType::name);
        show();
        fill(found != types().end() ? found->id : currentId());
        raise();
        activateWindow();
    }

protected:
    void follow() override { fill(currentId()); }

    void edit(const QString& text, const FieldForm::Change& change, const QString& /*mergeKey*/) override
    {
        const std::size_t index = currentIndex();
        if (index >= types().size() || m_isChanging) {
            return;
        }
        // The search for users lets events through, and a field commits again as it loses the focus.
        const QScopedValueRollback changing(m_isChanging, true);
        Map edited = holder();
        change(edited);
        showNote(changeType(editor(), text, index, edited.types()[index]));
    }

private:
    PropertyTypes types() const { return editor().document()->map().types(); }
    int currentId() const
    {
        return m_list->currentItem() != nullptr ? m_list->currentItem()->data(Qt::UserRole).toInt() : 0;
    }
    /// Past the end if there is none.
    std::size_t currentIndex() const
    {
        return m_list->currentRow() >= 0 ? static_cast<std::size_t>(m_list->currentRow()) : types().size();
    }

    Map holder() const
    {
        const ProjectFile& file = *editor().document()->map().typesFile();
        return {.path = file.path, .projectFiles = {file}};
    }

    std::string classOfSelection() const
    {
        const Document& document = *editor().document();
        const MapObject* object = document.firstSelectedObject();
        return object != nullptr ? classInForce(document.map(), *object) : std::string();
    }

    static QIcon iconOf(const PropertyType& type)
    {
        const QColor color(toQt(type.color));
        if (!type.isClass || !color.isValid()) {
            return themedIcon(type.isClass ? "class" : "enum");
        }
        return colorSwatch(color);
    }

    /// The rows stay, since a click on one may be what has ended the typing of a name.
    void fill(int chosenId)
    {
        const ProjectFile* file = editor().document()->map().typesFile();
        setWindowTitle(file != nullptr ? tr("Classes and Enums of %1").arg(toQt(file->path.filename()))
                                       : tr("Classes and Enums"));
        const QScopedValueRollback filling(m_isFilling, true);
        const int count = static_cast<int>(types().size());
        m_list->model()->removeRows(count, m_list->count() - count);
        for (int row = 0; row < count; ++row) {
            const PropertyType& type = types()[static_cast<std::size_t>(row)];
            QListWidgetItem* item = row < m_list->count() ? m_list->item(row) : new QListWidgetItem(m_list);
            item->setText(toQt(type.name).simplified());
            item->setIcon(iconOf(type));
            item->setData(Qt::UserRole, type.id);
        }
        const auto chosen = std::ranges::find(types(), chosenId, &PropertyType::id);
        if (currentId() != chosenId || m_list->currentRow() < 0) {
            m_list->setCurrentRow(chosen != types().end() ? static_cast<int>(chosen - types().begin())
                                                          : std::max(m_list->currentRow(), 0));
        }
        showType();
    }

    void showType()
    {
        const bool hasType = currentIndex() < types().size();
        m_remove->setEnabled(hasType);
        form().setFields(hasType ? fieldsOfType(holder(), currentIndex()) : Fields(),
                         QString::number(currentId()));
        if (!hasType) {
            showNote(tr("A class gives objects a colour, and properties with defaults. An enum is a list of "
                        "values to choose from."));
        }
    }

    void changeFile(const QString& text, const std::function<void(ProjectFile&)>& change) const
    {
        ProjectFile file = *editor().document()->map().typesFile();
        change(file);
        editor().document()->editProject(text, [&](Project& project) { setProjectFile(project, file); });
    }

    void add(bool isClass)
    {
        // Clear of the collision's blue and the highlight's orange.
        static constexpr std::array colors{"#ff3fbf6f", "#ffe0508c", "#ffa66cf0", "#ffe6cf3a",
                                           "#ff2fc4b8", "#ffe5534b", "#ff9ccc3c", "#ffd98fd0"};
        commitTyping();
        if (!obtainTiledProject(editor())) {
            return;
        }
        std::vector<std::string> taken;
        std::ranges::transform(types(), std::back_inserter(taken), &PropertyType::name);
        const std::string wanted = classOfSelection();
        PropertyType type{.name = unusedIdentifier(isClass ? "Class" : "Enum", taken),
                          .isClass = isClass,
                          .id = nextTypeId(types())};
        const ProjectFile* ldtk = editor().document()->map().ldtkFile();
        type.id = ldtk != nullptr ? nextUidOf(*ldtk) : type.id;
        if (isClass) {
            type.name = wanted.empty() || std::ranges::count(taken, wanted) > 0 ? type.name : wanted;
            type.uses = {"property", "object", "tile"};
            type.color =
                colors[static_cast<std::size_t>(std::ranges::count(types(), true, &PropertyType::isClass)) %
                       colors.size()];
        } else {
            type.uses = {"property"};
        }
        if (ldtk != nullptr && isClass) {
            type.uses = {"object"};
            type.entity = {.size = Vec2{1, 1} * ldtk->ldtk->defaultCellSize};
        }
        changeFile(isClass ? tr("New Class") : tr("New Enum"),
                   [&](ProjectFile& file) { file.types.push_back(type); });
        fill(type.id);
        activateWindow();
        form().focusField("name");
    }

    void remove()
    {
        commitTyping();
        const std::size_t index = currentIndex();
        const QString name = toQt(types()[index].name);
        changeFile(tr("Remove %1").arg(name), [index](ProjectFile& file) {
            file.types.erase(file.types.begin() + static_cast<std::ptrdiff_t>(index));
        });
        if (editor().document()->map().ldtkFile() == nullptr) {
            showNote(tr("Whatever used “%1” keeps that name and its own values.").arg(name));
        }
    }

    QListWidget* m_list;
    QToolButton* m_remove = nullptr;
    bool m_isFilling = false;
    bool m_isChanging = false;
};

} // namespace

void installClassEditor(Editor& editor)
{
    QObject::connect(&editor, &Editor::documentRecovered, &editor,
                     [&editor] { carryUnsavedRenames(editor); });
    editor.actions().add({.id = "edit.classes",
                          .text = Editor::tr("Classes and Enums…"),
                          .menu = Menu::Edit,
                          .section = 60,
                          .icon = "class"},
                         [&editor, dialog = std::make_shared<ClassEditor*>()] {
                             *dialog = *dialog != nullptr ? *dialog : new ClassEditor(editor);
                             (*dialog)->present();
                         });
}

} // namespace tileweld
