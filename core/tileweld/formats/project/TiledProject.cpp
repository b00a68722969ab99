#include "tileweld/base/Limits.h"
#include "tileweld/base/Text.h"
#include "tileweld/formats/files/References.h"
#include "tileweld/formats/project/ProjectReaders.h"
#include "tileweld/formats/tiled/FileForm.h"
#include "tileweld/formats/tiled/TiledReader.h"

#include <numeric>

namespace tileweld::io {
namespace {

constexpr int mostTypeId = 1 << 30; ///< So that further ids exist.

std::vector<std::string> wordsIn(const std::vector<Element>& items)
{
    std::vector<std::string> words;
    std::ranges::transform(items, std::back_inserter(words),
                           [](const Element& item) { return item.as(Words{}); });
    return words;
}

Property readMember(const Element& element)
{
    Property member = readProperty(element);
    if (!element.isJson()) {
        member.value = parsePropertyValue(member.type(), element.words("default"));
    } else if (element.has("propertyType")) {
        member.customType = element.words("propertyType");
    }
    return member;
}

PropertyType readPropertyType(const Element& element)
{
    PropertyType type{.name = element.words("name"), .isClass = element.words("type") == "class"};
    std::ranges::transform(element.array("members"), std::back_inserter(type.members), readMember);
    type.uses = element.has("useAs") ? wordsIn(element.array("useAs")) : std::vector<std::string>{"property"};
    type.values = wordsIn(element.array("values"));
    type.hasFlags = element.get("valuesAsFlags", Switch{}, false);
    type.storesNumber = element.words("storageType") == "int";
    type.id = static_cast<int>(Whole{0, mostTypeId}.parse(element.words("id")).value_or(0));
    type.color = element.words("color");
    type.drawsFill = element.get("drawFill", Switch{}, true);
    remember(type.preserved, element);
    return type;
}

/// Each replaces a class of its name for objects or tiles.
void addObjectTypes(const Element& root, std::vector<PropertyType>& types)
{
    static constexpr std::array<std::string_view, 1> typeTags{"objecttype"};
    static constexpr std::array<std::string_view, 1> memberTags{"property"};
    for (const Element& element : root.isJson() ? root.items() : root.list({.xmlTags = typeTags})) {
        PropertyType type{.name = element.words("name"),
                          .isClass = true,
                          .uses = {"object", "tile"},
                          .color = element.words("color")};
        std::ranges::transform(element.list({.jsonKey = "properties", .xmlTags = memberTags}),
                               std::back_inserter(type.members), readMember);
        std::erase_if(types, [&](const PropertyType& other) {
            return other.isClass && other.name == type.name &&
                   std::ranges::find_first_of(other.uses, type.uses) != other.uses.end();
        });
        types.push_back(std::move(type));
    }
}

/// As Tiled does, it drops each member through which a class would contain itself.
class ClassNesting {
public:
    ClassNesting(std::vector<PropertyType>& types, const Element& project, LoadedMap& notes)
        : m_types(types), m_project(project), m_notes(notes), m_sizes(types.size(), unvisited)
    {
        for (std::size_t index = 0; index < types.size(); ++index) {
            sizeOf(index, 0);
        }
    }

private:
    static constexpr std::int64_t unvisited = -1;
    static constexpr std::int64_t beingVisited = -2;

    /// How many members it has, with theirs.
    std::int64_t sizeOf(std::size_t index, int depth)
    {
        if (m_sizes[index] != unvisited) {
            return m_sizes[index];
        }
        m_sizes[index] = beingVisited;
        const std::string name = inQuotes(m_types[index].name);
        m_project.tree()->checkNesting(depth, 0);
        std::int64_t size = 0;
        std::erase_if(m_types[index].members, [&](const Property& member) {
            const std::int64_t inner = sizeOfValue(member, depth + 1);
            if (inner == beingVisited) {
                m_notes.warnings.push_back(
                    {m_project.tree()->path, "class " + name,
                     "it would contain itself, so its member " + inQuotes(member.name) + " is left out"});
            }
            size += std::max<std::int64_t>(inner, 0);
            return inner == beingVisited;
        });
        if (size > limits::classMembers) {
            throw Error({m_project.tree()->path, "class " + name,
                         "it has too many members, with those of its members; the limit is " +
                             std::to_string(limits::classMembers)});
        }
        return m_sizes[index] = size;
    }

    std::int64_t sizeOfValue(const Property& value, int depth)
    {
        std::vector<std::int64_t> parts;
        for (std::size_t index = 0; value.as<ClassValue>() != nullptr && index < m_types.size(); ++index) {
            if (m_types[index].name == value.customType) {
                parts.push_back(sizeOf(index, depth));
            }
        }
        for (const Property& member : value.members()) {
            parts.push_back(sizeOfValue(member, depth));
        }
        return std::ranges::count(parts, beingVisited) > 0
                   ? beingVisited
                   : std::accumulate(parts.begin(), parts.end(), std::int64_t{1});
    }

    std::vector<PropertyType>& m_types;
    const Element& m_project;
    LoadedMap& m_notes;
    std::vector<std::int64_t> m_sizes;
};

} // namespace

void readPropertyTypes(const Element& project, ProjectFile& content, const Files& files, LoadedMap& notes)
{
    remember(content.preserved, project);
    std::vector<PropertyType>& types = content.types;
    std::ranges::transform(project.array("propertyTypes"), std::back_inserter(types), readPropertyType);
    const std::filesystem::path folder = project.tree()->path.parent_path();
    if (const std::string named = project.words("objectTypesFile"); !named.empty()) {
        const std::filesystem::path file = notes.sourceFiles.emplace_back(resolveReference(named, folder));
        if (files.exists(file)) {
            const std::shared_ptr<const SyntaxTree> tree = parseSyntaxTree(file, files.read(file));
            addObjectTypes(Element(tree), types);
            content.hasOldObjectTypes = true;
        } else {
            notes.warnings.push_back(project.member("objectTypesFile")
                                         .message("the object types " + inQuotes(named) + " are missing"));
        }
    }
    int nextId = nextTypeId(types);
    for (PropertyType& type : types) {
        type.id = type.id != 0 ? type.id : nextId++;
        Properties members = type.members;
        applyMemberTypes(members, types);
        type.members = std::move(members);
    }
    const ClassNesting checked(types, project, notes);
}

} // namespace tileweld::io
