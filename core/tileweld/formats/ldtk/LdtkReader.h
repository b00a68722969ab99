#pragma once

#include "tileweld/formats/reading/Loader.h"

namespace tileweld::io {

bool isLdtkFile(const Element& root);

/// An LDtk project's definitions, and the means to read its levels. Any thread may ask.
class LdtkReader {
public:
    /// `settings` is the project's `tileweld.json`, or null. Throws Error.
    LdtkReader(std::shared_ptr<const SyntaxTree> tree, const ReadOptions& options,
               const ProjectFile* settings);
    LdtkReader(const LdtkReader&) = delete;
    LdtkReader& operator=(const LdtkReader&) = delete;

    const Shared<ProjectFile>& project() const { return m_project; }
    Element root() const { return Element(m_tree); }
    /// The level's entry in the project's own file.
    const Element& entryOf(std::size_t level) const { return m_entries[level]; }
    /// `name` may be empty if there is just one. Throws Error.
    std::size_t levelCalled(const std::string& name) const;
    /// Into the loader's result, which has its path. Throws Error or Cancelled.
    void readLevel(std::size_t level, Loader& loader) const;

private:
    void readWorlds(ProjectFile& file);

    std::shared_ptr<const SyntaxTree> m_tree;
    Shared<ProjectFile> m_project;
    std::vector<Element> m_entries;
    std::vector<LdtkNote> m_notes;
    LoadedMap m_findings; ///< About the definitions.
};

namespace ldtk {
/// Throws Error.
void readDefinitions(const Element& definitions, LdtkProject& project, Loader& loader);
std::vector<PropertyType> readTypes(const Element& definitions);
/// Those that are set. `type` is the owner's class, or null.
Properties readFields(const Element& owner, const PropertyType* type, PropertyTypes types);
/// Into the loader's map, which has its project. Throws Error or Cancelled.
void readLevelContent(const Element& level, Loader& loader);
} // namespace ldtk

} // namespace tileweld::io
