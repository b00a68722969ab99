#pragma once

#include "tileweld/formats/ldtk/LdtkNotes.h"
#include "tileweld/formats/ldtk/LdtkReader.h"
#include "tileweld/formats/project/JsonValues.h"

#include <unordered_map>

namespace tileweld::io::ldtk {

/// One version of a project as LDtk would write it from scratch, with both the plain and the `__` keys. A key
/// that the model lacks has what a new thing starts with, so it never differs between two versions.
class ProjectJson {
public:
    /// `source` read the file that is being changed. References to files are made to start from `folder`.
    ProjectJson(const LdtkContent& content, const LdtkReader& source, std::filesystem::path folder);

    Json definitions() const;
    Json tableOfContents() const;
    /// Without a map it has only what the project knows of the level.
    Json level(const WorldLevel& entry) const;
    /// Null for a level that is new.
    Element sourceOf(const WorldLevel& entry) const;
    /// Null for one that could not be read.
    const Map* mapOf(const WorldLevel& entry) const;
    static Json header();

private:
    struct EntityPlace {
        const WorldLevel* level;
        const Layer* layer;
        const MapObject* entity;
    };

    bool hasFlag(std::string_view flag) const;
    Json reference(const std::string& spelled) const;
    static Json uidOrNull(int number);
    static Json colorJson(int rgb);
    static Json sheetPart(const std::optional<SheetPart>& part);

    Json layerDefinition(const LayerDefinition& layer) const;
    Json tilesetDefinition(const LdtkTileset& tileset) const;
    Json entityDefinition(const PropertyType& type) const;
    Json enumDefinition(const PropertyType& type) const;

    Json fieldDefinitions(const PropertyType& type) const;
    std::string titleOfType(const FieldDefinition& field) const;
    /// With a reference as its target's iid, and nothing if that is gone.
    std::optional<std::string> textOf(const FieldDefinition& field, const Property& item,
                                      const Map* level) const;
    Json wrappedValue(const FieldDefinition& field, const std::optional<std::string>& text) const;
    Json plainItem(const FieldDefinition& field, const std::optional<std::string>& text) const;
    Json plainValue(const FieldDefinition& field, const Property& value, const Map& level) const;
    Json fieldInstances(const Properties& own, const PropertyType& type, const Map& level) const;
    std::optional<int> colorFromFields(const Properties& own, const PropertyType& type) const;
    Json iidsOf(const EntityPlace& place, bool entityFirst) const;

    Json layerInstance(const WorldLevel& entry, const Map& map, const Layer& layer) const;
    Json entityInstance(const WorldLevel& entry, const Map& map, const Layer& layer,
                        const MapObject& entity) const;
    Json neighboursOf(const WorldLevel& entry) const;

    const ProjectFile& m_file;
    const LdtkProject& m_project;
    const LdtkReader& m_source;
    std::filesystem::path m_folder;
    std::unordered_map<std::string_view, const Map*> m_maps;       ///< By iid.
    std::unordered_map<std::string_view, std::size_t> m_oldLevels; ///< The same.
    std::vector<EntityPlace> m_entities;
    std::unordered_map<std::string_view, std::size_t> m_entitiesByIid;
    std::map<std::pair<const Map*, int>, std::size_t> m_entitiesById;
};

} // namespace tileweld::io::ldtk
