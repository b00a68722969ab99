#include "editor/features/terrain/TerrainPanel.h"

#include "editor/canvas/ToolSet.h"
#include "editor/features/Editor.h"
#include "editor/features/painting/BrushOptions.h"
#include "editor/features/painting/BrushTool.h"
#include "editor/features/terrain/LabelSheet.h"
#include "editor/features/terrain/PatternList.h"
#include "editor/features/terrain/TerrainChoice.h"
#include "editor/features/terrain/TerrainTool.h"
#include "editor/widgets/Icons.h"
#include "editor/widgets/PanelParts.h"
#include "render/ImageCache.h"
#include "render/QtTypes.h"
#include "tileweld/edit/tilesets/TilesetEdits.h"

#include <QBoxLayout>
#include <QColorDialog>
#include <QComboBox>
#include <QInputDialog>
#include <QKeyEvent>
#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QPainter>
#include <QToolButton>

namespace tileweld {
namespace {

constexpr int terrainIconSize = 28;
constexpr std::size_t mostTerrainsInASet = 254;

WangColor nextTerrain(const WangSet& set)
{
    constexpr int goldenAngle = 137; // Keeps successive hues far apart.
    const int count = static_cast<int>(set.colors.size());
    return {.name = TerrainPanel::tr("Terrain %1").arg(count + 1).toStdString(),
            .color = QColor::fromHsv(count * goldenAngle % 360, 200, 255).name().toStdString()};
}

} // namespace

TerrainPanel::TerrainPanel(Editor& editor, TerrainChoice& choice)
    : m_editor(editor), m_choice(choice), m_sets(narrowComboBox(tr("Terrain set"))),
      m_terrains(new QListWidget), m_sheet(new LabelSheet(editor, choice)), m_missing(new PatternList),
      m_advice(wrappingLabel())
{
    m_sets->setPlaceholderText(tr("No terrain sets"));
    m_terrains->setObjectName("terrains");
    m_terrains->setAccessibleName(tr("Terrains"));
    m_terrains->setIconSize({terrainIconSize, terrainIconSize});
    m_terrains->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::EditKeyPressed);
    m_advice->setObjectName("terrainAdvice");

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(2, 2, 2, 2);
    layout->setSpacing(2);
    layout->addLayout(createSetRow());
    layout->addWidget(m_terrains, 1);
    layout->addWidget(m_sheet, 1);
    layout->addWidget(m_advice);
    layout->addWidget(m_missing);
    layout->addLayout(createTerrainRow());

    connect(m_terrains, &QListWidget::currentRowChanged, this,
            [this](int row) { m_choice.choose(m_choice.index(), (row + 1) % m_terrains->count()); });
    connect(m_terrains, &QListWidget::itemClicked, this, [this] {
        const auto* brush = dynamic_cast<const BrushTool*>(m_editor.tools().active());
        if (brush == nullptr || !brush->paintsStamp() || !BrushOptions::of(m_editor).isInTerrainMode()) {
            m_editor.tools().activate("terrain");
        }
    });
    connect(m_missing, &QListWidget::itemSelectionChanged, this, [this] {
        m_sheet->setPattern(m_missing->selectedPattern());
        m_advice->setText(advice());
    });
    connect(m_terrains, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
        m_choice.edit(tr("Rename Terrain"), [&](WangSet& set) {
            set.colors[static_cast<std::size_t>(m_terrains->row(item))].name = item->text().toStdString();
        });
    });
    connect(&choice, &TerrainChoice::changed, this, &TerrainPanel::refresh);
    connect(&editor, &Editor::imagesChanged, this, &TerrainPanel::refresh);
    refresh();
}

bool TerrainPanel::event(QEvent* event)
{
    // Here F2 renames a terrain, and not the layer.
    if (event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent*>(event)->key() == Qt::Key_F2) {
        event->accept();
        return true;
    }
    return QWidget::event(event);
}

QLayout* TerrainPanel::createSetRow()
{
    connect(m_sets, &QComboBox::activated, this,
            [this](int index) { m_choice.choose(m_choice.allSets()[static_cast<std::size_t>(index)], 1); });
    QToolButton* add = iconButton("add", tr("Add Terrain Set"), [] {});
    auto* kinds = new QMenu(add);
    kinds->addAction(tr("&Corner Set: areas, such as grass or rock"), this,
                     [this] { addSet(WangType::Corner); });
    kinds->addAction(tr("&Edge Set: roads, fences and pipes"), this, [this] { addSet(WangType::Edge); });
    kinds->addAction(tr("&Mixed Set: both, such as 47-tile blobs"), this,
                     [this] { addSet(WangType::Mixed); });
    add->setMenu(kinds);
    add->setPopupMode(QToolButton::InstantPopup);
    m_addSet = add->defaultAction();

    auto* row = new QHBoxLayout;
    row->addWidget(m_sets, 1);
    row->addWidget(add);
    for (QToolButton* button : {iconButton("rename", tr("Rename Terrain Set"), [this] { renameSet(); }),
                                iconButton("delete", tr("Remove Terrain Set"), [this] { removeSet(); })}) {
        row->addWidget(button);
        m_needSet << button->defaultAction();
    }
    return row;
}

QLayout* TerrainPanel::createTerrainRow()
{
    m_labels = iconButton("tileset", tr("Label Tiles"), [this] { refresh(); });
    m_labels->defaultAction()->setCheckable(true);
    m_labels->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_labels->setToolTip(tr("Drag the terrain over the parts of the tiles that show it.\n"
                            "Ctrl covers a whole tile; the right button takes labels off."));
    QToolButton* add = iconButton("add", tr("Add Terrain"), [this] { addTerrain(); });
    m_needSet << m_labels->defaultAction() << add->defaultAction();

    auto* row = new QHBoxLayout;
    row->addWidget(m_labels);
    row->addStretch();
    row->addWidget(add);
    for (QToolButton* button : {iconButton("remove", tr("Remove Terrain"), [this] { removeTerrain(); }),
                                iconButton("bucket", tr("Terrain Colour…"), [this] { recolorTerrain(); })}) {
        row->addWidget(button);
        m_needTerrain << button->defaultAction();
    }
    return row;
}

void TerrainPanel::refresh()
{
    const Document* document = m_editor.document();
    m_sets->clear();
    for (const TerrainChoice::SetIndex index : m_choice.allSets()) {
        const Tileset& tileset = *document->map().tilesets[static_cast<std::size_t>(index.tileset)].tileset;
        m_sets->addItem(tr("%1 (%2)").arg(toQt(tileset.wangSets[static_cast<std::size_t>(index.set)].name),
                                          toQt(tileset.name)));
        if (index == m_choice.index()) {
            m_sets->setCurrentIndex(m_sets->count() - 1);
        }
    }
    m_addSet->setEnabled(document != nullptr && !document->map().tilesets.empty());
    for (QAction* action : std::as_const(m_needSet)) {
        action->setEnabled(m_choice.set() != nullptr);
    }
    for (QAction* action : std::as_const(m_needTerrain)) {
        action->setEnabled(m_choice.color() != 0);
    }
    m_sheet->setVisible(m_choice.set() != nullptr && m_labels->defaultAction()->isChecked());
    m_missing->showLacksOf(m_choice);
    m_missing->setVisible(!m_sheet->isHidden() && m_choice.color() != 0);
    m_advice->setText(advice());
    m_advice->setVisible(!m_advice->text().isEmpty());
    refreshTerrains();
}

void TerrainPanel::refreshTerrains()
{
    // Beside the label sheet the list shrinks to one row.
    const bool isStrip = !m_sheet->isHidden();
    m_terrains->setFlow(isStrip ? QListView::LeftToRight : QListView::TopToBottom);
    m_terrains->setWrapping(isStrip);
    m_terrains->setResizeMode(QListView::Adjust);
    m_terrains->setMaximumHeight(isStrip ? terrainIconSize + 8 : QWIDGETSIZE_MAX);

    const QSignalBlocker blocker(m_terrains);
    const WangSet* set = m_choice.set();
    const int count = set != nullptr ? static_cast<int>(set->colors.size()) + 1 : 0;
    while (m_terrains->count() != count) {
        m_terrains->count() < count ? m_terrains->addItem(QString()) : delete m_terrains->takeItem(0);
    }
    for (int row = 0; row < count; ++row) {
        const int color = (row + 1) % count;
        QListWidgetItem& item = *m_terrains->item(row);
        item.setText(color == 0 ? tr("Erase") : toQt(set->colors[static_cast<std::size_t>(row)].name));
        item.setIcon(color == 0 ? themedIcon("eraser") : iconOf(color));
        item.setFlags(item.flags().setFlag(Qt::ItemIsEditable, color != 0));
        if (color == m_choice.color()) {
            m_terrains->setCurrentRow(row);
        }
    }
}

/// The terrain's own tile, or else the one that has most of it, in a frame of its colour.
QIcon TerrainPanel::iconOf(int color) const
{
    const WangSet& set = *m_choice.set();
    const WangColor& terrain = set.colors[static_cast<std::size_t>(color - 1)];
    const auto share = [&](const auto& tile) { return std::ranges::count(tile.second, color); };
    const auto fullest = std::ranges::max_element(set.tiles, {}, share);
    const int id = terrain.tileId < 0 && fullest != set.tiles.end() && share(*fullest) > 0 ? fullest->first
                                                                                           : terrain.tileId;

    QPixmap pixmap(2 * terrainIconSize, 2 * terrainIconSize);
    pixmap.fill(QColor(toQt(terrain.color)));
    if (m_choice.tileset()->hasTile(id)) {
        QPainter(&pixmap).drawImage(pixmap.rect().adjusted(4, 4, -4, -4),
                                    m_editor.images().tile(*m_choice.tileset(), id));
    }
    QIcon icon(pixmap);
    icon.addPixmap(pixmap, QIcon::Selected);
    return icon;
}

QString TerrainPanel::advice() const
{
    if (m_choice.set() == nullptr) {
        return tr("A terrain set lets the brush choose the tiles for edges and corners. Add one with +.");
    }
    const int missing = m_missing->count();
    if (m_sheet->isHidden()) {
        return missing > 0 ? tr("Missing patterns: %1. Label Tiles shows them.").arg(missing) : QString();
    }
    if (m_missing->selectedPattern()) {
        return tr("Click the tile that shows this pattern.");
    }
    if (m_choice.set()->tiles.empty()) {
        return tr("Drag over the parts of the tiles that show the terrain.");
    }
    const std::size_t known = m_choice.rules().patterns().size() - 1;
    return m_choice.color() == 0 ? tr("Patterns so far: %1").arg(known)
                                 : tr("Patterns so far: %1. Missing: %2").arg(known).arg(missing);
}

void TerrainPanel::addSet(WangType type)
{
    TerrainChoice::SetIndex index{m_editor.document()->selection().tilesetIndex};
    m_editor.document()->edit(tr("Add Terrain Set"), [&](Map& map) {
        std::vector<WangSet>& sets = editTileset(map, index.tileset).wangSets;
        index.set = static_cast<int>(sets.size());
        sets.push_back({.name = tr("Set %1").arg(index.set + 1).toStdString(),
                        .type = type,
                        .colors = {nextTerrain({})}});
    });
    m_labels->defaultAction()->setChecked(true);
    m_choice.choose(index, 1);
}

void TerrainPanel::renameSet()
{
    const QString name = QInputDialog::getText(this, tr("Rename Terrain Set"), tr("Name:"), QLineEdit::Normal,
                                               toQt(m_choice.set()->name));
    if (!name.isEmpty() && m_choice.set() != nullptr) {
        m_choice.edit(tr("Rename Terrain Set"), [&](WangSet& set) { set.name = name.toStdString(); });
    }
}

void TerrainPanel::removeSet()
{
    const TerrainChoice::SetIndex index = m_choice.index();
    m_editor.document()->edit(tr("Remove Terrain Set"), [&](Map& map) {
        std::vector<WangSet>& sets = editTileset(map, index.tileset).wangSets;
        sets.erase(sets.begin() + index.set);
    });
}

void TerrainPanel::addTerrain()
{
    if (m_choice.set()->colors.size() >= mostTerrainsInASet) {
        m_editor.showStatus(tr("The limit is %1 terrains in a set.").arg(mostTerrainsInASet));
        return;
    }
    m_choice.edit(tr("Add Terrain"), [](WangSet& set) { set.colors.push_back(nextTerrain(set)); });
    m_choice.choose(m_choice.index(), static_cast<int>(m_choice.set()->colors.size()));
    m_terrains->editItem(m_terrains->currentItem());
}

void TerrainPanel::removeTerrain()
{
    m_choice.edit(tr("Remove Terrain"), [removed = m_choice.color()](WangSet& set) {
        set.colors.erase(set.colors.begin() + removed - 1);
        for (auto& [id, labels] : set.tiles) {
            for (std::uint8_t& label : labels) {
                label = static_cast<std::uint8_t>(label == removed ? 0 : label - (label > removed ? 1 : 0));
            }
        }
        std::erase_if(set.tiles, [](const auto& tile) { return tile.second == WangId{}; });
    });
}

void TerrainPanel::recolorTerrain()
{
    const auto index = [this] { return static_cast<std::size_t>(m_choice.color() - 1); };
    const QColor color = QColorDialog::getColor(QColor(toQt(m_choice.set()->colors[index()].color)), this,
                                                tr("Terrain Colour"));
    if (color.isValid() && m_choice.color() != 0) {
        m_choice.edit(tr("Change Terrain Colour"),
                      [&](WangSet& set) { set.colors[index()].color = color.name().toStdString(); });
    }
}

/// After installTileTools, whose brush size the terrain brush shares.
void installTerrain(Editor& editor)
{
    auto* choice = new TerrainChoice(editor);
    BrushOptions& options = BrushOptions::of(editor);
    options.setTerrainSource([choice]() -> std::optional<TerrainInk> {
        const int color = choice->color();
        if (choice->set() == nullptr ||
            (!choice->rules().isOnCorners(color) && !choice->rules().isOnEdges(color))) {
            return std::nullopt;
        }
        return TerrainInk{&choice->rules(), color};
    });
    QObject::connect(&options, &BrushOptions::changed, choice, [&editor, &options, wasOn = false]() mutable {
        if (!std::exchange(wasOn, options.isInTerrainMode()) && wasOn) {
            editor.showDock("terrains");
        }
    });
    editor.addDock({.id = "terrains", .title = TerrainPanel::tr("Terrains"), .place = DockPlace::RightBottom},
                   new TerrainPanel(editor, *choice));
    editor.tools().add({.id = "terrain",
                        .text = TerrainPanel::tr("Terrain Brush"),
                        .key = Qt::Key_T,
                        .icon = "terrain",
                        .order = 20,
                        .hint = TerrainPanel::tr(
                            "Ctrl: whole tiles. Shift: a line. Alt: opposite side too. Right button picks.")},
                       std::make_unique<TerrainTool>(editor, *choice));
}

} // namespace tileweld
