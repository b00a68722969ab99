#pragma once

#include "tileweld/model/Tileset.h"

#include <QCoreApplication>
#include <QWidget>

class QComboBox;
class QLabel;
class QListWidget;
class QToolButton;

namespace tileweld {

class Editor;
class LabelSheet;
class PatternList;
class TerrainChoice;

/// Where terrains are chosen, and terrain sets are made.
class TerrainPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(TerrainPanel)

public:
    TerrainPanel(Editor& editor, TerrainChoice& choice);

protected:
    bool event(QEvent* event) override;

private:
    QLayout* createSetRow();
    QLayout* createTerrainRow();
    void refresh();
    void refreshTerrains();
    QIcon iconOf(int color) const;
    QString advice() const;

    void addSet(WangType type);
    void renameSet();
    void removeSet();
    void addTerrain();
    void removeTerrain();
    void recolorTerrain();

    Editor& m_editor;
    TerrainChoice& m_choice;
    QComboBox* m_sets;
    QListWidget* m_terrains;
    LabelSheet* m_sheet;
    PatternList* m_missing;
    QLabel* m_advice;
    QToolButton* m_labels = nullptr;
    QAction* m_addSet = nullptr;
    QList<QAction*> m_needSet;
    QList<QAction*> m_needTerrain;
};

} // namespace tileweld
