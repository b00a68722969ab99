#include "editor/features/maps/NewMap.h"

#include "editor/features/files/CurrentProject.h"
#include "editor/features/maps/Resizing.h"
#include "editor/widgets/Background.h"
#include "editor/widgets/Dialogs.h"
#include "editor/widgets/PlainText.h"
#include "editor/workbench/ActionRegistry.h"
#include "editor/workbench/Workbench.h"
#include "render/QtTypes.h"
#include "tileweld/base/Limits.h"
#include "tileweld/edit/layers/EmptyLevel.h"
#include "tileweld/formats/MapFile.h"
#include "tileweld/model/Remaps.h"

#include <QCheckBox>
#include <QComboBox>
#include <QCoreApplication>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QMainWindow>
#include <QPushButton>
#include <QSettings>
#include <QSpinBox>

namespace tileweld {

namespace {

/// Each field is remembered under its object name.
class NewMapDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(NewMapDialog)

public:
    /// The new level can start like `sibling`, which may be null.
    NewMapDialog(QWidget& parent, const Document* sibling) : QDialog(&parent), m_form(new QFormLayout(this))
    {
        setWindowTitle(tr("New Map"));
        m_settings.beginGroup("newMap");
        m_isLikeSibling->setText(
            tr("&Like %1: its layers, and the project's tilesets")
                .arg(sibling != nullptr ? plainLabel(sibling->displayName()) : QString()));
        m_isLikeSibling->setChecked(sibling != nullptr);
        m_form->addRow(m_isLikeSibling);
        m_isLikeSibling->setVisible(sibling != nullptr);
        m_width = addNumber(tr("&Width:"), "width", 30, tr(" cells"));
        m_height = addNumber(tr("&Height:"), "height", 20, tr(" cells"));
        m_isInfinite->setChecked(m_settings.value("infinite").toBool());
        m_form->addRow(QString(), m_isInfinite);
        m_tileWidth = addNumber(tr("&Tile width:"), "tileWidth", 32, tr(" px"));
        m_tileHeight = addNumber(tr("Tile h&eight:"), "tileHeight", 32, tr(" px"));
        m_verdict->setWordWrap(true);
        m_verdict->setMinimumHeight(2 * fontMetrics().lineSpacing());
        m_form->addRow(m_verdict);
        // Each list is in the order of its enumeration.
        m_orientation = addChoice(
            tr("O&rientation:"), "orientation",
            {tr("Orthogonal"), tr("Isometric"), tr("Isometric, staggered"), tr("Hexagonal"), tr("Oblique")});
        m_renderOrder = addChoice(tr("Ren&der order:"), "renderOrder",
                                  {tr("Right, down"), tr("Right, up"), tr("Left, down"), tr("Left, up")});
        m_encoding = addChoice(tr("Layer &format:"), "encoding",
                               {tr("CSV"), tr("XML (deprecated)"), tr("Base64"), tr("Base64, zlib"),
                                tr("Base64, gzip"), tr("Base64, Zstandard")});
        m_ok = addDialogButtons(*this).button(QDialogButtonBox::Ok);
        connect(m_isInfinite, &QCheckBox::toggled, this, &NewMapDialog::showVerdict);
        connect(m_isLikeSibling, &QCheckBox::toggled, this, &NewMapDialog::showVerdict);
        if (sibling != nullptr) {
            m_siblingGrid = sibling->map().grid;
            m_width->setValue(m_siblingGrid.width);
            m_height->setValue(m_siblingGrid.height);
            m_isInfinite->setChecked(m_siblingGrid.infinite);
        }
        m_width->setFocus();
        showVerdict();
    }

    bool isLikeSibling() const { return m_isLikeSibling->isChecked(); }

    Map map() const
    {
        Map map;
        map.grid = {.orientation = static_cast<Orientation>(m_orientation->currentIndex()),
                    .width = m_width->value(),
                    .height = m_height->value(),
                    .tileWidth = m_tileWidth->value(),
                    .tileHeight = m_tileHeight->value(),
                    .infinite = m_isInfinite->isChecked()};
        if (map.grid.orientation == Orientation::Hexagonal) {
            map.grid.hexSideLength = map.grid.tileHeight / 2;
        }
        map.renderOrder = static_cast<RenderOrder>(m_renderOrder->currentIndex());
        if (isLikeSibling()) {
            const Grid size = std::exchange(map.grid, m_siblingGrid);
            map.grid.width = size.width;
            map.grid.height = size.height;
            map.grid.infinite = size.infinite;
        }
        map.layers = {
            {.id = map.nextLayerId++,
             .name = tr("Tile Layer 1").toStdString(),
             .content = TileLayer{.encoding = static_cast<CellEncoding>(m_encoding->currentIndex())}}};
        return map;
    }

    void accept() override
    {
        for (const QSpinBox* field : findChildren<QSpinBox*>()) {
            m_settings.setValue(field->objectName(), field->value());
        }
        for (const QComboBox* field : findChildren<QComboBox*>()) {
            m_settings.setValue(field->objectName(), field->currentIndex());
        }
        m_settings.setValue("infinite", m_isInfinite->isChecked());
        QDialog::accept();
    }

private:
    QSpinBox* addNumber(const QString& label, const QString& name, int usual, const QString& unit)
    {
        QSpinBox* field = addNumberRow(*m_form, label, name, 1, limits::coordinatePx,
                                       m_settings.value(name, usual).toInt());
        field->setSuffix(unit);
        field->selectAll();
        connect(field, &QSpinBox::valueChanged, this, &NewMapDialog::showVerdict);
        return field;
    }

    QComboBox* addChoice(const QString& label, const QString& name, const QStringList& choices)
    {
        auto* field = new QComboBox;
        field->setObjectName(name);
        field->addItems(choices);
        field->setCurrentIndex(std::clamp(m_settings.value(name).toInt(), 0, field->count() - 1));
        connect(field, &QComboBox::currentIndexChanged, this, &NewMapDialog::showVerdict);
        m_form->addRow(label, field);
        return field;
    }

    void showVerdict()
    {
        for (QWidget* field : std::initializer_list<QWidget*>{m_tileWidth, m_tileHeight, m_orientation,
                                                              m_renderOrder, m_encoding}) {
            // QFormLayout::setRowVisible() needs Qt 6.4.
            field->setVisible(!isLikeSibling());
            m_form->labelForField(field)->setVisible(!isLikeSibling());
        }
        const SizeVerdict verdict = judgeSize(map().grid, 1);
        m_verdict->setText(verdict.text);
        m_ok->setEnabled(verdict.isAllowed);
    }

    QSettings m_settings;
    Grid m_siblingGrid;
    QFormLayout* m_form;
    QCheckBox* m_isLikeSibling = new QCheckBox;
    QSpinBox* m_width;
    QSpinBox* m_height;
    QSpinBox* m_tileWidth;
    QSpinBox* m_tileHeight;
    QCheckBox* m_isInfinite = new QCheckBox(tr("&Infinite"));
    QLabel* m_verdict = new QLabel;
    QComboBox* m_orientation;
    QComboBox* m_renderOrder;
    QComboBox* m_encoding;
    QPushButton* m_ok;
};

/// With many more, a level's list would be of no use; the Project panel adds any of them.
void addTilesetsOfProject(Workbench& workbench, Map& map)
{
    constexpr std::size_t mostAdded = 16;
    std::vector<ProjectEntry> entries = listCurrentProject(workbench).value_or(ProjectListing()).entries;
    std::erase_if(entries, [&](const ProjectEntry& entry) {
        return entry.role != FileRole::Tileset || map.indexOfTileset(entry.file) >= 0;
    });
    if (entries.size() > mostAdded) {
        return;
    }
    runWithProgress(workbench.window(), Workbench::tr("Reading the tilesets…"),
                    [&, options = workbench.project().readOptions()](Progress& progress) {
                        for (const ProjectEntry& entry : entries) {
                            Progress::report(&progress, 0);
                            try {
                                const Tileset tileset = readTileset(entry.file, options);
                                map.addTileset(tileset);
                                setRemapsFollowed(map.properties, tileset, remapsOf(tileset));
                            } catch (const Error&) {
                                continue; // Adding it by hand says why.
                            }
                        }
                    });
}

} // namespace

Map levelLikeCurrent(Workbench& workbench)
{
    Map map = emptiedLike(workbench.document()->map());
    addTilesetsOfProject(workbench, map);
    return map;
}

void createMap(Workbench& workbench, const std::filesystem::path& member)
{
    const bool hasSibling = !member.empty() && member == memberOfCurrentProject(workbench) &&
                            workbench.document()->fileState().level.empty();
    NewMapDialog dialog(workbench.window(), hasSibling ? workbench.document() : nullptr);
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    Map map = dialog.isLikeSibling() ? levelLikeCurrent(workbench) : dialog.map();
    map.grid = dialog.map().grid;
    map.projectFiles.clear();
    try {
        // Until it is saved, it has the classes and rules of a level in that folder.
        if (const std::filesystem::path place = member.parent_path() / "untitled.tmx"; !member.empty()) {
            map.projectFiles = readProjectFilesOf(place, workbench.project().readOptions());
            map.savedAs = map.projectFiles.empty() && !dialog.isLikeSibling() ? "" : place;
        }
    } catch (const Error& error) {
        workbench.showStatus(toQt(error));
    }
    workbench.addDocument(std::move(map));
}

void installNewMap(Workbench& workbench)
{
    const ActionSpec spec{.id = "file.new",
                          .text = Workbench::tr("&New Map…"),
                          .menu = Menu::File,
                          .section = 10,
                          .keys = {Qt::CTRL | Qt::Key_N},
                          .icon = "new",
                          .needs = Needs::Nothing,
                          .onToolBar = true};
    workbench.actions().add(spec, [&workbench] { createMap(workbench, memberOfCurrentProject(workbench)); });
}

} // namespace tileweld
