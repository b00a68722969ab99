#include "tileweld/analysis/problems/Blame.h"

#include "tileweld/analysis/problems/Wording.h"
#include "tileweld/base/Text.h"

namespace tileweld::problems {
namespace {

std::string describeMiss(const Map& map, std::span<const Culprit> tiles, const EdgeMiss& miss)
{
    return shapeName(map, tiles, miss.type) + " is " + inPixels(miss.distance) +
           (miss.isOutside ? " over the edge" : " short");
}

/// Whether they are tile objects of one size, a whole number of that size apart.
bool isSetBeside(const MapObject& object, const MapObject* other)
{
    if (other == nullptr || other->gid == 0 || other->size != object.size || other->rotation != 0 ||
        std::min(object.size.x, object.size.y) <= 0) {
        return false;
    }
    const Vec2 way = other->position - object.position;
    return isWhole(Vec2{way.x / object.size.x, way.y / object.size.y});
}

} // namespace

Blame::Blame(const Map& map, const TileSnaps& snaps, Progress* progress)
    : m_map(&map), m_snaps(&snaps), m_progress(progress)
{
}

const WitnessFinder& Blame::finder()
{
    return m_finder ? *m_finder : m_finder.emplace(*m_map, *m_snaps, m_progress);
}

void Blame::add(const Finding& finding)
{
    m_witnesses.clear();
    if (!finding.sliver.empty()) {
        constexpr std::size_t mostSides = 12;
        for (std::size_t index = 0; index < std::min(finding.sliver.size(), mostSides); ++index) {
            const Vec2 from = toPixels(finding.sliver[index]);
            const Vec2 to = toPixels(finding.sliver[(index + 1) % finding.sliver.size()]);
            finder().addWitnessesAt(from + (to - from) * offMiddle, finding.group, m_witnesses);
            m_firstSideCount = index == 0 ? m_witnesses.size() : m_firstSideCount;
        }
    } else if (finding.kind != ProblemKind::Seam && finding.kind != ProblemKind::CornerContact) {
        finder().addWitnessesAt(finding.sides[0], finding.group, m_witnesses);
        m_firstSideCount = m_witnesses.size();
        finder().addWitnessesAt(finding.sides[1], finding.group, m_witnesses);
    }

    const std::optional<Cause> cause = causeOf(finding);
    if (!cause) {
        return;
    }
    Tally& tally = m_tallies[*cause];
    tally.size = std::max(tally.size, finding.size);
    if (tally.count++ < Problem::mostPlaces) {
        tally.places.push_back(finding.place);
    }
    for (const Witness& witness : m_witnesses) {
        tally.neighbours.insert(witness.culprit);
    }
}

std::optional<Blame::Cause> Blame::causeOf(const Finding& finding) const
{
    const auto cause = [&](Reason reason, Culprit culprit) {
        return Cause{finding.kind, reason, culprit, reason == Reason::Groups ? finding.group : "",
                     finding.other};
    };
    if (m_witnesses.empty()) {
        return cause(Reason::Groups, {});
    }

    const Witness& likeliest = *std::ranges::min_element(m_witnesses, {}, [](const Witness& witness) {
        return std::tuple(witness.isOnWholePixels, witness.culprit.type == Culprit::Type::Tile,
                          witness.culprit);
    });
    const bool isDrawn = isOneDrawing(finding);
    const bool isStep = finding.kind == ProblemKind::Step;
    const bool isWallStep = isStep && !finding.isOnFloor;
    const bool isOpening = finding.kind == ProblemKind::Gap || finding.kind == ProblemKind::SliverHole;

    // What keeps to whole pixels may follow the art.
    const bool isWholeSize = finding.size > 0.5 && isWhole(finding.size);
    const bool isPixelArt = isDrawn && likeliest.isOnWholePixels;
    const bool isWholeTiles =
        isWholeSize && likeliest.isOnWholePixels && likeliest.culprit.type == Culprit::Type::Tile;
    // A body slides along a wall that runs on for a cell each way. Shorter sides are those of props.
    const bool isInLongWall = finding.shorterTread >= std::min(m_map->grid.tileWidth, m_map->grid.tileHeight);
    if (((isStep || isOpening) && isPixelArt) || (finding.isOnStairs && (isDrawn || isWholeSize)) ||
        (isWallStep && isWholeTiles && !isInLongWall)) {
        return std::nullopt;
    }
    if (const std::optional<Culprit> tile = isDrawn ? std::nullopt : tileThatMisses()) {
        return cause(Reason::MissesEdge, *tile);
    }
    if (const std::optional<Culprit> layer = shiftedLayer()) {
        return cause(Reason::LayerOffset, *layer);
    }
    // The second is where a prop happens to stick out of a wall.
    if ((finding.kind == ProblemKind::Gap && isWholeTiles) || (isWallStep && finding.isOnBend)) {
        return std::nullopt;
    }
    // Tile objects that are set out like cells are not at fault, but their tile is.
    const MapObject* object = likeliest.source.object;
    const TileRef tile = m_map->tileOf(likeliest.source.gid);
    const bool blamesTile = object != nullptr && likeliest.source.tileShape >= 0 &&
                            (isDrawn || std::ranges::all_of(m_witnesses, [&](const Witness& other) {
                                 return isSetBeside(*object, other.source.object);
                             }));
    return cause(isDrawn ? Reason::OwnShape : Reason::Mismatch,
                 blamesTile ? culpritOf(tile) : likeliest.culprit);
}

std::optional<Culprit> Blame::tileThatMisses() const
{
    std::optional<Culprit> tile;
    double most = latticeStep / 2;
    for (const Witness& witness : m_witnesses) {
        const auto snap = m_snaps->find(witness.culprit);
        if (snap == m_snaps->end() || snap->second.worst.distance == 0) {
            continue;
        }
        const Transform toImage = placementInCell(*m_map, witness.source.gid, witness.source.cell).inverted();
        if (const double movement = snap->second.movementAt(toImage(witness.point - witness.layer->offset));
            movement > most) {
            most = movement;
            tile = snap->second.firstAlike;
        }
    }
    return tile;
}

std::optional<Culprit> Blame::shiftedLayer() const
{
    for (const Witness& witness : m_witnesses) {
        const PlacedLayer& placed = *witness.layer;
        const auto isShiftedAlike = [&](const Witness& other) {
            return isWhole(other.layer->offset - placed.offset);
        };
        if (isWhole(placed.offset) || std::ranges::all_of(m_witnesses, isShiftedAlike)) {
            continue;
        }
        const auto group =
            std::ranges::find_if(placed.groups, [](const Layer* layer) { return !isWhole(layer->offset); });
        const Layer* shifted =
            isWhole(placed.layer->offset) && group != placed.groups.end() ? *group : placed.layer;
        return Culprit{Culprit::Type::Layer, shifted->id};
    }
    return std::nullopt;
}

bool Blame::isOneDrawing(const Finding& finding) const
{
    const std::span first = std::span(m_witnesses).first(m_firstSideCount);
    const std::span others = std::span(m_witnesses).subspan(m_firstSideCount);
    return std::ranges::any_of(first, [&](const Witness& witness) {
        const auto isSame = [&](const Witness& other) {
            return isSamePlacement(other.source, witness.source);
        };
        return finding.sliver.empty() ? std::ranges::any_of(others, isSame)
                                      : std::ranges::all_of(others, isSame);
    });
}

std::string Blame::describe(const Cause& cause, const Tally& tally, std::span<const Culprit> culprits) const
{
    std::string effect = counted(cause.kind, tally.count);
    if (cause.kind == ProblemKind::ShortEdge) {
        effect.append(" too short for ").append(cause.other);
    }
    const std::string size = (tally.count > 1 ? " of up to " : " of ") + inPixels(tally.size);
    const std::string sized = cause.kind == ProblemKind::ShortEdge ? effect : effect + size;
    switch (cause.reason) {
    case Reason::MissesEdge:
        return describeMiss(*m_map, culprits, m_snaps->at(cause.culprit).worst) + ": " + effect;
    case Reason::LayerOffset:
        return culpritName(*m_map, cause.culprit) + " is offset by part of a pixel: " + sized;
    case Reason::OwnShape:
        return culpritName(*m_map, cause.culprit) + " is drawn with " + sized;
    case Reason::Mismatch: {
        std::set<Culprit> others = tally.neighbours;
        others.erase(cause.culprit);
        return culpritName(*m_map, cause.culprit) + " does not line up with " +
               (others.size() == 1 ? culpritName(*m_map, *others.begin()) : "its neighbours") + ": " + sized;
    }
    case Reason::Groups:
        break;
    }
    if (cause.kind == ProblemKind::Seam) {
        return "the blocking groups " + inQuotes(cause.group) + " and " + inQuotes(cause.other) +
               " share an edge: " + effect;
    }
    return cause.kind == ProblemKind::CornerContact
               ? "walls of " + inQuotes(cause.group) + " meet only at a corner: " + effect
               : "the outline of " + inQuotes(cause.group) + " has " + sized;
}

/// Had a neighbour met that point badly, there would be a finding.
bool Blame::continuesSlope(const EdgeMiss& miss, const TileUse& use)
{
    return miss.slopeEnd && std::ranges::any_of(use.placements, [&](const Transform& placement) {
               return finder().shapesMeetAt(placement(*miss.slopeEnd), 2 * latticeStep);
           });
}

/// On its own, such a tile may be a prop that was drawn small.
bool Blame::failsToFillCell(const TileSnap& snap, const TileUse& use)
{
    return snap.isNearlyItsCell && !snap.worst.isOutside &&
           std::ranges::any_of(use.placements, [&](const Transform& placement) {
               return std::ranges::any_of(snap.frame.sides, [&](const TileSide& side) {
                   return finder().shapesMeetAt(placement(side.ruler.at(side.ruler.length / 2)),
                                                slipReachOf(m_map->grid));
               });
           });
}

std::optional<EdgeMiss> Blame::slipOf(const TileSnap& snap, const TileUse& use)
{
    if (snap.slip && !continuesSlope(*snap.slip, use)) {
        return snap.slip;
    }
    return failsToFillCell(snap, use) ? std::optional(snap.worst) : std::nullopt;
}

std::vector<Problem> Blame::problems(const TileUses& uses)
{
    std::map<Culprit, std::vector<Culprit>> alike;
    for (const auto& [tile, snap] : *m_snaps) {
        if (snap.worst.distance > 0) {
            alike[snap.firstAlike].push_back(tile);
        }
    }

    std::vector<Problem> problems;
    std::set<Culprit> blamed;
    for (const auto& [cause, tally] : m_tallies) {
        Problem problem{.kind = cause.kind, .count = tally.count, .places = tally.places};
        if (cause.reason == Reason::MissesEdge) {
            problem.culprits = alike.at(cause.culprit);
            blamed.insert(cause.culprit);
        } else if (cause.reason != Reason::Groups) {
            problem.culprits = {cause.culprit};
        }
        problem.causeKey =
            std::to_string(static_cast<int>(cause.reason)) + inQuotes(cause.group) + inQuotes(cause.other);
        problem.message = describe(cause, tally, problem.culprits);
        std::ranges::set_difference(tally.neighbours, problem.culprits,
                                    std::back_inserter(problem.neighbours));
        problems.push_back(std::move(problem));
    }

    for (const auto& [first, tiles] : alike) {
        const std::optional<EdgeMiss> slip =
            blamed.contains(first) ? std::nullopt : slipOf(m_snaps->at(first), uses.tiles.at(first));
        if (!slip) {
            continue;
        }
        Problem problem{.kind = ProblemKind::NearMiss, .culprits = tiles};
        for (const Culprit tile : tiles) {
            problem.count += uses.tiles.at(tile).count;
            for (const Transform& placement : uses.tiles.at(tile).placements) {
                if (problem.places.size() < Problem::mostPlaces) {
                    problem.places.push_back({placement(slip->place.from), placement(slip->place.to)});
                }
            }
        }
        problem.message = describeMiss(*m_map, tiles, *slip) + ": " + counted(problem.kind, problem.count);
        problems.push_back(std::move(problem));
    }
    return problems;
}

} // namespace tileweld::problems
