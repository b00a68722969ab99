#include "editor/canvas/Canvas.h"
#include "editor/canvas/ToolSet.h"
#include "editor/features/Editor.h"
#include "editor/features/objects/MapObjectHost.h"
#include "editor/features/painting/PaintTarget.h"
#include "tileweld/edit/cells/Brush.h"
#include "tileweld/edit/cells/CellSteps.h"
#include "tileweld/edit/cells/StampShapes.h"
#include "tileweld/edit/ldtk/Entities.h"
#include "tileweld/edit/objects/ObjectClipping.h"

namespace tileweld {

namespace {

/// Cut, copy, paste and delete, for the tiles or the objects of whichever kind of layer is current.
/// What is copied serves every map of the window.
class Clipboard : public QObject {
    Q_DECLARE_TR_FUNCTIONS(Clipboard)

public:
    explicit Clipboard(Editor& editor)
        : QObject(&editor), m_editor(editor), m_objects(editor), m_target(editor)
    {
        const auto add = [&](const QString& name, const QString& text, const QList<QKeySequence>& keys,
                             const std::function<bool()>& enabledIf, const std::function<void()>& run) {
            editor.actions().add({.id = "edit." + name,
                                  .text = text,
                                  .menu = Menu::Edit,
                                  .section = 20,
                                  .keys = keys,
                                  .icon = name.section('-', 0, 0),
                                  .enabledIf = enabledIf},
                                 run);
        };
        const auto ifSelected = [this] { return hasSelection(); };
        const auto ifFilled = [this] { return m_content.index() != 0; };
        add("cut", tr("Cu&t"), {QKeySequence::Cut}, ifSelected, [this] {
            copy();
            erase(tr("Cut"));
        });
        add("copy", tr("&Copy"), {QKeySequence::Copy}, ifSelected, [this] { copy(); });
        add("paste", tr("&Paste"), {QKeySequence::Paste}, ifFilled, [this] { paste(false); });
        add("paste-in-place", tr("Paste in P&lace"), {Qt::CTRL | Qt::SHIFT | Qt::Key_V}, ifFilled,
            [this] { paste(true); });
        add("delete", tr("&Delete"), {Qt::Key_Delete, Qt::Key_Backspace}, ifSelected,
            [this] { erase(tr("Delete")); });
    }

private:
    struct TileClipping {
        Stamp stamp;
        Cell origin;
    };

    Document& document() const { return *m_editor.document(); }

    bool hasSelection() const
    {
        const Selection& selection = document().selection();
        return currentCells(document()) != nullptr ? hasAnyTile(selection.cells)
                                                   : !selection.objectIds.empty();
    }

    void copy()
    {
        const Map& map = document().map();
        if (currentCells(document()) != nullptr) {
            const CellRegion region = CellRegion::usedIn(document().selection().cells);
            Stamp stamp = captureStamp(map, selectedTileLayers(document()), region);
            if (!hasAnyTile(stamp.cells)) {
                m_editor.showStatus(tr("The selection holds no tiles on the selected layers."));
                return;
            }
            m_content = TileClipping{std::move(stamp), {region.bounds().left, region.bounds().top}};
        } else if (const std::vector<PlacedObject> selected = m_objects.selectedObjects();
                   !selected.empty()) {
            ObjectClipping clipping{{},
                                    map.tilesets,
                                    map.path,
                                    selected.front().projection.inverted()(centreOf(boundsOf(selected))),
                                    map.levelIid};
            for (const PlacedObject& placed : selected) {
                clipping.objects.push_back(
                    placed.moved(placed.projection.origin - selected.front().projection.origin));
            }
            if (map.ldtkFile() != nullptr) {
                std::map<int, std::string> staying;
                map.forEachObject([&](const MapObject& entity) { staying[entity.id] = entity.iid; });
                std::ranges::for_each(clipping.objects,
                                      [&](const MapObject& entity) { staying.erase(entity.id); });
                std::ranges::for_each(clipping.objects,
                                      [&](MapObject& entity) { referByIid(entity.properties, staying); });
            }
            m_content = std::move(clipping);
        } else {
            m_editor.showStatus(tr("The selected objects are on a locked or hidden layer."));
        }
        m_editor.actions().updateEnabled();
    }

    void erase(const QString& text)
    {
        if (currentCells(document()) == nullptr) {
            m_objects.remove(text, m_objects.selection());
        } else if (m_target.acceptsTiles()) {
            paint(text, Brush(), {CellRegion::usedIn(document().selection().cells)});
            deselectCells();
        }
    }

    void paste(bool inPlace)
    {
        if (const auto* objects = std::get_if<ObjectClipping>(&m_content)) {
            if (m_target.acceptsObjects()) {
                pasteObjects(*objects, inPlace);
            }
            return;
        }
        if (!m_target.acceptsTiles()) {
            return;
        }
        const auto& [stamp, origin] = std::get<TileClipping>(m_content);
        if (inPlace) {
            const Brush brush(stamp, document().grid());
            paint(tr("Paste"), brush, brush.dabFrom(origin));
            return;
        }
        deselectCells();
        m_editor.actions().find("stamp.random")->setChecked(false);
        m_editor.setStamp(stamp);
        m_editor.tools().activate("stamp");
    }

    void pasteObjects(const ObjectClipping& clipping, bool inPlace)
    {
        Vec2 shift;
        if (!inPlace) {
            const std::optional<PointerEvent> pointer = m_editor.canvas().pointer();
            const Vec2 pixel = pointer ? pointer->pixel : m_editor.canvas().center();
            const Vec2 first = clipping.objects.front().position;
            shift = m_objects.snapped(
                        first + m_objects.place({}).projection.inverted()(pixel) - clipping.centre, false) -
                    first;
        }
        std::vector<int> ids;
        document().edit(tr("Paste"), [&](Map& map) {
            ids = clipping.pasteInto(map, document().selection().layerId, shift);
        });
        m_objects.select({ids.begin(), ids.end()});
        m_editor.tools().activate("select-object");
    }

    void paint(const QString& text, const Brush& brush, Dab dab) const
    {
        dab.cells = dab.cells.clipped(paintableArea(document().grid()));
        const std::vector<int> layerIds = layersPaintedBy(brush, document());
        m_target.noteLockedAmong(layerIds);
        m_target.paint(text, dab.cells.cellCount() * std::ssize(layerIds),
                       [&](Map& map) { brush.paint(map, layerIds, {dab}); });
    }

    void deselectCells() const
    {
        document().select([](Selection& selection) { selection.cells = {}; });
    }

    Editor& m_editor;
    MapObjectHost m_objects;
    PaintTarget m_target;
    std::variant<std::monostate, TileClipping, ObjectClipping> m_content;
};

} // namespace

void installClipboard(Editor& editor)
{
    new Clipboard(editor);
}

} // namespace tileweld
