#pragma once

#include "editor/features/Editor.h"
#include "tests/editor/Controls.h"

#include <QEvent>
#include <QImage>
#include <QTemporaryDir>
#include <QWidget>

namespace tileweld {
class MainWindow;
}

namespace tileweld::test {

/// The real window, shown and active, with empty settings and a scratch folder. Input goes through real
/// events. Cells are the current layer's and pixels the map's; the view scrolls to them if it must.
class EditorFixture {
public:
    EditorFixture();
    ~EditorFixture();

    /// Replaces the window with a new one, as a new run would, keeping the settings.
    void restart(QSize size = {1366, 740});

    /// Opens a scratch copy of a map of the project, such as "tests/maps/cases/block.tmx".
    Document& open(std::string_view projectMap);
    /// Opens a map that has no file.
    Document& open(Map map);
    /// Copies a file of the project into the scratch folder, with the files beside it.
    std::filesystem::path copyToScratch(std::string_view projectPath) const;
    std::filesystem::path scratchFile(std::string_view name) const;

    Editor& editor() const;
    QWidget& window() const;
    Document& document() const { return *editor().document(); }
    const Map& map() const { return document().map(); }
    /// Of the current layer.
    Gid gidAt(Cell cell) const;
    /// The middle of the cell.
    Vec2 pixelOf(Cell cell) const;

    using Modifiers = Qt::KeyboardModifiers;
    void hover(Vec2 pixel, Modifiers modifiers = {});
    void press(Vec2 pixel, Qt::MouseButton button = Qt::LeftButton, Modifiers modifiers = {});
    void release(Vec2 pixel, Qt::MouseButton button = Qt::LeftButton, Modifiers modifiers = {});
    void click(Vec2 pixel, Qt::MouseButton button = Qt::LeftButton, Modifiers modifiers = {});
    void doubleClick(Vec2 pixel, Modifiers modifiers = {});
    void drag(Vec2 from, Vec2 to, Qt::MouseButton button = Qt::LeftButton, Modifiers modifiers = {});
    void hoverCell(Cell cell, Modifiers modifiers = {});
    void clickCell(Cell cell, Qt::MouseButton button = Qt::LeftButton, Modifiers modifiers = {});
    void dragCells(Cell from, Cell to, Qt::MouseButton button = Qt::LeftButton, Modifiers modifiers = {});

    /// Drags that one tile with the stamp tool.
    void paint(Gid gid, Cell from, Cell to);

    /// To the widget with the focus, which is the canvas after any of the above. Shortcuts work.
    void key(Qt::Key key, Modifiers modifiers = {});
    /// As its menu item would. Fails the test if the action is missing or disabled.
    void trigger(const QString& actionId) const;
    /// Calls `answer` with the next modal dialog, once it is shown. Call this before what opens it.
    void onNextDialog(std::function<void(QWidget& dialog)> answer);
    /// Clicks the button with that text in the next modal dialog.
    void clickInNextDialog(const QString& button);
    /// Types that path into the next file dialog and accepts it.
    void chooseInNextFileDialog(const std::filesystem::path& file);

    /// Until the collision, the outlines and the picture are current.
    void settle();
    /// Both settle first.
    bool hits(Vec2 pixel);
    QColor colorAt(Vec2 pixel);

    /// By object name.
    template <typename Widget>
    Widget* find(const QString& name = {}) const
    {
        return window().findChild<Widget*>(name);
    }

private:
    void scrollTo(Vec2 pixel) const;
    void sendMouse(QEvent::Type type, Vec2 pixel, Qt::MouseButton button, Modifiers modifiers);

    QTemporaryDir m_scratch;
    std::unique_ptr<MainWindow> m_window;
    Qt::MouseButtons m_buttons;
    std::vector<std::function<void(QWidget&)>> m_answers;
};

/// An orthogonal map of 16 px cells with one empty tile layer and a sheet of four tiles, written into the
/// fixture's scratch folder: gid 1 is a full block, 2 a slope rising to the right, 3 the lower half, and 4
/// has no shape.
Map smallMap(const EditorFixture& fixture, int width = 20, int height = 15);

} // namespace tileweld::test
