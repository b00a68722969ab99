#include "editor/features/problems/ProblemTexts.h"

#include <QStringList>

namespace tileweld {

ProblemTexts ProblemTexts::of(ProblemKind kind)
{
    switch (kind) {
    case ProblemKind::Gap:
        return {tr("Hairline Gaps"), tr("A body catches on the corners of a gap. Make the shapes meet.")};
    case ProblemKind::SliverHole:
        return {tr("Sliver Holes"), tr("A sliver adds edges that no body needs. Make the shapes meet.")};
    case ProblemKind::SliverPolygon:
        return {tr("Sliver Polygons"), tr("An engine may drop it. Widen the shape or draw a line.")};
    case ProblemKind::Step:
        return {tr("Tiny Steps"), tr("A sliding body stops dead here. Bring both sides to one height.")};
    case ProblemKind::SelfCrossing:
        return {tr("Shapes That Cross Themselves"), tr("Part of it is left empty. Move its points apart.")};
    case ProblemKind::NoArea:
        return {tr("Shapes without Area"), tr("It collides with nothing. Give it a size or remove it.")};
    case ProblemKind::NearMiss:
        return {tr("Shapes That Just Miss the Edge"),
                tr("It will leave a gap or a step beside other tiles.")};
    case ProblemKind::Seam:
        return {tr("Seams between Groups"),
                tr("A body can catch here. Use one group, or an export format that joins floors.")};
    case ProblemKind::ShortEdge:
        return {tr("Edges Too Short to Export"),
                tr("The export drops such points. Simplify, or use fewer pixels per unit.")};
    case ProblemKind::CornerContact:
        return {tr("Walls That Meet at a Corner"),
                tr("A ray or a small body can slip through. Fill a cell beside it if it should seal.")};
    case ProblemKind::NothingCollides:
        return {tr("A Map in Which Nothing Collides"), tr("Choose what is solid in the Collision panel.")};
    case ProblemKind::AnimatedShape:
        return {tr("Animations Whose Shapes Change"),
                tr("Only the placed tile's shapes collide, whichever frame shows.")};
    case ProblemKind::LevelJoint:
        return {tr("Levels That Miss Each Other"),
                tr("A body catches where they meet. Move a level, or match the floors.")};
    case ProblemKind::DeadEnd:
        return {tr("Openings into a Wall"),
                tr("The next level is solid here. Open it too, or close this side.")};
    case ProblemKind::OutOfReach:
        return {tr("Goals out of Reach"), tr("Click it with the Route tool to see the jump that fails.")};
    case ProblemKind::MixedLayer:
        break;
    }
    return {tr("Layers That Partly Collide"),
            tr("A tile may lack its shape. Give it one, or say that it does not collide.")};
}

QString ProblemTexts::tally(std::span<const Problem> problems)
{
    const auto notes = std::ranges::count_if(problems, isNote, &Problem::kind);
    const auto faults = std::ssize(problems) - notes;
    QStringList parts;
    if (faults > 0) {
        parts.append(faults == 1 ? tr("1 problem") : tr("%1 problems").arg(faults));
    }
    if (notes > 0) {
        parts.append(notes == 1 ? tr("1 note") : tr("%1 notes").arg(notes));
    }
    return parts.join(", ");
}

} // namespace tileweld
