#include "tileweld/edit/project/TypeChange.h"

#include "tileweld/base/Error.h"
#include "tileweld/base/Text.h"
#include "tileweld/edit/project/ProjectEdits.h"
#include "tileweld/model/Instances.h"

namespace tileweld {
namespace {

constexpr std::size_t mostTiledFlags = 31;

std::vector<std::string> partNamesOf(const PropertyType& type)
{
    std::vector<std::string> names = type.values;
    std::ranges::transform(type.members, std::back_inserter(names), &Property::name);
    return names;
}

bool hasTypesOf(const Map& map, const std::filesystem::path& file)
{
    return map.typesFile() != nullptr && map.typesFile()->path == file;
}

/// Copies it only if that changes it.
template <typename Part>
void changeIfDifferent(Shared<Part>& part, const auto& change)
{
    Part next = *part;
    change(next);
    if (next != *part) {
        part = std::move(next);
    }
}

} // namespace

TypeChange::TypeChange(Shared<ProjectFile> file, std::size_t index, PropertyType after)
    : m_file(std::move(file)), m_index(index), m_before(m_file->types[index]), m_after(std::move(after))
{
    const auto onlyIn = [](const PropertyType& type, const PropertyType& other) {
        std::vector<std::string> names = partNamesOf(type);
        for (const std::string& name : partNamesOf(other)) {
            if (const auto same = std::ranges::find(names, name); same != names.end()) {
                names.erase(same);
            }
        }
        return names;
    };
    if (const auto gone = onlyIn(m_before, m_after), added = onlyIn(m_after, m_before);
        gone.size() == 1 && added.size() == 1) {
        m_renamed = {gone.front(), added.front()};
    }
    checkNames();
    std::ranges::stable_sort(m_after.members, {}, &Property::name); // As Tiled keeps them.
}

void TypeChange::checkNames() const
{
    const auto require = [](bool holds, const std::string& cause) {
        if (!holds) {
            throw Error({.cause = cause});
        }
    };
    if (m_after.name != m_before.name) {
        require(!trimmed(m_after.name).empty(), "A class or enum needs a name.");
        require(std::ranges::count(m_file->types, m_after.name, &PropertyType::name) == 0,
                "There already is a class or enum called " + inQuotes(m_after.name) + '.');
    }
    if (m_renamed) {
        require(!trimmed(m_renamed->after).empty(), "It needs a name.");
        require(std::ranges::count(partNamesOf(m_after), m_renamed->after) == 1,
                inQuotes(m_after.name) + " already has " + inQuotes(m_renamed->after) + '.');
    }
    if (m_after.hasFlags && (!m_before.hasFlags || m_after.values != m_before.values)) {
        require(m_after.values.size() <= mostTiledFlags,
                "There are too many flags; the limit is " + std::to_string(mostTiledFlags) + '.');
        require(std::ranges::none_of(m_after.values,
                                     [](const std::string& name) { return name.find(',') != name.npos; }),
                "A flag's name cannot have a comma.");
    }
}

bool TypeChange::reachesUsers() const
{
    const bool keepsPositions =
        std::ranges::mismatch(m_before.values, m_after.values).in1 == m_before.values.end();
    return m_before.name != m_after.name || m_renamed || m_before.storesNumber != m_after.storesNumber ||
           (m_before.storesNumber && (!keepsPositions || m_before.hasFlags != m_after.hasFlags));
}

bool TypeChange::isOfType(const std::string& className, std::string_view use) const
{
    // An owner that the class is not meant for still bears its name, unless another class does.
    if (!m_before.isClass || className != m_before.name) {
        return false;
    }
    const PropertyType* meant = findClass(m_file->types, className, use);
    return meant == nullptr || meant == &m_before;
}

void TypeChange::renameMember(Properties& properties) const
{
    // An owner that has both names keeps both values.
    if (m_renamed && std::ranges::count(properties, m_renamed->after, &Property::name) == 0) {
        if (const auto found = std::ranges::find(properties, m_renamed->before, &Property::name);
            found != properties.end()) {
            found->name = m_renamed->after;
        }
    }
}

void TypeChange::followInEnumValue(Property& property) const
{
    std::vector<std::string> names = enumNamesOf(property.value, m_before);
    PropertyType sameForm = m_before;
    sameForm.storesNumber = property.as<std::int64_t>() != nullptr;
    if (sameForm.storesNumber && enumValueOf(names, sameForm) != property.value) {
        return; // A number that the enum does not explain.
    }
    if (m_renamed) {
        std::ranges::replace(names, m_renamed->before, m_renamed->after);
    }
    if (m_renamed || sameForm.storesNumber || m_after.storesNumber) {
        property.value = enumValueOf(std::move(names), m_after);
    }
}

void TypeChange::followInValues(Properties& properties) const
{
    for (Property& property : properties) {
        Properties* members = property.editMembers();
        if (members != nullptr) {
            followInValues(*members);
        }
        if (property.customType != m_before.name || typeOfValue(property, m_file->types) != &m_before) {
            continue;
        }
        property.customType = m_after.name;
        if (members != nullptr) {
            renameMember(*members);
        } else if (property.as<std::int64_t>() != nullptr || property.as<std::string>() != nullptr) {
            followInEnumValue(property);
        }
    }
}

void TypeChange::followInOwner(auto& owner, const std::string& inForce, std::string_view use) const
{
    followInValues(owner.properties);
    if (isOfType(inForce, use)) {
        renameMember(owner.properties);
        owner.className = owner.className.empty() ? std::string() : m_after.name;
    }
}

void TypeChange::applyTo(Tileset& tileset) const
{
    followInOwner(tileset, tileset.className, "tileset");
    for (auto& [id, tile] : tileset.tiles) {
        followInOwner(tile, tile.className, "tile");
        followInValues(tile.shapeLayerProperties);
        for (MapObject& shape : tile.shapes) {
            followInOwner(shape, shape.className, "object");
        }
    }
    for (WangSet& set : tileset.wangSets) {
        followInValues(set.properties);
        for (WangColor& color : set.colors) {
            followInValues(color.properties);
        }
    }
}

void TypeChange::applyTo(Map& map) const
{
    followInOwner(map, map.className, "map");
    for (const PlacedLayer& placed : map.allLayers()) {
        Layer& layer = *map.findLayer(placed.layer->id);
        followInOwner(layer, layer.className, "layer");
    }
    const auto follow = [&](MapObject& object) {
        followInOwner(object, classInForce(map, object), "object");
    };
    map.changeObjectsIf(
        [&](const MapObject& object) {
            MapObject next = object;
            follow(next);
            return next != object;
        },
        follow);
    for (MapTileset& entry : map.tilesets) {
        if (entry.tileset->path.empty()) {
            changeIfDifferent(entry.tileset, [this](Tileset& tileset) { applyTo(tileset); });
        }
    }
}

void TypeChange::followInRules(Project& project) const
{
    for (const auto& [id, map] : project.maps) {
        if (hasTypesOf(*map, m_file->path) && map->settingsFile() != nullptr) {
            changeIfDifferent(project.projectFiles.at(map->settingsFile()->path),
                              [this](ProjectFile& settings) {
                                  for (Rule& rule : settings.rules) {
                                      if (rule.selector.kind == Selector::Kind::Class &&
                                          isOfType(rule.selector.name, "object")) {
                                          rule.selector.name = m_after.name;
                                      }
                                  }
                              });
        }
    }
}

void TypeChange::applyTo(Project& project) const
{
    ProjectFile file = *m_file;
    file.types[m_index] = m_after;
    if (!reachesUsers()) {
        setProjectFile(project, std::move(file));
        return;
    }
    for (PropertyType& type : file.types) {
        followInValues(type.members);
    }
    const std::set<std::filesystem::path> typed =
        file.ldtk ? std::set<std::filesystem::path>() : filesTypedBy(project, file.path);
    for (auto& [path, content] : project.templates) {
        Map holder;
        if (const auto tileset = project.tilesets.find(content->tileset); tileset != project.tilesets.end()) {
            holder.tilesets.push_back({1, tileset->second});
        }
        ObjectTemplate next = *content;
        followInOwner(next.object, classInForce(holder, next.object), "object");
        if (typed.contains(path) && next != *content) {
            content = std::move(next);
        }
    }
    for (auto& [path, tileset] : project.tilesets) {
        if (typed.contains(path)) {
            changeIfDifferent(tileset, [this](Tileset& next) { applyTo(next); });
        }
    }
    followInRules(project);
    // Instances first take their templates' new class, which is thus no override.
    setProjectFile(project, std::move(file));
    for (auto& [id, map] : project.maps) {
        if (hasTypesOf(*map, m_file->path)) {
            changeIfDifferent(map, [this](Map& next) { applyTo(next); });
        }
    }
}

std::vector<TypeChange> typeChangesBetween(Shared<ProjectFile> before, const ProjectFile& after)
{
    std::vector<TypeChange> changes;
    for (std::size_t index = 0; index < before->types.size(); ++index) {
        const auto now = std::ranges::find(after.types, before->types[index].id, &PropertyType::id);
        if (now != after.types.end() && *now != before->types[index]) {
            if (TypeChange change(before, index, *now); change.reachesUsers()) {
                changes.push_back(std::move(change));
            }
            ProjectFile next = *before;
            next.types[index] = *now;
            before = std::move(next);
        }
    }
    return changes;
}

std::set<std::filesystem::path> filesTypedBy(const Project& project,
                                             const std::filesystem::path& tiledProject)
{
    std::set<std::filesystem::path> files;
    const auto addThoseInFolder = [&](const auto& parts) {
        for (const auto& [path, part] : parts) {
            if (isInFolder(path, tiledProject.parent_path())) {
                files.insert(path);
            }
        }
    };
    addThoseInFolder(project.tilesets);
    addThoseInFolder(project.templates);
    if (files.size() == project.tilesets.size() + project.templates.size()) {
        return files;
    }
    for (const auto& [id, map] : project.maps) {
        if (hasTypesOf(*map, tiledProject)) {
            for (const MapTileset& entry : map->tilesets) {
                files.insert(entry.tileset->path);
            }
            map->forEachObject([&](const MapObject& object) {
                if (object.objectTemplate) {
                    files.insert(object.objectTemplate->path);
                }
            });
        }
    }
    return files;
}

} // namespace tileweld
