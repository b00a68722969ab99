#include "tileweld/base/Text.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/edit/ldtk/AbsorbParts.h"
#include "tileweld/edit/ldtk/Identifiers.h"
#include "tileweld/edit/ldtk/LevelEdits.h"
#include "tileweld/model/ldtk/Fields.h"
#include "tileweld/model/ldtk/Levels.h"

namespace tileweld {
namespace {

void forEachFieldOf(ProjectFile& file, const std::function<void(FieldDefinition&)>& visit)
{
    for (PropertyType& type : file.types) {
        if (type.entity) {
            std::ranges::for_each(type.entity->fields, visit);
        }
    }
}

/// In all that names the value but the levels, which a TypeChange takes care of.
void renameEnumValue(ProjectFile& file, PropertyType& type, const std::string& from, const std::string& to)
{
    if (auto look = type.looks.extract(from)) {
        type.looks[to] = look.mapped();
    }
    std::vector<int> fields;
    forEachFieldOf(file, [&](FieldDefinition& field) {
        if (field.enumUid == type.id) {
            fields.push_back(field.uid);
            field.fallback = field.fallback == from ? to : field.fallback;
        }
    });
    for (Shared<LayerDefinition>& layer : file.ldtk->layers) {
        if (std::ranges::count(fields, layer->biomeField) > 0) {
            std::ranges::for_each(layer.edit().ruleGroups,
                                  [&](RuleGroup& group) { std::ranges::replace(group.biomes, from, to); });
        }
    }
    for (LdtkTileset& tileset : file.ldtk->tilesets) {
        if (tileset.tagEnum != type.id) {
            continue;
        }
        for (auto& [id, tile] : tileset.tiles.edit().tiles) {
            if (const Property* tags = findSetting(tile.properties, setting::tags)) {
                const std::string list = tags->text();
                std::vector<std::string> names;
                std::ranges::transform(
                    commaSeparated(list), std::back_inserter(names),
                    [&](std::string_view tag) { return tag == from ? to : std::string(tag); });
                setSetting(tile.properties, setting::tags, joinedByCommas(names));
            }
        }
    }
}

/// What is new is respelled. A rename has been carried through the levels as it was typed, so it is refused.
void fitName(std::string& name, bool isNew, const std::vector<std::string>& taken, const LdtkProject& project)
{
    checkIdentifier(name);
    if (const std::string spelled = inNameCase(name, project); spelled != name && !isNew) {
        refuseEdit("This project's style of names makes that " + inQuotes(spelled) + ". Type it so.");
    } else if (spelled != name) {
        name = unusedIdentifier(spelled, taken);
    }
}

void absorbEnum(ProjectFile& file, PropertyType& type, const PropertyType& old)
{
    std::vector<std::string> added;
    std::vector<std::string> gone;
    std::ranges::copy_if(type.values, std::back_inserter(added),
                         [&](const std::string& name) { return std::ranges::count(old.values, name) == 0; });
    std::ranges::copy_if(old.values, std::back_inserter(gone),
                         [&](const std::string& name) { return std::ranges::count(type.values, name) == 0; });
    for (const std::string& name : added) {
        fitName(*std::ranges::find(type.values, name), gone.empty(), old.values, *file.ldtk);
    }
    if (added.size() == 1 && gone.size() == 1) {
        renameEnumValue(file, type, gone.front(), added.front());
    }
    forEachFieldOf(file, [&](FieldDefinition& field) {
        if (field.enumUid == type.id && field.fallback &&
            std::ranges::count(type.values, *field.fallback) == 0) {
            field.fallback.reset();
        }
    });
}

} // namespace

void absorbTypes(const ProjectFile& old, ProjectFile& file)
{
    if (findClass(file.types, levelClassName, "map") == nullptr) {
        refuseEdit("The fields of the levels cannot be renamed or removed as a whole.");
    }
    int nextUid = nextUidOf(file);
    for (PropertyType& type : file.types) {
        static const PropertyType none;
        const auto found = std::ranges::find(old.types, type.id, &PropertyType::id);
        const PropertyType& was = found != old.types.end() ? *found : none;
        if (type == was) {
            continue;
        }
        if (type.isExternal) {
            refuseEdit("The enum " + inQuotes(was.name) + " mirrors another file, and is changed there.");
        }
        if (type.name != was.name) {
            std::vector<std::string> taken;
            std::ranges::transform(old.types, std::back_inserter(taken), &PropertyType::name);
            fitName(type.name, &was == &none, taken, *file.ldtk);
        }
        if (!type.entity) {
            absorbEnum(file, type, was);
            continue;
        }
        for (FieldDefinition& field : type.entity->fields) {
            if (findField(&was, field.name) == nullptr) {
                checkIdentifier(field.name);
            }
            if (findField(&type, field.name) != &field) {
                refuseEdit(inQuotes(type.name) + " already has " + inQuotes(field.name) + '.');
            }
            field.uid = field.uid == noUid ? nextUid++ : field.uid;
        }
    }
    for (const PropertyType& was : old.types) {
        bool isUsed = std::ranges::count(file.ldtk->tilesets, was.id, &LdtkTileset::tagEnum) > 0;
        forEachFieldOf(file, [&](const FieldDefinition& field) {
            isUsed = isUsed || (field.type == FieldDefinition::Type::Enum && field.enumUid == was.id);
        });
        if (!was.isClass && isUsed && findType(file.types, was.id) == nullptr) {
            refuseEdit("The enum " + inQuotes(was.name) + " is in use, by a field or a tileset's tags.");
        }
    }
    updateMembers(file.types);
}

} // namespace tileweld
