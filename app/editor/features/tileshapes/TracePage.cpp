#include "editor/features/tileshapes/TracePage.h"

#include "editor/features/tileshapes/ShapeCommands.h"
#include "editor/features/tileshapes/ShapeHost.h"
#include "editor/widgets/PanelParts.h"
#include "editor/workbench/ActionRegistry.h"
#include "editor/workbench/Workbench.h"
#include "render/ImageCache.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QSlider>
#include <QSpinBox>
#include <QToolButton>

namespace tileweld {
namespace {

QSpinBox* addTraceSetting(QGridLayout& layout, int row, const QString& name, int least, int greatest,
                          int value)
{
    auto* slider = new QSlider(Qt::Horizontal);
    auto* box = new QSpinBox;
    slider->setRange(least, greatest);
    box->setRange(least, greatest);
    slider->setAccessibleName(name);
    box->setAccessibleName(name);
    QObject::connect(slider, &QSlider::valueChanged, box, &QSpinBox::setValue);
    QObject::connect(box, &QSpinBox::valueChanged, slider, &QSlider::setValue);
    box->setValue(value);
    layout.addWidget(new QLabel(name), row, 0);
    layout.addWidget(slider, row, 1);
    layout.addWidget(box, row, 2);
    return box;
}

} // namespace

TracePage::TracePage(Workbench& workbench, ShapeCommands& commands)
    : m_workbench(workbench), m_commands(commands), m_keepsHoles(new QCheckBox(tr("Keep holes"))),
      m_result(wrappingLabel()), m_tracing([this](const TileShapes& shapes) { takePreview(shapes); },
                                           [this](const QString& error) { m_result->setText(error); })
{
    const TraceOptions& options = commands.traceOptions();
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(6, 6, 6, 6);
    m_threshold = addTraceSetting(*layout, 0, tr("Threshold"), 1, 255, options.threshold);
    m_threshold->setToolTip(tr("The least alpha that counts as opaque"));
    m_budget = addTraceSetting(*layout, 1, tr("Vertices"), 3, 128, options.vertexBudget);
    m_budget->setToolTip(tr("At most this many, unless more are needed where the tile meets its neighbours"));
    m_keepsHoles->setChecked(options.keepHoles);
    m_result->setObjectName("traceResult");

    const ActionRegistry& actions = workbench.actions();
    QToolButton* apply = actionButton(actions.find("shapes.trace"));
    QToolButton* rest = actionButton(actions.find("shapes.traceRest"));
    QToolButton* all = actionButton(actions.find("shapes.traceAll"));
    apply->defaultAction()->setIconText(tr("Trace Selected Tiles"));
    layout->addWidget(m_keepsHoles, 2, 0, 1, 3);
    layout->addWidget(m_result, 3, 0, 1, 3);
    layout->setRowStretch(3, 1);
    for (QToolButton* button : {apply, rest, all}) {
        button->setAutoRaise(false);
        button->setToolButtonStyle(Qt::ToolButtonTextOnly);
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        layout->addWidget(button, layout->rowCount(), 0, 1, 3);
    }
    layout->setVerticalSpacing(2);

    connect(m_threshold, &QSpinBox::valueChanged, this, &TracePage::startPreview);
    connect(m_budget, &QSpinBox::valueChanged, this, &TracePage::startPreview);
    connect(m_keepsHoles, &QCheckBox::toggled, this, &TracePage::startPreview);
    connect(&workbench, &Workbench::documentSwitched, this, &TracePage::startPreview);
    connect(&workbench, &Workbench::selectionChanged, this, &TracePage::startPreview);
    connect(&workbench, &Workbench::imagesChanged, this, &TracePage::startPreview);
}

void TracePage::showEvent(QShowEvent* /*event*/)
{
    startPreview();
}

void TracePage::hideEvent(QHideEvent* /*event*/)
{
    startPreview();
    emit previewChanged(std::nullopt);
}

void TracePage::startPreview()
{
    const TraceOptions options{m_threshold->value(), m_budget->value(), m_keepsHoles->isChecked()};
    m_commands.setTraceOptions(options);
    m_tracing.cancel();
    const auto tile = CurrentTile::of(m_workbench);
    if (!isVisible() || !tile) {
        m_result->clear();
        return;
    }
    m_tracing.runNext(
        [tileset = m_workbench.document()->currentTileset()->tileset, id = tile->id, options,
         image = m_workbench.images().tile(*tile->tileset, tile->id).copy()](Progress& progress) {
            return shapesCovering(*tileset, id, traceAlpha(image, options, &progress));
        });
}

void TracePage::takePreview(const TileShapes& shapes)
{
    std::size_t vertices = 0;
    for (const MapObject& shape : shapes) {
        vertices += withEditablePoints(shape).points.size();
    }
    m_result->setText(shapes.empty() ? tr("Preview: nothing is opaque")
                      : shapes.size() == 1
                          ? tr("Preview: %1 vertices").arg(vertices)
                          : tr("Preview: %1 vertices in %2 shapes").arg(vertices).arg(shapes.size()));
    emit previewChanged(shapes);
}

} // namespace tileweld
