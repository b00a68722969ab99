#pragma once

#include "editor/session/LatestWork.h"
#include "tileweld/edit/shapes/TileShapes.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QSpinBox;

namespace tileweld {

class Workbench;
class ShapeCommands;

/// The settings for tracing from alpha. While it is shown, it previews them on the current tile.
class TracePage : public QWidget {
    Q_OBJECT

public:
    TracePage(Workbench& workbench, ShapeCommands& commands);

signals:
    void previewChanged(const std::optional<tileweld::TileShapes>& shapes);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void startPreview();
    void takePreview(const TileShapes& shapes);

    Workbench& m_workbench;
    ShapeCommands& m_commands;
    QSpinBox* m_threshold;
    QSpinBox* m_budget;
    QCheckBox* m_keepsHoles;
    QLabel* m_result;
    LatestWork<TileShapes> m_tracing;
};

} // namespace tileweld
