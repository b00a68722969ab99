#pragma once

#include "tileweld/edit/terrain/TerrainArea.h"

#include <QObject>
#include <functional>

class QToolBar;

namespace tileweld {

class Workbench;

/// The settings that the painting tools share, with the actions that change them and the stamp.
class BrushOptions : public QObject {
    Q_OBJECT

public:
    /// The editor's one, made on first use.
    static BrushOptions& of(Workbench& workbench);

    /// In cells along a side.
    int size() const { return m_size; }
    /// Nothing unless random mode is on.
    std::optional<std::uint32_t> randomSeed() const;
    std::uint32_t seed() const { return m_seed; }
    /// So that painting a place again gives other tiles.
    void reseed() { ++m_seed; }

    /// Whether the tools paint the chosen terrain in place of the stamp.
    bool isInTerrainMode() const { return m_isInTerrainMode; }
    /// Nothing unless that mode is on, and there is a terrain to paint. Good until the map next changes.
    std::optional<TerrainInk> terrain() const;
    void setTerrainSource(std::function<std::optional<TerrainInk>()> source)
    {
        m_terrainSource = std::move(source);
    }

    void addStampControls(QToolBar& toolBar) const;
    void addSizeControl(QToolBar& toolBar);

signals:
    void changed();

private:
    explicit BrushOptions(Workbench& workbench);

    void addTurnActions();
    void addModeActions();
    void addSizeActions();
    void setSize(int size);

    Workbench& m_workbench;
    int m_size = 1;
    bool m_isRandom = false;
    bool m_isInTerrainMode = false;
    std::function<std::optional<TerrainInk>()> m_terrainSource;
    std::uint32_t m_seed = 0;
};

} // namespace tileweld
