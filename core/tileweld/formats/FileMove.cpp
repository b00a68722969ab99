#include "tileweld/formats/FileMove.h"

#include "tileweld/base/Text.h"
#include "tileweld/formats/files/References.h"
#include "tileweld/formats/files/Unicode.h"
#include "tileweld/formats/project/RuleList.h"
#include "tileweld/formats/syntax/SyntaxTree.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace tileweld {
namespace {

using io::Node;

const Node* childCalled(const Node& node, std::string_view name)
{
    const auto found = std::ranges::find(node.children, name, &Node::name);
    return found != node.children.end() ? *found : nullptr;
}

std::string_view textIn(const Node& node, std::string_view name)
{
    const Node* child = childCalled(node, name);
    return child != nullptr ? child->value : std::string_view();
}

/// Works on a file's syntax and not on the model, so that every other byte stays, whatever the file holds.
class ReferenceMender {
public:
    ReferenceMender(std::filesystem::path from, std::filesystem::path to, PropertyTypes types, FileMove& move)
        : m_from(std::move(from)), m_to(std::move(to)), m_realFrom(diskFiles().realPath(m_from)),
          m_types(types), m_move(move)
    {
    }

    /// Throws Error.
    void mend(const std::filesystem::path& file)
    {
        m_source = io::parseSyntaxTree(file, diskFiles().read(file));
        m_mended.clear();
        findIn(*m_source->root);
        if (file == m_from || !m_mended.empty()) {
            io::SyntaxTree output;
            output.syntax = m_source->syntax;
            output.takeLayoutOf(m_source.get());
            output.root = copyInto(output, *m_source->root);
            m_move.contents.push_back({file == m_from ? m_to : file, io::printSyntaxTree(output)});
        }
    }

private:
    void findIn(const Node& node)
    {
        constexpr std::array<std::string_view, 6> referenceKeys{"source",   "image",  "template",
                                                                "fileName", "target", "automappingRulesFile"};
        const Node* oldTypes = childCalled(node, "propertytypes");
        for (const Node* child : node.children) {
            const bool isValue = child->name == "value" || child->name == "default";
            if (child->name == "properties" && child->kind == Node::Kind::Object &&
                m_source->syntax == io::Syntax::Json) {
                // Before Tiled 1.2, their types stood beside them.
                for (const Node* value : child->children) {
                    if (oldTypes != nullptr && textIn(*oldTypes, value->name) == "file") {
                        mendReference(*value);
                    }
                }
            } else if (isValue && child->kind == Node::Kind::Object) {
                const std::string_view type = textIn(node, "propertytype");
                findInMembers(*child, type.empty() ? textIn(node, "propertyType") : type);
            } else if (child->kind != Node::Kind::String) {
                findIn(*child);
            } else if (isValue ? textIn(node, "type") == "file"
                               : std::ranges::count(referenceKeys, child->name) > 0) {
                mendReference(*child);
            } else if (child->name == "maps") {
                mendPattern(*child);
            }
        }
    }

    /// JSON leaves the types of a class value's members to the project.
    void findInMembers(const Node& value, std::string_view className)
    {
        const auto type = std::ranges::find(m_types, className, &PropertyType::name);
        const Properties none;
        const Properties& members = type != m_types.end() ? type->members : none;
        for (const Node* child : value.children) {
            const auto member = std::ranges::find(members, child->name, &Property::name);
            if (child->kind == Node::Kind::Array) {
                findIn(*child);
            } else if (member != members.end() && child->kind == Node::Kind::Object) {
                findInMembers(*child, member->customType);
            } else if (member != members.end() && member->as<FileValue>() != nullptr) {
                mendReference(*child);
            }
        }
    }

    void mendReference(const Node& node)
    {
        const std::filesystem::path folder = m_source->path.parent_path();
        const std::filesystem::path newFolder = m_source->path == m_from ? m_to.parent_path() : folder;
        const std::string old(node.value);
        const std::filesystem::path target = io::resolveReference(old, folder);
        if (node.kind != Node::Kind::String || !target.is_absolute()) {
            return;
        }
        const bool leadsToIt =
            foldedCase(toUtf8(target.filename())) == foldedCase(toUtf8(m_from.filename())) &&
            diskFiles().realPath(io::findInAnotherCase(target, diskFiles())) == m_realFrom;
        if (std::string next =
                leadsToIt ? io::makeReference(m_to, newFolder) : io::rebaseReference(old, folder, newFolder);
            next != old) {
            m_mended[&node] = std::move(next);
        }
    }

    /// Of `tileweld.json`. One that names just this level follows it.
    void mendPattern(const Node& node)
    {
        std::filesystem::path before = m_from.lexically_relative(m_source->path.parent_path());
        std::filesystem::path after = m_to.lexically_relative(m_source->path.parent_path());
        const bool matched = matchesLevel(node.value, before);
        if (m_source->path.filename() != settingsFileName || roleOf(m_from, diskFiles()) != FileRole::Map ||
            matched == matchesLevel(node.value, after)) {
            return;
        }
        const std::string_view pattern = node.value.substr(node.value.starts_with("./") ? 2 : 0);
        const auto namesOnly = [&](const std::filesystem::path& name) {
            return pattern == literalPattern(toUtf8(name));
        };
        if (namesOnly(before)) {
            m_mended[&node] = literalPattern(toUtf8(after));
        } else if (namesOnly(before.replace_extension())) {
            m_mended[&node] = literalPattern(toUtf8(after.replace_extension()));
        } else {
            m_move.warnings.push_back(m_source->messageAt(
                node.offset, "what is set for " + inQuotes(node.value) +
                                 (matched ? " will no longer" : " will then") + " hold for the level"));
        }
    }

    const Node* copyInto(io::SyntaxTree& output, const Node& original) const
    {
        Node copy = original;
        if (const auto mended = m_mended.find(&original); mended != m_mended.end()) {
            copy.value = mended->second;
            copy.spelling = {};
        }
        for (const Node*& child : copy.children) {
            child = copyInto(output, *child);
        }
        return &output.add(std::move(copy));
    }

    std::filesystem::path m_from;
    std::filesystem::path m_to;
    std::filesystem::path m_realFrom;
    PropertyTypes m_types;
    FileMove& m_move;
    std::shared_ptr<const io::SyntaxTree> m_source;
    std::map<const Node*, std::string> m_mended;
};

/// A level that a pattern finds is placed by its name, and the pattern may not find the new one.
void warnOfWorldPatterns(const std::filesystem::path& world, const std::filesystem::path& from,
                         FileMove& move)
{
    for (const WorldLevel& level : readProjectFile(world, diskFiles()).levels) {
        if (level.isByPattern &&
            (level.file == from ||
             (world == from && move.contents.front().path.parent_path() != from.parent_path()))) {
            move.warnings.push_back({world, "",
                                     "a pattern finds and places " + inQuotes(level.name()) +
                                         " by the name of its file, in the world's own folder"});
            return;
        }
    }
}

/// Rewrites the lines of automapping's lists that name the file.
void mendRuleLists(const std::vector<RuleList::Entry>& ruleMaps, const std::filesystem::path& from,
                   const std::filesystem::path& to, FileMove& move)
{
    // By list, and in each from the end, so that the offsets hold.
    std::map<std::filesystem::path, std::map<std::size_t, std::size_t, std::greater<>>> names;
    for (const RuleList::Entry& entry : ruleMaps) {
        if (!entry.list.empty() && diskFiles().realPath(entry.file) == diskFiles().realPath(from)) {
            names[entry.list].emplace(entry.offset, entry.length);
        }
    }
    for (const auto& [list, spans] : names) {
        std::string reference = io::makeReference(to, list.parent_path());
        // It must not read as a comment or a filter, or lose a space.
        reference.insert(0, reference.find_first_of("#[ ") == 0 ? "./" : "");
        std::string text = diskFiles().read(list);
        for (const auto& [offset, length] : spans) {
            text.replace(offset, length, reference);
        }
        move.contents.push_back({list, std::move(text)});
    }
}

} // namespace

FileMove planFileMove(const std::filesystem::path& from, const std::filesystem::path& to,
                      const ProjectListing& project, Progress* progress)
{
    if (diskFiles().exists(to)) {
        throw Error({.file = to, .cause = "there is such a file already"});
    }
    if (asciiLowercase(toUtf8(from.extension())) != asciiLowercase(toUtf8(to.extension()))) {
        throw Error({.file = to, .cause = "the name must still end in " + toUtf8(from.extension())});
    }
    const ProjectPlace& place = project.place;
    const ProjectFile types =
        place.tiledProject.empty() ? ProjectFile() : readProjectFile(place.tiledProject, diskFiles());
    FileMove move;
    ReferenceMender mender(from, to, types.types, move);
    mender.mend(from);
    if (isWorldFile(from)) {
        warnOfWorldPatterns(from, from, move);
    }
    const auto isInProject = [folders = place.foldersOfMaps(diskFiles())](const std::filesystem::path& file) {
        return std::ranges::any_of(folders, [&](const auto& folder) { return isInFolder(file, folder); });
    };
    if (!isInProject(from)) {
        move.warnings.push_back(
            {from, "", "it is outside the project, and only the project's files are mended"});
    } else if (!isInProject(to)) {
        move.warnings.push_back(
            {to, "", "that is outside the project, whose classes and rules do not hold there"});
    }

    std::set<std::filesystem::path> others{place.tiledProject, place.settingsFile};
    for (const ProjectEntry& entry : project.entries) {
        others.insert(entry.role != FileRole::LdtkProject ? entry.file : "");
    }
    const std::vector<RuleList::Entry> ruleMaps = ruleMapsOfProject(place, diskFiles(), progress);
    mendRuleLists(ruleMaps, from, to, move);
    std::ranges::transform(ruleMaps, std::inserter(others, others.end()), &RuleList::Entry::file);
    // Without a project file the folder is the map's own, and its world may lie above that.
    for (const std::filesystem::path& file : diskFiles().list(place.folder.parent_path())) {
        others.insert(isWorldFile(file) ? file : "");
    }
    others.erase("");
    others.erase(from);
    double done = 0;
    for (const std::filesystem::path& file : others) {
        Progress::report(progress, done++ / static_cast<double>(others.size()));
        try {
            mender.mend(file);
            if (isWorldFile(file)) {
                warnOfWorldPatterns(file, from, move);
            }
        } catch (const Error& error) {
            move.warnings.push_back(error.message());
            move.warnings.back().cause += "; it is not mended";
        }
    }
    return move;
}

} // namespace tileweld
