#include "editor/features/properties/FieldForm.h"
#include "editor/features/properties/Subjects.h"
#include "editor/workbench/ActionRegistry.h"
#include "editor/workbench/Workbench.h"

namespace tileweld {

namespace {

/// Shows the fields of whatever was selected last.
class PropertiesPanel : public FieldForm {
    Q_DECLARE_TR_FUNCTIONS(PropertiesPanel)

public:
    explicit PropertiesPanel(Workbench& workbench) : FieldForm(workbench), m_workbench(workbench)
    {
        connect(&workbench, &Workbench::documentSwitched, this, [this] {
            ++m_ownerNumber;
            follow();
        });
        connect(&workbench, &Workbench::mapChanged, this, &PropertiesPanel::follow);
        connect(&workbench, &Workbench::selectionChanged, this, [this](Selection previous) {
            previous.cells = m_workbench.document()->selection().cells;
            if (previous != m_workbench.document()->selection()) {
                ++m_ownerNumber;
                follow();
            }
        });
        addAction("map", tr("Map &Properties"), Menu::Map, Subject::Map);
        addAction("layer", tr("Layer &Properties"), Menu::Layer, Subject::Layer);
        addAction("tileset", tr("Tileset &Properties"), Menu::Tileset, Subject::Tileset);
    }

private:
    void addAction(const QString& owner, const QString& text, Menu menu, Subject subject)
    {
        const auto exists = [this, subject] {
            const Document& document = *m_workbench.document();
            return subject == Subject::Map ||
                   (subject == Subject::Layer ? document.currentLayer() != nullptr
                                              : document.currentTileset() != nullptr);
        };
        m_workbench.actions().add({.id = owner + ".properties",
                                   .text = text,
                                   .menu = menu,
                                   .section = 90,
                                   .icon = "settings",
                                   .enabledIf = exists},
                                  [this, subject] {
                                      m_workbench.document()->select(
                                          [&](Selection& selection) { selection.subject = subject; });
                                      m_workbench.showDock("properties");
                                  });
    }

    void follow()
    {
        // In the order of Subject.
        constexpr std::array fieldsOf{fieldsOfMap,     fieldsOfLayer, fieldsOfObjects,
                                      fieldsOfTileset, fieldsOfTiles, fieldsOfShapes};
        const Document* document = m_workbench.document();
        setFields(document != nullptr ? fieldsOf[static_cast<int>(document->selection().subject)](*document)
                                      : Fields{},
                  QString::number(m_ownerNumber));
    }

    Workbench& m_workbench;
    int m_ownerNumber = 0; ///< Rises whenever something else is selected.
};

} // namespace

void installPropertiesPanel(Workbench& workbench)
{
    workbench.addDock({.id = "properties", .title = PropertiesPanel::tr("Properties")},
                      new PropertiesPanel(workbench));
}

} // namespace tileweld
