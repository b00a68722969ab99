#include "editor/features/layers/LayerModel.h"

#include "editor/features/layers/LayerCommands.h"
#include "editor/session/Session.h"
#include "editor/widgets/Icons.h"
#include "editor/widgets/PlainText.h"
#include "render/QtTypes.h"

#include <QGuiApplication>
#include <QMimeData>
#include <QPalette>

namespace tileweld {

LayerModel::LayerModel(Session& session, QObject* parent) : QAbstractItemModel(parent), m_session(session)
{
    connect(&session, &Session::documentSwitched, this, [this] { follow(true); });
    connect(&session, &Session::mapChanged, this, [this] { follow(false); });
}

void LayerModel::follow(bool isAnotherMap)
{
    constexpr std::array iconByKind{"tile-layer", "object-layer", "image-layer", "group-layer"};
    constexpr std::array iconByLdtkKind{"value-layer", "object-layer", "tile-layer", "auto-layer"};
    std::map<int, Row> rows;
    std::map<int, std::vector<int>> members;
    const Document* document = m_session.document();
    for (const PlacedLayer& placed :
         document != nullptr ? document->map().allLayers() : std::vector<PlacedLayer>{}) {
        const Layer& layer = *placed.layer;
        const int groupId = placed.groups.empty() ? 0 : placed.groups.back()->id;
        rows[layer.id] = {groupId,
                          toQt(layer.name),
                          layer.ldtk ? iconByLdtkKind[static_cast<std::size_t>(layer.ldtk->kind())]
                                     : iconByKind[layer.content.index()],
                          layer.visible,
                          layer.locked,
                          placed.visible,
                          layer.as<ImageLayer>() != nullptr
                              ? std::nullopt
                              : std::optional(collisionModeOf(document->map(), placed))};
        members[groupId].insert(members[groupId].begin(), layer.id);
    }
    if (isAnotherMap || members != m_members) {
        beginResetModel();
        m_rows = std::move(rows);
        m_members = std::move(members);
        endResetModel();
        return;
    }
    for (const auto& [id, row] : rows) {
        if (std::exchange(m_rows[id], row) != row) {
            emit dataChanged(indexOfLayer(id), indexOfLayer(id, ColumnCount - 1));
        }
    }
}

QModelIndex LayerModel::indexOfLayer(int id, int column) const
{
    if (!m_rows.contains(id)) {
        return {};
    }
    const std::vector<int>& siblings = m_members.at(m_rows.at(id).groupId);
    return createIndex(static_cast<int>(std::ranges::find(siblings, id) - siblings.begin()), column, id);
}

QModelIndex LayerModel::index(int row, int column, const QModelIndex& parent) const
{
    return hasIndex(row, column, parent) ? createIndex(row, column, m_members.at(layerIdOf(parent))[row])
                                         : QModelIndex();
}

QModelIndex LayerModel::parent(const QModelIndex& child) const
{
    const auto row = m_rows.find(layerIdOf(child));
    return row != m_rows.end() ? indexOfLayer(row->second.groupId) : QModelIndex();
}

int LayerModel::rowCount(const QModelIndex& parent) const
{
    const auto members = m_members.find(layerIdOf(parent));
    return members == m_members.end() || parent.column() > 0 ? 0 : static_cast<int>(members->second.size());
}

LayerModel::Look LayerModel::lookOf(const Row& row, int column)
{
    if (column == NameColumn) {
        return {row.icon, row.name};
    }
    if (column == VisibleColumn) {
        return row.visible ? Look{"visible", tr("Shown")} : Look{"hidden", tr("Hidden")};
    }
    if (column == LockedColumn) {
        return row.locked ? Look{"locked", tr("Locked")} : Look{"unlocked", tr("Not locked")};
    }
    if (row.collision == CollisionMode::Shapes) {
        return {"collision-shapes", tr("Collision: shapes. Tiles with shapes collide. Click for solid.")};
    }
    if (row.collision == CollisionMode::Solid) {
        return {"collision-solid", tr("Collision: solid. Everything here collides. Click for off.")};
    }
    return row.collision ? Look{"collision-off", tr("Collision: off. Click to switch it on.")} : Look{};
}

QVariant LayerModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    const Row& row = m_rows.at(layerIdOf(index));
    const Look look = lookOf(row, index.column());
    if (look.icon.isEmpty()) {
        return {};
    }
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole:
        return index.column() == NameColumn ? row.name : QVariant();
    case Qt::DecorationRole:
        return themedIcon(look.icon);
    case Qt::ToolTipRole:
        return plainToolTip(look.description);
    case Qt::AccessibleTextRole:
        return look.description;
    case Qt::ForegroundRole:
        return row.isShown ? QVariant()
                           : QGuiApplication::palette().brush(QPalette::Disabled, QPalette::Text);
    default:
        return {};
    }
}

bool LayerModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (role != Qt::EditRole || !flags(index).testFlag(Qt::ItemIsEditable)) {
        return false;
    }
    LayerCommands(*m_session.document(), layerIdOf(index)).rename(value.toString());
    return true;
}

Qt::ItemFlags LayerModel::flags(const QModelIndex& index) const
{
    if (!index.isValid()) {
        return Qt::ItemIsDropEnabled;
    }
    Qt::ItemFlags flags = Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsDragEnabled;
    flags.setFlag(Qt::ItemIsEditable, index.column() == NameColumn);
    return flags.setFlag(Qt::ItemIsDropEnabled, m_rows.at(layerIdOf(index)).icon == "group-layer");
}

QStringList LayerModel::mimeTypes() const
{
    return {"application/x-tileweld-layer-id"};
}

QMimeData* LayerModel::mimeData(const QModelIndexList& indexes) const
{
    auto* data = new QMimeData;
    data->setData(mimeTypes().front(), QByteArray::number(layerIdOf(indexes.value(0))));
    return data;
}

bool LayerModel::dropMimeData(const QMimeData* data, Qt::DropAction /*action*/, int row, int /*column*/,
                              const QModelIndex& parent)
{
    const int id = data->data(mimeTypes().front()).toInt();
    const LayerPlace place{layerIdOf(parent),
                           rowCount(parent.siblingAtColumn(NameColumn)) - std::max(row, 0)};
    if (!m_rows.contains(id)) {
        return false;
    }
    Document& document = *m_session.document();
    const LayerCommands dragged = std::ranges::count(document.selection().layerIds, id) > 0
                                      ? LayerCommands(document)
                                      : LayerCommands(document, id);
    if (!dragged.canMoveTo(place)) {
        return false;
    }
    // Dropped below the last row, it goes to the bottom.
    dragged.moveTo(row < 0 && !parent.isValid() ? LayerPlace{} : place);
    return true;
}

} // namespace tileweld
