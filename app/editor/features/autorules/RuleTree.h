#pragma once

#include "tileweld/model/LdtkProject.h"

#include <QTreeWidget>

namespace tileweld {

/// A group of a layer's rules, or one rule in it, by their positions.
struct RulePlace {
    int group = -1;
    int rule = -1;

    bool operator==(const RulePlace&) const = default;
};

/// A layer's groups and rules, each with its pattern and its tiles, and a box to switch it off.
class RuleTree : public QTreeWidget {
    Q_OBJECT

public:
    RuleTree();

    /// `idleGroups` are the uids of those that do not run in this level. Rows stay, as far as they can.
    void present(const LayerDefinition& layer, const LayerDefinition& source, const Tileset* tileset,
                 const QImage& sheet, const std::vector<int>& idleGroups);
    RulePlace place() const;
    void setPlace(RulePlace place);

signals:
    void placeChanged();
    void switched(tileweld::RulePlace place, bool isOn);

private:
    RulePlace placeOf(QTreeWidgetItem* item) const;
};

} // namespace tileweld
