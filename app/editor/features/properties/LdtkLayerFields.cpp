#include "editor/features/Editor.h"
#include "editor/features/properties/LdtkFields.h"
#include "editor/workbench/ActionRegistry.h"
#include "render/QtTypes.h"
#include "tileweld/edit/ldtk/Identifiers.h"
#include "tileweld/edit/ldtk/LevelEdits.h"
#include "tileweld/model/ldtk/Fields.h"

namespace tileweld {
namespace {

class LdtkLayerFields {
    Q_DECLARE_TR_FUNCTIONS(LdtkLayerFields)

public:
    using Kind = LayerDefinition::Kind;

    static void add(const FieldWriter<Layer>& layer, const Map& map)
    {
        const FieldWriter<LdtkLayer> own =
            layer.part<LdtkLayer>(*layer.shown().ldtk, [](Layer& of) -> LdtkLayer& { return *of.ldtk; });
        const FieldWriter<LayerDefinition> definition = own.part<LayerDefinition>(
            *own.shown().definition, [](LdtkLayer& of) -> LayerDefinition& { return of.definition.edit(); });
        const Kind kind = definition.shown().kind;
        const QStringList kinds{tr("IntGrid Layer"), tr("Entity Layer"), tr("Tile Layer"), tr("Auto Layer")};
        layer.heading("heading", kinds[static_cast<int>(kind)]);
        layer.text("name", tr("Name"), &Layer::name);
        definition.number("cell-size", tr("Grid"), &LayerDefinition::cellSize, {1, 1024, 1, 0, tr(" px")});
        if (kind == Kind::Entities) {
            addTags(definition, "required-tags", tr("Only tags"), &LayerDefinition::requiredTags)
                .placeholder = tr("Any");
            addTags(definition, "excluded-tags", tr("Never tags"), &LayerDefinition::excludedTags)
                .placeholder = tr("None");
        } else {
            addUidChoice(definition, "tileset", tr("Tileset"), &LayerDefinition::tileset,
                         tilesetOptionsOf(map));
        }
        if (kind == Kind::IntGrid) {
            addValues(definition);
        }
        if (definition.shown().hasRules()) {
            addRules(own, definition, map);
        }
        layer.heading("look", tr("Appearance"));
        layer.toggle("visible", tr("Visible"), &Layer::visible);
        layer.number("opacity", tr("Opacity"), &Layer::opacity, {0, 1, 0.1, 3});
        layer.pair("offset", tr("Offset"), &Layer::offset);
        layer.pair("parallax", tr("Parallax"), &Layer::parallax, {0, 2, 0.1, 3});
        if (kind != Kind::Entities) {
            definition.pair("tile-pivot", tr("Tile pivot"), &LayerDefinition::tilePivot, {0, 1, 0.5, 3});
        }
    }

private:
    using Options = std::vector<std::pair<int, std::string>>;

    static void addValues(const FieldWriter<LayerDefinition>& layer)
    {
        const LayerDefinition& shown = layer.shown();
        const auto addGroup = [](LayerDefinition& edited) {
            const int uid = edited.valueGroups.empty()
                                ? 1
                                : std::ranges::max(edited.valueGroups, {}, &ValueGroup::uid).uid + 1;
            edited.valueGroups.push_back({uid, "group" + std::to_string(uid)});
        };
        layer.heading("values", tr("Values")).commands = {
            layer.command(
                tr("Add Value"), [](LayerDefinition& edited) { edited.values.push_back(newValueOf(edited)); },
                "add"),
            layer.command(tr("Add Group of Values"), addGroup, "group-layer")};
        Options groups;
        std::ranges::transform(shown.valueGroups, std::back_inserter(groups), [](const ValueGroup& group) {
            return std::pair(group.uid, group.name.empty() ? std::to_string(group.uid) : group.name);
        });
        for (std::size_t index = 0; index < shown.values.size(); ++index) {
            const FieldWriter<IntGridValue> value = layer.item(&LayerDefinition::values, index);
            const QString id = QString("values/%1").arg(value.shown().number);
            PanelField& name = value.text(id, tr("Value %1").arg(value.shown().number), &IntGridValue::name);
            name.placeholder = value.shown().isMissing ? tr("Not defined") : tr("No name");
            name.commands = {
                layer.command(tr("Remove Value from All Levels"), [index](LayerDefinition& edited) {
                    edited.values.erase(edited.values.begin() + static_cast<std::ptrdiff_t>(index));
                })};
            value
                .add(id + "/color", tr("Colour"), PanelField::Kind::Color, toQt(value.shown().color),
                     [](IntGridValue& edited, const QVariant& color) {
                         edited.color = colorOfRgb(rgbOf(color.toString().toStdString()));
                     })
                .depth = 1;
            if (!groups.empty()) {
                addUidChoice(value, id + "/group", tr("Group"), &IntGridValue::group, groups, 0).depth = 1;
            }
        }
        for (std::size_t index = 0; index < shown.valueGroups.size(); ++index) {
            const int uid = shown.valueGroups[index].uid;
            const auto rename = [](ValueGroup& group, const QVariant& name) {
                group.name = unusedIdentifier(name.toString().toStdString(), {});
            };
            const auto remove = [uid](LayerDefinition& edited) {
                std::erase_if(edited.valueGroups,
                              [uid](const ValueGroup& group) { return group.uid == uid; });
                std::ranges::for_each(edited.values, [uid](IntGridValue& value) {
                    value.group = value.group == uid ? 0 : value.group;
                });
            };
            layer.item(&LayerDefinition::valueGroups, index)
                .add(QString("groups/%1").arg(uid), tr("Group %1").arg(uid), PanelField::Kind::Text,
                     toQt(shown.valueGroups[index].name), rename)
                .commands = {layer.command(tr("Remove Group"), remove)};
        }
    }

    static void addRules(const FieldWriter<LdtkLayer>& own, const FieldWriter<LayerDefinition>& definition,
                         const Map& map)
    {
        const auto layersOf = [&](Kind kind) {
            Options options;
            for (const Shared<LayerDefinition>& other : map.ldtkFile()->ldtk->layers) {
                if (other->kind == kind) {
                    options.emplace_back(other->uid, other->name);
                }
            }
            return options;
        };
        Options enumFields;
        for (const FieldDefinition& field : findClass(map.types(), levelClassName, "map")->entity->fields) {
            if (field.type == FieldDefinition::Type::Enum) {
                enumFields.emplace_back(field.uid, field.name);
            }
        }
        own.heading("rules", tr("Rules")).commands = {
            {tr("Edit the rules"),
             [](FieldForm& form) { form.editor().actions().find("ldtk.rules")->trigger(); }, "auto-layer"}};
        if (definition.shown().kind == Kind::Auto) {
            addUidChoice(definition, "source", tr("Reads"), &LayerDefinition::source,
                         layersOf(Kind::IntGrid));
        }
        addUidChoice(definition, "killer", tr("Not under"), &LayerDefinition::killer, layersOf(Kind::Tiles))
            .help = tr("No rule draws in a cell where that layer has a tile.");
        addUidChoice(definition, "biome", tr("Biome field"), &LayerDefinition::biomeField, enumFields).help =
            tr("A field of the levels, whose enum picks the groups of rules that run.");
        own.number("seed", tr("Seed here"), &LdtkLayer::seed, {0, 9999999}).commands = {
            own.command(tr("New Seed"), [](LdtkLayer& edited) { edited.seed = newLayerSeed(); }, "random")};
        addUidChoice(own, "override", tr("Tileset here"), &LdtkLayer::tilesetOverride, tilesetOptionsOf(map))
            .choices.front() = tr("The layer's");
    }
};

} // namespace

void addLdtkLayerFields(const FieldWriter<Layer>& layer, const Map& map)
{
    LdtkLayerFields::add(layer, map);
}

} // namespace tileweld
