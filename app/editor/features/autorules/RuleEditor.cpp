#include "editor/canvas/Canvas.h"
#include "editor/features/Editor.h"
#include "editor/features/autorules/PatternGrid.h"
#include "editor/features/autorules/RuleAssistant.h"
#include "editor/features/autorules/RuleFields.h"
#include "editor/features/autorules/RuleTree.h"
#include "editor/features/objects/ObjectPicker.h"
#include "editor/features/properties/FormDialog.h"
#include "editor/features/properties/LdtkFields.h"
#include "editor/features/tilesets/TilePicker.h"
#include "editor/session/Document.h"
#include "editor/widgets/Dialogs.h"
#include "editor/widgets/Icons.h"
#include "editor/widgets/PanelParts.h"
#include "editor/widgets/Typing.h"
#include "editor/workbench/ActionRegistry.h"
#include "render/ImageCache.h"
#include "render/QtTypes.h"
#include "tileweld/autolayer/AutoLayer.h"
#include "tileweld/edit/ldtk/LevelEdits.h"
#include "tileweld/model/ldtk/Levels.h"
#include "tileweld/rules/autolayer/RuleEdits.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>
#include <ranges>

namespace tileweld {
namespace {

/// Null unless the current layer is one that rules can draw.
const Layer* ruledLayerOf(const Editor& editor)
{
    const Layer* layer = editor.document() != nullptr ? editor.document()->currentLayer() : nullptr;
    return layer != nullptr && layer->ldtk && layer->ldtk->definition->hasRules() ? layer : nullptr;
}

/// The rules of the current layer. The cells of the chosen one are outlined on the map.
class RuleEditor : public FormDialog, public Overlay {
    Q_DECLARE_TR_FUNCTIONS(RuleEditor)

public:
    explicit RuleEditor(Editor& host) : FormDialog(host), m_picker(new TilePicker(host))
    {
        setObjectName("ruleEditor");
        body().insertLayout(0, createList());
        body().insertWidget(1, createRulePane(), 1);
        body().setStretch(2, 0);
        form().setFixedWidth(270);
        connect(m_tree, &RuleTree::placeChanged, this, &RuleEditor::showPlace);
        connect(m_tree, &RuleTree::switched, this, [this](RulePlace place, bool isOn) {
            change(isOn ? tr("Switch Rule On") : tr("Switch Rule Off"), [&](Groups& groups) {
                (place.rule >= 0 ? groups.at(place.group).rules.at(place.rule).isActive
                                 : groups.at(place.group).isActive) = isOn;
            });
        });
        connect(&host, &Editor::selectionChanged, this, [this](const Selection& previous) {
            if (isVisible() && previous.layerId != editor().document()->selection().layerId) {
                follow();
            }
        });
        connect(&host, &Editor::mapChanged, this, [this](const MapDiff& changes) {
            // Which groups run in this level is not the project's business.
            const auto groupsOf = [](const Layer& of) {
                return of.ldtk ? of.ldtk->optionalGroups : std::vector<int>();
            };
            if (isVisible() && (changes.before()->properties != changes.after()->properties ||
                                !std::ranges::equal(changes.before()->layers, changes.after()->layers, {},
                                                    groupsOf, groupsOf))) {
                follow();
            }
        });
        connect(this, &QDialog::finished, &host.canvas(), [&host] { host.canvas().refresh(); });
        host.canvas().addOverlay(this);
        resizeWithinScreen(*this, {800, 470});
    }

    void present()
    {
        if (!testAttribute(Qt::WA_Moved)) {
            // In a corner, so that it leaves most of the map in view.
            constexpr int titleBarPx = 40;
            adjustSize();
            move(parentWidget()->geometry().bottomRight() - QPoint(width(), height() + titleBarPx));
        }
        show();
        follow();
        raise();
        activateWindow();
    }

    /// Chooses the rule of the cell's top tile or, if one of its rules is chosen, of the tile beneath that.
    void showRuleOf(Cell cell)
    {
        present();
        const std::span<const StackedTile> stack =
            layer() != nullptr ? layer()->tiles.at(cell) : std::span<const StackedTile>();
        std::vector<RulePlace> places;
        for (const StackedTile& tile : stack | std::views::reverse) {
            for (int group = 0; group < std::ssize(groups()); ++group) {
                const std::vector<AutoRule>& rules = groups()[group].rules;
                const RulePlace place{
                    group,
                    static_cast<int>(std::ranges::find(rules, tile.rule, &AutoRule::uid) - rules.begin())};
                if (place.rule < std::ssize(rules) && std::ranges::count(places, place) == 0) {
                    places.push_back(place);
                }
            }
        }
        if (places.empty()) {
            showNote(tr("No rule of this layer drew anything for the cell %1, %2.").arg(cell.x).arg(cell.y));
            return;
        }
        const auto chosen = std::ranges::find(places, m_tree->place());
        m_tree->setPlace(chosen == places.end() || chosen + 1 == places.end() ? places.front() : chosen[1]);
        QStringList names;
        std::ranges::transform(places, std::back_inserter(names), [this](RulePlace place) {
            return tr("rule %1 of “%2”").arg(place.rule + 1).arg(toQt(groups()[place.group].name));
        });
        showNote(tr("The cell %1, %2 has, from the top: %3.").arg(cell.x).arg(cell.y).arg(names.join(", ")));
    }

    void paint(QPainter& painter, const CanvasView& view) override
    {
        constexpr double smallestOutlinedCell = 4;
        const Grid grid = editor().document()->grid();
        if (!isVisible() || rule() == nullptr || grid.tileWidth * view.zoom < smallestOutlinedCell) {
            return;
        }
        painter.translate(toQt(view.layerOffset));
        painter.setPen(QPen(QColor(255, 214, 80), 1.5 / view.zoom));
        for (const StackedTile& tile :
             layer()->tiles.tilesIn(grid.cellsTouching(grown(moved(view.exposed, view.layerOffset * -1), 1))
                                        .intersected(grid.cells()))) {
            if (tile.rule == rule()->uid) {
                painter.drawRect(toQt(grown(grid.boundsOf(CellRect::of(tile.cell)), -1 / view.zoom)));
            }
        }
    }

protected:
    void follow() override
    {
        const Map& map = editor().document()->map();
        setWindowTitle(layer() != nullptr ? tr("Rules of %1").arg(toQt(layer()->definition->name))
                                          : tr("Rules"));
        std::vector<int> idle;
        for (const RuleGroup& group : groups()) {
            idle.push_back(runsIn(group, map, *layer()) ? noUid : group.uid);
        }
        const LdtkTileset* tileset = layer() != nullptr ? tilesetOf(map, *layer()) : nullptr;
        const bool hasPicture = tileset != nullptr && tileset->hasPicture();
        m_picker->setTileset(hasPicture ? tileset->tiles : Shared<Tileset>());
        m_tree->present(layer() != nullptr ? *layer()->definition : LayerDefinition(), *source(),
                        hasPicture ? &*tileset->tiles : nullptr,
                        hasPicture ? editor().images().image(tileset->tiles->image) : QImage(), idle);
        offerEntries(*m_entry, *source());
        if (m_tree->place().group < 0) {
            m_tree->setPlace({0, 0});
        }
        showPlace();
        const std::vector<Message> faults =
            layer() != nullptr ? ruleFaults(*map.ldtkFile(), *layer()->definition) : std::vector<Message>();
        showNote(
            layer() == nullptr ? tr("Choose an IntGrid layer or an auto layer in Layers.")
            : !faults.empty()  ? toQt(Message{{}, faults.front().place, faults.front().cause}.text())
            : groups().empty()
                ? tr("Start with From Layout if the sheet has a terrain of 16 or 47 tiles, or add a rule.")
                : QString());
    }

    void edit(const QString& text, const FieldForm::Change& change, const QString& mergeKey) override
    {
        if (layer() != nullptr) {
            editor().document()->edit(text, change, mergeKey);
        }
    }

private:
    using Groups = std::vector<RuleGroup>;

    const LdtkLayer* layer() const
    {
        return ruledLayerOf(editor()) != nullptr ? &*ruledLayerOf(editor())->ldtk : nullptr;
    }
    std::span<const RuleGroup> groups() const
    {
        return layer() != nullptr ? std::span(layer()->definition->ruleGroups) : std::span<const RuleGroup>();
    }

    const AutoRule* rule() const
    {
        const auto [group, index] = m_tree->place();
        return index >= 0 && group < std::ssize(groups()) && index < std::ssize(groups()[group].rules)
                   ? &groups()[group].rules[index]
                   : nullptr;
    }

    /// The layer with the values that the rules read. It has none if there is no such layer.
    Shared<LayerDefinition> source() const
    {
        const Layer* other = layer() != nullptr
                                 ? findLdtkLayer(editor().document()->map(), layer()->definition->source)
                                 : nullptr;
        return layer() != nullptr && layer()->kind() == LayerDefinition::Kind::IntGrid ? layer()->definition
               : other != nullptr ? other->ldtk->definition
                                  : Shared<LayerDefinition>();
    }

    QLayout* createList()
    {
        m_tree->setFixedWidth(216);
        auto* adding = new QHBoxLayout;
        QPushButton* assistant = textButton(tr("From &Layout…"), [this] { addTerrain(); });
        m_layerButtons = {
            iconButton("add", tr("Add Rule"), [this] { addRule(); }),
            iconButton("group-layer", tr("Add Group"), [this] { addGroup({.uid = noUid, .name = "Group"}); }),
            assistant, iconButton("probe", tr("Find the Rule of a Cell"), [this] {
                editor().actions().find("ldtk.findRule")->trigger();
            })};
        std::ranges::for_each(m_layerButtons, [adding](QWidget* button) { adding->addWidget(button); });
        auto* arranging = new QHBoxLayout;
        m_placeButtons = {iconButton("up", tr("Move Up"), [this] { shift(-1); }),
                          iconButton("down", tr("Move Down"), [this] { shift(1); }),
                          iconButton("duplicate", tr("Duplicate"), [this] { duplicate(); }),
                          iconButton("delete", tr("Remove"), [this] { remove(); })};
        std::ranges::for_each(m_placeButtons, [arranging](QWidget* button) { arranging->addWidget(button); });
        arranging->insertStretch(3);
        auto* column = new QVBoxLayout;
        column->addLayout(adding);
        column->addWidget(m_tree, 1);
        column->addLayout(arranging);
        return column;
    }

    QWidget* createRulePane()
    {
        for (int size = 3; size <= pattern::mostSize; size += 2) {
            m_size->addItem(tr("%1 × %1").arg(size), size);
        }
        m_entry->setObjectName("entry");
        connect(m_size, &QComboBox::activated, this, &RuleEditor::showPlace);
        connect(m_pattern, &PatternGrid::clicked, this, [this](Cell offset, bool negates) {
            const int entry = m_entry->currentData().toInt() * (negates ? -1 : 1);
            changeRule(tr("Change Pattern"), [&](AutoRule& edited) {
                setEntry(edited, offset, entryAt(edited, offset) == entry ? 0 : entry);
            });
        });
        connect(m_picker, &TilePicker::picked, this, [this](const std::vector<int>& tiles, bool adds) {
            changeRule(tr("Change Rule's Tiles"), [&](AutoRule& edited) { pickTiles(edited, tiles, adds); });
        });
        auto* choices = new QVBoxLayout;
        choices->addWidget(m_entry);
        choices->addWidget(m_size);
        choices->addWidget(wrappingLabel(tr("Click: must be this. Right click: must not.")));
        choices->addStretch();
        auto* top = new QHBoxLayout;
        top->addWidget(m_pattern);
        top->addLayout(choices, 1);
        auto* column = new QVBoxLayout(m_rulePane);
        column->setContentsMargins({});
        column->addLayout(top);
        column->addWidget(wrappingLabel(tr("Click or drag over its tiles. Ctrl adds a choice.")));
        column->addWidget(m_picker, 1);
        return m_rulePane;
    }

    /// Picking a choice again with Ctrl takes it away.
    static void pickTiles(AutoRule& edited, const std::vector<int>& tiles, bool adds)
    {
        edited.choices.resize(adds ? edited.choices.size() : 0);
        std::vector<std::vector<int>> picked{tiles};
        if (!edited.isStamp) {
            picked.clear();
            std::ranges::transform(tiles, std::back_inserter(picked),
                                   [](int tile) { return std::vector{tile}; });
        }
        for (const std::vector<int>& choice : picked) {
            if (std::erase(edited.choices, choice) == 0) {
                edited.choices.push_back(choice);
            }
        }
    }

    void showPlace()
    {
        const RulePlace place = m_tree->place();
        std::ranges::for_each(m_layerButtons,
                              [this](QWidget* button) { button->setEnabled(layer() != nullptr); });
        std::ranges::for_each(m_placeButtons,
                              [place](QWidget* button) { button->setEnabled(place.group >= 0); });
        m_rulePane->setEnabled(rule() != nullptr);
        const AutoRule shown = rule() != nullptr ? *rule() : AutoRule();
        m_size->setCurrentIndex(
            std::max(std::exchange(m_shownRule, shown.uid) == shown.uid ? m_size->currentIndex() : 0,
                     shown.size / 2 - 1));
        m_pattern->present(shown, m_size->currentData().toInt(), source());
        std::set<int> tiles;
        std::ranges::for_each(shown.choices, [&](const std::vector<int>& choice) {
            tiles.insert(choice.begin(), choice.end());
        });
        m_picker->setMarked(std::move(tiles));

        Fields fields;
        if (place.group >= 0 && place.group < std::ssize(groups())) {
            const EachOwner<LdtkLayer> each = [id = ruledLayerOf(editor())->id](Map& map, const auto& visit) {
                visit(*map.findLayer(id)->ldtk);
            };
            if (rule() != nullptr) {
                addRuleFields(
                    {fields, *rule(),
                     [each, place](Map& map, const std::function<void(AutoRule&)>& visit) {
                         each(map, [&](LdtkLayer& own) {
                             AutoRule& edited =
                                 own.definition.edit().ruleGroups.at(place.group).rules.at(place.rule);
                             visit(edited);
                             tidy(edited);
                         });
                     }},
                    *source());
            } else {
                addRuleGroupFields({fields, *layer(), each}, static_cast<std::size_t>(place.group),
                                   editor().document()->map());
            }
        }
        form().setFields(std::move(fields), QString("%1/%2/%3")
                                                .arg(editor().document()->selection().layerId)
                                                .arg(place.group)
                                                .arg(place.rule));
        editor().canvas().refresh();
    }

    /// A layer without a tileset takes the first, so that its rules show.
    void change(const QString& text, const std::function<void(Groups&)>& edit)
    {
        form().tryEdit(text, [&, id = editor().document()->selection().layerId](Map& map) {
            LayerDefinition& definition = map.findLayer(id)->ldtk->definition.edit();
            if (const auto tilesets = tilesetOptionsOf(map);
                definition.tileset == noUid && !tilesets.empty()) {
                definition.tileset = tilesets.front().first;
            }
            edit(definition.ruleGroups);
        });
    }

    void changeRule(const QString& text, const std::function<void(AutoRule&)>& edit)
    {
        change(text, [&, place = m_tree->place()](Groups& all) {
            edit(all.at(place.group).rules.at(place.rule));
            tidy(all.at(place.group).rules.at(place.rule));
        });
    }

    /// Above the chosen one, so that it shows.
    void addGroup(const RuleGroup& group)
    {
        commitTyping();
        const int index = std::max(m_tree->place().group, 0);
        change(tr("Add Group of Rules"), [&](Groups& all) { all.insert(all.begin() + index, group); });
        m_tree->setPlace({index});
    }

    void addRule()
    {
        commitTyping();
        const RulePlace place{std::max(m_tree->place().group, 0), std::max(m_tree->place().rule, 0)};
        AutoRule added{.uid = noUid,
                       .size = 1,
                       .pattern = {m_entry->currentData().toInt()},
                       .noiseSeed = newLayerSeed()};
        change(tr("Add Rule"), [&](Groups& all) {
            all.resize(std::max<std::size_t>(all.size(), 1), {.uid = noUid, .name = "Rules"});
            all[place.group].rules.insert(all[place.group].rules.begin() + place.rule, added);
        });
        m_tree->setPlace(place);
    }

    void addTerrain()
    {
        const Map& map = editor().document()->map();
        const auto tilesets = tilesetOptionsOf(map);
        const LdtkTileset* tileset = map.ldtkFile()->ldtk->findTileset(
            layer()->tileset() != noUid || tilesets.empty() ? layer()->tileset() : tilesets.front().first);
        if (tileset == nullptr || !tileset->hasPicture()) {
            showNote(tr("The layer needs a tileset first. Drop a picture on the window to make one."));
        } else if (const std::optional<RuleGroup> group =
                       askForTerrainRules(editor(), *this, Shared(tileset->tiles), *source())) {
            addGroup(*group);
        }
    }

    /// A rule at the end of its group goes on into the next.
    void shift(int step)
    {
        commitTyping();
        RulePlace place = m_tree->place();
        change(tr("Move Rule"), [&](Groups& all) {
            const bool hasNeighbour = place.group + step >= 0 && place.group + step < std::ssize(all);
            std::vector<AutoRule>& rules = all[place.group].rules;
            if (place.rule >= 0 && place.rule + step >= 0 && place.rule + step < std::ssize(rules)) {
                std::swap(rules[place.rule], rules[place.rule + step]);
                place.rule += step;
            } else if (hasNeighbour && place.rule < 0) {
                std::swap(all[place.group], all[place.group + step]);
                place.group += step;
            } else if (hasNeighbour) {
                std::vector<AutoRule>& others = all[place.group + step].rules;
                others.insert(step > 0 ? others.begin() : others.end(), rules[place.rule]);
                rules.erase(rules.begin() + place.rule);
                place = {place.group + step, step > 0 ? 0 : static_cast<int>(others.size()) - 1};
            }
        });
        m_tree->setPlace(place);
    }

    void duplicate()
    {
        commitTyping();
        const RulePlace place = m_tree->place();
        RuleGroup copy = groups()[place.group];
        copy.uid = noUid;
        std::ranges::for_each(copy.rules, [](AutoRule& each) { each.uid = noUid; });
        if (place.rule < 0) {
            addGroup(copy);
            return;
        }
        change(tr("Duplicate Rule"), [&](Groups& all) {
            all[place.group].rules.insert(all[place.group].rules.begin() + place.rule + 1,
                                          copy.rules[place.rule]);
        });
        m_tree->setPlace({place.group, place.rule + 1});
    }

    void remove()
    {
        commitTyping();
        const RulePlace place = m_tree->place();
        change(place.rule >= 0 ? tr("Remove Rule") : tr("Remove Group of Rules"), [&](Groups& all) {
            if (place.rule >= 0) {
                all[place.group].rules.erase(all[place.group].rules.begin() + place.rule);
            } else {
                all.erase(all.begin() + place.group);
            }
        });
        m_tree->setPlace(place);
    }

    RuleTree* m_tree = new RuleTree;
    QWidget* m_rulePane = new QWidget;
    PatternGrid* m_pattern = new PatternGrid;
    TilePicker* m_picker;
    QComboBox* m_entry = narrowComboBox(tr("Value"));
    QComboBox* m_size = narrowComboBox(tr("Size of the pattern"));
    std::vector<QWidget*> m_layerButtons;
    std::vector<QWidget*> m_placeButtons;
    int m_shownRule = noUid;
};

} // namespace

void installRuleEditor(Editor& editor)
{
    const auto dialog = [&editor, made = std::make_shared<RuleEditor*>()]() -> RuleEditor& {
        *made = *made != nullptr ? *made : new RuleEditor(editor);
        return **made;
    };
    const auto spec = [&editor](const QString& id, const QString& text, const QString& icon,
                                QKeyCombination key) {
        return ActionSpec{.id = id,
                          .text = text,
                          .menu = Menu::Layer,
                          .section = 60,
                          .keys = {key},
                          .icon = icon,
                          .enabledIf = [&editor] { return ruledLayerOf(editor) != nullptr; }};
    };
    editor.actions().add(
        spec("ldtk.rules", Editor::tr("Rule&s…"), "auto-layer", Qt::CTRL | Qt::SHIFT | Qt::Key_R),
        [dialog] { dialog().present(); });
    editor.actions().add(spec("ldtk.findRule", Editor::tr("F&ind the Rule of a Cell"), "probe",
                              Qt::CTRL | Qt::ALT | Qt::Key_R),
                         [&editor, dialog] {
                             pickCell(editor, Editor::tr("Click a cell to see its rule"),
                                      [dialog](Cell cell) { dialog().showRuleOf(cell); });
                         });
}

} // namespace tileweld
