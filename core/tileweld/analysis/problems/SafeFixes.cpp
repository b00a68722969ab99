#include "tileweld/analysis/problems/Repairs.h"
#include "tileweld/analysis/problems/Survey.h"
#include "tileweld/collision/Merger.h"

namespace tileweld {
namespace problems {
namespace {

/// The state of a map, before or after a repair.
struct Trial {
    Trial(const Map& map, std::span<const EdgeLimit> limits, Progress* progress)
    {
        const Collision collision = merge(map, progress);
        const Outlines outlines = traceOutlines(collision, progress);
        examination.emplace(map, collision, outlines, limits, progress);
        area = totalsOf(outlines).area;
        for (const Problem& problem : examination->problems) {
            reported[static_cast<std::size_t>(problem.kind)] += problem.count;
        }
        const auto count = [this](const Finding& finding) {
            cracks += finding.kind == ProblemKind::Gap || finding.kind == ProblemKind::SliverHole ? 1 : 0;
            steps += finding.kind == ProblemKind::Step ? 1 : 0;
        };
        Survey{collision, outlines, 2.5 * hairlineOf(map.grid), count, progress}.run();
    }

    std::size_t countOf(ProblemKind kind) const { return reported[static_cast<std::size_t>(kind)]; }
    std::size_t reportedCracks() const
    {
        return countOf(ProblemKind::Gap) + countOf(ProblemKind::SliverHole) +
               countOf(ProblemKind::SliverPolygon);
    }

    std::optional<Examination> examination;
    std::array<std::size_t, problemKindCount> reported{};
    double area = 0;
    // With a wider hairline, so that a gap which has only grown too wide to be reported still counts.
    std::size_t cracks = 0;
    std::size_t steps = 0;
};

enum class Verdict {
    Refused,
    Uncovers, ///< It leaves more of something less grave, as when closing a gap shows a step.
    Clean,
};

bool isCrack(ProblemKind kind)
{
    return kind == ProblemKind::Gap || kind == ProblemKind::SliverHole;
}

bool remains(const Problem& problem, const Trial& after)
{
    return std::ranges::any_of(after.examination->problems, [&](const Problem& other) {
        const auto isCulprit = [&](Culprit culprit) {
            return std::ranges::binary_search(problem.culprits, culprit);
        };
        // A change that spares the culprits may shift the blame, but then the places stay.
        return (other.kind == problem.kind || (isCrack(other.kind) && isCrack(problem.kind))) &&
               (std::ranges::any_of(other.culprits, isCulprit) ||
                std::ranges::count(other.places, problem.places.front()) > 0);
    });
}

Verdict judge(const Problem& problem, const Trial& before, const Trial& after)
{
    if (problem.kind == ProblemKind::NoArea) {
        // A solid tile that loses its last shape would fill its cell.
        return after.area == before.area && after.countOf(problem.kind) < before.countOf(problem.kind)
                   ? Verdict::Clean
                   : Verdict::Refused;
    }
    const auto grew = [&](ProblemKind kind) { return after.countOf(kind) > before.countOf(kind); };
    const bool hasMoreCracks =
        after.cracks > before.cracks || after.reportedCracks() > before.reportedCracks();
    const bool hasMoreSteps = after.steps > before.steps || grew(ProblemKind::Step);
    const bool isOnlyWider = isCrack(problem.kind) ? before.cracks > 0 && after.cracks == before.cracks
                                                   : problem.kind == ProblemKind::Step && before.steps > 0 &&
                                                         after.steps == before.steps;
    const auto grewAndIsGraver = [&](ProblemKind kind) { return kind < problem.kind && grew(kind); };
    if (remains(problem, after) || after.countOf(problem.kind) >= before.countOf(problem.kind) ||
        isOnlyWider || hasMoreCracks || (hasMoreSteps && !isCrack(problem.kind)) ||
        grew(ProblemKind::SelfCrossing) || grew(ProblemKind::NoArea) ||
        grewAndIsGraver(ProblemKind::NearMiss) || grewAndIsGraver(ProblemKind::Seam)) {
        return Verdict::Refused;
    }
    return hasMoreSteps || grew(ProblemKind::ShortEdge) ? Verdict::Uncovers : Verdict::Clean;
}

class RepairTrials {
public:
    RepairTrials(const Map& map, const Problem& problem, std::span<const EdgeLimit> limits,
                 Progress* progress)
        : m_map(withShapesWelded(map)), m_problem(problem), m_limits(limits), m_progress(progress),
          m_before(m_map, limits, progress)
    {
    }

    std::vector<Repair> safeRepairs()
    {
        const Examination& examination = *m_before.examination;
        std::vector<Repair> safe;
        for (const Repair& repair : shapeRepairs(m_map, examination, m_problem)) {
            const Verdict verdict = verdictOn(repair);
            if (verdict == Verdict::Clean || (verdict == Verdict::Uncovers && safe.empty())) {
                safe = {repair};
            }
            if (verdict == Verdict::Clean) {
                break;
            }
        }
        for (const Repair& repair :
             {weldRepair(m_map, examination, m_problem), snapOfAllTiles(m_map, examination, m_problem)}) {
            if (verdictOn(repair) != Verdict::Refused) {
                safe.push_back(repair);
            }
        }
        return safe;
    }

private:
    /// One that has been tried already is refused.
    Verdict verdictOn(const Repair& repair)
    {
        if (repair.isEmpty() ||
            std::ranges::any_of(m_tried, [&](const Repair& other) { return other.doesSameAs(repair); })) {
            return Verdict::Refused;
        }
        m_tried.push_back(repair);
        try {
            return judge(m_problem, m_before, Trial(repair.appliedTo(m_map), m_limits, m_progress));
        } catch (const Error&) {
            return Verdict::Refused; // It takes the map past a limit.
        }
    }

    Map m_map;
    const Problem& m_problem;
    std::span<const EdgeLimit> m_limits;
    Progress* m_progress;
    Trial m_before;
    std::vector<Repair> m_tried;
};

} // namespace
} // namespace problems

std::vector<ProblemFix> safeFixes(const Map& map, const Problem& problem, std::span<const EdgeLimit> limits,
                                  Progress* progress)
{
    if (problem.culprits.empty() || isNote(problem.kind) || problem.kind == ProblemKind::SelfCrossing) {
        return {};
    }
    std::vector<ProblemFix> fixes;
    for (const problems::Repair& repair :
         problems::RepairTrials(map, problem, limits, progress).safeRepairs()) {
        fixes.push_back(
            {repair.title, [repair](Map changed) { return repair.appliedTo(std::move(changed)); }});
    }
    return fixes;
}

} // namespace tileweld
