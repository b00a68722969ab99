#include "editor/canvas/Canvas.h"
#include "editor/canvas/ToolSet.h"
#include "editor/features/Editor.h"
#include "editor/features/ldtk/EntityTool.h"
#include "editor/features/ldtk/LayerPalette.h"
#include "editor/session/Document.h"
#include "editor/widgets/Background.h"
#include "editor/widgets/PanelParts.h"
#include "editor/workbench/ActionRegistry.h"
#include "render/MapRenderer.h"
#include "render/QtTypes.h"
#include "tileweld/model/ldtk/Fields.h"
#include "tileweld/model/ldtk/Levels.h"
#include "tileweld/rules/autolayer/Follow.h"

#include <QDockWidget>
#include <QHBoxLayout>
#include <QMainWindow>
#include <QPainter>
#include <QToolButton>

namespace tileweld {
namespace {

/// The palette, tool, overlay and commands of LDtk levels.
class LdtkFeature : public QObject, public Overlay {
    Q_DECLARE_TR_FUNCTIONS(LdtkFeature)

public:
    explicit LdtkFeature(Editor& editor)
        : QObject(&editor), m_editor(editor), m_palette(new LayerPalette(editor))
    {
        OpenProject& project = editor.project();
        project.runLongWork = [&editor](const auto& work) {
            return runWithProgress(editor.window(), tr("Running the rules…"), work);
        };
        connect(&project, &OpenProject::editRefused, &editor, &Editor::showStatus);
        connect(&project, &OpenProject::changed, this, [this](const ProjectDiff& changes) {
            if (!changes.projectFiles.empty()) {
                QMetaObject::invokeMethod(this, &LdtkFeature::closeRemovedLevels, Qt::QueuedConnection);
            }
        });
        addActions();
        editor.tools().add({"entity", tr("Insert Entity"), Qt::Key_A, "class", Needs::ObjectLayer, 21,
                            tr("Click to put it down. Ctrl: off the grid."), Serves::Ldtk},
                           std::make_unique<EntityTool>(editor, *m_palette));
        editor.canvas().addOverlay(this);
        addDock();
        connect(&editor, &Editor::documentSwitched, this, [this] { followLayer(true); });
        connect(&editor, &Editor::selectionChanged, this, [this](const Selection& previous) {
            if (previous.layerId != m_editor.document()->selection().layerId) {
                followLayer(true);
            }
        });
        connect(&editor, &Editor::mapChanged, this, [this](const MapDiff& changes) {
            if (changes.changesTilesets() ||
                changes.before()->projectFiles != changes.after()->projectFiles) {
                followLayer(false);
            }
        });
    }

    void paint(QPainter& painter, const CanvasView& view) override
    {
        const Document& document = *m_editor.document();
        const Layer* layer = document.currentLayer();
        if (layer == nullptr || !layer->ldtk) {
            return;
        }
        painter.translate(toQt(view.layerOffset));
        if (layer->as<ObjectLayer>() != nullptr) {
            paintPoints(painter, view, *layer);
        } else if (const Layer* values = layer->ldtk->kind() == LayerDefinition::Kind::IntGrid
                                             ? layer
                                             : findLdtkLayer(document.map(), layer->ldtk->definition->source);
                   m_showsValues && values != nullptr && values->as<TileLayer>() != nullptr) {
            painter.setOpacity(0.7);
            MapRenderer(document.map(), m_editor.images())
                .drawValues(painter, *values, moved(view.exposed, view.layerOffset * -1));
        }
    }

private:
    bool isLdtk() const
    {
        return m_editor.document() != nullptr && m_editor.document()->map().ldtkFile() != nullptr;
    }

    void addActions()
    {
        const auto spec = [this](const QString& id, const QString& text, const QString& icon,
                                 const QList<QKeySequence>& keys = {}) {
            return ActionSpec{.id = "ldtk." + id,
                              .text = text,
                              .menu = Menu::Layer,
                              .section = 60,
                              .keys = keys,
                              .icon = icon,
                              .enabledIf = [this] { return isLdtk(); }};
        };
        ActionRegistry& actions = m_editor.actions();
        actions.addSwitch(spec("values", tr("Show IntGrid Valu&es"), "value-layer", {Qt::SHIFT | Qt::Key_V}),
                          false, [this](bool on) {
                              m_showsValues = on;
                              m_editor.canvas().refresh();
                          });
        actions.addSwitch(spec("stack", tr("S&tack Painted Tiles"), "stack"), false,
                          [this](bool on) { m_editor.project().stacksTiles = on; });
        actions.add(spec("redraw", tr("Run All Rules A&fresh"), "reload"), [this] { redrawAll(); });
    }

    void addDock()
    {
        const auto action = [this](const char* id) { return m_editor.actions().find(id); };
        auto* panel = new QWidget;
        auto* layout = new QVBoxLayout(panel);
        layout->setContentsMargins(2, 2, 2, 2);
        layout->setSpacing(2);
        layout->addWidget(m_palette, 1);
        auto* row = new QHBoxLayout;
        layout->addLayout(row);
        m_valueButtons = {actionButton(action("ldtk.rules")), actionButton(action("shapes.edit")),
                          actionButton(action("ldtk.values"))};
        m_valueButtons.front()->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        std::ranges::for_each(m_valueButtons, [row](QWidget* button) { row->addWidget(button); });
        row->addStretch();
        row->addWidget(iconButton("settings", tr("Edit the definitions"), [this, action] {
            if (m_palette->showsEntities()) {
                action("edit.classes")->trigger();
            } else if (m_editor.document() != nullptr) {
                m_editor.document()->select([](Selection& selection) { selection.subject = Subject::Layer; });
                m_editor.showDock("properties");
            }
        }));
        m_dock = &m_editor.addDock(
            {.id = "palette", .title = tr("Values"), .place = DockPlace::RightBottom, .shownAtFirst = false},
            panel);
    }

    /// Shows what can be put on the current layer, and has the stamp follow.
    void followLayer(bool isAnother)
    {
        const bool hasEntries = m_palette->follow();
        m_dock->setWindowTitle(m_palette->showsEntities() ? tr("Entities") : tr("Values"));
        std::ranges::for_each(m_valueButtons,
                              [this](QWidget* button) { button->setVisible(!m_palette->showsEntities()); });
        const Layer* layer = isLdtk() ? m_editor.document()->currentLayer() : nullptr;
        const bool hadValue =
            std::exchange(m_hasValueStamp, layer != nullptr && layer->ldtk &&
                                               layer->ldtk->kind() == LayerDefinition::Kind::IntGrid);
        if (m_hasValueStamp && isAnother) {
            m_palette->takeChosen();
        } else if (m_hasValueStamp && !m_editor.stamp().isEmpty()) {
            renewStamp();
        } else if (hadValue) {
            m_editor.setStamp({});
        }
        if (!isAnother) {
            return;
        }
        if (hasEntries) {
            m_editor.showDock("palette");
        } else if (layer != nullptr && layer->ldtk && layer->ldtk->parts.firstTileGid != 0) {
            m_editor.document()->select([tile = m_editor.document()->map().tileOf(
                                             layer->ldtk->parts.firstTileGid)](Selection& selection) {
                if (std::exchange(selection.tilesetIndex, tile.tilesetIndex) != tile.tilesetIndex) {
                    selection.tileIds.clear();
                }
            });
            m_editor.showDock("tilesets");
        } else if (m_editor.document() != nullptr && !isLdtk()) {
            m_dock->hide();
        }
    }

    /// A stamp names its swatches by their looks, which may have changed.
    void renewStamp()
    {
        Stamp stamp = m_editor.stamp();
        const std::vector<MapTileset>& tilesets = m_editor.document()->map().tilesets;
        const auto sizeOf = [](const MapTileset& entry) {
            return std::pair(entry.firstGid, entry.tileset->tileCount);
        };
        if (std::ranges::equal(stamp.tilesets, tilesets, {}, sizeOf, sizeOf)) {
            stamp.tilesets = tilesets;
            m_editor.renewStamp(std::move(stamp));
        } else if (!m_editor.document()->isInGesture()) {
            QMetaObject::invokeMethod(m_palette, &LayerPalette::takeChosen, Qt::QueuedConnection);
        }
    }

    /// The project still has them, for a redo.
    void closeRemovedLevels()
    {
        for (std::size_t index = m_editor.documents().size(); index-- > 0;) {
            const Map& map = m_editor.documents()[index]->map();
            if (map.ldtkFile() != nullptr && findLevel(*map.ldtkFile(), map.levelIid) == nullptr) {
                const std::vector<MapId> others = levelsOf(m_editor.project().current(), map.path);
                if (!others.empty() && std::ranges::none_of(others, [this](MapId id) {
                        return m_editor.findDocument(id) != nullptr;
                    })) {
                    m_editor.showMap(others.front()); // The last tab would take the unsaved project with it.
                }
                m_editor.removeDocument(*m_editor.documents()[index]);
            }
        }
    }

    void redrawAll()
    {
        Document& document = *m_editor.document();
        const Project before = m_editor.project().current();
        Project next = before;
        try {
            const bool isDone = runWithProgress(m_editor.window(), tr("Running the rules…"),
                                                [&, file = document.map().path](Progress& progress) {
                                                    for (const MapId id : levelsOf(before, file)) {
                                                        redrawAutoLayers(next.maps.at(id).edit(), &progress);
                                                    }
                                                });
            if (isDone) {
                const bool isSame = ProjectDiff(before, next).changesNothing();
                document.editProject(tr("Run All Rules"), [&](Project& project) { project = next; });
                m_editor.showStatus(isSame ? tr("Every level was up to date.")
                                           : tr("The tiles of every level now follow the rules."));
            }
        } catch (const Error& error) {
            m_editor.showStatus(toQt(error));
        }
    }

    /// A line from each entity through the points of its fields.
    void paintPoints(QPainter& painter, const CanvasView& view, const Layer& layer) const
    {
        const Map& map = m_editor.document()->map();
        const Grid grid = map.gridOf(layer);
        painter.setRenderHint(QPainter::Antialiasing);
        for (const Shared<MapObject>& entity : *layer.as<ObjectLayer>()->objects) {
            const PropertyType* type = findClass(map.types(), entity->className, "object");
            for (const Property& property : entity->properties) {
                const FieldDefinition* field = findField(type, property.name);
                if (field == nullptr || field->type != FieldDefinition::Type::Point) {
                    continue;
                }
                const QColor color(toQt(type->color));
                painter.setPen(QPen(color, 1.5 / view.zoom, Qt::DashLine));
                painter.setBrush(color);
                QPointF last = toQt(entity->position + entity->size * 0.5);
                for (const Property& item : itemsOf(property)) {
                    if (const std::vector<int> cell = numbersOf(item.text(), 2); !cell.empty()) {
                        const QPointF point((cell[0] + 0.5) * grid.tileWidth,
                                            (cell[1] + 0.5) * grid.tileHeight);
                        painter.drawLine(std::exchange(last, point), point);
                        painter.drawEllipse(point, 3 / view.zoom, 3 / view.zoom);
                    }
                }
            }
        }
    }

    Editor& m_editor;
    LayerPalette* m_palette;
    QDockWidget* m_dock = nullptr;
    std::vector<QToolButton*> m_valueButtons;
    bool m_showsValues = false;
    bool m_hasValueStamp = false;
};

} // namespace

/// After installRuleEditor and installTileShapes, whose actions its panel shows.
void installLdtk(Editor& editor)
{
    new LdtkFeature(editor);
}

} // namespace tileweld
