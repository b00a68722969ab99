#pragma once

#include "tileweld/analysis/setup/CollisionCensus.h"
#include "tileweld/edit/rules/Roles.h"

#include <QCoreApplication>

namespace tileweld {

class Workbench;

/// Carries out what is chosen in the set-up panel, for the current map or its whole game.
class SetupChoices {
    Q_DECLARE_TR_FUNCTIONS(SetupChoices)

public:
    explicit SetupChoices(Workbench& workbench) : m_workbench(workbench) {}

    Scope scope = Scope::ThisMap;
    std::set<std::string> groupsInUse;

    /// Choosing the role that was chosen before takes that choice back.
    void setRole(const Marker& marker, Role role, const std::string& group = {});
    void setSenses(const std::string& group, bool senses);

private:
    Workbench& m_workbench;
};

} // namespace tileweld
