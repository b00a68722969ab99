#pragma once

#include "editor/features/objects/editing/ObjectEditor.h"
#include "editor/features/tileshapes/ShapeHost.h"
#include "tileweld/grid/Cell.h"

#include <QWidget>

class QLabel;
class QTabWidget;

namespace tileweld {

class PointEditor;
class ShapeCommands;
class ShapeView;

/// The tile collision editor.
class ShapePanel : public QWidget {
    Q_OBJECT

public:
    ShapePanel(Editor& editor, ShapeCommands& commands);

    /// Shows the dock with the tool that suits the current tile, and gives it the keys.
    void open();
    /// The same for the tile in a cell, among its neighbours on the map.
    void openCell(int layerId, Cell cell);

    QSize minimumSizeHint() const override;

protected:
    /// Gives the keys to the panel or the map, whichever the pointer is over, unless a field is being typed
    /// in.
    bool eventFilter(QObject* watched, QEvent* event) override;
    /// Where the presets have no room beside the pages, they become one.
    void resizeEvent(QResizeEvent* event) override;
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct ShapeTool {
        std::unique_ptr<ObjectEditor> editor;
        QAction* action;
    };

    QLayout* createTools();
    QAction* addTool(std::unique_ptr<ObjectEditor> tool, const QString& icon, const QString& text,
                     const QKeySequence& key, const QString& hint);
    QWidget* createCommands();
    /// The least that the rest of the panel needs.
    int widthBesideCommands() const;
    void showCoordinates();
    QWidget* createSnapChooser();
    /// The tool or command that the key stands for while the panel has the focus, or null.
    QAction* actionFor(const QKeyEvent& event) const;
    void refreshHeading();

    Editor& m_editor;
    ShapeHost m_host;
    std::vector<ShapeTool> m_tools;
    std::vector<std::pair<QKeySequence, QAction*>> m_keys;
    PointEditor* m_pointEditor = nullptr;
    QAction* m_selectAction = nullptr;
    QAction* m_pointsAction = nullptr;
    ShapeView* m_view;
    QLabel* m_heading;
    QLabel* m_hint;
    QTabWidget* m_pages;
    int m_pagesWidth = 0;
    QWidget* m_commands = nullptr;
};

} // namespace tileweld
