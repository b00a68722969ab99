#include "tests/bench/merge/Peers.h"
#include "tests/bench/merge/Timing.h"

#include <polyclipping/clipper.hpp>

namespace tileweld::bench {

std::optional<PeerRun> uniteWithClipper(const std::vector<Line>& rings)
{
    ClipperLib::Paths paths;
    for (const Line& ring : rings) {
        ClipperLib::Path& path = paths.emplace_back();
        for (const Point point : ring) {
            path.emplace_back(point.x, point.y);
        }
    }
    ClipperLib::Clipper clipper;
    ClipperLib::PolyTree tree;
    PeerRun run{millisecondsOf([&] {
        clipper.AddPaths(paths, ClipperLib::ptSubject, true);
        clipper.Execute(ClipperLib::ctUnion, tree, ClipperLib::pftNonZero, ClipperLib::pftNonZero);
    })};
    for (const ClipperLib::PolyNode* node = tree.GetFirst(); node != nullptr; node = node->GetNext()) {
        run.area += ClipperLib::Area(node->Contour) / (unitsPerPixel * unitsPerPixel);
    }
    return run;
}

} // namespace tileweld::bench
