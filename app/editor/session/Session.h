#pragma once

#include "editor/session/Document.h"
#include "tileweld/edit/cells/Stamp.h"

#include <functional>

namespace tileweld {

/// What is being worked on: the project, its open maps, which of them is current, and the stamp.
class Session : public QObject {
    Q_OBJECT

public:
    OpenProject& project() { return m_project; }
    const OpenProject& project() const { return m_project; }

    /// The current one; null when no map is open.
    Document* document() const { return m_document; }
    const std::vector<std::unique_ptr<Document>>& documents() const { return m_documents; }
    /// Null if that map has no tab.
    Document* findDocument(MapId id) const;
    /// Opens a tab, unless the map has one, and makes it current.
    Document& showMap(MapId id);
    Document& addDocument(Map map, FileState state = {})
    {
        return showMap(m_project.add(std::move(map), std::move(state)));
    }
    void setDocument(Document* document);
    /// Asks nothing.
    void removeDocument(Document& document);

    const Stamp& stamp() const { return m_stamp; }
    void setStamp(Stamp stamp);
    /// As setStamp(), when the user has not asked to paint with it.
    void renewStamp(Stamp stamp);

    /// May change `painted` further, within the undo step of the brush, fill, paste or deletion that has made
    /// it from the current document's map `before`.
    std::function<void(const Map& before, Map& painted)> afterPainting = [](const Map&, Map&) {};

signals:
    void documentAdded(tileweld::Document* document);
    /// It is deleted after this, and is no longer current.
    void documentRemoved(tileweld::Document* document);
    /// After a crash. It is the current one.
    void documentRecovered(tileweld::Document* document);
    void documentSaved(tileweld::Document* document);
    /// Before that: the tilesets, templates and project files that were saved with it, if any.
    void sharedFilesSaved(tileweld::Document* document, const std::set<std::filesystem::path>& files);
    void documentAboutToSwitch(tileweld::Document* next);
    /// Another document, or none, became current.
    void documentSwitched();
    /// The current document's signals.
    void mapChanged(const tileweld::MapDiff& changes);
    void selectionChanged(const tileweld::Selection& previous);
    void fileStateChanged();
    void collisionChanged();
    void outlinesChanged();

    void stampChanged();
    void stampChosen();

private:
    OpenProject m_project;
    std::vector<std::unique_ptr<Document>> m_documents;
    Document* m_document = nullptr;
    std::vector<QMetaObject::Connection> m_forwards;
    Stamp m_stamp;
};

} // namespace tileweld
