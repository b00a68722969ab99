#include "tileweld/rules/automap/RuleLayers.h"

#include <map>
#include <set>

namespace tileweld::automap {
namespace {

enum class Role { Skipped, Input, InputNot, Output, Options, Regions, InputRegion, OutputRegion, Unknown };

struct LayerName {
    Role role = Role::Unknown;
    std::string index;
    std::string target;
};

LayerName parseLayerName(const Layer& layer)
{
    const std::string lower = asciiLowercase(layer.name);
    if (lower.starts_with("//") || layer.as<ImageLayer>() != nullptr || layer.as<GroupLayer>() != nullptr) {
        return {Role::Skipped};
    }
    if (lower.starts_with("regions")) {
        return {lower == "regions"          ? Role::Regions
                : lower.ends_with("input")  ? Role::InputRegion
                : lower.ends_with("output") ? Role::OutputRegion
                                            : Role::Unknown};
    }
    const std::size_t bar = lower.find('_');
    for (const auto& [keyword, role] : {std::pair<std::string_view, Role>("inputnot", Role::InputNot),
                                        {"input", Role::Input},
                                        {"output", Role::Output}}) {
        if (bar != std::string::npos && lower.starts_with(keyword)) {
            return {role, layer.name.substr(keyword.size(), bar - keyword.size()),
                    layer.name.substr(bar + 1)};
        }
    }
    return {lower == "rule_options" ? Role::Options : Role::Unknown};
}

/// False if the layer has no part in the rules, or cannot have the one that its name gives it.
bool checkLayer(const Layer& layer, Role role, Mistakes& mistakes)
{
    const bool holdsObjects = layer.as<ObjectLayer>() != nullptr;
    if (role == Role::Unknown && layer.name.find('_') == std::string::npos) {
        mistakes.fail("name it input_LAYER or output_LAYER, or start its name with // to leave it out",
                      &layer);
    } else if (role == Role::Unknown) {
        mistakes.warn("it is left out, since its name starts with neither input nor output", &layer);
    } else if (role == Role::Options && !holdsObjects) {
        mistakes.fail("a layer of this name must be an object layer", &layer);
    } else if (holdsObjects && role != Role::Skipped && role != Role::Options && role != Role::Output) {
        mistakes.fail("a layer of this name must be a tile layer", &layer);
    } else {
        return role != Role::Skipped;
    }
    return false;
}

} // namespace

RuleLayers::RuleLayers(const Map& map, Mistakes& mistakes)
{
    std::map<std::pair<std::string, bool>, std::size_t> targetIndices;
    const auto targetOf = [&](const Layer& layer, const LayerName& name) {
        const bool holdsObjects = layer.as<ObjectLayer>() != nullptr;
        const auto [entry, isNew] = targetIndices.try_emplace({name.target, holdsObjects}, targets.size());
        if (isNew) {
            targets.push_back({name.target, holdsObjects});
        }
        (name.role == Role::Output ? targets[entry->second].isWritten : targets[entry->second].isRead) = true;
        return entry->second;
    };

    std::set<Role> regionRoles;
    for (const PlacedLayer& placed : map.allLayers()) {
        const Layer& layer = *placed.layer;
        const LayerName name = parseLayerName(layer);
        if (!checkLayer(layer, name.role, mistakes)) {
            continue;
        }
        if (name.role == Role::Input || name.role == Role::InputNot) {
            inputs.push_back({&layer, name.index, targetOf(layer, name), name.role == Role::InputNot,
                              inputOptionsOf(layer, mistakes)});
        } else if (name.role == Role::Output) {
            outputs.push_back({.layer = &layer,
                               .index = name.index,
                               .target = targetOf(layer, name),
                               .output = outputOptionsOf(layer, mistakes)});
        } else if (name.role == Role::Options) {
            options.push_back(&layer);
        } else if (!regionRoles.insert(name.role).second) {
            mistakes.fail("there is such a regions layer already", &layer);
        } else {
            if (name.role != Role::OutputRegion) {
                inputRegions.push_back(&layer);
            }
            if (name.role != Role::InputRegion) {
                outputRegions.push_back(&layer);
            }
        }
    }
    if (inputs.empty()) {
        mistakes.fail(
            "there is no input layer; name a tile layer input_LAYER, after the layer that it reads");
    }
    if (outputs.empty()) {
        mistakes.fail("there is no output layer; name a layer output_LAYER, after the layer that it writes");
    }
}

bool looksLikeRuleMap(const Map& map)
{
    return std::ranges::any_of(map.allLayers(), [](const PlacedLayer& placed) {
        const Role role = parseLayerName(*placed.layer).role;
        return placed.layer->as<TileLayer>() != nullptr &&
               (role == Role::Input || role == Role::InputNot || role == Role::Output);
    });
}

} // namespace tileweld::automap
