#pragma once

#include "tileweld/geometry/Point.h"

#include <vector>

namespace tileweld {

/// Which pixels of a tile are opaque.
class PixelMask {
public:
    PixelMask(int width, int height)
        : m_width(width), m_height(height),
          m_pixels(static_cast<std::size_t>(width) * static_cast<std::size_t>(height))
    {
    }

    int width() const { return m_width; }
    int height() const { return m_height; }
    /// False outside the tile.
    bool at(int x, int y) const
    {
        return x >= 0 && y >= 0 && x < m_width && y < m_height && m_pixels[index(x, y)];
    }
    void set(int x, int y) { m_pixels[index(x, y)] = true; }

private:
    std::size_t index(int x, int y) const
    {
        return static_cast<std::size_t>(y) * static_cast<std::size_t>(m_width) + static_cast<std::size_t>(x);
    }

    int m_width;
    int m_height;
    std::vector<bool> m_pixels;
};

/// A ring of pixel corners: its points count whole pixels, not lattice units. Clockwise on screen around
/// opaque pixels, the other way around a hole.
using PixelRing = std::vector<Point>;

/// Whether the edge crosses the other, or starts between its ends.
bool runsInto(Segment edge, Segment other);

/// The exact outlines of the opaque pixels. Pixels that meet only at a corner are joined by one more,
/// so that no two rings touch.
std::vector<PixelRing> pixelOutlines(PixelMask mask);

} // namespace tileweld
