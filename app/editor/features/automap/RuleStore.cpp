#include "editor/features/automap/RuleStore.h"

#include "editor/session/Document.h"
#include "editor/widgets/Background.h"
#include "editor/workbench/Workbench.h"
#include "tileweld/edit/project/ProjectEdits.h"
#include "tileweld/formats/RuleSources.h"

#include <QMainWindow>

namespace tileweld {
namespace {

/// All that reading rules needs of the session, for another thread.
struct RuleReading {
    std::filesystem::path mapFile;
    std::filesystem::path tiledProject;
    Project project;
    std::map<std::filesystem::path, Shared<Map>> tabs;
    ReadOptions options;
    std::shared_ptr<const LoadedRules> earlier;

    LoadedRules read(Progress& progress)
    {
        LoadedRules rules;
        for (const std::filesystem::path& file : {mapFile.parent_path() / ruleListName, tiledProject}) {
            rules.versions[file] = FileVersion::of(file);
        }
        try {
            rules.file = findRulesFile(mapFile, tiledProject, diskFiles());
            rules.list = rules.file.empty() ? RuleList() : readRuleList(rules.file, diskFiles());
        } catch (const Error& error) {
            rules.list.errors.push_back(error.message());
        }
        for (const std::filesystem::path& file : rules.list.files) {
            rules.versions[file] = FileVersion::of(file);
        }
        for (const RuleList::Entry& entry : rules.list.entries) {
            rules.versions[entry.file] = FileVersion::of(entry.file);
        }
        if (rules.list.errors.empty()) {
            const std::vector<std::filesystem::path> files = rules.list.ruleMapsFor(mapFile);
            readChanged(files, rules, progress);
            rules.ruleMaps = automap::ruleMapsOf(asEdited(files, rules), &progress);
        }
        return rules;
    }

    void readChanged(const std::vector<std::filesystem::path>& files, LoadedRules& rules, Progress& progress)
    {
        const auto isUnchanged = [&](const std::filesystem::path& file) {
            return earlier->versions.at(file) == FileVersion::of(file);
        };
        std::vector<std::filesystem::path> changed;
        for (const std::filesystem::path& file : files) {
            if (earlier && earlier->onDisk.contains(file) &&
                std::ranges::all_of(earlier->onDisk.at(file).files, isUnchanged)) {
                rules.onDisk.emplace(file, earlier->onDisk.at(file));
            } else {
                changed.push_back(file);
            }
        }
        options.progress = &progress;
        auto file = changed.begin();
        for (automap::RuleSource& source : readRuleSources(changed, options)) {
            rules.onDisk.emplace(*file++, std::move(source));
        }
        for (const auto& [path, source] : rules.onDisk) {
            for (const std::filesystem::path& needed : source.files) {
                if (!rules.versions.contains(needed)) {
                    rules.versions[needed] = FileVersion::of(needed);
                }
            }
        }
    }

    /// One without a tab still follows what is unsaved in its tilesets, such as a remap.
    std::vector<automap::RuleSource> asEdited(const std::vector<std::filesystem::path>& files,
                                              const LoadedRules& rules) const
    {
        std::map<std::filesystem::path, Shared<Map>> byRealPath;
        for (const auto& [file, map] : tabs) {
            byRealPath.emplace(diskFiles().realPath(file), map);
        }
        std::vector<automap::RuleSource> sources;
        for (const std::filesystem::path& file : files) {
            automap::RuleSource& source = sources.emplace_back(rules.onDisk.at(file));
            if (const auto tab = byRealPath.find(diskFiles().realPath(file)); tab != byRealPath.end()) {
                source = {tab->second};
            } else if (!source.failure) {
                source.map = following(project, *source.map);
            }
        }
        return sources;
    }
};

} // namespace

bool LoadedRules::hasError() const
{
    return !list.errors.empty() ||
           std::ranges::any_of(ruleMaps, &automap::Mistakes::hasError, &automap::RuleMap::mistakes);
}

RuleStore::RuleStore(Workbench& workbench, QObject* parent)
    : QObject(parent), m_workbench(workbench),
      m_work([this](Result rules) { take(std::move(rules)); },
             [this](const QString& error) { m_workbench.showStatus(error); })
{
    const auto turnToMap = [this] {
        m_mapFile = m_workbench.document() != nullptr ? m_workbench.document()->filePath() : "";
        m_isOfCurrentMap = false;
        invalidate();
    };
    connect(&workbench, &Session::documentSwitched, this, turnToMap);
    connect(&workbench, &Session::fileStateChanged, this, [this, turnToMap] {
        if (m_workbench.document()->filePath() != m_mapFile) {
            turnToMap();
        }
    });
    // Queued, since what was unsaved in that tab is dropped only afterwards.
    connect(&workbench, &Session::documentRemoved, this, &RuleStore::invalidate, Qt::QueuedConnection);
    connect(&workbench.project(), &OpenProject::changed, this, &RuleStore::follow);
}

std::shared_ptr<const LoadedRules> RuleStore::current()
{
    if (!isUpToDate()) {
        m_work.cancel();
        Result rules;
        if (!runWithProgress(m_workbench.window(), tr("Reading the rules…"),
                             [&, read = reading()](Progress& progress) { rules = read(progress); })) {
            return nullptr;
        }
        take(std::move(rules));
    }
    return m_rules;
}

void RuleStore::readAhead()
{
    if (m_workbench.document() != nullptr && !m_work.isBusy() && !isUpToDate()) {
        m_work.runNext(reading());
    }
}

void RuleStore::invalidate()
{
    m_isValid = false;
    m_work.cancel();
    emit outdated();
}

bool RuleStore::isUpToDate() const
{
    return m_isValid && std::ranges::all_of(m_rules->versions, [](const auto& entry) {
               return FileVersion::of(entry.first) == entry.second;
           });
}

void RuleStore::follow(const ProjectDiff& changes)
{
    const auto isOfOtherTab = [this](const auto& entry) {
        const Document* document = m_workbench.findDocument(entry.first);
        return document != nullptr && document != m_workbench.document();
    };
    if (!changes.tilesets.empty() || !changes.templates.empty() || !changes.projectFiles.empty() ||
        std::ranges::any_of(changes.maps, isOfOtherTab)) {
        invalidate();
    }
}

LatestWork<RuleStore::Result>::Work RuleStore::reading() const
{
    const OpenProject& project = m_workbench.project();
    const Document& document = *m_workbench.document();
    const ProjectFile* tiledProject = document.map().tiledProject();
    RuleReading job{.mapFile = document.filePath(),
                    .tiledProject = tiledProject != nullptr ? tiledProject->path : "",
                    .project = project.current(),
                    .options = project.readOptions(),
                    .earlier = m_rules};
    for (const auto& tab : m_workbench.documents()) {
        if (!tab->filePath().empty()) {
            job.tabs.emplace(tab->filePath(), job.project.maps.at(tab->id()));
        }
    }
    return
        [job](Progress& progress) mutable { return std::make_shared<const LoadedRules>(job.read(progress)); };
}

void RuleStore::take(Result rules)
{
    m_rules = std::move(rules);
    m_isValid = m_isOfCurrentMap = true;
    emit loaded();
}

} // namespace tileweld
