#pragma once

#include "tileweld/model/Map.h"

#include <random>

namespace tileweld::test {

enum class Roughness {
    Blocks, ///< Squares, slabs and slopes on one layer: many point contacts, no crossings.
    Rough,  ///< Crossing, oversized, self-crossing and off-grid shapes on shifted layers; objects; lines;
            ///< groups.
    Tiny, ///< As Rough with points a few lattice units apart, so that nearly every crossing is a close call.
};

/// Seeded maps, and edits to them. The cells lie around (0, 0) on an infinite map, where four chunks meet.
class RandomMaps {
public:
    RandomMaps(unsigned seed, Roughness roughness, int size = 12);

    Map makeMap(Orientation orientation = Orientation::Orthogonal);
    /// Paints or erases a few cells, or adds, moves or removes an object.
    void edit(Map& map);

    /// From 0 up to `count`. The same on every standard library.
    int below(int count) { return static_cast<int>(m_random() % static_cast<unsigned>(count)); }
    double between(double low, double high);

private:
    double tileSize() const { return m_roughness == Roughness::Tiny ? 1 : 16; }
    double coordinate(double reach);
    MapObject makeShape(double reach);
    MapObject makeObject();
    Gid makeGid();
    Cell makeCell() { return {below(m_size) - m_size / 2, below(m_size) - m_size / 2}; }

    std::mt19937 m_random;
    Roughness m_roughness;
    int m_size;
    int m_tileCount = 0;
};

} // namespace tileweld::test
