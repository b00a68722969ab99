#pragma once

#include "editor/features/properties/FieldWriter.h"
#include "tileweld/model/Map.h"

namespace tileweld {

/// The form of an LDtk entity's definition, or of the levels' fields. `holder` has the project.
void addEntityClassFields(const FieldWriter<PropertyType>& type, const Map& holder);

} // namespace tileweld
