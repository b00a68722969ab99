#pragma once

#include "tileweld/model/Tileset.h"

#include <QCoreApplication>
#include <QListWidget>

#include <optional>

namespace tileweld {

class TerrainChoice;

/// The patterns that the chosen terrain has no tile for.
class PatternList : public QListWidget {
    Q_DECLARE_TR_FUNCTIONS(PatternList)

public:
    PatternList();

    /// Leaves none selected.
    void showLacksOf(const TerrainChoice& choice);
    std::optional<WangId> selectedPattern() const;

private:
    std::vector<WangId> m_patterns;
};

} // namespace tileweld
