#include "tileweld/formats/project/WorldFile.h"

#include "tileweld/base/Limits.h"
#include "tileweld/base/Text.h"
#include "tileweld/formats/files/References.h"
#include "tileweld/formats/tiled/Draft.h"
#include "tileweld/geometry/CoordinateLimit.h"

#include <regex>

namespace tileweld {
namespace io {
namespace {

constexpr ListForm worldMapsForm{.jsonKey = "maps"};

/// The table of an entry's numbers, for an Element or a Draft.
template <typename Entry>
void placeFields(Entry& entry, Vec2& origin, Vec2& size)
{
    entry.field("height", Pixels{}, size.y, 0.0, Written::Always);
    entry.field("width", Pixels{}, size.x, 0.0, Written::Always);
    entry.field("x", Pixels{}, origin.x, 0.0, Written::Always);
    entry.field("y", Pixels{}, origin.y, 0.0, Written::Always);
}

std::regex patternOfNames(const std::string& text)
{
#ifdef __GLIBCXX__
    // Its usual matcher backtracks, which takes for ever on some patterns.
    return std::regex(text, std::regex::ECMAScript | std::regex_constants::__polynomial);
#else
    return std::regex(text);
#endif
}

/// A faulty pattern is reported and dropped, as in Tiled.
void addMapsOfPattern(const Element& pattern, const Files& files, WorldLayout& levels, LoadedMap& notes)
{
    const Vec2 step{pattern.get("multiplierX", Pixels{}, 1.0), pattern.get("multiplierY", Pixels{}, 1.0)};
    const Vec2 offset{pattern.get("offsetX", Pixels{}, 0.0), pattern.get("offsetY", Pixels{}, 0.0)};
    const Vec2 size{pattern.get("mapWidth", Pixels{}, std::abs(step.x)),
                    pattern.get("mapHeight", Pixels{}, std::abs(step.y))};
    const auto drop = [&](const std::string& cause) {
        notes.warnings.push_back(pattern.message("this pattern is ignored: " + cause));
    };
    constexpr std::size_t longestPattern = 1000;
    const std::string text = pattern.words("regexp");
    if (text.size() > longestPattern) {
        pattern.fail("the pattern is too long; the limit is " + std::to_string(longestPattern) + " bytes");
    }
    std::regex names;
    try {
        names = patternOfNames(text);
    } catch (const std::regex_error&) {
        return drop(excerpt(text) + " is no regular expression that can be used");
    }
    if (names.mark_count() != 2) {
        return drop("it must have two captures, for x and y");
    }
    if (step.x == 0 || step.y == 0 || size.x <= 0 || size.y <= 0) {
        return drop("a multiplier is 0, or a size is not above 0");
    }
    std::set<std::filesystem::path> listed;
    std::ranges::transform(levels, std::inserter(listed, listed.end()), &WorldLevel::file);
    for (const std::filesystem::path& file : files.list(pattern.tree()->path.parent_path())) {
        const std::string name = toUtf8(file.filename());
        if (std::smatch match; !listed.contains(file) && std::regex_search(name, match, names)) {
            const Vec2 place{parseNumber(match.str(1)).value_or(0), parseNumber(match.str(2)).value_or(0)};
            levels.push_back({.file = file,
                              .origin = offset + Vec2{place.x * step.x, place.y * step.y},
                              .size = size,
                              .isByPattern = true});
        }
    }
}

} // namespace

WorldLayout readWorldLayout(const Element& root, const Files& files, LoadedMap& notes)
{
    const std::filesystem::path folder = root.tree()->path.parent_path();
    WorldLayout levels;
    for (const Element& entry : root.array("maps")) {
        WorldLevel& level = levels.emplace_back();
        level.file = resolveReference(entry.required("fileName").as(Words{}), folder);
        if (const auto other = files.exists(level.file) ? level.file : findInAnotherCase(level.file, files);
            !other.empty() && other != level.file) {
            root.tree()->foundElsewhere[&entry.member("fileName").node()] = level.file = other;
        }
        placeFields(entry, level.origin, level.size);
        remember(level.preserved, entry);
    }
    for (const Element& pattern : root.array("patterns")) {
        addMapsOfPattern(pattern, files, levels, notes);
    }
    if (levels.size() > limits::worldLevels) {
        root.fail("the world has too many levels; the limit is " + std::to_string(limits::worldLevels));
    }
    for (const WorldLevel& level : levels) {
        if (!isWithinCoordinateLimit(Bounds::at(level.origin))) {
            root.fail("the level " + inQuotes(level.name()) + " lies too far out; " + coordinateLimitText());
        }
    }
    return levels;
}

} // namespace io

std::string serializeWorld(const ProjectFile& world, const std::filesystem::path& file)
{
    const io::Element origin = io::originOf(world.preserved);
    io::Output output{.sourceFolder = world.path.parent_path()};
    output.tree.path = io::absolutePath(file);
    output.tree.syntax = io::Syntax::Json;
    output.tree.takeLayoutOf(origin ? origin.tree().get() : nullptr);
    io::Draft root(output, "", origin, 0);
    // Patterns look only in the world's own folder, so elsewhere their maps must be listed.
    const bool keepsPatterns = output.folder() == output.sourceFolder;
    std::vector<const io::Node*> entries;
    for (WorldLevel level : world.levels) {
        if (!level.isByPattern || !keepsPatterns) {
            io::Draft entry = root.item(io::worldMapsForm, io::originOf(level.preserved));
            entry.setReference("fileName", level.file,
                               entry.origin() ? entry.origin().member("fileName") : io::Element());
            io::placeFields(entry, level.origin, level.size);
            entries.push_back(entry.node());
        }
    }
    root.setList(io::worldMapsForm, entries);
    if (!keepsPatterns) {
        root.remove("patterns");
    }
    if (!origin) {
        root.requiredField("type", io::Words{}, std::string("world"));
    }
    output.tree.root = root.node();
    return io::printSyntaxTree(output.tree);
}

} // namespace tileweld
