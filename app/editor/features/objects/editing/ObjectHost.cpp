#include "editor/features/objects/editing/ObjectHost.h"

namespace tileweld {

std::vector<PlacedObject> ObjectHost::selectedObjects() const
{
    const ObjectKeys keys = selection();
    std::vector<PlacedObject> result = objects();
    std::erase_if(result, [&](const PlacedObject& placed) { return !keys.contains(placed.key); });
    return result;
}

} // namespace tileweld
