#pragma once

#include "tileweld/export/Quoting.h"
#include "tileweld/export/godot/GodotPictures.h"

namespace tileweld {

/// Adds what is seen to a Godot 4 scene, as far as the options ask for it.
class GodotScenery {
public:
    GodotScenery(const ExportJob& job, GodotFile& file);

    /// Each adds a child to the root, whose children have taken `names`.
    void addLayers(UniqueNames& names);
    void addOccluders(UniqueNames& names);
    /// The tile of a tile object, as a child of its node.
    void addSprite(const ExportObject& object, const std::string& node);

private:
    void addImageLayer(const PlacedLayer& placed, const std::string& name, const std::string& parent);

    const ExportJob* m_job;
    GodotFile* m_file;
    GodotPictures m_pictures;
    std::vector<PlacedLayer> m_layers;
    std::map<int, std::pair<const MapObject*, const PlacedLayer*>> m_tileObjects; ///< By id.
};

} // namespace tileweld
