#include "tileweld/analysis/problems/EdgeTree.h"

#include "tileweld/collision/query/Touching.h"

#include <array>

namespace tileweld::problems {
namespace {

constexpr std::size_t edgesPerRun = 8;

Bounds boundsOfEdge(ContourEdge edge)
{
    return boundsBetween(edge.pixel(0), edge.pixel(1));
}

} // namespace

EdgeTree::EdgeTree(std::span<const Contour> contours, Progress* progress) : m_progress(progress)
{
    for (const Contour& contour : contours) {
        for (std::size_t first = 0; first < contour.edgeCount(); first += edgesPerRun) {
            Progress::report(progress, 0);
            const Run& run =
                m_runs.emplace_back(Run{&contour, first, std::min(edgesPerRun, contour.edgeCount() - first)});
            Bounds& box = m_boxes.emplace_back();
            for (std::size_t index = 0; index < run.count; ++index) {
                box.include(boundsOfEdge(run.edge(index)));
            }
        }
    }
    m_tree = BoxTree(m_boxes);
}

void EdgeTree::forEachPair(double reach, const std::function<void(ContourEdge, ContourEdge)>& visit) const
{
    std::array<Bounds, edgesPerRun> areas;
    for (std::size_t one = 0; one < m_runs.size(); ++one) {
        Progress::report(m_progress, 0);
        const Run& run = m_runs[one];
        for (std::size_t index = 0; index < run.count; ++index) {
            areas[index] = grown(boundsOfEdge(run.edge(index)), reach);
        }
        const Bounds area = grown(m_boxes[one], reach);
        const auto pairWith = [&](std::size_t other) {
            for (std::size_t theirs = 0; other >= one && theirs < m_runs[other].count; ++theirs) {
                const ContourEdge edge = m_runs[other].edge(theirs);
                const Bounds box = boundsOfEdge(edge);
                const std::size_t count = other == one ? theirs : area.touches(box) ? run.count : 0;
                for (std::size_t ours = 0; ours < count; ++ours) {
                    if (areas[ours].touches(box)) {
                        visit(run.edge(ours), edge);
                    }
                }
            }
        };
        m_tree.forEach([&](const Bounds& box) { return area.touches(box); }, pairWith);
    }
}

void EdgeTree::forEachNear(Vec2 point, double reach, const std::function<void(ContourEdge)>& visit) const
{
    const Bounds area = grown(Bounds::at(point), reach);
    const auto visitRun = [&](std::size_t run) {
        for (std::size_t index = 0; index < m_runs[run].count; ++index) {
            if (area.touches(boundsOfEdge(m_runs[run].edge(index)))) {
                visit(m_runs[run].edge(index));
            }
        }
    };
    m_tree.forEach([&](const Bounds& box) { return area.touches(box); }, visitRun);
}

} // namespace tileweld::problems
