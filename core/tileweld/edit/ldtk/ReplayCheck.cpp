#include "tileweld/edit/ldtk/ReplayCheck.h"

#include "tileweld/base/Error.h"
#include "tileweld/base/Text.h"
#include "tileweld/edit/ldtk/AbsorbParts.h"
#include "tileweld/edit/ldtk/Entities.h"
#include "tileweld/edit/ldtk/LevelEdits.h"
#include "tileweld/model/ldtk/Fields.h"
#include "tileweld/model/ldtk/Levels.h"

namespace tileweld {
namespace {

bool hasOwnContent(const Layer& layer)
{
    const auto* entities = layer.as<ObjectLayer>();
    return entities != nullptr ? !entities->objects->empty() : isPainted(*layer.ldtk);
}

/// Finds what a level uses that `old` defines and `now` does not.
struct UseCheck {
    const Map& level;
    const ProjectFile& old;
    const ProjectFile& now;

    void refuseIf(bool isGone, const std::string& name) const
    {
        if (isGone) {
            refuseEdit("The level " + inQuotes(level.level) + " has since come to use " + inQuotes(name) +
                       '.');
        }
    }

    void check(const Layer& layer) const
    {
        const Shared<LayerDefinition>* was = old.ldtk->findLayer(layer.ldtk->definition->uid);
        const Shared<LayerDefinition>* is = now.ldtk->findLayer(layer.ldtk->definition->uid);
        if (was == nullptr || (is != nullptr && *is == *was)) {
            return;
        }
        refuseIf((is == nullptr || (*is)->cellSize != (*was)->cellSize) && hasOwnContent(layer), layer.name);
        layer.ldtk->values.forEachTile([&](Cell, Gid number) {
            if (const IntGridValue* value = (*was)->findValue(number);
                value != nullptr && (*is)->findValue(number) == nullptr) {
                refuseIf(true, value->title());
            }
        });
    }

    void check(const Properties& properties, const std::string& className, std::string_view use) const
    {
        const PropertyType* was = findClass(old.types, className, use);
        const PropertyType* is = findClass(now.types, className, use);
        refuseIf(was != nullptr && is == nullptr, className);
        for (const Property& property : properties) {
            const FieldDefinition* field = findField(was, property.name);
            refuseIf(field != nullptr && findField(is, property.name) == nullptr, property.name);
            const auto isOption = [&](const ProjectFile& file, const Property& item) {
                const PropertyType* options = field != nullptr && field->type == FieldDefinition::Type::Enum
                                                  ? findType(file.types, field->enumUid)
                                                  : nullptr;
                return options != nullptr && std::ranges::count(options->values, item.text()) > 0;
            };
            for (const Property& item : itemsOf(property)) {
                refuseIf(isOption(old, item) && !isOption(now, item), item.text());
            }
        }
    }

    void checkAll() const
    {
        for (const Layer& layer : level.layers) {
            if (layer.ldtk) {
                check(layer);
            }
        }
        if (old.types != now.types) {
            check(level.properties, level.className, "map");
            level.forEachObject(
                [&](const MapObject& entity) { check(entity.properties, entity.className, "object"); });
        }
    }
};

/// `from` and `to` are the step's own versions of the project.
void checkLevels(const Project& before, const Project& next, const ProjectDiff& step, const ProjectFile& from,
                 const ProjectFile& to)
{
    const ProjectFile& old = *before.projectFiles.at(from.path);
    const ProjectFile& now = *next.projectFiles.at(from.path);
    auto recordedLevels = levelsByIid(from);
    auto oldLevels = levelsByIid(old);
    auto levels = levelsByIid(now);
    const bool bringsLayerBack = std::ranges::any_of(
        to.ldtk->layers, [&](const auto& layer) { return old.ldtk->findLayer(layer->uid) == nullptr; });
    for (const MapId id : levelsOf(before, old.path)) {
        const Map& level = *before.maps.at(id);
        const auto left = step.maps.find(id);
        const auto isSame = [&](const Layer& layer) {
            const Layer* then = left != step.maps.end() ? left->second.after()->findLayer(layer.id) : nullptr;
            return !layer.ldtk || !hasOwnContent(layer) ||
                   (then != nullptr && then->ldtk && then->content == layer.content &&
                    then->ldtk->values == layer.ldtk->values);
        };
        if (levels[level.levelIid] == nullptr && !std::ranges::all_of(level.layers, isSame)) {
            refuseEdit("The level " + inQuotes(level.level) +
                       " has since been worked on. To remove it, use the world view.");
        }
        const WorldLevel* recorded = recordedLevels[level.levelIid];

        if (bringsLayerBack && recorded != nullptr && recorded->size != oldLevels[level.levelIid]->size) {
            refuseEdit("The level " + inQuotes(level.level) + " has since been resized.");
        }
    }
    for (const MapId id : levelsOf(next, now.path)) {
        const Map& level = *next.maps.at(id);
        const WorldLevel& entry = *levels[level.levelIid];
        const WorldLevel* was = oldLevels[level.levelIid];
        UseCheck{level, was != nullptr ? old : to, now}.checkAll();
        if ((was == nullptr && std::ranges::count(now.levels, entry.uid, &WorldLevel::uid) > 1) ||
            ((was == nullptr || was->level != entry.level) &&
             std::ranges::count(now.levels, entry.level, &WorldLevel::level) > 1)) {
            refuseEdit("Another level has since taken the name or number of " + inQuotes(entry.level) + '.');
        }
    }
}

void checkRestoredEntities(const Map& was, const Project& next, MapId id)
{
    std::set<std::string> restored;
    next.maps.at(id)->forEachObject([&](const MapObject& entity) { restored.insert(entity.iid); });
    was.forEachObject([&](const MapObject& entity) { restored.erase(entity.iid); });
    if (restored.empty()) {
        return;
    }
    forEachEntity(next, was.path, [&](const EntityRef& other) {
        if (other.level != id && restored.contains(other.entity->iid)) {
            refuseEdit("That " + inQuotes(other.entity->className) + " has since been pasted into " +
                       inQuotes(next.maps.at(other.level)->level) + '.');
        }
    });
}

} // namespace

std::string obstacleToReplay(const Project& before, const Project& next, const ProjectDiff& step,
                             Direction direction)
{
    const bool undoes = direction == Direction::Undo;
    try {
        for (const auto& change : step.projectFiles) {
            if (change.after->ldtk) {
                checkLevels(before, next, step, undoes ? *change.after : *change.before,
                            undoes ? *change.before : *change.after);
            }
        }
        for (const auto& [id, change] : step.maps) {
            if (before.maps.contains(id) && !before.maps.at(id)->levelIid.empty()) {
                checkRestoredEntities(*before.maps.at(id), next, id);
            }
        }
    } catch (const Error& error) {
        return error.message().cause;
    }
    return {};
}

} // namespace tileweld
