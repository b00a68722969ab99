#pragma once

#include <QObject>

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
    /// So that painting a place again gives other tiles.
    void reseed() { ++m_seed; }

    void addStampControls(QToolBar& toolBar) const;
    void addSizeControl(QToolBar& toolBar);

signals:
    void changed();

private:
    explicit BrushOptions(Workbench& workbench);

    void addTurnActions();
    void addSizeActions();
    void setSize(int size);

    Workbench& m_workbench;
    int m_size = 1;
    bool m_isRandom = false;
    std::uint32_t m_seed = 0;
};

} // namespace tileweld
