#include "editor/features/tileshapes/CoordinatesPage.h"

#include "editor/features/tileshapes/ShapeHost.h"
#include "editor/widgets/PanelParts.h"
#include "editor/workbench/Workbench.h"
#include "render/QtTypes.h"
#include "tileweld/base/Limits.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QKeyEvent>
#include <QTableWidget>

namespace tileweld {
namespace {

QString shapeKindName(const MapObject& shape)
{
    switch (shape.shape) {
    case ObjectShape::Rectangle:
        return CoordinatesPage::tr("Rectangle");
    case ObjectShape::Ellipse:
        return CoordinatesPage::tr("Ellipse");
    case ObjectShape::Capsule:
        return CoordinatesPage::tr("Capsule");
    case ObjectShape::Polygon:
        return CoordinatesPage::tr("Polygon");
    case ObjectShape::Polyline:
        return CoordinatesPage::tr("Polyline");
    default:
        return CoordinatesPage::tr("Marker");
    }
}

/// Points count from the tile's corner, not from the shape's own position.
std::vector<Vec2> coordinateRows(const PlacedObject& placed)
{
    if (!placed.hasPoints()) {
        return {placed.object->position, placed.object->size};
    }
    const Transform toStored = placed.frame.then(placed.projection.inverted());
    std::vector<Vec2> rows = placed.object->points;
    for (Vec2& row : rows) {
        row = withoutNoise(toStored(row));
    }
    return rows;
}

} // namespace

CoordinatesPage::CoordinatesPage(Workbench& workbench, ShapeHost& host)
    : m_workbench(workbench), m_host(host), m_chooser(narrowComboBox(tr("Shape"))),
      m_table(new QTableWidget(0, 2))
{
    m_chooser->setPlaceholderText(tr("No shapes"));
    m_table->setObjectName("shapeCoordinates");
    m_table->setAccessibleName(tr("Coordinates"));
    m_table->setHorizontalHeaderLabels({tr("X"), tr("Y")});
    m_table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    m_table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    m_table->setEditTriggers(QAbstractItemView::EditKeyPressed | QAbstractItemView::AnyKeyPressed);
    m_table->setTabKeyNavigation(false);
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 4, 4, 4);
    layout->setSpacing(3);
    layout->addWidget(m_chooser);
    layout->addWidget(m_table);

    connect(m_chooser, &QComboBox::activated, this, [this](int index) { m_host.select({index}); });
    connect(m_table, &QTableWidget::itemClicked, m_table, &QTableWidget::editItem);
    connect(m_table, &QTableWidget::itemChanged, this,
            [this](const QTableWidgetItem* item) { commit(*item); });
    connect(&workbench, &Workbench::documentSwitched, this, &CoordinatesPage::refresh);
    connect(&workbench, &Workbench::selectionChanged, this, &CoordinatesPage::refresh);
    connect(&workbench, &Workbench::mapChanged, this, &CoordinatesPage::refresh);
}

bool CoordinatesPage::event(QEvent* event)
{
    // The keys that start a number, or F2, would otherwise go to the window's stamps, brushes and layers.
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        const bool startsNumber = key->key() >= Qt::Key_Comma && key->key() <= Qt::Key_9;
        if ((startsNumber || key->key() == Qt::Key_F2) && !key->modifiers().testFlag(Qt::ControlModifier)) {
            event->accept();
            return true;
        }
    }
    return QWidget::event(event);
}

void CoordinatesPage::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

void CoordinatesPage::refresh()
{
    if (!isVisible()) {
        return;
    }
    const QSignalBlocker blocker(m_table);
    const auto tile = CurrentTile::of(m_workbench);
    const std::span<const MapObject> shapes = tile ? tile->shapes() : std::span<const MapObject>();
    m_chooser->clear();
    for (const MapObject& shape : shapes) {
        m_chooser->addItem(tr("%1 of %2: %3")
                               .arg(m_chooser->count() + 1)
                               .arg(shapes.size())
                               .arg(shape.name.empty() ? shapeKindName(shape) : toQt(shape.name)));
    }
    if (shapes.empty()) {
        m_table->setRowCount(0);
        return;
    }
    const ObjectKeys selected = m_host.selection();
    m_chooser->setCurrentIndex(selected.empty() ? 0 : *selected.begin());
    const PlacedObject placed = m_host.place(shapes[static_cast<std::size_t>(m_chooser->currentIndex())]);
    const std::vector<Vec2> rows = coordinateRows(placed);
    m_table->setRowCount(static_cast<int>(rows.size()));
    QStringList labels;
    for (const Vec2 values : rows) {
        const int row = static_cast<int>(labels.size());
        labels << (placed.hasPoints() ? QString::number(row + 1) : row == 0 ? tr("Position") : tr("Size"));
        for (const int column : {0, 1}) {
            if (m_table->item(row, column) == nullptr) {
                m_table->setItem(row, column, new QTableWidgetItem);
            }
            m_table->item(row, column)->setText(QString::number(column == 0 ? values.x : values.y));
        }
    }
    m_table->setVerticalHeaderLabels(labels);
}

void CoordinatesPage::highlight(Vec2 point)
{
    for (int row = 0; row < m_table->rowCount(); ++row) {
        if (m_table->item(row, 0)->text() == QString::number(point.x) &&
            m_table->item(row, 1)->text() == QString::number(point.y)) {
            m_table->setCurrentCell(row, std::max(m_table->currentColumn(), 0));
        }
    }
}

void CoordinatesPage::commit(const QTableWidgetItem& item)
{
    const int key = m_chooser->currentIndex();
    const auto tile = CurrentTile::of(m_workbench);
    if (!tile || key < 0 || key >= std::ssize(tile->shapes())) {
        return;
    }
    MapObject shape = tile->shapes()[static_cast<std::size_t>(key)];
    const PlacedObject placed = m_host.place(shape);
    const auto row = static_cast<std::size_t>(item.row());
    const bool isSize = !placed.hasPoints() && row == 1;
    const std::optional<double> typed = parseNumber(item.text().replace(',', '.').toStdString());
    if (!typed || std::abs(*typed) > limits::coordinatePx || (isSize && *typed <= 0)) {
        m_workbench.showStatus(isSize ? tr("A size is a number of pixels above 0.")
                                      : tr("A coordinate is a number of pixels, such as 12.5."));
        refresh();
        return;
    }
    Vec2 values = coordinateRows(placed)[row];
    (item.column() == 0 ? values.x : values.y) = *typed;
    if (placed.hasPoints()) {
        shape.points[row] = withoutNoise(placed.frame.inverted()(placed.projection(values)));
    } else {
        (isSize ? shape.size : shape.position) = values;
    }
    m_host.replace(tr("Change Shape"), {{key, shape}});
}

} // namespace tileweld
