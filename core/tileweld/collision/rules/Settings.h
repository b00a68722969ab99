#pragma once

#include "tileweld/base/Error.h"
#include "tileweld/model/Map.h"

#include "tileweld/weld/Shape.h"
#include <string>
#include <vector>

// Tileweld's settings are ordinary custom properties, so a map moves freely to Tiled and back.
namespace tileweld {

namespace setting {
constexpr std::string_view collides = "collides";
constexpr std::string_view group = "collision_group";
constexpr std::string_view oneWay = "one_way";
constexpr std::string_view material = "material";
constexpr std::string_view friction = "friction";
constexpr std::string_view restitution = "restitution";
constexpr std::string_view weld = "collision_weld";
constexpr std::string_view sensors = "collision_sensors";
constexpr std::string_view method = "collision_method";
constexpr std::string_view border = "collision_border";
constexpr std::string_view dots = "dots";
/// On a layer that came from LDtk: the number of its IntGrid value, by which a flag may name it too.
constexpr std::string_view intGridValue = "intgrid_value";
constexpr std::string_view intGridGroup = "intgrid_group";
/// On such a layer: "x,y,size" of its own cell, in the pixels of a tile.
constexpr std::string_view cell = "collision_cell";
/// LDtk's tags, with commas between. The second is for an entity that has a field of the first name.
constexpr std::string_view tags = "tags";
constexpr std::string_view entityTags = "entity_tags";
/// LDtk's custom data of a tile.
constexpr std::string_view tileData = "data";
} // namespace setting

constexpr std::string_view defaultGroup = "solid";

/// What those properties say by themselves. Rules::of() gives what holds.
OwnSettings settingsOf(const Properties& properties, PropertyTypes types = {});
Material materialOf(const Properties& properties, PropertyTypes types = {});
/// Whether a property of that name is one of Tileweld's settings.
bool isSettingName(std::string_view name);
/// Whether `name` is one of `words` or its plural, spelled as loosely as a setting's name.
bool isOneOf(std::string_view name, std::initializer_list<std::string_view> words);

/// Sets or, given nothing, removes `collides` under whichever of its names the owner uses.
void setCollides(Properties& properties, std::optional<bool> collides);

/// In pixels. Throws Error if the property is not a number from 0 up.
double weldOf(const Map& map);

constexpr std::array<std::string_view, 3> methodNames{"exact", "dots", "per-tile"};

std::optional<Method> parseMethod(std::string_view name);
/// Throws Error if the property names no method, or dots on a map that is not orthogonal.
Method methodOf(const Map& map);
/// For controls to show. Unlike methodOf() it never throws: a name that is unknown counts as exact.
Method statedMethod(const Properties& mapProperties);
/// Exact is the default, so it removes the property.
void setMethod(Properties& mapProperties, Method method);
bool hasBorder(const Map& map);

/// Whether the group only senses: by the map's list, else by `tileweld.json`, else by its name. In a
/// world, whether it does so in any level.
bool isSensor(const Map& map, std::string_view group);
bool hasSensorName(std::string_view group);
/// Where `sensor` moves the shapes of a blocking group. Such a group senses, whatever the lists say.
std::string sensorGroupFor(const std::string& group);
bool alwaysSenses(std::string_view group);
void setSensors(Map& map, const std::vector<std::string>& groups);

/// A warning for each `collides`, `one_way` or `collision_border` whose value is no switch, and each
/// `friction` or `restitution` that is no number, and so is ignored.
std::vector<Message> unreadableSettings(const Map& map);

} // namespace tileweld
