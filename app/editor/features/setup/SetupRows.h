#pragma once

#include <QCoreApplication>
#include <QWidget>

#include <set>
#include <string>

class QButtonGroup;
class QComboBox;
class QLabel;

namespace tileweld {

class Workbench;
struct LayerCount;
struct PlacedLayer;

/// How much of a layer collides, with its Off, Shapes and Solid switch and its group.
class LayerSetupRow : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(LayerSetupRow)

public:
    explicit LayerSetupRow(Workbench& workbench);

    /// `count` is null until the layer has been counted. `groups` are those in use.
    void present(const PlacedLayer& placed, const LayerCount* count, const std::set<std::string>& groups);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void setMode(int mode);
    void setGroup();

    Workbench& m_workbench;
    int m_layerId = 0;
    std::set<std::string> m_groupsInUse;
    QLabel* m_summary;
    QButtonGroup* m_modes;
    QComboBox* m_group;
};

/// A group's colour and name, and whether it blocks or senses.
class GroupSetupRow : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(GroupSetupRow)

public:
    explicit GroupSetupRow(Workbench& workbench);

    void present(const std::string& group, const std::set<std::string>& groups);

private:
    Workbench& m_workbench;
    std::string m_group;
    std::set<std::string> m_groupsInUse;
    QLabel* m_swatch;
    QLabel* m_name;
    QButtonGroup* m_roles;
};

} // namespace tileweld
