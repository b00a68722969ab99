#include "editor/features/painting/BrushOptions.h"

#include "editor/workbench/ActionRegistry.h"
#include "editor/workbench/Workbench.h"
#include "tileweld/edit/cells/StampShapes.h"

#include <QSpinBox>
#include <QToolBar>

namespace tileweld {

namespace {

constexpr int largestBrushSize = 64;
constexpr int stampMenuSection = 60;

} // namespace

BrushOptions& BrushOptions::of(Workbench& workbench)
{
    auto* options = workbench.findChild<BrushOptions*>();
    return options != nullptr ? *options : *new BrushOptions(workbench);
}

BrushOptions::BrushOptions(Workbench& workbench) : QObject(&workbench), m_workbench(workbench)
{
    addTurnActions();
    addModeActions();
    addSizeActions();
}

void BrushOptions::addModeActions()
{
    const auto add = [this](const QString& name, const QString& text, const QKeySequence& key,
                            const QString& icon, bool BrushOptions::* mode) {
        return m_workbench.actions().addSwitch({.id = "stamp." + name,
                                                .text = text,
                                                .menu = Menu::Tools,
                                                .section = stampMenuSection,
                                                .keys = {key},
                                                .icon = icon,
                                                .needs = Needs::TileLayer},
                                               false, [this, mode](bool on) {
                                                   this->*mode = on;
                                                   emit changed();
                                               });
    };
    add("random", tr("Ran&dom Mode"), Qt::Key_D, "random", &BrushOptions::m_isRandom);
    QAction* terrainMode = add("terrain", tr("Terrain Mode"), Qt::SHIFT | Qt::Key_T, "terrain-mode",
                               &BrushOptions::m_isInTerrainMode);
    terrainMode->setWhatsThis(
        tr("Paints the terrain that is chosen in Terrains, and mends the tiles around it."));
    // Whoever picks tiles wants to paint with them.
    connect(&m_workbench, &Workbench::stampChanged, terrainMode,
            [terrainMode] { terrainMode->setChecked(false); });
}

std::optional<TerrainInk> BrushOptions::terrain() const
{
    std::optional<TerrainInk> ink = m_isInTerrainMode && m_terrainSource ? m_terrainSource() : std::nullopt;
    if (ink) {
        ink->seed = m_seed;
    }
    return ink;
}

void BrushOptions::addTurnActions()
{
    const auto add = [this](const QString& name, const QString& text, const QKeySequence& key, Turn turn) {
        m_workbench.actions().add({.id = "stamp." + name,
                                   .text = text,
                                   .menu = Menu::Tools,
                                   .section = stampMenuSection,
                                   .keys = {key},
                                   .icon = name,
                                   .needs = Needs::TileLayer,
                                   .enabledIf = [this] { return !m_workbench.stamp().isEmpty(); }},
                                  [this, turn] {
                                      m_workbench.setStamp(turnedStamp(m_workbench.stamp(), turn,
                                                                       m_workbench.document()->map().grid));
                                  });
    };
    add("flip-horizontal", tr("Flip Stamp &Horizontally"), Qt::Key_X, Turn::FlipHorizontally);
    add("flip-vertical", tr("Flip Stamp &Vertically"), Qt::Key_Y, Turn::FlipVertically);
    add("rotate-left", tr("Turn Stamp &Left"), Qt::SHIFT | Qt::Key_Z, Turn::Anticlockwise);
    add("rotate-right", tr("Turn Stamp &Right"), Qt::Key_Z, Turn::Clockwise);
}

void BrushOptions::addSizeActions()
{
    const auto add = [this](const QString& id, const QString& text, const QKeySequence& key, int step) {
        m_workbench.actions().add({.id = id,
                                   .text = text,
                                   .menu = Menu::Tools,
                                   .section = stampMenuSection,
                                   .keys = {key},
                                   .needs = Needs::TileLayer},
                                  [this, step] { setSize(m_size + step); });
    };
    add("brush.smaller", tr("Smaller Brush"), Qt::Key_Comma, -1);
    add("brush.larger", tr("Larger Brush"), Qt::Key_Period, 1);
}

std::optional<std::uint32_t> BrushOptions::randomSeed() const
{
    return m_isRandom ? std::optional(m_seed) : std::nullopt;
}

void BrushOptions::setSize(int size)
{
    m_size = std::clamp(size, 1, largestBrushSize);
    emit changed();
}

void BrushOptions::addStampControls(QToolBar& toolBar) const
{
    for (const char* id : {"stamp.flip-horizontal", "stamp.flip-vertical", "stamp.rotate-left",
                           "stamp.rotate-right", "stamp.random", "stamp.terrain"}) {
        toolBar.addAction(m_workbench.actions().find(id));
    }
}

void BrushOptions::addSizeControl(QToolBar& toolBar)
{
    auto* box = new QSpinBox;
    box->setObjectName("brushSize");
    box->setAccessibleName(tr("Brush size"));
    box->setToolTip(tr("Brush size, in cells"));
    box->setPrefix(tr("Size "));
    box->setRange(1, largestBrushSize);
    box->setValue(m_size);
    connect(box, &QSpinBox::valueChanged, this, &BrushOptions::setSize);
    connect(this, &BrushOptions::changed, box, [this, box] {
        if (box->value() != m_size) {
            box->setValue(m_size);
        }
    });
    toolBar.addWidget(box);
}

} // namespace tileweld
