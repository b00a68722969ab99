#include "editor/features/Editor.h"
#include "editor/features/objects/MapObjectHost.h"
#include "editor/workbench/ActionRegistry.h"
#include "tileweld/edit/objects/MapObjects.h"
#include "tileweld/model/Placement.h"

#include <QCoreApplication>

namespace tileweld {

namespace {

/// The commands on the selected objects.
class ObjectActions : public QObject {
    Q_DECLARE_TR_FUNCTIONS(ObjectActions)

public:
    explicit ObjectActions(Editor& editor) : QObject(&editor), m_editor(editor), m_host(editor)
    {
        editor.actions().addSetting(
            {.id = "view.snap", .text = tr("&Snap Objects to Grid"), .menu = Menu::View, .icon = "snap"},
            false, [](bool) {});
        add({.id = "duplicate",
             .text = tr("&Duplicate Objects"),
             .keys = {Qt::CTRL | Qt::Key_D},
             .icon = "duplicate"},
            [this] { duplicate(); });
        addMirror("flip-horizontal", tr("Flip Objects &Horizontally"), Qt::Key_X, true);
        addMirror("flip-vertical", tr("Flip Objects &Vertically"), Qt::Key_Y, false);
        addTurn("rotate-left", tr("Turn Objects &Left"), Qt::SHIFT | Qt::Key_Z, -90);
        addTurn("rotate-right", tr("Turn Objects &Right"), Qt::Key_Z, 90);
        addRestack("raise", tr("Raise Objects"), Qt::Key_PageUp, Restack::Raise);
        addRestack("lower", tr("Lower Objects"), Qt::Key_PageDown, Restack::Lower);
        addRestack("to-top", tr("Raise Objects to Top"), Qt::Key_Home, Restack::ToTop);
        addRestack("to-bottom", tr("Lower Objects to Bottom"), Qt::Key_End, Restack::ToBottom);
        add({.id = "to-polygon",
             .text = tr("Convert to &Polygon"),
             .icon = "polygon",
             .enabledIf = outsideLdtk()},
            [this] {
                changeEach(tr("Convert to Polygon"),
                           [](const PlacedObject& placed, Vec2) { return asPolygon(*placed.object); });
            });
    }

private:
    static MapObject asPolygon(MapObject object)
    {
        const bool isBox = object.shape == ObjectShape::Rectangle || object.shape == ObjectShape::Ellipse ||
                           object.shape == ObjectShape::Capsule;
        if ((isBox && object.size.x != 0 && object.size.y != 0) || object.points.size() >= 3) {
            object.points = objectOutline(object, {});
            for (Vec2& point : object.points) {
                point = toPixels(toLattice(point));
            }
            object.shape = ObjectShape::Polygon;
            object.size = {};
        }
        return object;
    }

    /// An entity is an upright box.
    std::function<bool()> outsideLdtk() const
    {
        return [this] { return m_editor.document()->map().ldtkFile() == nullptr; };
    }

    void add(ActionSpec spec, const std::function<void()>& run)
    {
        spec.id.prepend("object.");
        spec.menu = Menu::Edit;
        spec.section = 60;
        spec.submenu = tr("&Objects");
        spec.needs = Needs::ObjectLayer;
        spec.enabledIf = [this, isAllowed = std::move(spec.enabledIf)] {
            return !m_editor.document()->selection().objectIds.empty() && (!isAllowed || isAllowed());
        };
        m_editor.actions().add(std::move(spec), [this, run] {
            if (m_host.selectedObjects().empty()) {
                m_editor.showStatus(tr("The selected objects are on a locked or hidden layer."));
            } else {
                run();
            }
        });
    }

    void addMirror(const QString& id, const QString& text, const QKeySequence& key, bool horizontally)
    {
        add({.id = id, .text = text, .keys = {key}, .icon = id}, [this, horizontally] {
            changeEach(tr("Flip Objects"), [&](const PlacedObject& placed, Vec2 centre) {
                return placed.mirrored(centre, horizontally);
            });
        });
    }

    void addTurn(const QString& id, const QString& text, const QKeySequence& key, double degrees)
    {
        add({.id = id, .text = text, .keys = {key}, .icon = id, .enabledIf = outsideLdtk()}, [this, degrees] {
            changeEach(tr("Rotate Objects"), [&](const PlacedObject& placed, Vec2 centre) {
                return placed.rotated(centre, degrees);
            });
        });
    }

    void addRestack(const QString& id, const QString& text, const QKeySequence& key, Restack how)
    {
        add({.id = id, .text = text, .keys = {key}}, [this, text, how] {
            m_editor.document()->edit(
                text, [&](Map& map) { restackObjects(map, m_host.editableSelection(), how); });
            if (!m_editor.document()->currentLayer()->as<ObjectLayer>()->drawsByIndex) {
                m_editor.showStatus(tr("This layer draws from the top down. To see the order, set its "
                                       "drawing order to Manual."));
            }
        });
    }

    void changeEach(const QString& text,
                    const std::function<MapObject(const PlacedObject&, Vec2 centre)>& change)
    {
        const std::vector<PlacedObject> selected = m_host.selectedObjects();
        const Vec2 centre = centreOf(boundsOf(selected));
        ObjectsByKey changed;
        for (const PlacedObject& placed : selected) {
            changed[placed.key] = change(placed, centre);
        }
        m_host.replace(text, changed);
    }

    /// Each on its own layer, where its original is.
    void duplicate()
    {
        const ObjectKeys originals = m_host.editableSelection();
        ObjectKeys copies;
        m_editor.document()->edit(tr("Duplicate Objects"),
                                  [&](Map& map) { copies = duplicateObjects(map, originals); });
        m_host.select(copies);
        m_editor.showStatus(tr("The copies lie on their originals. Drag them away."));
    }

    Editor& m_editor;
    MapObjectHost m_host;
};

} // namespace

void installObjectActions(Editor& editor)
{
    new ObjectActions(editor);
}

} // namespace tileweld
