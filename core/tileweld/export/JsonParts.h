#pragma once

#include "tileweld/export/ExportGeometry.h"
#include "tileweld/export/TextWriter.h"

// What the formats that are JSON, or hold some, write alike.
namespace tileweld {

/// As {"name": value}. A class value is an object, a list an array, and a reference to an object its id.
std::string jsonOfProperties(const Properties& properties);

/// As {"name": "ice", "friction": 0.02}, without what is unset.
std::string jsonOfMaterial(const Material& material);

/// The keys from "id" to "properties", and "body" and "material" where it has them, without braces. The place
/// and the size follow the writer's axes, and the rotation stays in degrees clockwise on screen.
void writeJsonFacts(TextWriter& out, const ObjectFacts& object);

} // namespace tileweld
