#include "editor/session/WholeWorld.h"

#include "editor/session/Document.h"
#include "editor/session/LiveCollision.h"
#include "tileweld/base/Limits.h"
#include "tileweld/collision/rules/Settings.h"

namespace tileweld {

std::function<Shared<Map>()> wholeWorldOf(const Document& document)
{
    return [map = document.sharedMap(), levelsIn = document.collision().surroundings().levelsIn] {
        Shared<Map> whole = map;
        if (levelsIn && statedMethod(map->properties) != Method::Dots) {
            whole.edit().levels = levelsIn(grown(Bounds::at({}), 2.0 * limits::coordinatePx));
        }
        return whole;
    };
}

} // namespace tileweld
