#include "editor/session/Session.h"

#include "editor/session/LiveCollision.h"

namespace tileweld {

Document* Session::findDocument(MapId id) const
{
    const auto found = std::ranges::find(m_documents, id, &Document::id);
    return found != m_documents.end() ? found->get() : nullptr;
}

Document& Session::showMap(MapId id)
{
    Document* document = findDocument(id);
    if (document == nullptr) {
        document = m_documents.emplace_back(std::make_unique<Document>(m_project, id)).get();
        emit documentAdded(document);
    }
    setDocument(document);
    return *document;
}

void Session::setDocument(Document* document)
{
    if (document == m_document) {
        return;
    }
    emit documentAboutToSwitch(document);
    for (const QMetaObject::Connection& forward : std::exchange(m_forwards, {})) {
        disconnect(forward);
    }
    m_document = document;
    if (document != nullptr) {
        const LiveCollision* collision = &document->collision();
        m_forwards = {connect(document, &Document::mapChanged, this, &Session::mapChanged),
                      connect(document, &Document::selectionChanged, this, &Session::selectionChanged),
                      connect(document, &Document::fileStateChanged, this, &Session::fileStateChanged),
                      connect(collision, &LiveCollision::changed, this, &Session::collisionChanged),
                      connect(collision, &LiveCollision::outlinesChanged, this, &Session::outlinesChanged)};
    }
    emit documentSwitched();
}

void Session::removeDocument(Document& document)
{
    const auto position = std::ranges::find(m_documents, &document, &std::unique_ptr<Document>::get);
    const std::size_t index = position - m_documents.begin();
    if (&document == m_document) {
        const std::size_t neighbour = index + 1 < m_documents.size() ? index + 1 : index - 1;
        setDocument(m_documents.size() > 1 ? m_documents[neighbour].get() : nullptr);
    }
    const MapId id = document.id();
    std::unique_ptr<Document> removed = std::move(*position);
    m_documents.erase(position);
    emit documentRemoved(removed.get());
    removed.reset();
    std::set<MapId> stillOpen;
    for (const auto& other : m_documents) {
        stillOpen.insert(other->id());
    }
    m_project.release(id, stillOpen);
}

void Session::setStamp(Stamp stamp)
{
    renewStamp(std::move(stamp));
    emit stampChosen();
}

void Session::renewStamp(Stamp stamp)
{
    m_stamp = std::move(stamp);
    emit stampChanged();
}

} // namespace tileweld
