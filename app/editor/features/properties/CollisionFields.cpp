#include "editor/features/properties/CollisionFields.h"

#include "editor/features/methods/MethodChoice.h"
#include "render/QtTypes.h"
#include "tileweld/analysis/problems/Problems.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/rules/Settings.h"

namespace tileweld {

namespace {

// A switch that may be left to the next owner is a choice of: unset, on, off.
int choiceOfSwitch(std::optional<bool> value)
{
    return !value ? 0 : *value ? 1 : 2;
}

std::optional<bool> switchOfChoice(const QVariant& choice)
{
    return choice.toInt() == 0 ? std::nullopt : std::optional(choice.toInt() == 1);
}

void setOrRemoveSetting(Properties& properties, std::string_view name, std::string_view type,
                        const QString& value)
{
    if (value.isEmpty()) {
        removeSetting(properties, name);
    } else {
        setSetting(properties, name, parsePropertyValue(type, value.toStdString()));
    }
}

} // namespace

void CollisionFields::addOwn(const FieldWriter<Properties>& properties, const QStringList& groups,
                             const ResolvedDefaults& defaults)
{
    const Resolved& inherited = defaults.settings;
    const auto because = [](const std::string& reason) {
        return reason.empty() ? QString() : '\n' + tr("The default comes from %1.").arg(toQt(reason));
    };
    const OwnSettings own = settingsOf(properties.shown());
    properties.heading("collision", tr("Collision"));

    PanelField& collides = properties.add(
        "collides", tr("Collides"), PanelField::Kind::Choice, choiceOfSwitch(own.collides),
        [](Properties& list, const QVariant& choice) { setCollides(list, switchOfChoice(choice)); });
    collides.choices = {!inherited.collides   ? defaults.collidesIfUnset
                        : *inherited.collides ? tr("Default: solid")
                                              : tr("Default: off"),
                        tr("Solid"), tr("Off")};
    collides.help =
        tr("Default: tiles' shapes collide, and the layer decides the rest.\n"
           "Solid: plain objects, and tiles without shapes, collide too.\nOff: nothing here collides.") +
        because(inherited.reasons.collides);

    PanelField& group =
        properties.add("collision-group", tr("Group"), PanelField::Kind::Suggestion,
                       toQt(own.group.value_or("")), [](Properties& list, const QVariant& name) {
                           setOrRemoveSetting(list, setting::group, "string", name.toString().trimmed());
                       });
    group.choices = groups;
    group.placeholder = tr("Default: %1").arg(toQt(defaults.group));
    group.help = tr("Shapes weld only within a group. Pick one, or type a new name.") +
                 because(inherited.reasons.group);

    PanelField& oneWay =
        properties.add("one-way", tr("One-way"), PanelField::Kind::Choice, choiceOfSwitch(own.oneWay),
                       [](Properties& list, const QVariant& choice) {
                           setOrRemoveSetting(list, setting::oneWay, "bool",
                                              QStringList{"", "true", "false"}.value(choice.toInt()));
                       });
    oneWay.choices = {inherited.oneWay == true ? tr("Default: yes") : tr("Default: no"), tr("Yes"), tr("No")};
    oneWay.help = tr("Only the upward-facing edges collide, so a body can jump through from below.") +
                  because(inherited.reasons.oneWay);
    addMaterial(properties, defaults.material);
}

void CollisionFields::addMaterial(const FieldWriter<Properties>& properties, const Material& inherited)
{
    const Material own = materialOf(properties.shown());
    PanelField& name =
        properties.add("material", tr("Material"), PanelField::Kind::Text, toQt(own.name),
                       [](Properties& list, const QVariant& text) {
                           setOrRemoveSetting(list, setting::material, "string", text.toString().trimmed());
                       });
    name.placeholder = inherited.name.empty() ? tr("None") : tr("Default: %1").arg(toQt(inherited.name));
    name.help = tr("A name that the exported edges carry. It never splits an outline.");

    const auto addFigure = [&](std::string_view key, const QString& label,
                               std::optional<double> Material::* figure) -> PanelField& {
        PanelField& field = properties.add(
            toQt(std::string(key)), label, PanelField::Kind::Text,
            own.*figure ? toQt(formatNumber(*(own.*figure))) : QString(),
            [key](Properties& list, const QVariant& typed) {
                const QString text = typed.toString().trimmed().replace(',', '.');
                if (!text.isEmpty() && !parseCoefficient(text.toStdString())) {
                    throw Error({.cause = tr("Type a number from 0 up, or nothing.").toStdString()});
                }
                setOrRemoveSetting(list, key, "float", text);
            });
        field.placeholder =
            inherited.*figure ? tr("Default: %1").arg(*(inherited.*figure)) : tr("The engine's");
        return field;
    };
    addFigure(setting::friction, tr("Friction"), &Material::friction).help =
        tr("0 is slippery, and 1 is rough.");
    addFigure(setting::restitution, tr("Bounce"), &Material::restitution).help =
        tr("The restitution: 0 stops a body, and 1 sends it back as fast as it came.");
}

void CollisionFields::addForMap(const FieldWriter<Properties>& properties)
{
    const auto valueOf = [&](std::string_view name) {
        const Property* property = findSetting(properties.shown(), name);
        return property != nullptr ? property->text() : std::string();
    };
    properties.heading("collision", tr("Collision"));

    PanelField& method = properties.add("method", tr("Method"), PanelField::Kind::Choice,
                                        static_cast<int>(statedMethod(properties.shown())),
                                        [](Properties& list, const QVariant& choice) {
                                            setMethod(list, static_cast<Method>(choice.toInt()));
                                        });
    method.choices = methodTitles();
    method.confirm = [](Workbench& workbench, const QVariant& choice) {
        return confirmMethod(workbench, static_cast<Method>(choice.toInt()));
    };
    method.help = tr("Exact welds the shapes as they are. Dots rounds each cell to 3×3 dots, which bevels\n"
                     "inner corners. Per tile welds nothing, for comparison.");

    properties
        .add("border", tr("Border"), PanelField::Kind::Switch,
             parseSwitch(valueOf(setting::border)).value_or(false),
             [](Properties& list, const QVariant& isOn) {
                 setOrRemoveSetting(list, setting::border, "bool", isOn.toBool() ? "true" : "");
             })
        .help = tr("Adds a solid ring round the map, so that nothing can leave it.");

    PanelField& weld = properties.add(
        "weld", tr("Weld"), PanelField::Kind::Number, parseNumber(valueOf(setting::weld)).value_or(0),
        [](Properties& list, const QVariant& value) {
            const double pixels = value.toDouble();
            setOrRemoveSetting(list, setting::weld, "float",
                               pixels > 0 ? toQt(formatNumber(pixels)) : QString());
        });
    weld.range = {0, 64, 0.25, 3, tr(" px")};
    weld.help = tr("A shape's points that are this near to their tile's edge move onto it,\nwhich closes "
                   "hairline gaps.");

    PanelField& sensors =
        properties.add("sensors", tr("Sensors"), PanelField::Kind::Text, toQt(valueOf(setting::sensors)),
                       [](Properties& list, const QVariant& names) {
                           setOrRemoveSetting(list, setting::sensors, "string", names.toString().trimmed());
                       });
    sensors.placeholder =
        findSetting(properties.shown(), setting::sensors) != nullptr ? tr("None") : tr("By name");
    sensors.help = tr("The groups that only sense, separated by commas.\n"
                      "By name, they are those called sensor, trigger, water or ladder.");
}

bool CollisionFields::isOwnSetting(const Property& property)
{
    const OwnSettings own = settingsOf(Properties{property});
    return (own.collides || own.oneWay || own.group || materialOf({property}) != Material()) &&
           property.customType.empty();
}

bool CollisionFields::isMapSetting(const Property& property)
{
    return isSameSettingName(property.name, setting::sensors) ||
           isSameSettingName(property.name, acceptedProblemsName) ||
           (isSameSettingName(property.name, setting::method) && parseMethod(property.text())) ||
           (isSameSettingName(property.name, setting::border) && parseSwitch(property.text())) ||
           (isSameSettingName(property.name, setting::weld) && parseNumber(property.text()));
}

} // namespace tileweld
