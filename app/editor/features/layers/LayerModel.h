#pragma once

#include "tileweld/edit/layers/LayerCollision.h"
#include "tileweld/edit/layers/LayerTree.h"

#include <QAbstractItemModel>

namespace tileweld {

class Session;

/// The current map's layers, topmost first. An index's internal id is its layer's id.
class LayerModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Column { NameColumn, CollisionColumn, VisibleColumn, LockedColumn, ColumnCount };

    LayerModel(Session& session, QObject* parent);

    static int layerIdOf(const QModelIndex& index) { return static_cast<int>(index.internalId()); }
    QModelIndex indexOfLayer(int id, int column = NameColumn) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& /*parent*/ = {}) const override { return ColumnCount; }
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

    Qt::DropActions supportedDropActions() const override { return Qt::MoveAction; }
    QStringList mimeTypes() const override;
    QMimeData* mimeData(const QModelIndexList& indexes) const override;
    bool dropMimeData(const QMimeData* data, Qt::DropAction action, int row, int column,
                      const QModelIndex& parent) override;

private:
    /// What a row shows, so that an edit which changes none of it, such as a stroke, costs the list nothing.
    struct Row {
        int groupId = 0;
        QString name;
        QString icon;
        bool visible = true;
        bool locked = false;
        bool isShown = true; ///< With its groups.
        std::optional<CollisionMode> collision;

        bool operator==(const Row&) const = default;
    };
    struct Look {
        QString icon;
        QString description;
    };

    void follow(bool isAnotherMap);
    static Look lookOf(const Row& row, int column);

    Session& m_session;
    std::map<int, Row> m_rows;                 ///< By layer id.
    std::map<int, std::vector<int>> m_members; ///< Topmost first, by the id of their group, or 0.
};

} // namespace tileweld
