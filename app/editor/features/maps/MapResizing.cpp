#include "editor/features/maps/MapResizing.h"

#include "editor/canvas/ToolSet.h"
#include "editor/features/Editor.h"
#include "editor/features/maps/Resizing.h"
#include "editor/widgets/Background.h"
#include "editor/widgets/Dialogs.h"
#include "render/Extents.h"
#include "render/QtTypes.h"
#include "tileweld/base/Limits.h"
#include "tileweld/edit/ldtk/LevelEdits.h"
#include "tileweld/edit/project/ProjectEdits.h"

#include <QButtonGroup>
#include <QCheckBox>
#include <QCoreApplication>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QMainWindow>
#include <QPushButton>
#include <QSpinBox>
#include <QToolButton>
#include <cmath>

namespace tileweld {

namespace {

class ResizeDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(ResizeDialog)

public:
    ResizeDialog(const Map& map, QWidget& parent) : QDialog(&parent), m_grid(map.grid)
    {
        setWindowTitle(tr("Resize Map"));
        m_tileLayers = static_cast<int>(std::ranges::count_if(map.allLayers(), [](const PlacedLayer& placed) {
            return placed.layer->as<TileLayer>() != nullptr;
        }));
        constexpr int most = limits::coordinatePx;
        auto* form = new QFormLayout(this);
        m_width = addNumberRow(*form, tr("&Width:"), "width", 1, most, m_grid.width);
        m_height = addNumberRow(*form, tr("&Height:"), "height", 1, most, m_grid.height);
        form->addRow(QString(), m_verdict);
        form->addRow(tr("Keep at:"), makeAnchorPad());
        m_right = addNumberRow(*form, tr("Move &right by:"), "right", -most, most, 0);
        m_down = addNumberRow(*form, tr("Move &down by:"), "down", -most, most, 0);
        for (QSpinBox* field : {m_width, m_height, m_right, m_down}) {
            field->setSuffix(tr(" cells"));
        }
        m_width->selectAll();
        m_verdict->setWordWrap(true);
        form->addRow(m_removesObjects);
        m_removesObjects->setVisible(map.ldtkFile() == nullptr);
        m_ok = addDialogButtons(*this).button(QDialogButtonBox::Ok);

        connect(m_width, &QSpinBox::valueChanged, this, &ResizeDialog::followSize);
        connect(m_height, &QSpinBox::valueChanged, this, &ResizeDialog::followSize);
        connect(&m_anchors, &QButtonGroup::idClicked, this, &ResizeDialog::followSize);
        followSize();
    }

    /// In the cells of the map as it is.
    CellRect area() const
    {
        return {-m_right->value(), -m_down->value(), m_width->value() - m_right->value(),
                m_height->value() - m_down->value()};
    }
    bool removesOutsideObjects() const { return m_removesObjects->isChecked(); }

private:
    QLayout* makeAnchorPad()
    {
        const QStringList names{tr("Top left"),    tr("Top"),    tr("Top right"),
                                tr("Left"),        tr("Centre"), tr("Right"),
                                tr("Bottom left"), tr("Bottom"), tr("Bottom right")};
        const QString arrows = QStringLiteral(u"↖↑↗←•→↙↓↘");
        auto* pad = new QGridLayout;
        pad->setSpacing(2);
        pad->setColumnStretch(3, 1);
        for (int index = 0; index < names.size(); ++index) {
            auto* button = new QToolButton;
            button->setText(arrows[index]);
            button->setAccessibleName(names[index]);
            button->setToolTip(names[index]);
            button->setFixedSize(28, 28);
            button->setCheckable(true);
            button->setChecked(index == 0);
            m_anchors.addButton(button, index);
            pad->addWidget(button, index / 3, index % 3);
        }
        return pad;
    }

    void followSize()
    {
        m_right->setValue((m_width->value() - m_grid.width) * (m_anchors.checkedId() % 3) / 2);
        m_down->setValue((m_height->value() - m_grid.height) * (m_anchors.checkedId() / 3) / 2);
        Grid grid = m_grid;
        grid.width = m_width->value();
        grid.height = m_height->value();
        const SizeVerdict verdict = judgeSize(grid, m_tileLayers);
        m_verdict->setText(verdict.text);
        m_ok->setEnabled(verdict.isAllowed);
    }

    Grid m_grid;
    int m_tileLayers;
    QSpinBox* m_width;
    QSpinBox* m_height;
    QSpinBox* m_right;
    QSpinBox* m_down;
    QLabel* m_verdict = new QLabel;
    QCheckBox* m_removesObjects = new QCheckBox(tr("Remove &objects outside the map"));
    QButtonGroup m_anchors;
    QPushButton* m_ok;
};

/// An LDtk layer may have a grid of its own.
CellRect inMapCells(const Map& map, const Layer& layer, const CellRect& own)
{
    const bool isSame = own.isEmpty() || map.gridOf(layer) == map.grid;
    return isSame ? own : map.grid.cellsTouching(grown(map.gridOf(layer).boundsOf(own), -0.25));
}

CellRect usedCellsOf(const Map& map)
{
    CellRect used;
    for (const PlacedLayer& placed : map.allLayers()) {
        if (const auto* layer = placed.layer->as<TileLayer>()) {
            used = used.united(inMapCells(map, *placed.layer, layer->cells.usedCells()));
        }
    }
    return used;
}

} // namespace

Vec2 listedSizeOf(const Map& map)
{
    const Bounds bounds = mapBounds(map);
    return {std::round(bounds.width()), std::round(bounds.height())};
}

void resizeCurrentMap(Editor& editor, const QString& text, const CellRect& area, bool removesOutsideObjects)
{
    editor.tools().cancel();
    Document& document = *editor.document();
    if (area.isEmpty()) {
        editor.showStatus(Editor::tr("Nothing would be left of the map."));
        return;
    }
    if (document.map().ldtkFile() != nullptr) {
        try {
            document.editProject(text, [&](Project& project) {
                resizeLdtkLevel(project, document.id(), document.map().grid.boundsOf(area));
            });
            document.select([](Selection& selection) { selection.cells = {}; });
        } catch (const Error& error) {
            editor.showStatus(toQt(error.message().cause));
        }
        return;
    }
    Map map = document.map();
    const auto work = [&](Progress& progress) { map = resized(map, area, removesOutsideObjects, &progress); };
    if (runWithProgress(editor.window(), text, work)) {
        const Vec2 shift = map.grid.anchor({area.left, area.top}) - map.grid.anchor({0, 0});
        document.editProject(text, [&](Project& project) {
            setMap(project, document.id(), map);
            if (map.worldFile() != nullptr && !map.grid.infinite) {
                // Its tiles stay where they are in the world.
                ProjectFile world = *map.worldFile();
                for (WorldLevel& level : world.levels) {
                    if (level.file == document.filePath() && !level.isByPattern) {
                        level.origin = level.origin + shift;
                        level.size = listedSizeOf(map);
                    }
                }
                setProjectFile(project, world);
            }
        });
        document.select([](Selection& selection) { selection.cells = {}; });
    }
}

void installMapResizing(Editor& editor)
{
    const auto spec = [](const char* id, const QString& text, const char* icon,
                         std::function<bool()> enabledIf) {
        return ActionSpec{.id = id,
                          .text = text,
                          .menu = Menu::Map,
                          .section = 10,
                          .icon = icon,
                          .enabledIf = std::move(enabledIf)};
    };
    const auto isFinite = [&editor] { return !editor.document()->map().grid.infinite; };
    const auto hasSelection = [&editor] {
        return editor.document()->currentLayer() != nullptr &&
               editor.document()->selection().cells != TileGrid();
    };

    editor.actions().add(spec("map.resize", Editor::tr("&Resize Map…"), "resize", isFinite), [&editor] {
        ResizeDialog dialog(editor.document()->map(), editor.window());
        if (dialog.exec() == QDialog::Accepted) {
            resizeCurrentMap(editor, Editor::tr("Resize Map"), dialog.area(), dialog.removesOutsideObjects());
        }
    });
    editor.actions().add(spec("map.crop", Editor::tr("&Crop to Selection"), "crop", hasSelection), [&editor] {
        resizeCurrentMap(editor, Editor::tr("Crop to Selection"),
                         inMapCells(editor.document()->map(), *editor.document()->currentLayer(),
                                    editor.document()->selection().cells.usedCells()),
                         true);
    });
    editor.actions().add(spec("map.cropToTiles", Editor::tr("Crop to &Tiles"), "", isFinite), [&editor] {
        resizeCurrentMap(editor, Editor::tr("Crop to Tiles"), usedCellsOf(editor.document()->map()), false);
    });
}

} // namespace tileweld
