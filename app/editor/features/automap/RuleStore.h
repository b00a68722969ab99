#pragma once

#include "editor/session/LatestWork.h"
#include "tileweld/formats/project/RuleList.h"
#include "tileweld/rules/automap/RuleMap.h"

#include <QObject>

namespace tileweld {

class Workbench;
struct ProjectDiff;

/// The automapping rules of one map.
struct LoadedRules {
    std::filesystem::path file; ///< Empty if the map has no rules.
    RuleList list;
    std::vector<automap::RuleMap> ruleMaps; ///< None if the list has an error.

    /// Of every file that they came from, or that would change them by appearing.
    FileVersions versions;
    std::map<std::filesystem::path, automap::RuleSource> onDisk;

    bool hasError() const;
};

/// Keeps the current map's rules. A rule map that has a tab counts as it is there, saved or not.
class RuleStore : public QObject {
    Q_OBJECT

public:
    RuleStore(Workbench& workbench, QObject* parent);

    /// Reads them first, with progress, if they or their files have changed. Null if that is cancelled.
    std::shared_ptr<const LoadedRules> current();
    /// As last read. Null if that was for another map.
    const LoadedRules* known() const { return m_isOfCurrentMap ? m_rules.get() : nullptr; }
    /// Has them read on another thread, unless they are up to date.
    void readAhead();
    /// Edits of the current map are otherwise ignored, although it may be one of its own rule maps.
    void invalidate();

signals:
    void outdated();
    void loaded();

private:
    using Result = std::shared_ptr<const LoadedRules>;

    bool isUpToDate() const;
    void follow(const ProjectDiff& changes);
    LatestWork<Result>::Work reading() const;
    void take(Result rules);

    Workbench& m_workbench;
    Result m_rules;
    bool m_isValid = false;
    bool m_isOfCurrentMap = false;
    std::filesystem::path m_mapFile;
    LatestWork<Result> m_work;
};

} // namespace tileweld
