#include "tileweld/edit/cells/GidTurns.h"

#include "tileweld/geometry/Point.h"

namespace tileweld {

namespace {

/// A square tile is transposed first, then mirrored.
Gid turnedSquareGid(Gid gid, bool clockwise)
{
    const Gid swapped = (gid & ~(flipHorizontal | flipVertical)) |
                        ((gid & flipHorizontal) != 0 ? flipVertical : 0) |
                        ((gid & flipVertical) != 0 ? flipHorizontal : 0);
    return swapped ^ flipDiagonal ^ (clockwise ? flipHorizontal : flipVertical);
}

/// A hexagonal tile is mirrored first, then turned. Half a turn is the same as both mirrorings.
Gid withSixths(Gid gid, int sixths)
{
    const int turned = sixths - 6 * floorDiv(sixths, 6);
    const Gid mirrored = turned >= 3 ? gid ^ flipHorizontal ^ flipVertical : gid;
    constexpr Gid bySixths[] = {0, flipDiagonal, turnHexagonal120};
    return (mirrored & ~(flipDiagonal | turnHexagonal120)) | bySixths[turned % 3];
}

} // namespace

Gid turnedGid(Gid gid, Turn turn, bool hexagonal)
{
    const int sixths = ((gid & flipDiagonal) != 0 ? 1 : 0) + ((gid & turnHexagonal120) != 0 ? 2 : 0);
    if (turn == Turn::Clockwise || turn == Turn::Anticlockwise) {
        const bool clockwise = turn == Turn::Clockwise;
        return hexagonal ? withSixths(gid, sixths + (clockwise ? 1 : -1)) : turnedSquareGid(gid, clockwise);
    }
    const Gid flipped = gid ^ (turn == Turn::FlipHorizontally ? flipHorizontal : flipVertical);
    return hexagonal ? withSixths(flipped, -sixths) : flipped;
}

} // namespace tileweld
