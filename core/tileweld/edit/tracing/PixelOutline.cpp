#include "tileweld/edit/tracing/PixelOutline.h"

#include "tileweld/geometry/Predicates.h"

namespace tileweld {
namespace {

/// Whether the four pixels around corner (x, y) were a checkerboard.
bool joinCornerContact(PixelMask& mask, int x, int y)
{
    const bool topLeft = mask.at(x - 1, y - 1);
    if (topLeft != mask.at(x, y) || topLeft == mask.at(x, y - 1) || topLeft == mask.at(x - 1, y)) {
        return false;
    }
    // The pixel nearer the middle is filled, since those along the sides decide how tiles meet.
    const Point upper{topLeft ? x : x - 1, y - 1};
    const Point lower{topLeft ? x - 1 : x, y};
    const auto depth = [&](Point pixel) {
        return std::min({pixel.x, pixel.y, mask.width() - 1 - pixel.x, mask.height() - 1 - pixel.y});
    };
    const Point filled = depth(upper) > depth(lower) ? upper : lower;
    mask.set(filled.x, filled.y);
    return true;
}

void joinCornerContacts(PixelMask& mask)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (int y = 1; y < mask.height(); ++y) {
            for (int x = 1; x < mask.width(); ++x) {
                changed = joinCornerContact(mask, x, y) || changed;
            }
        }
    }
}

/// The step from a corner on an outline that keeps the opaque pixels on the right hand.
Point stepAlongOutline(const PixelMask& mask, Point corner)
{
    const bool topLeft = mask.at(corner.x - 1, corner.y - 1);
    const bool topRight = mask.at(corner.x, corner.y - 1);
    const bool bottomLeft = mask.at(corner.x - 1, corner.y);
    const bool bottomRight = mask.at(corner.x, corner.y);
    if (bottomRight && !topRight) {
        return {1, 0};
    }
    if (bottomLeft && !bottomRight) {
        return {0, 1};
    }
    return topLeft && !bottomLeft ? Point{-1, 0} : Point{0, -1};
}

PixelRing followOutline(const PixelMask& mask, Point start, PixelMask& walkedTops)
{
    PixelRing ring;
    Point corner = start;
    Point step = stepAlongOutline(mask, corner);
    do {
        if (step.x == 1) {
            walkedTops.set(corner.x, corner.y);
        }
        corner = corner + step;
        const Point next = stepAlongOutline(mask, corner);
        if (next != step) {
            ring.push_back(corner);
        }
        step = next;
    } while (corner != start);
    return ring;
}

} // namespace

bool runsInto(Segment edge, Segment other)
{
    const int startSide = orientation(other.from, other.to, edge.from);
    if (startSide == 0) {
        return std::min(other.from, other.to) < edge.from && edge.from < std::max(other.from, other.to);
    }
    return startSide == -orientation(other.from, other.to, edge.to) &&
           orientation(edge.from, edge.to, other.from) * orientation(edge.from, edge.to, other.to) < 0;
}

std::vector<PixelRing> pixelOutlines(PixelMask mask)
{
    joinCornerContacts(mask);
    PixelMask walkedTops(mask.width(), mask.height());
    std::vector<PixelRing> rings;
    for (int y = 0; y < mask.height(); ++y) {
        for (int x = 0; x < mask.width(); ++x) {
            if (mask.at(x, y) && !mask.at(x, y - 1) && !walkedTops.at(x, y)) {
                rings.push_back(followOutline(mask, {x, y}, walkedTops));
            }
        }
    }
    return rings;
}

} // namespace tileweld
