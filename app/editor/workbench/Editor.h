#pragma once

#include "editor/session/Document.h"
#include "tileweld/edit/cells/Stamp.h"

#include <QKeySequence>
#include <QObject>

class QDockWidget;
class QMainWindow;

namespace tileweld {

class ActionRegistry;
class Canvas;
class ImageCache;
class ToolSet;

/// Docks in one place are tabs of each other.
enum class DockPlace { Left, LeftBottom, RightTop, RightBottom, Bottom };

struct DockSpec {
    QString id;
    QString title;
    DockPlace place = DockPlace::Left;
    bool shownAtFirst = true;
    QKeySequence key; ///< Shows or hides it.
};

/// What every feature of one window shares. A feature is a function `void installName(Editor&)`, listed in
/// shell/Features.cpp; what it creates, it parents to the editor or hands to it.
class Editor : public QObject {
    Q_OBJECT

public:
    explicit Editor(QMainWindow& window);
    ~Editor() override;

    /// The current one; null when no map is open.
    Document* document() const { return m_document; }
    const std::vector<std::unique_ptr<Document>>& documents() const { return m_documents; }
    /// It becomes the current one.
    Document& addDocument(std::unique_ptr<Document> document);
    void setDocument(Document* document);
    /// Asks nothing.
    void removeDocument(Document& document);

    const Stamp& stamp() const { return m_stamp; }
    void setStamp(Stamp stamp);

    QMainWindow& window() const { return m_window; }
    Canvas& canvas() const { return *m_canvas; }
    ActionRegistry& actions() const { return *m_actions; }
    ToolSet& tools() const { return *m_tools; }
    ImageCache& images() const { return *m_images; }

    /// Below any added before.
    void addAboveCanvas(QWidget* bar);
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
    void documentAdded(tileweld::Document* document);
    /// It is deleted after this, and is no longer current.
    void documentRemoved(tileweld::Document* document);
    void documentSaved(tileweld::Document* document);
    /// Another document, or none, became current.
    void documentSwitched();
    /// The current document's signals.
    void mapChanged(const tileweld::Map& previous);
    void selectionChanged(const tileweld::Selection& previous);
    void fileStateChanged();
    void collisionChanged();
    void outlinesChanged();

    void stampChanged();
    /// A picture was read again.
    void imagesChanged();
    void statusPosted(const QString& text);

private:
    QMainWindow& m_window;
    std::unique_ptr<ImageCache> m_images;
    std::vector<std::unique_ptr<Document>> m_documents;
    Document* m_document = nullptr;
    std::vector<QMetaObject::Connection> m_forwards;
    Stamp m_stamp;
    std::vector<FileHandler> m_fileHandlers;
    std::map<DockPlace, QDockWidget*> m_firstDocks;
    std::unique_ptr<ActionRegistry> m_actions;
    std::unique_ptr<ToolSet> m_tools;
    std::unique_ptr<Canvas> m_canvas;
};

} // namespace tileweld
