#pragma once

#include "tileweld/model/Project.h"

#include <set>

namespace tileweld {

/// One edit of a class or an enum, and what it asks of the values that refer to that type. A member or an
/// enum's value counts as renamed if it is the only one whose name differs.
class TypeChange {
public:
    /// The type at `index` of the file becomes `after`. Throws Error if a name will not do.
    TypeChange(Shared<ProjectFile> file, std::size_t index, PropertyType after);

    /// Whether maps, tilesets and templates may have to follow.
    bool reachesUsers() const;
    /// They stay shared with their copies as far as nothing changes.
    void applyTo(Map& map) const;
    void applyTo(Tileset& tileset) const;
    /// To the file, and to all that is loaded of its project.
    void applyTo(Project& project) const;

private:
    void checkNames() const;
    bool isOfType(const std::string& className, std::string_view use) const;
    void followInValues(Properties& properties) const;
    void followInEnumValue(Property& property) const;
    void renameMember(Properties& properties) const;
    /// `inForce` is the owner's class, which may be inherited.
    void followInOwner(auto& owner, const std::string& inForce, std::string_view use) const;
    void followInRules(Project& project) const;

    Shared<ProjectFile> m_file;
    std::size_t m_index;
    const PropertyType& m_before;
    PropertyType m_after;
    std::optional<PartChange<std::string>> m_renamed; ///< A member, or an enum's value.
};

/// Those that lead from one version of a Tiled project to another, and that its users must follow. Throws
/// Error.
std::vector<TypeChange> typeChangesBetween(Shared<ProjectFile> before, const ProjectFile& after);

/// The loaded tilesets and templates for which that Tiled project's types hold.
std::set<std::filesystem::path> filesTypedBy(const Project& project,
                                             const std::filesystem::path& tiledProject);

} // namespace tileweld
