#pragma once

#include "tileweld/model/Project.h"

namespace tileweld {

struct LdtkEditOptions {
    /// A painted tile goes on top of those in its cell, instead of replacing the topmost.
    bool stacksTiles = false;
    /// For LdtkTileset::opaque, of a sheet that is new or has changed.
    std::function<std::string(const Tileset&)> opaqueTilesOf;
};

/// The tools and panels edit an LDtk level as they would any map. This turns what they did to the levels
/// `edited` into LDtk's terms: painted cells become values and stacks, changes to layers and tilesets become
/// definitions, and objects are made to fit theirs. Throws Error, for the user, if LDtk has no such thing.
void absorbLdtkEdit(const Project& before, Project& next, const std::vector<MapId>& edited,
                    const LdtkEditOptions& options);

} // namespace tileweld
