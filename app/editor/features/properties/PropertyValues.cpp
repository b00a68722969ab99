#include "editor/features/properties/PropertyValues.h"

#include "editor/features/objects/ShapeNames.h"
#include "editor/widgets/NameLists.h"
#include "render/QtTypes.h"
#include "tileweld/base/Error.h"
#include "tileweld/edit/objects/MapObjects.h"

#include <QLocale>

namespace tileweld {

const PropertyType* PropertyValues::enumOf(const Property& property, PropertyTypes types)
{
    const bool fits = property.as<std::string>() != nullptr || property.as<std::int64_t>() != nullptr;
    return fits ? typeOfValue(property, types) : nullptr;
}

QStringList PropertyValues::choicesOf(const Property& property, const PropertyType& type)
{
    QStringList choices = toQtNames(type.values);
    choices += toQtNames(enumNamesOf(property.value, type));
    choices.removeDuplicates();
    return choices;
}

QString PropertyValues::referenceText(int id, const Map* objects)
{
    if (id == 0 || objects == nullptr) {
        return id == 0 ? QString() : QString::number(id);
    }
    const std::vector<const MapObject*> found = findObjects(*objects, {id});
    return tr("%1 (%2)").arg(id).arg(found.empty() ? tr("missing") : titleOfObject(*found.front()));
}

void PropertyValues::show(PanelField& field, const Property& property, PropertyTypes types,
                          const Map* objects)
{
    // Numbers are typed as text, since a spin box would round what it cannot hold.
    static const std::map<std::string_view, PanelField::Kind> kinds{
        {"string", PanelField::Kind::Paragraphs}, {"bool", PanelField::Kind::Switch},
        {"color", PanelField::Kind::Color},       {"file", PanelField::Kind::File},
        {"class", PanelField::Kind::ReadOnly},    {"list", PanelField::Kind::ReadOnly}};
    const auto found = kinds.find(property.type());
    field.kind = found != kinds.end() ? found->second : PanelField::Kind::Text;
    if (const PropertyType* type = enumOf(property, types)) {
        const QStringList names = toQtNames(enumNamesOf(property.value, *type));
        field.kind = type->hasFlags ? PanelField::Kind::Flags : PanelField::Kind::Choice;
        field.choices = choicesOf(property, *type);
        field.value =
            type->hasFlags ? QVariant(names) : static_cast<int>(field.choices.indexOf(names.front()));
    } else if (const auto* reference = property.as<ObjectValue>()) {
        field.value = referenceText(reference->id, objects);
        field.placeholder = tr("None");
    } else if (property.type() == "class") {
        field.value = property.customType.empty() ? tr("Class") : toQt(property.customType);
    } else if (property.type() == "list") {
        field.value = tr("List of %1").arg(property.members().size());
    } else if (property.type() == "bool") {
        field.value = parseSwitch(property.text()).value_or(false);
    } else {
        field.value = toQt(property.text());
    }
}

PropertyValue PropertyValues::stored(const Property& property, PropertyTypes types, const QVariant& value)
{
    const QString text = value.toString();
    const auto require = [&](bool holds, const QString& complaint) {
        if (!holds) {
            throw Error({.cause = complaint.arg(text).toStdString()});
        }
    };
    if (const PropertyType* type = enumOf(property, types)) {
        const QStringList names = type->hasFlags
                                      ? value.toStringList()
                                      : QStringList{choicesOf(property, *type).value(value.toInt())};
        return enumValueOf(fromQtNames(names), *type);
    }
    bool isValid = true;
    if (property.type() == "int") {
        const int number = text.toInt(&isValid);
        require(isValid, tr("“%1” is not a whole number."));
        return std::int64_t{number};
    }
    if (property.type() == "object") {
        const int id = text.trimmed().isEmpty() ? 0 : text.section('(', 0, 0).toInt(&isValid);
        require(isValid && id >= 0, tr("“%1” is not an object's ID."));
        return ObjectValue{id};
    }
    if (property.type() == "float") {
        const std::optional<double> number =
            parseNumber(QString(text).replace(QLocale().decimalPoint(), ".").toStdString());
        require(number.has_value(), tr("“%1” is not a number."));
        return number.value_or(0);
    }
    const bool lacksAlpha = property.type() == "color" && text.size() == 7;
    return parsePropertyValue(property.type(), (lacksAlpha ? "#ff" + text.mid(1) : text).toStdString());
}

} // namespace tileweld
