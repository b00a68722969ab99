#include "editor/features/autorules/RuleFields.h"

#include "editor/widgets/NameLists.h"
#include "render/QtTypes.h"
#include "tileweld/model/ldtk/Fields.h"

namespace tileweld {
namespace {

class RuleFields {
    Q_DECLARE_TR_FUNCTIONS(RuleFields)

public:
    static void addRule(const FieldWriter<AutoRule>& rule, const LayerDefinition& source)
    {
        const AutoRule& shown = rule.shown();
        const PanelField::Range pixels{-4096, 4096};
        rule.heading("match", tr("Where It Fits"));
        rule.toggle("flip-x", tr("Mirror in x"), &AutoRule::flipsX).help =
            tr("Left to right, with its tiles. Not for a pattern that is the same both ways.");
        rule.toggle("flip-y", tr("Mirror in y"), &AutoRule::flipsY).help =
            tr("With its tiles. Not for a pattern that is the same both ways.");
        addOutside(rule, source);
        addPercent(rule, "chance", tr("Chance"), &AutoRule::chance);
        addCell(rule, "modulo", tr("Every nth cell"), &AutoRule::modulo, {1, 4096});
        if (shown.modulo != Cell{1, 1}) {
            addCell(rule, "offset", tr("From cell"), &AutoRule::moduloOffset, pixels, 1);
            rule.choice("checker", tr("Staggered"), &AutoRule::checker, {tr("No"), tr("Rows"), tr("Columns")})
                .depth = 1;
        }
        rule.toggle("noise", tr("In patches"), &AutoRule::hasNoise).help =
            tr("Only where Perlin noise is not negative.");
        if (shown.hasNoise) {
            rule.number("noise-scale", tr("Fineness"), &AutoRule::noiseScale, {0.001, 10, 0.05, 3}).depth = 1;
            rule.number("noise-octaves", tr("Octaves"), &AutoRule::noiseOctaves, {1, AutoRule::mostOctaves})
                .depth = 1;
            rule.number("noise-seed", tr("Seed"), &AutoRule::noiseSeed, {0, 9999999}).depth = 1;
        }
        rule.heading("draw", tr("What It Draws"));
        rule.add("mode", tr("Tiles"), PanelField::Kind::Choice, shown.isStamp ? 1 : 0,
                 [](AutoRule& edited, const QVariant& value) {
                     edited.isStamp = value.toInt() == 1;
                     std::vector<std::vector<int>> choices;
                     for (const std::vector<int>& choice : edited.choices) {
                         for (const int tile : choice) {
                             (edited.isStamp && !choices.empty() ? choices.back() : choices.emplace_back())
                                 .push_back(tile);
                         }
                     }
                     edited.choices = std::move(choices);
                 })
            .choices = QStringList{tr("One of them"), tr("As a stamp")};
        if (shown.isStamp) {
            rule.pair("pivot", tr("Stamp's pivot"), &AutoRule::pivot, {0, 1, 0.5, 3});
        }
        addPercent(rule, "alpha", tr("Opacity"), &AutoRule::alpha);
        addCell(rule, "shift", tr("Shift"), &AutoRule::shift, pixels);
        addCell(rule, "least", tr("Scatter from"), &AutoRule::leastShift, pixels);
        addCell(rule, "most", tr("Scatter to"), &AutoRule::mostShift, pixels);
        rule.toggle("break", tr("Ends the cell"), &AutoRule::breaksOnMatch).help =
            tr("No later rule draws where this one has.");
    }

    static void addGroup(const FieldWriter<LdtkLayer>& layer, std::size_t index, const Map& map)
    {
        const LayerDefinition& definition = *layer.shown().definition;
        const auto group =
            layer.part<RuleGroup>(definition.ruleGroups[index], [index](LdtkLayer& of) -> RuleGroup& {
                return of.definition.edit().ruleGroups.at(index);
            });
        const RuleGroup& shown = group.shown();
        group.heading("group", tr("Group"));
        group.text("name", tr("Name"), &RuleGroup::name);
        group.toggle("optional", tr("Optional"), &RuleGroup::isOptional).help =
            tr("It runs only in the levels that switch it on.");
        if (const bool isOn = std::ranges::count(layer.shown().optionalGroups, shown.uid) > 0;
            shown.isOptional || isOn) {
            layer
                .add("here", tr("On in this level"), PanelField::Kind::Switch, isOn,
                     [uid = shown.uid](LdtkLayer& edited, const QVariant& value) {
                         std::erase(edited.optionalGroups, uid);
                         if (value.toBool()) {
                             edited.optionalGroups.push_back(uid);
                         }
                     })
                .depth = 1;
        }
        const std::vector<FieldDefinition>& fields =
            findClass(map.types(), levelClassName, "map")->entity->fields;
        const auto field = std::ranges::find(fields, definition.biomeField, &FieldDefinition::uid);
        if (const PropertyType* biomes =
                field != fields.end() ? findType(map.types(), field->enumUid) : nullptr) {
            group
                .add("biomes", tr("Only in biomes"), PanelField::Kind::Flags, toQtNames(shown.biomes),
                     [](RuleGroup& edited, const QVariant& value) {
                         edited.biomes = fromQtNames(value.toStringList());
                     })
                .choices = toQtNames(biomes->values);
            group
                .choice("biome-mode", tr("The level needs"), &RuleGroup::needsAllBiomes,
                        {tr("One of them"), tr("All of them")})
                .depth = 1;
        }
    }

private:
    static void addCell(const FieldWriter<AutoRule>& rule, const QString& id, const QString& label,
                        Cell AutoRule::* member, const PanelField::Range& range, int depth = 0)
    {
        rule.part(member).number(id + ".x", label, &Cell::x, range).depth = depth;
        rule.part(member).number(id + ".y", label, &Cell::y, range).sharesLine = true;
    }

    static void addPercent(const FieldWriter<AutoRule>& rule, const QString& id, const QString& label,
                           double AutoRule::* member)
    {
        rule.add(id, label, PanelField::Kind::Number, rule.shown().*member * 100,
                 [member](AutoRule& edited, const QVariant& value) {
                     edited.*member = value.toDouble() / 100;
                 })
            .range = {0, 100, 5, 1, "%"};
    }

    static void addOutside(const FieldWriter<AutoRule>& rule, const LayerDefinition& source)
    {
        std::vector<std::optional<int>> values{std::nullopt, 0};
        QStringList titles{tr("Never fits"), tr("Is empty")};
        for (const IntGridValue& value : source.values) {
            values.emplace_back(value.number);
            titles << tr("Is %1").arg(toQt(value.title()));
        }
        const auto shown = std::ranges::find(values, rule.shown().outsideValue);
        rule.add("outside", tr("Outside"), PanelField::Kind::Choice,
                 shown != values.end() ? static_cast<int>(shown - values.begin()) : 0,
                 [values](AutoRule& edited, const QVariant& value) {
                     edited.outsideValue = values.at(value.toInt());
                 })
            .choices = titles;
    }
};

} // namespace

void addRuleFields(const FieldWriter<AutoRule>& rule, const LayerDefinition& source)
{
    RuleFields::addRule(rule, source);
}

void addRuleGroupFields(const FieldWriter<LdtkLayer>& layer, std::size_t index, const Map& map)
{
    RuleFields::addGroup(layer, index, map);
}

} // namespace tileweld
