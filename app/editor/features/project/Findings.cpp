#include "editor/features/project/Findings.h"

#include "editor/features/files/CurrentProject.h"
#include "editor/features/world/ProjectLevels.h"
#include "editor/widgets/Background.h"
#include "editor/workbench/Workbench.h"
#include "render/QtTypes.h"
#include "tileweld/analysis/problems/Problems.h"
#include "tileweld/analysis/problems/UnreachedGoals.h"
#include "tileweld/analysis/reach/Places.h"
#include "tileweld/collision/Worlds.h"
#include "tileweld/edit/objects/MapObjects.h"
#include "tileweld/edit/objects/PlacedObject.h"
#include "tileweld/export/EdgeLimits.h"
#include "tileweld/export/ExportTargets.h"
#include "tileweld/formats/MissingFiles.h"
#include "tileweld/model/ldtk/Levels.h"

#include <QMainWindow>

namespace tileweld {
namespace {

/// Made on the window's thread, and then used on one other.
class ProjectSurvey {
public:
    using Search = std::function<std::vector<Finding>(const Map&, Progress&)>;

    explicit ProjectSurvey(const OpenProject& project) : m_levels(project) {}

    Findings findings;

    void searchLevels(const ProjectListing& listing, const Search& search, Progress& progress)
    {
        double done = 0;
        for (const ProjectEntry& entry : listing.entries) {
            Progress::report(&progress, done++ / static_cast<double>(listing.entries.size()));
            Progress part(&progress);
            tryFor(entry, [&] {
                for (Finding& finding : entry.isLevel()
                                            ? search(m_levels.load({entry.file, entry.level}), part)
                                            : std::vector<Finding>()) {
                    findings[entry].push_back(std::move(finding));
                }
            });
        }
    }

    /// What is wrong only where the levels of a world meet.
    void searchBorders(const ProjectListing& listing, Progress& progress)
    {
        const auto& open = m_levels.project().projectFiles;
        std::filesystem::path lastFile;
        for (const ProjectEntry& entry : listing.entries) {
            tryFor(entry, [&] {
                if (entry.role == FileRole::World) {

                    searchWorld(open.contains(entry.file) ? open.at(entry.file)->levels
                                                          : readProjectFile(entry.file, diskFiles()).levels,
                                progress);
                } else if (!entry.level.empty() && std::exchange(lastFile, entry.file) != entry.file) {
                    for (const LevelPlane& plane : open.contains(entry.file)
                                                       ? planesOf(*open.at(entry.file))
                                                       : m_levels.store().sourceOf(entry.file)->planes()) {
                        searchWorld(plane.isLinear ? WorldLayout() : plane.levels, progress);
                    }
                }
            });
        }
    }

    static Finding findingOf(const Problem& problem, Vec2 origin = {})
    {
        QString text = toQt(problem.message);
        text[0] = text[0].toUpper();
        return {text,
                isNote(problem.kind) ? "note" : "warning",
                {},
                Bounds::at(problem.places.front().middle() - origin)};
    }

private:
    void tryFor(const ProjectEntry& entry, const std::function<void()>& work)
    {
        try {
            work();
        } catch (const Error& error) {
            findings[entry].push_back({toQt(error), "message-error"});
        }
    }

    void searchWorld(const WorldLayout& layout, Progress& progress)
    {
        if (layout.size() < 2) {
            return;
        }
        Map world = m_levels.loadWorld(layout, progress);
        const auto& levels = world.levels;
        settleDisagreements(world);
        std::vector<Problem> problems = findProblems(world, {}, &progress);
        std::ranges::move(findUnreachedGoals(world, &progress), std::back_inserter(problems));
        for (const Problem& problem : problems) {
            const auto own = std::ranges::find_if(levels, [&](const Shared<Map>& level) {
                return grown(level->bounds(), 1).touches(Bounds::at(problem.places.front().middle()));
            });
            if (own != levels.end() &&
                (problem.kind == ProblemKind::LevelJoint || problem.kind == ProblemKind::DeadEnd ||
                 problem.kind == ProblemKind::OutOfReach)) {
                const WorldLevel& entry = layout.at(own - levels.begin());
                findings[{entry.level.empty() ? FileRole::Map : FileRole::LdtkProject, entry.file,
                          entry.level}]
                    .push_back(findingOf(problem, entry.origin));
            }
        }
    }

    ProjectLevels m_levels;
};

std::optional<Findings>
surveyProject(Workbench& workbench,
              const std::function<void(ProjectSurvey&, const ProjectListing&, Progress&)>& work)
{
    const std::optional<ProjectListing> listing = listCurrentProject(workbench);
    ProjectSurvey survey(workbench.project());
    const bool isDone =
        listing && runWithProgress(workbench.window(), Workbench::tr("Searching the levels…"),
                                   [&](Progress& progress) { work(survey, *listing, progress); });
    return isDone ? std::optional(std::move(survey.findings)) : std::nullopt;
}

Finding findingOfUse(const Map& map, const Use& use)
{
    const std::vector<PlacedLayer> layers = map.allLayers();
    const auto placed =
        std::ranges::find(layers, use.layerId, [](const PlacedLayer& each) { return each.layer->id; });
    if (placed == layers.end()) {
        return {Workbench::tr("The level itself"), "map"};
    }
    const QString layer = toQt(placed->layer->name);
    if (use.objectId != 0) {
        const Shared<MapObject> object = *findObjects(map, {use.objectId}).front();
        const QString name = object->name.empty() ? Workbench::tr("Object %1").arg(object->id)
                                                  : "“" + toQt(object->name) + "”";
        return {Workbench::tr("%1 on %2").arg(name, layer), "select-object", use,
                PlacedObject::onMap(map, object, placed->offset).bounds()};
    }
    const std::int64_t cells = use.cells.tileCount();
    if (cells == 0) {
        return {Workbench::tr("The layer %1").arg(layer), "layers", use};
    }
    return {cells == 1 ? Workbench::tr("1 cell on %1").arg(layer)
                       : Workbench::tr("%L1 cells on %2").arg(cells).arg(layer),
            "tile-layer", use,
            moved(map.gridOf(*placed->layer).boundsOf(use.cells.usedCells()), placed->offset)};
}

} // namespace

std::optional<Findings> findUsesInProject(Workbench& workbench,
                                          const std::function<std::vector<Use>(const Map&)>& usesIn)
{
    const auto search = [&](const Map& map, Progress&) {
        std::vector<Finding> found;
        for (const Use& use : usesIn(map)) {
            found.push_back(findingOfUse(map, use));
        }
        return found;
    };
    return surveyProject(workbench,
                         [&](ProjectSurvey& survey, const ProjectListing& listing, Progress& progress) {
                             survey.searchLevels(listing, search, progress);
                         });
}

std::optional<Findings> findProblemsInProject(Workbench& workbench)
{
    const auto search = [](const Map& map, Progress& progress) {
        refuseIncompleteMap(map);
        std::vector<Finding> found;
        for (const Problem& problem : findProblems(map, edgeLimitsOf(savedExportsOf(map)), &progress)) {
            found.push_back(ProjectSurvey::findingOf(problem));
        }
        // Without a start of its own, a level is judged with its world.
        for (const Problem& problem : reach::startOf(map) && map.worldFile() == nullptr
                                          ? findUnreachedGoals(map, &progress)
                                          : std::vector<Problem>()) {
            found.push_back(ProjectSurvey::findingOf(problem));
        }
        return found;
    };
    return surveyProject(workbench,
                         [&](ProjectSurvey& survey, const ProjectListing& listing, Progress& progress) {
                             survey.searchLevels(listing, search, progress);
                             survey.searchBorders(listing, progress);
                         });
}

} // namespace tileweld
