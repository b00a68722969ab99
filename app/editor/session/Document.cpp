#include "editor/session/Document.h"

#include "editor/session/FileState.h"
#include "editor/session/LiveCollision.h"
#include "render/QtTypes.h"

#include <QUndoStack>

namespace tileweld {

class Document::Step : public QUndoCommand {
public:
    Step(Document& document, const QString& text, Snapshot before, Snapshot after, QString mergeKey)
        : QUndoCommand(text), m_document(document), m_before(std::move(before)), m_after(std::move(after)),
          m_mergeKey(std::move(mergeKey))
    {
    }

    void undo() override
    {
        m_after.selection = m_document.m_selection;
        restore(m_before, m_after);
    }
    void redo() override { restore(m_after, m_before); }

    void changeMaps(const Change& change)
    {
        change(m_before.map);
        change(m_after.map);
    }

    int id() const override { return m_mergeKey.isEmpty() ? -1 : 1; }
    bool mergeWith(const QUndoCommand* other) override
    {
        const auto& next = *static_cast<const Step*>(other);
        if (next.m_mergeKey != m_mergeKey) {
            return false;
        }
        m_after = next.m_after;
        setObsolete(m_after.map == m_before.map);
        return true;
    }

private:
    void restore(const Snapshot& target, const Snapshot& other) const
    {
        Selection selection = m_document.m_selection;
        selection.cells = target.selection.cells;
        selection.objectIds = target.selection.objectIds;
        // The current layer moves only if it goes, or if the one that was current comes back.
        if (target.map.findLayer(selection.layerId) == nullptr ||
            other.map.findLayer(target.selection.layerId) == nullptr) {
            selection.layerId = target.selection.layerId;
        }
        m_document.m_gesture.reset();
        m_document.show(target.map, std::move(selection));
    }

    Document& m_document;
    Snapshot m_before;
    Snapshot m_after;
    QString m_mergeKey;
};

Document::Document(Map map)
    : m_map(std::move(map)), m_selection(validated({}, m_map)), m_fileState(std::make_unique<FileState>()),
      m_undoStack(std::make_unique<QUndoStack>()), m_collision(std::make_unique<LiveCollision>())
{
    connect(m_undoStack.get(), &QUndoStack::cleanChanged, this, &Document::fileStateChanged);
    m_collision->follow(m_map);
}

Document::~Document()
{
    // The stack signals as it is cleared.
    m_undoStack->blockSignals(true);
}

void Document::edit(const QString& text, const Change& change, const QString& mergeKey)
{
    Map next = m_map;
    change(next);
    if (next == m_map) {
        return;
    }
    if (m_gesture) {
        m_gesture->text = text;
        show(std::move(next), m_selection);
    } else {
        m_undoStack->push(
            new Step(*this, text, {m_map, m_selection}, {std::move(next), m_selection}, mergeKey));
    }
}

void Document::beginGesture()
{
    endGesture();
    m_gesture = {{m_map, m_selection}, {}};
}

void Document::endGesture()
{
    std::optional<Gesture> gesture = std::exchange(m_gesture, std::nullopt);
    if (gesture && gesture->start.map != m_map) {
        m_undoStack->push(
            new Step(*this, gesture->text, std::move(gesture->start), {m_map, m_selection}, {}));
    }
}

void Document::cancelGesture()
{
    if (std::optional<Gesture> gesture = std::exchange(m_gesture, std::nullopt)) {
        show(std::move(gesture->start.map), std::move(gesture->start.selection));
    }
}

void Document::reviseGesture(const QString& text, const Change& change)
{
    edit(text, [&](Map& map) {
        if (m_gesture) {
            map = m_gesture->start.map;
        }
        change(map);
    });
}

void Document::replaceWithFile(const QString& text, Map map)
{
    cancelGesture();
    m_undoStack->push(new Step(*this, text, {m_map, m_selection}, {std::move(map), m_selection}, {}));
    m_undoStack->setClean();
}

void Document::followTileset(const Shared<Tileset>& before, const Shared<Tileset>& after)
{
    const auto replace = [&](Map& map) {
        for (MapTileset& entry : map.tilesets) {
            if (entry.tileset == before) {
                entry.tileset = after;
            }
        }
    };
    endGesture();
    for (int index = 0; index < m_undoStack->count(); ++index) {
        static_cast<Step*>(const_cast<QUndoCommand*>(m_undoStack->command(index)))->changeMaps(replace);
    }
    Map next = m_map;
    replace(next);
    show(std::move(next), m_selection);
}

void Document::select(const std::function<void(Selection&)>& change)
{
    Selection next = m_selection;
    change(next);
    next = validated(std::move(next), m_map);
    if (next != m_selection) {
        emit selectionChanged(std::exchange(m_selection, std::move(next)));
    }
}

void Document::show(Map map, Selection selection)
{
    // Both change before either signal, so that no listener sees a selection that the map lacks.
    const Selection previousSelection = std::exchange(m_selection, validated(std::move(selection), map));
    const bool isSelectionNew = previousSelection != m_selection;
    if (const Map previous = std::exchange(m_map, std::move(map)); previous != m_map) {
        m_collision->follow(m_map);
        emit mapChanged(previous);
    }
    if (isSelectionNew) {
        emit selectionChanged(previousSelection);
    }
}

const Layer* Document::currentLayer() const
{
    return m_map.findLayer(m_selection.layerId);
}

std::optional<PlacedLayer> Document::currentPlacedLayer() const
{
    for (PlacedLayer& placed : m_map.allLayers()) {
        if (placed.layer->id == m_selection.layerId) {
            return std::move(placed);
        }
    }
    return std::nullopt;
}

const MapTileset* Document::currentTileset() const
{
    return m_selection.tilesetIndex < 0 ? nullptr : &m_map.tilesets[m_selection.tilesetIndex];
}

const std::filesystem::path& Document::filePath() const
{
    return m_fileState->path;
}

QString Document::displayName() const
{
    if (!filePath().empty()) {
        return toQt(filePath().filename());
    }
    return m_fileState->name.isEmpty() ? tr("untitled") : m_fileState->name;
}

bool Document::isModified() const
{
    return !m_undoStack->isClean();
}

void Document::setFileState(FileState state)
{
    *m_fileState = std::move(state);
    emit fileStateChanged();
}

} // namespace tileweld
