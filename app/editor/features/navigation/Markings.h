#pragma once

#include "editor/canvas/Overlay.h"
#include "tileweld/collision/query/BoxTree.h"

#include <QImage>
#include <QPolygonF>

namespace tileweld {

struct Marking {
    QPolygonF points;
    QRgb color;
    bool isArea = false; ///< A convex polygon, and not a line.
};

/// Coloured lines and areas over a map, filed by place. They are made on any thread, and never change.
class Markings {
public:
    explicit Markings(std::vector<Marking> markings = {});

    void paint(QPainter& painter, const CanvasView& view) const;
    /// Around those that only one of the two has.
    Bounds differenceFrom(const Markings& other) const;

private:
    void draw(QPainter& painter, const Bounds& area, double zoom) const;

    std::vector<Marking> m_markings;
    std::vector<std::pair<std::size_t, Bounds>> m_byHash;
    BoxTree m_tree;
    Bounds m_bounds;
    QImage m_overview; ///< Of so many that a frame could not draw them all.
};

} // namespace tileweld
