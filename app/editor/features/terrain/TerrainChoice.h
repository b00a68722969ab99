#pragma once

#include "tileweld/edit/terrain/TerrainRules.h"

#include <QObject>

namespace tileweld {

class Session;

/// The terrain that the brush paints and the label editor marks. It never names one that the map lacks.
class TerrainChoice : public QObject {
    Q_OBJECT

public:
    struct SetIndex {
        int tileset = -1;
        int set = -1;

        bool operator==(const SetIndex&) const = default;
    };

    explicit TerrainChoice(Session& session);

    /// Of all the map's tilesets.
    const std::vector<SetIndex>& allSets() const { return m_allSets; }
    SetIndex index() const { return m_index; }
    /// Null if the map has no terrain set. The next two need one.
    const WangSet* set() const;
    const Shared<Tileset>& tileset() const { return m_entry.tileset; }
    const TerrainRules& rules() const;
    /// From 1; 0 erases.
    int color() const { return m_color; }

    void choose(SetIndex index, int color);
    /// Changes the chosen set, through the document.
    void edit(const QString& text, const std::function<void(WangSet&)>& change) const;

signals:
    /// The choice, or the sets to choose from.
    void changed();

private:
    void followMap();

    Session& m_session;
    std::vector<MapTileset> m_tilesets;
    std::vector<SetIndex> m_allSets;
    SetIndex m_index;
    int m_color = 0;
    MapTileset m_entry;
    mutable std::optional<TerrainRules> m_rules;
};

} // namespace tileweld
