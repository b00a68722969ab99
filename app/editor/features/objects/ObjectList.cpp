#include "editor/canvas/Canvas.h"
#include "editor/features/Editor.h"
#include "editor/features/objects/MapObjectHost.h"
#include "editor/features/objects/ObjectMenu.h"
#include "editor/features/objects/ShapeNames.h"
#include "editor/widgets/Icons.h"
#include "editor/widgets/PanelParts.h"
#include "render/QtTypes.h"

#include <QCoreApplication>
#include <QListView>
#include <QScopedValueRollback>

namespace tileweld {

namespace {

/// The objects of the current layer, topmost first.
class ObjectListModel : public QAbstractListModel {
public:
    using Objects = Shared<std::vector<Shared<MapObject>>>;
    using QAbstractListModel::QAbstractListModel;

    const MapObject& objectAt(int row) const { return *(*m_objects)[m_objects->size() - 1 - row]; }
    int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_objects->size());
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        const MapObject& object = objectAt(index.row());
        if (role == Qt::DisplayRole) {
            return QString("%1  #%2").arg(titleOfObject(object), QString::number(object.id));
        }
        return role == Qt::DecorationRole ? themedIcon(object.visible ? iconOfShape(object.shape) : "hidden")
                                          : QVariant();
    }

    void setObjects(Objects objects)
    {
        if (objects.sameAs(m_objects)) {
            return;
        }
        if (std::ranges::equal(*objects, *m_objects, [](const auto& first, const auto& second) {
                return first->id == second->id;
            })) {
            m_objects = std::move(objects);
            emit dataChanged(index(0), index(rowCount() - 1));
        } else {
            beginResetModel();
            m_objects = std::move(objects);
            endResetModel();
        }
    }

private:
    Objects m_objects;
};

/// Reaches objects by name and by keyboard, and the hidden ones at all. Activating one shows it.
class ObjectList : public QListView {
    Q_DECLARE_TR_FUNCTIONS(ObjectList)

public:
    explicit ObjectList(Editor& editor) : m_editor(editor), m_model(new ObjectListModel(this))
    {
        setObjectName("objectList");
        setAccessibleName(tr("Objects of the current layer"));
        QListView::setModel(m_model);
        setUniformItemSizes(true);
        setIconSize({16, 16});
        setSelectionMode(ExtendedSelection);
        setContextMenuPolicy(Qt::CustomContextMenu);
        connect(&editor, &Editor::documentSwitched, this, &ObjectList::follow);
        connect(&editor, &Editor::mapChanged, this, &ObjectList::follow);
        connect(&editor, &Editor::selectionChanged, this, &ObjectList::follow);
        connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &ObjectList::selectOnMap);
        connect(this, &QListView::activated, this, [this](const QModelIndex& index) {
            m_editor.canvas().setCenter(
                centreOf(MapObjectHost(m_editor).place(m_model->objectAt(index.row())).bounds()));
        });
        connect(this, &QWidget::customContextMenuRequested, this, [this](QPoint position) {
            if (m_model->rowCount() > 0) {
                showObjectMenu(m_editor, viewport()->mapToGlobal(position));
            }
        });
    }

protected:
    void paintEvent(QPaintEvent* event) override
    {
        QListView::paintEvent(event);
        if (m_model->rowCount() == 0) {
            paintPlaceholder(*viewport(), tr("The current layer has no objects."));
        }
    }

private:
    void follow()
    {
        if (m_isSyncing) {
            return;
        }
        const QScopedValueRollback syncing(m_isSyncing, true);
        const Layer* layer = m_editor.document() != nullptr ? m_editor.document()->currentLayer() : nullptr;
        const ObjectLayer* objects = layer != nullptr ? layer->as<ObjectLayer>() : nullptr;
        m_model->setObjects(objects != nullptr ? objects->objects : m_none);
        const ObjectKeys selected = objects != nullptr ? MapObjectHost(m_editor).selection() : ObjectKeys{};
        QItemSelection rows;
        for (int row = 0; row < m_model->rowCount(); ++row) {
            if (selected.contains(m_model->objectAt(row).id)) {
                const bool continues = !rows.isEmpty() && rows.back().bottom() == row - 1;
                const QModelIndex first =
                    continues ? QModelIndex(rows.takeLast().topLeft()) : m_model->index(row);
                rows.select(first, m_model->index(row));
            }
        }
        if (rows != selectionModel()->selection()) {
            selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
            if (!rows.isEmpty()) {
                scrollTo(rows.front().topLeft());
            }
        }
    }

    void selectOnMap()
    {
        if (m_isSyncing) {
            return;
        }
        const QScopedValueRollback syncing(m_isSyncing, true);
        ObjectKeys keys;
        for (const QModelIndex& index : selectionModel()->selectedIndexes()) {
            keys.insert(m_model->objectAt(index.row()).id);
        }
        MapObjectHost(m_editor).select(keys);
    }

    Editor& m_editor;
    ObjectListModel* m_model;
    ObjectListModel::Objects m_none;
    bool m_isSyncing = false;
};

} // namespace

void installObjectList(Editor& editor)
{
    editor.addDock({.id = "objects", .title = ObjectList::tr("Objects"), .place = DockPlace::RightTop},
                   new ObjectList(editor));
}

} // namespace tileweld
