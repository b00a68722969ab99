#include "editor/features/terrain/TerrainChoice.h"

#include "editor/session/Session.h"
#include "tileweld/edit/tilesets/TilesetEdits.h"

namespace tileweld {

TerrainChoice::TerrainChoice(Session& session) : QObject(&session), m_session(session)
{
    connect(&session, &Session::documentSwitched, this, &TerrainChoice::followMap);
    connect(&session, &Session::mapChanged, this, &TerrainChoice::followMap);
}

const WangSet* TerrainChoice::set() const
{
    return m_index.set >= 0 ? &m_entry.tileset->wangSets[static_cast<std::size_t>(m_index.set)] : nullptr;
}

const TerrainRules& TerrainChoice::rules() const
{
    if (!m_rules) {
        m_rules.emplace(m_entry, *set());
    }
    return *m_rules;
}

void TerrainChoice::followMap()
{
    const Document* document = m_session.document();
    std::vector<MapTileset> tilesets =
        document != nullptr ? document->map().tilesets : std::vector<MapTileset>();
    if (std::ranges::equal(tilesets, m_tilesets, [](const MapTileset& first, const MapTileset& second) {
            return first.firstGid == second.firstGid && first.tileset.sameAs(second.tileset);
        })) {
        return;
    }
    m_tilesets = std::move(tilesets);
    m_allSets.clear();
    int tileset = 0;
    for (const MapTileset& entry : m_tilesets) {
        for (int set = 0; set < std::ssize(entry.tileset->wangSets); ++set) {
            m_allSets.push_back({tileset, set});
        }
        ++tileset;
    }
    if (std::ranges::find(m_allSets, m_index) != m_allSets.end()) {
        choose(m_index, m_color);
    } else {
        choose(m_allSets.empty() ? SetIndex{} : m_allSets.front(), 1);
    }
}

void TerrainChoice::choose(SetIndex index, int color)
{
    m_index = index;
    m_entry = index.set >= 0 ? m_tilesets[static_cast<std::size_t>(index.tileset)] : MapTileset{};
    m_color = set() != nullptr ? std::min(color, static_cast<int>(set()->colors.size())) : 0;
    m_rules.reset();
    emit changed();
}

void TerrainChoice::edit(const QString& text, const std::function<void(WangSet&)>& change) const
{
    m_session.document()->edit(text, [&](Map& map) {
        change(editTileset(map, m_index.tileset).wangSets[static_cast<std::size_t>(m_index.set)]);
    });
}

} // namespace tileweld
