#include "editor/features/objects/editing/SelectionFrame.h"

namespace tileweld {

SelectionFrame::SelectionFrame(std::vector<PlacedObject> objects, double reach)
    : m_objects(std::move(objects)), m_reach(reach)
{
    if (m_objects.size() == 1) {
        m_frame = m_objects.front().frame;
        m_box = m_objects.front().box;
    } else {
        m_box = m_objects.empty() ? boundsBetween({}, {}) : boundsOf(m_objects);
    }
}

std::vector<SelectionFrame::Side> SelectionFrame::sides() const
{
    const double width = distanceBetween(pixelOf({-1, 0}), pixelOf({1, 0}));
    const double height = distanceBetween(pixelOf({0, -1}), pixelOf({0, 1}));
    const double room = 3 * m_reach;
    std::vector<Side> result;
    if (width > 0 && height > 0) {
        result = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    }
    if (width > 0 && (height == 0 || height > room)) {
        result.insert(result.end(), {{-1, 0}, {1, 0}});
    }
    if (height > 0 && (width == 0 || width > room)) {
        result.insert(result.end(), {{0, -1}, {0, 1}});
    }
    return result;
}

Vec2 SelectionFrame::ownPoint(Side side) const
{
    return centreOf(m_box) + Vec2{side.x * m_box.width(), side.y * m_box.height()} * 0.5;
}

Vec2 SelectionFrame::outwards(Side side) const
{
    const Vec2 direction = m_frame.direction(side);
    return direction * (m_reach / distanceBetween({}, direction));
}

Vec2 SelectionFrame::handleOf(Side side) const
{
    return pixelOf(side) + outwards(side) * 0.6;
}

std::optional<Vec2> SelectionFrame::rotationHandle() const
{
    if (m_box.width() == 0 && m_box.height() == 0) {
        return std::nullopt;
    }
    return pixelOf({0, -1}) + outwards({0, -1}) * 3.5;
}

bool SelectionFrame::mustKeepAspect() const
{
    // Stretching the upright box would shear a turned object, which the format cannot store.
    return m_objects.size() > 1 && std::ranges::any_of(m_objects, [](const PlacedObject& placed) {
               return placed.frame.xAxis.y != 0 || placed.frame.yAxis.x != 0;
           });
}

ObjectsByKey SelectionFrame::resized(Side side, Vec2 pixel, bool keepsAspect, bool fromCentre) const
{
    const Vec2 fixed = ownPoint(fromCentre ? Side{} : side * -1);
    const Vec2 before = ownPoint(side) - fixed;
    const Vec2 after = m_frame.inverted()(pixel) - fixed;
    // Pulled through its opposite side, the box stops at one pixel.
    const auto factor = [](double from, double to) {
        return from == 0 ? 0 : std::max(to / from, std::min(1.0, 1 / std::abs(from)));
    };
    Vec2 factors{side.x == 0 ? 0 : factor(before.x, after.x), side.y == 0 ? 0 : factor(before.y, after.y)};
    if (keepsAspect || mustKeepAspect()) {
        factors.x = factors.y = std::max(factors.x, factors.y);
    }
    factors = {factors.x == 0 ? 1 : factors.x, factors.y == 0 ? 1 : factors.y};

    const Transform stretch = m_frame.inverted()
                                  .then(Transform::translation(fixed * -1))
                                  .then(Transform::scaling(factors))
                                  .then(Transform::translation(fixed))
                                  .then(m_frame);
    ObjectsByKey result;
    for (const PlacedObject& placed : m_objects) {
        result[placed.key] = placed.scaled(factors, stretch(placed.origin()));
    }
    return result;
}

} // namespace tileweld
