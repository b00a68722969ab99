#include "editor/session/Document.h"

#include "editor/session/LiveCollision.h"
#include "render/QtTypes.h"

#include "tileweld/edit/ldtk/ReplayCheck.h"
#include "tileweld/edit/objects/MapObjects.h"
#include "tileweld/edit/project/ProjectEdits.h"
#include "tileweld/formats/tiled/AutomapTiles.h"
#include "tileweld/rules/autolayer/Follow.h"
#include <QUndoStack>

namespace tileweld {

namespace {

bool isAlteredBuiltIn(const MapTileset& entry)
{
    const std::string path = toUtf8(entry.tileset->path);
    return isAutomapTilesPath(path) && *entry.tileset != automapTiles(path);
}

} // namespace

class Document::Step : public QUndoCommand {
public:
    /// Of a change that has been made already.
    Step(Document& document, const QString& text, Snapshot before, ProjectDiff changes, QString mergeKey = {})
        : QUndoCommand(text), m_document(document), m_changes(std::move(changes)),
          m_selectionBefore(std::move(before.selection)), m_selectionAfter(document.m_selection),
          m_mergeKey(std::move(mergeKey))
    {
        if (!m_mergeKey.isEmpty()) {
            m_run = {std::move(before.project), document.m_project.current()};
        }
    }

    const ProjectDiff& changes() const { return m_changes; }

    void undo() override
    {
        m_selectionAfter = m_document.m_selection;
        replay(Direction::Undo, m_selectionBefore);
    }
    void redo() override
    {
        if (std::exchange(m_isPushed, true)) {
            replay(Direction::Redo, m_selectionAfter);
        }
    }

    int id() const override { return m_mergeKey.isEmpty() ? -1 : 1; }
    bool mergeWith(const QUndoCommand* other) override
    {
        const auto& next = *static_cast<const Step*>(other);
        // What another tab or the disk has changed in between must not become part of this step.
        if (next.m_mergeKey != m_mergeKey || !ProjectDiff(m_run.after, next.m_run.before).changesNothing()) {
            return false;
        }
        m_run.after = next.m_run.after;
        m_changes = ProjectDiff(m_run.before, m_run.after);
        m_selectionAfter = next.m_selectionAfter;
        setObsolete(m_changes.changesNothing());
        return true;
    }

private:
    void replay(Direction direction, const Selection& target) const
    {
        const Project& current = m_document.m_project.current();
        Project next = replayed(current, m_changes, direction).project;
        restoreRemovedTiles(next, current, m_document.m_project.onDisk());
        followReplay(current, next, m_changes, direction);
        Selection selection = m_document.m_selection;
        selection.cells = target.cells;
        selection.objectIds = target.objectIds;
        // The current layer moves only if it goes, or if the one that was current comes back.
        if (next.maps.at(m_document.m_id)->findLayer(selection.layerId) == nullptr ||
            m_document.map().findLayer(target.layerId) == nullptr) {
            selection.layerId = target.layerId;
        }
        m_document.m_gesture.reset();
        const ProjectDiff changes(current, next);
        m_document.show(std::move(next), changes, std::move(selection));
    }

    Document& m_document;
    ProjectDiff m_changes;
    Selection m_selectionBefore;
    Selection m_selectionAfter;
    QString m_mergeKey;
    PartChange<Project> m_run; ///< Only with a merge key.
    bool m_isPushed = false;
};

Document::Document(OpenProject& project, MapId id)
    : m_project(project), m_id(id), m_map(project.current().maps.at(id)), m_selection(validated({}, *m_map)),
      m_undoStack(std::make_unique<QUndoStack>()), m_collision(std::make_unique<LiveCollision>())
{
    connect(&project, &OpenProject::changed, this, &Document::follow);
    connect(&project, &OpenProject::filesChanged, this, [this] {
        updateModified();
        emit fileStateChanged();
    });
    updateModified();
    m_collision->follow({m_map, m_map});
}

Document::~Document()
{
    // The stack signals as it is cleared.
    m_undoStack->blockSignals(true);
}

void Document::edit(const QString& text, const Change& change, const QString& mergeKey)
{
    Map next = *m_map;
    change(next);
    if (next.tilesets != m_map->tilesets && std::ranges::any_of(next.tilesets, isAlteredBuiltIn)) {
        emit m_project.editRefused(
            tr("The special rule tiles are built in, so no file could keep a change to them."));
    } else if (next != *m_map) {
        editProject(text, [&](Project& project) { setMap(project, m_id, std::move(next)); }, mergeKey);
    }
}

void Document::editProject(const QString& text, const std::function<void(Project&)>& change,
                           const QString& mergeKey)
{
    const Project base = m_project.current();
    Project next = base;
    change(next);
    commit(text, base, std::move(next), mergeKey);
}

void Document::commit(const QString& text, const Project& base, Project next, const QString& mergeKey)
{
    if (!m_project.followEdit(base, next)) {
        return;
    }
    Snapshot before{m_project.current(), m_selection};
    ProjectDiff changes(before.project, next);
    if (changes.changesNothing()) {
        return;
    }
    show(std::move(next), changes, m_selection);
    if (m_gesture) {
        m_gesture->text = text;
    } else {
        m_undoStack->push(new Step(*this, text, std::move(before), std::move(changes), mergeKey));
    }
}

void Document::beginGesture()
{
    endGesture();
    m_gesture = {{m_project.current(), m_selection}, {}};
}

void Document::endGesture()
{
    if (std::optional<Gesture> gesture = std::exchange(m_gesture, std::nullopt)) {
        if (ProjectDiff changes(gesture->start.project, m_project.current()); !changes.changesNothing()) {
            m_undoStack->push(new Step(*this, gesture->text, std::move(gesture->start), std::move(changes)));
        }
    }
}

void Document::cancelGesture()
{
    if (std::optional<Gesture> gesture = std::exchange(m_gesture, std::nullopt)) {
        const ProjectDiff step(gesture->start.project, m_project.current());
        Project next = replayed(m_project.current(), step, Direction::Undo).project;
        followReplay(m_project.current(), next, step, Direction::Undo);
        const ProjectDiff changes(m_project.current(), next);
        show(std::move(next), changes, std::move(gesture->start.selection));
    }
}

void Document::reviseGesture(const QString& text, const Change& change)
{
    // What the rules have made of the gesture so far is started again too.
    if (m_gesture && m_map->ldtkFile() != nullptr) {
        const Project base = m_gesture->start.project;
        Project next = base;
        Map map = *base.maps.at(m_id);
        change(map);
        setMap(next, m_id, std::move(map));
        commit(text, base, std::move(next), {});
        return;
    }
    edit(text, [&](Map& map) {
        if (m_gesture) {
            map = *m_gesture->start.project.maps.at(m_id);
        }
        change(map);
    });
}

void Document::replaceWithFiles(const QString& text, Project read)
{
    cancelGesture();
    Snapshot before{m_project.current(), m_selection};
    restoreRemovedTiles(read, before.project, m_project.onDisk());
    ProjectDiff changes(before.project, read);
    show(std::move(read), changes, m_selection);
    m_undoStack->push(new Step(*this, text, std::move(before), std::move(changes)));
}

Document::ReplayOutlook Document::outlookOf(Direction direction) const
{
    const auto* step = static_cast<const Step*>(
        m_undoStack->command(m_undoStack->index() - (direction == Direction::Undo ? 1 : 0)));
    if (step == nullptr) {
        return {};
    }
    const Replayed result = replayed(m_project.current(), step->changes(), direction);
    return {result.conflicts,
            obstacleToReplay(m_project.current(), result.project, step->changes(), direction)};
}

void Document::select(const std::function<void(Selection&)>& change)
{
    Selection next = m_selection;
    change(next);
    next = validated(std::move(next), *m_map);
    if (next.layerId != m_selection.layerId && next.cells == m_selection.cells &&
        m_map->gridOf(*m_map->findLayer(next.layerId)) != grid()) {
        next.cells = {};
    }
    if (next != m_selection) {
        emit selectionChanged(std::exchange(m_selection, std::move(next)));
    }
}

void Document::show(Project project, const ProjectDiff& changes, Selection selection)
{
    m_nextSelection = std::move(selection);
    m_project.showStep(std::move(project), changes);
}

void Document::follow(const ProjectDiff& changes)
{
    // Both change before either signal, so that no listener sees a selection that the map lacks.
    const Shared<Map> previous = std::exchange(m_map, m_project.current().maps.at(m_id));
    const Selection previousSelection = std::exchange(
        m_selection, validated(std::exchange(m_nextSelection, std::nullopt).value_or(m_selection), *m_map));
    const bool isSelectionNew = previousSelection != m_selection;
    const bool isMarkNew = updateModified();
    if (previous != m_map) {
        const MapDiff& diff = changes.maps.at(m_id);
        m_collision->follow(diff);
        emit mapChanged(diff);
    }
    if (isSelectionNew) {
        emit selectionChanged(previousSelection);
    }
    if (isMarkNew) {
        emit fileStateChanged();
    }
}

bool Document::updateModified()
{
    const bool isModified = m_project.isUnsaved(m_id) || !m_project.unsavedSharedFilesOf(m_id).empty();
    return std::exchange(m_isModified, isModified) != isModified;
}

const Layer* Document::currentLayer() const
{
    return m_map->findLayer(m_selection.layerId);
}

std::optional<PlacedLayer> Document::currentPlacedLayer() const
{
    for (PlacedLayer& placed : m_map->allLayers()) {
        if (placed.layer->id == m_selection.layerId) {
            return std::move(placed);
        }
    }
    return std::nullopt;
}

Grid Document::grid() const
{
    const Layer* layer = currentLayer();
    return layer != nullptr ? m_map->gridOf(*layer) : m_map->grid;
}

const MapObject* Document::firstSelectedObject() const
{
    const std::vector<int>& ids = m_selection.objectIds;
    return ids.empty() ? nullptr : findObjects(map(), {ids.front()}).front();
}

const MapTileset* Document::currentTileset() const
{
    return m_selection.tilesetIndex < 0 ? nullptr : &m_map->tilesets[m_selection.tilesetIndex];
}

const std::filesystem::path& Document::filePath() const
{
    return fileState().path;
}

QString Document::displayName() const
{
    if (m_map->ldtkFile() != nullptr) {
        return toQt(m_map->level);
    }
    if (!filePath().empty()) {
        return toQt(filePath().filename());
    }
    return fileState().name.isEmpty() ? tr("untitled") : fileState().name;
}

void Document::setFileState(FileState state)
{
    m_project.setFileState(m_id, std::move(state));
}

} // namespace tileweld
