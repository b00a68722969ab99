#include "tileweld/api/c/Handles.h"

namespace tileweld::c {
namespace {

OneWayMode modeOf(twFilter filter)
{
    return filter.oneWays == tw_oneWaysHit       ? OneWayMode::Hit
           : filter.oneWays == tw_oneWaysIgnored ? OneWayMode::Ignore
                                                 : OneWayMode::FromAbove;
}

/// `cast` takes the world, the group and the mode.
twContact contactOf(twWorldId world, twFilter filter, const auto& cast)
{
    return guarded([&] {
        Handle& handle = handleOf(world);
        const std::optional<RayContact> contact = cast(handle.world, orEmpty(filter.group), modeOf(filter));
        return contact ? twContact{toC(contact->point),
                                   toC(contact->normal),
                                   contact->distance,
                                   contact->depth,
                                   handle.keep(contact->group),
                                   static_cast<twOutlineKind>(contact->kind),
                                   true}
                       : twContact{};
    });
}

} // namespace
} // namespace tileweld::c

using namespace tileweld;
using namespace tileweld::c;

bool twWorld_HitsPoint(twWorldId world, twVec2 point, twFilter filter)
{
    return guarded([&] { return handleOf(world).world.hitsPoint(fromC(point), orEmpty(filter.group)); });
}

bool twWorld_HitsCircle(twWorldId world, twVec2 centre, double radius, twFilter filter)
{
    return guarded([&] {
        return handleOf(world).world.hitsCircle(fromC(centre), radius, orEmpty(filter.group), modeOf(filter));
    });
}

bool twWorld_HitsRectangle(twWorldId world, twVec2 corner, twVec2 opposite, twFilter filter)
{
    return guarded([&] {
        return handleOf(world).world.hitsRectangle(fromC(corner), fromC(opposite), orEmpty(filter.group),
                                                   modeOf(filter));
    });
}

twContact twWorld_CastRay(twWorldId world, twVec2 from, twVec2 to, twFilter filter)
{
    return contactOf(world, filter, [&](const World& own, auto... rest) {
        return own.castRay(fromC(from), fromC(to), rest...);
    });
}

twContact twWorld_CastBox(twWorldId world, twVec2 size, twVec2 from, twVec2 to, twFilter filter)
{
    return contactOf(world, filter, [&](const World& own, auto... rest) {
        return own.castBox(fromC(size), fromC(from), fromC(to), rest...);
    });
}

twContact twWorld_CastCircle(twWorldId world, double radius, twVec2 from, twVec2 to, twFilter filter)
{
    return contactOf(world, filter, [&](const World& own, auto... rest) {
        return own.castCircle(radius, fromC(from), fromC(to), rest...);
    });
}

twSource twWorld_GetSource(twWorldId world, const twContact* contact)
{
    constexpr twSource none{.layer = -1, .material = "", .friction = -1, .restitution = -1};
    return guarded(
        [&] {
            Handle& handle = handleOf(world);
            const twContact& given = required(contact, "contact");
            const std::optional<ContactSource> source = handle.world.sourceOf(
                {fromC(given.point), fromC(given.normal), given.distance, std::string(orEmpty(given.group)),
                 static_cast<OutlineKind>(given.kind)});
            return source ? twSource{source->level,
                                     source->layer,
                                     toC(source->cell),
                                     source->tile,
                                     source->object,
                                     handle.keep(source->material),
                                     source->friction.value_or(-1),
                                     source->restitution.value_or(-1),
                                     true}
                          : none;
        },
        none);
}
