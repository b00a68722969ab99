#pragma once

#include "editor/features/inspect/Pick.h"
#include "tileweld/collision/query/Sources.h"

#include <QString>

namespace tileweld {

/// One tile or object behind a pick. Neighbouring cells with the same tile make one.
struct InspectedSource {
    QString text;    ///< A few lines.
    int layerId = 0; ///< 0 for the border.
    std::optional<int> objectId;
    Cell cell; ///< The first.
    Gid gid = 0;
    int tileShape = -1;
    std::vector<Line> shapes;   ///< In map space, closed where they are areas.
    QString reasons;            ///< Why it collides as it does.
    bool isInNeighbour = false; ///< Then those ids are another level's.
};

/// All that the inspector says about a pick.
struct Inspection {
    QString title;
    std::vector<std::pair<QString, QString>> facts;
    QString sourcesTitle;
    std::vector<InspectedSource> sources;
    std::vector<Vec2> joints; ///< Where an edge goes from one of them to the next.
};

/// `point` is where the user clicked. It walks the whole polygon or edge, so it is not for the GUI thread.
Inspection inspect(const Pick& pick, Vec2 point, const OutlineIndex& outlines, const SourceIndex& index);

/// The tiles and objects at a place without collision; nothing if there are none. Throws Error past a limit.
std::optional<Inspection> inspectEmptyPlace(const Map& map, Vec2 point);

} // namespace tileweld
