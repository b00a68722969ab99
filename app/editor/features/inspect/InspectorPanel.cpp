#include "editor/features/inspect/InspectorPanel.h"

#include "editor/canvas/Canvas.h"
#include "editor/features/Editor.h"
#include "editor/features/inspect/Inspector.h"
#include "editor/features/objects/EditObject.h"
#include "editor/features/tilesets/TilesetCommands.h"
#include "editor/features/tileshapes/ShapePanel.h"
#include "editor/widgets/Icons.h"
#include "editor/widgets/PanelParts.h"
#include "editor/widgets/PlainText.h"
#include "render/ImageCache.h"
#include "render/QtTypes.h"

#include <QFormLayout>
#include <QLabel>
#include <QListWidget>
#include <QMainWindow>
#include <QPushButton>

namespace tileweld {

namespace {

/// The map may have changed since the source was found.
void openTileShape(Editor& editor, const InspectedSource& source, const Layer& layer)
{
    Document& document = *editor.document();
    const TileRef tile = document.map().tileOf(source.gid);
    auto* panel = editor.window().findChild<ShapePanel*>();
    if (tile.tileset == nullptr || panel == nullptr) {
        return;
    }
    if (const auto* tiles = layer.as<TileLayer>();
        tiles != nullptr && tiles->cells.at(source.cell) == source.gid) {
        panel->openCell(layer.id, source.cell);
    } else {
        selectTiles(document, tile.tilesetIndex, {tile.id});
        panel->open();
    }
    if (source.tileShape >= 0) {
        document.select([&](Selection& selection) {
            selection.shapeIndices = {source.tileShape};
            selection.subject = Subject::Shapes;
        });
    }
}

/// The tile collision editor takes the lower part of the canvas as it opens.
void keepInspectedPlaceInView(const Editor& editor, Vec2 place)
{
    constexpr double screenMargin = 24;
    editor.window().layout()->activate();
    Canvas& canvas = editor.canvas();
    if (!toQt(grown(canvas.visibleArea(), -screenMargin / canvas.zoom())).contains(toQt(place))) {
        canvas.setCenter(place);
    }
}

} // namespace

InspectorPanel::InspectorPanel(Editor& editor, Inspector& inspector)
    : m_editor(editor), m_inspector(inspector), m_title(wrappingLabel()), m_facts(new QFormLayout),
      m_sourcesTitle(new QLabel), m_sources(new QListWidget), m_goTo(new QPushButton(tr("&Go to Shape"))),
      m_reasons(wrappingLabel())
{
    m_facts->setVerticalSpacing(1);
    m_facts->setHorizontalSpacing(10);
    m_sourcesTitle->setBuddy(m_sources);
    m_sources->setAccessibleName(tr("Sources"));
    m_sources->setIconSize({24, 24});
    m_sources->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_sources->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_sources->setMinimumHeight(4 * fontMetrics().height());

    auto* heading = new QHBoxLayout;
    heading->addWidget(m_sourcesTitle, 1);
    heading->addWidget(m_goTo);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 4, 6, 4);
    layout->setSpacing(3);
    layout->addWidget(m_title);
    layout->addLayout(m_facts);
    layout->addLayout(heading);
    layout->addWidget(m_sources, 1);
    layout->addWidget(m_reasons);
    layout->addStretch();
    m_reasons->setObjectName("inspector.reasons");
    for (const auto signal : {&Inspector::inspectionChanged, &Inspector::currentSourceChanged}) {
        connect(&inspector, signal, this, [this] {
            m_reasons->setText(m_inspector.currentSource() != nullptr ? m_inspector.currentSource()->reasons
                                                                      : QString());
        });
    }

    connect(&inspector, &Inspector::inspectionChanged, this, &InspectorPanel::showInspection);
    connect(m_sources, &QListWidget::currentRowChanged, &inspector, &Inspector::setCurrentSource);
    connect(m_sources, &QListWidget::itemActivated, this, &InspectorPanel::goToSource);
    connect(m_goTo, &QPushButton::clicked, this, &InspectorPanel::goToSource);
    showInspection();
}

void InspectorPanel::showInspection()
{
    const Inspection* inspection = m_inspector.inspection();
    QFont font = this->font();
    font.setBold(inspection != nullptr);
    m_title->setFont(font);
    m_title->setText(inspection != nullptr ? inspection->title
                                           : tr("Click a polygon or an edge with the Inspect tool."));
    while (m_facts->rowCount() > 0) {
        m_facts->removeRow(0);
    }
    if (inspection != nullptr) {
        for (const auto& [name, value] : inspection->facts) {
            QLabel* label = wrappingLabel(value);
            label->setAccessibleName(name);
            label->setAccessibleDescription(value);
            m_facts->addRow(name, label);
        }
    }
    showSources();
}

void InspectorPanel::showSources()
{
    const InspectedSource* current = m_inspector.currentSource();
    const QSignalBlocker blocker(m_sources);
    m_sources->clear();
    for (QWidget* part : std::initializer_list<QWidget*>{m_sourcesTitle, m_sources, m_goTo}) {
        part->setVisible(current != nullptr);
    }
    if (current == nullptr) {
        return;
    }
    m_sourcesTitle->setText(m_inspector.inspection()->sourcesTitle);
    for (const InspectedSource& source : m_inspector.inspection()->sources) {
        auto* item = new QListWidgetItem(iconOf(source), source.text, m_sources);
        item->setToolTip(plainToolTip(source.text));
        if (&source == current) {
            m_sources->setCurrentItem(item);
        }
    }
}

QIcon InspectorPanel::iconOf(const InspectedSource& source) const
{
    const TileRef tile = m_editor.document()->map().tileOf(source.gid);
    if (tile.tileset == nullptr) {
        return themedIcon(source.objectId ? "object-layer" : "rectangle");
    }
    const QImage image = m_editor.images().tile(*tile.tileset, tile.id);
    return QPixmap::fromImage(image.scaled(m_sources->iconSize() * 2, Qt::KeepAspectRatio));
}

void InspectorPanel::goToSource()
{
    if (m_inspector.currentSource() == nullptr) {
        return;
    }
    const InspectedSource source = *m_inspector.currentSource();
    if (source.isInNeighbour) {
        m_editor.showStatus(tr("This shape is in another level. Open that level to edit it."));
        return;
    }
    Document& document = *m_editor.document();
    const Layer* layer = document.map().findLayer(source.layerId);
    if (layer != nullptr && (!source.objectId || source.tileShape >= 0)) {
        openTileShape(m_editor, source, *layer);
        if (const std::optional<Vec2> place = m_inspector.place()) {
            keepInspectedPlaceInView(m_editor, *place);
        }
        return;
    }
    if (source.objectId) {
        editObject(m_editor, source.layerId, *source.objectId);
    } else {
        document.select([](Selection& selection) { selection.subject = Subject::Map; });
    }
    m_editor.showDock("properties");
}

} // namespace tileweld
