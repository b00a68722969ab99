#pragma once

#include "editor/features/properties/FieldWriter.h"
#include "tileweld/model/Map.h"

namespace tileweld {

/// `source` has the values that the rule reads.
void addRuleFields(const FieldWriter<AutoRule>& rule, const LayerDefinition& source);
/// For the layer's group with that index.
void addRuleGroupFields(const FieldWriter<LdtkLayer>& layer, std::size_t index, const Map& map);

} // namespace tileweld
