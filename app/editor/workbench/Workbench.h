#pragma once

#include "editor/session/Session.h"

#include <QKeySequence>

class QDockWidget;
class QMainWindow;

namespace tileweld {

class ActionRegistry;
class ImageCache;

/// Docks in one place are tabs of each other.
enum class DockPlace { Left, LeftBottom, RightTop, RightBottom, Bottom };

struct DockSpec {
    QString id;
    QString title;
    DockPlace place = DockPlace::Left;
    bool shownAtFirst = true;
    QKeySequence key; ///< Shows or hides it.
};

/// A session in a window: with actions, docks, pictures and messages, but no canvas.
class Workbench : public Session {
    Q_OBJECT

public:
    explicit Workbench(QMainWindow& window);
    ~Workbench() override;

    QMainWindow& window() const { return m_window; }
    ActionRegistry& actions() const { return *m_actions; }
    ImageCache& images() const { return *m_images; }

    /// The dock owns `content`, remembers its place and gets the action "dock.ID".
    QDockWidget& addDock(const DockSpec& spec, QWidget* content);
    /// Shows it and brings its tab to the front.
    void showDock(const QString& id);

    /// Offered each file that is opened or dropped on the window, before it is taken for a map.
    /// It returns whether the file is of its kind.
    using FileHandler = std::function<bool(const std::filesystem::path&)>;
    void addFileHandler(FileHandler handler) { m_fileHandlers.push_back(std::move(handler)); }
    const std::vector<FileHandler>& fileHandlers() const { return m_fileHandlers; }

    /// Both take plain text. The first shows in the status bar for a few seconds; the second is a message
    /// box, which does not block the caller.
    void showStatus(const QString& text);
    void showError(const QString& summary, const QString& detail);

signals:
    /// A picture was read again.
    void imagesChanged();
    void statusPosted(const QString& text);

private:
    QMainWindow& m_window;
    std::unique_ptr<ImageCache> m_images;
    std::vector<FileHandler> m_fileHandlers;
    std::map<DockPlace, QDockWidget*> m_firstDocks;
    std::unique_ptr<ActionRegistry> m_actions;
};

} // namespace tileweld
