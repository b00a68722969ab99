#pragma once

#include "editor/features/properties/FieldWriter.h"
#include "tileweld/model/Map.h"

// What the properties panel shows of an LDtk project's levels, layers and entities.
namespace tileweld {

void addLevelFields(const FieldWriter<Map>& level);
void addLdtkLayerFields(const FieldWriter<Layer>& layer, const Map& map);
/// `count` are selected.
void addEntityFields(const FieldWriter<MapObject>& entity, const Map& map, std::size_t count);
/// Gives the control for one value the hints and pickers that its definition calls for.
void fitToLdtkField(PanelField& field, const FieldDefinition& definition, const Property& value,
                    const std::function<void(Map&, const PropertyValue&)>& set);

/// A choice among definitions, by their uids and names, or none of them.
template <typename Owner>
PanelField& addUidChoice(const FieldWriter<Owner>& owner, const QString& id, const QString& label,
                         int Owner::* member, std::vector<std::pair<int, std::string>> options,
                         int none = noUid)
{
    options.insert(options.begin(), {none, QObject::tr("None").toStdString()});
    const auto shown = std::ranges::find(options, owner.shown().*member, &std::pair<int, std::string>::first);
    PanelField& field = owner.add(id, label, PanelField::Kind::Choice,
                                  shown != options.end() ? static_cast<int>(shown - options.begin()) : 0,
                                  [member, options](Owner& edited, const QVariant& value) {
                                      edited.*member = options.at(value.toInt()).first;
                                  });
    for (const auto& [uid, name] : options) {
        field.choices << QString::fromStdString(name);
    }
    return field;
}

/// As text, with commas between.
template <typename Owner>
PanelField& addTags(const FieldWriter<Owner>& owner, const QString& id, const QString& label,
                    std::vector<std::string> Owner::* member)
{
    QStringList tags;
    std::ranges::transform(owner.shown().*member, std::back_inserter(tags), &QString::fromStdString);
    return owner.add(
        id, label, PanelField::Kind::Text, tags.join(", "), [member](Owner& edited, const QVariant& value) {
            (edited.*member).clear();
            for (const QString& tag : value.toString().replace(',', ' ').split(' ', Qt::SkipEmptyParts)) {
                (edited.*member).push_back(tag.toStdString());
            }
        });
}

/// The tilesets that have a picture.
std::vector<std::pair<int, std::string>> tilesetOptionsOf(const Map& map);

} // namespace tileweld
