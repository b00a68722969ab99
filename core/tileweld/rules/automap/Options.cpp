#include "tileweld/rules/automap/Options.h"

#include "tileweld/base/Limits.h"

#include <cmath>
#include <limits>
#include <set>

namespace tileweld::automap {
namespace {

/// Looks options up by their names in any case, and remembers which have been asked for.
class OptionReader {
public:
    OptionReader(const Properties& properties, Mistakes& mistakes, const Layer* layer = nullptr,
                 const CellRect& cells = {})
        : m_properties(properties), m_mistakes(mistakes), m_layer(layer), m_cells(cells)
    {
    }

    /// Old files hold switches as text, of which all but these is true.
    bool flag(std::string_view name, bool otherwise = false)
    {
        const Property* property = find(name);
        const std::string text = property != nullptr ? asciiLowercase(property->text()) : "";
        if (text == "no" || text == "off") {
            warn(*property, "is " + inQuotes(property->text()) + ", which counts as true; write false");
        }
        return property == nullptr ? otherwise : !text.empty() && text != "0" && text != "false";
    }

    std::optional<double> number(std::string_view name)
    {
        const Property* property = find(name);
        const std::optional<double> value =
            property != nullptr ? parseNumber(property->text()) : std::nullopt;
        if (property != nullptr && !value) {
            warn(*property, "is left out: " + inQuotes(property->text()) + " is not a number");
        }
        return value;
    }

    int whole(std::string_view name, int otherwise, int least, int most = std::numeric_limits<int>::max())
    {
        const std::optional<double> value = number(name);
        if (value && (*value < least || *value > most)) {
            warn(*find(name),
                 "is out of range; the limit is " + std::to_string(*value < least ? least : most));
        }
        return value ? static_cast<int>(std::round(std::clamp<double>(*value, least, most))) : otherwise;
    }

    Properties others() const
    {
        Properties rest = m_properties;
        std::erase_if(rest,
                      [this](const Property& each) { return m_asked.contains(asciiLowercase(each.name)); });
        return rest;
    }

    void warnOfOthers()
    {
        for (const Property& property : others()) {
            const std::string name = asciiLowercase(property.name);
            // Tileweld itself puts these on any map or layer.
            if (!name.starts_with("colli") && !name.starts_with("tile_remaps_") && name != seedProperty) {
                warn(property, "is no automapping option here, and does nothing");
            }
        }
    }

private:
    const Property* find(std::string_view name)
    {
        const std::string& wanted = *m_asked.insert(asciiLowercase(name)).first;
        const auto found = std::ranges::find(m_properties, wanted,
                                             [](const Property& each) { return asciiLowercase(each.name); });
        return found != m_properties.end() ? &*found : nullptr;
    }

    void warn(const Property& property, const std::string& text)
    {
        m_mistakes.warn("the property " + inQuotes(property.name) + ' ' + text, m_layer, m_cells);
    }

    const Properties& m_properties;
    Mistakes& m_mistakes;
    const Layer* m_layer;
    CellRect m_cells;
    std::set<std::string> m_asked;
};

void readRuleOptions(OptionReader& reader, RuleOptions& options)
{
    constexpr int least = std::numeric_limits<int>::min();
    options.probability = reader.number("Probability").value_or(options.probability);
    options.modulus = {std::max(reader.whole("ModX", options.modulus.x, 0), 1),
                       std::max(reader.whole("ModY", options.modulus.y, 0), 1)};
    options.offset = {reader.whole("OffsetX", options.offset.x, least),
                      reader.whole("OffsetY", options.offset.y, least)};
    options.avoidsOverlap = reader.flag("NoOverlappingOutput", options.avoidsOverlap);
    options.isDisabled = reader.flag("Disabled", options.isDisabled);
    options.ignoresLock = reader.flag("IgnoreLock", options.ignoresLock);
}

} // namespace

MapOptions mapOptionsOf(const Properties& properties, bool isLegacy, Mistakes& mistakes)
{
    OptionReader reader(properties, mistakes);
    MapOptions options{.matchesInOrder = reader.flag("MatchInOrder", isLegacy),
                       .deletesTiles = reader.flag("DeleteTiles"),
                       .radius = reader.whole("AutomappingRadius", 0, 0, limits::automapRadius)};
    for (const auto& [name, border] : {std::pair("MatchOutsideMap", Border::Empty),
                                       {"OverflowBorder", Border::Nearest},
                                       {"WrapBorder", Border::Wrapped}}) {
        options.border = reader.flag(name) ? border : options.border;
    }
    options.defaults.avoidsOverlap = reader.flag("NoOverlappingRules");
    readRuleOptions(reader, options.defaults);
    reader.warnOfOthers();
    return options;
}

void overrideOptions(RuleOptions& options, const Properties& properties, const Layer& layer,
                     const CellRect& cells, Mistakes& mistakes)
{
    OptionReader reader(properties, mistakes, &layer, cells);
    readRuleOptions(reader, options);
    reader.warnOfOthers();
}

InputOptions inputOptionsOf(const Layer& layer, Mistakes& mistakes)
{
    OptionReader reader(layer.properties, mistakes, &layer);
    InputOptions options{.fillsWithEmpty = reader.flag("AutoEmpty", reader.flag("StrictEmpty"))};
    for (const auto& [name, flip] : {std::pair("IgnoreHorizontalFlip", flipHorizontal),
                                     {"IgnoreVerticalFlip", flipVertical},
                                     {"IgnoreDiagonalFlip", flipDiagonal},
                                     {"IgnoreHexRotate120", turnHexagonal120}}) {
        options.ignoredFlips |= reader.flag(name) ? flip : 0;
    }
    reader.warnOfOthers();
    return options;
}

OutputOptions outputOptionsOf(const Layer& layer, Mistakes& mistakes)
{
    OptionReader reader(layer.properties, mistakes, &layer);
    return {reader.number("Probability"), reader.others()};
}

} // namespace tileweld::automap
