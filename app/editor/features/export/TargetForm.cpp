#include "editor/features/export/TargetForm.h"

#include "editor/widgets/Icons.h"
#include "render/QtTypes.h"
#include "tileweld/export/ExportFormats.h"
#include "tileweld/navigation/FreeSpace.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>
#include <QToolButton>

namespace tileweld {
namespace {

QString titleOfShape(PieceShape shape)
{
    switch (shape) {
    case PieceShape::Outline:
        return TargetForm::tr("Outlines with holes");
    case PieceShape::Keyhole:
        return TargetForm::tr("Keyholes: one ring each");
    case PieceShape::Convex:
        return TargetForm::tr("Convex pieces");
    case PieceShape::Triangles:
        return TargetForm::tr("Triangles");
    case PieceShape::Rects:
        return TargetForm::tr("Rectangles");
    }
    return {};
}

/// Each engine starts from its own best shape and scale.
void switchFormat(ExportOptions& target, const ExportFormat& format)
{
    target.format = format.name;
    target.shape.reset();
    target.pixelsPerUnit.reset();
    if (!format.canSimplify) {
        target.simplifyPx = 0;
    }
    if (!format.isMesh) {
        target.radius.reset();
    }
    if (format.limits.polygonVertices > 0) {
        target.maxVertices = std::min(target.maxVertices, format.limits.polygonVertices);
    }
    if (!target.file.empty() && !format.hasExtensionOf(target.file)) {
        target.file.replace_extension(format.extensions.front());
    }
}

} // namespace

TargetForm::TargetForm(std::filesystem::path folder)
    : m_folder(std::move(folder)), m_format(new QComboBox), m_file(new QLineEdit), m_shape(new QComboBox),
      m_maxVertices(new QSpinBox), m_simplify(new QDoubleSpinBox), m_pixelsPerUnit(new QDoubleSpinBox),
      m_radius(new QDoubleSpinBox), m_name(new QLineEdit),
      m_sources(new QCheckBox(tr("Record the &tile behind each edge"))),
      m_tiles(new QCheckBox(tr("Add the tile &layers"))),
      m_occluders(new QCheckBox(tr("Add light occlu&ders")))
{
    for (const ExportFormat& format : exportFormats()) {
        m_format->addItem(toQt(std::string(format.title)), toQt(std::string(format.name)));
    }
    m_format->setMaxVisibleItems(m_format->count());
    m_simplify->setRange(0, 1024);
    m_simplify->setSingleStep(0.5);
    m_simplify->setSuffix(tr(" px"));
    m_simplify->setSpecialValueText(tr("Off"));
    m_simplify->setToolTip(tr("Drops vertices, staying within this distance of the exact outline"));
    m_radius->setObjectName("exportRadius");
    m_radius->setRange(0, mostRadius);
    m_radius->setSuffix(tr(" px"));
    m_radius->setSpecialValueText(tr("⅜ of a tile"));
    m_radius->setToolTip(tr("Of the agent that walks on the mesh"));
    m_pixelsPerUnit->setDecimals(3);
    m_pixelsPerUnit->setRange(ExportOptions::leastPixelsPerUnit, ExportOptions::mostPixelsPerUnit);
    m_pixelsPerUnit->setToolTip(tr("How many pixels make one of the engine's units, such as a metre"));

    auto* browseButton = new QToolButton;
    browseButton->setIcon(themedIcon("open"));
    browseButton->setText(tr("Choose the file"));
    browseButton->setToolTip(browseButton->text());
    connect(browseButton, &QToolButton::clicked, this, &TargetForm::browse);
    auto* fileRow = new QHBoxLayout;
    fileRow->addWidget(m_file);
    fileRow->addWidget(browseButton);
    auto* fileLabel = new QLabel(tr("F&ile:"));
    fileLabel->setBuddy(m_file);

    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    form->addRow(tr("&Format:"), m_format);
    form->addRow(fileLabel, fileRow);
    form->addRow(tr("&Shape:"), m_shape);
    form->addRow(tr("Most &vertices:"), m_maxVertices);
    form->addRow(tr("Si&mplify:"), m_simplify);
    form->addRow(tr("Ra&dius:"), m_radius);
    form->addRow(tr("&Pixels per unit:"), m_pixelsPerUnit);
    form->addRow(tr("&Name:"), m_name);
    m_name->setPlaceholderText(tr("The level's"));
    m_name->setToolTip(tr("Of the symbols or the root node"));
    auto* switches = new QVBoxLayout;
    for (QCheckBox* box : {m_sources, m_tiles, m_occluders}) {
        switches->addWidget(box);
    }
    form->addRow(QString(), switches);
    connectControls();
}

void TargetForm::connectControls()
{
    m_format->setObjectName("exportFormat");
    connect(m_format, &QComboBox::activated, this, [this](int index) {
        if (&exportFormats()[index] != &formatOf(m_target)) {
            edit([index](ExportOptions& target) { switchFormat(target, exportFormats()[index]); });
        }
    });
    m_file->setObjectName("exportFile");
    connect(m_file, &QLineEdit::editingFinished, this, [this] {
        if (m_file->isModified()) {
            chooseFile(m_file->text().isEmpty() ? m_target.file : m_folder / toPath(m_file->text()));
        }
    });
    m_shape->setObjectName("exportShape");
    connect(m_shape, &QComboBox::activated, this, [this](int index) {
        edit([index](ExportOptions& target) { target.shape = formatOf(target).shapes.at(index); });
    });
    connect(m_maxVertices, &QSpinBox::valueChanged, this,
            [this](int count) { edit([count](ExportOptions& target) { target.maxVertices = count; }); });
    connect(m_simplify, &QDoubleSpinBox::valueChanged, this,
            [this](double pixels) { edit([pixels](ExportOptions& target) { target.simplifyPx = pixels; }); });
    connect(m_pixelsPerUnit, &QDoubleSpinBox::valueChanged, this, [this](double pixels) {
        edit([pixels](ExportOptions& target) { target.pixelsPerUnit = pixels; });
    });
    connect(m_radius, &QDoubleSpinBox::valueChanged, this, [this](double pixels) {
        edit([pixels](ExportOptions& target) {
            target.radius = pixels > 0 ? std::optional(pixels) : std::nullopt;
        });
    });
    connect(m_name, &QLineEdit::editingFinished, this, [this] {
        if (m_name->isModified()) {
            edit([this](ExportOptions& target) { target.name = m_name->text().trimmed().toStdString(); });
        }
    });
    for (const auto& [box, option] : {std::pair(m_sources, &ExportOptions::sources),
                                      {m_tiles, &ExportOptions::tiles},
                                      {m_occluders, &ExportOptions::occluders}}) {
        connect(box, &QCheckBox::clicked, this, [this, which = option](bool on) {
            edit([&](ExportOptions& target) { target.*which = on; });
        });
    }
    for (QAbstractSpinBox* box : findChildren<QAbstractSpinBox*>()) {
        box->setKeyboardTracking(false);
    }
}

void TargetForm::setTarget(const ExportOptions& target)
{
    m_target = target;
    showTarget();
}

void TargetForm::edit(const std::function<void(ExportOptions&)>& change)
{
    change(m_target);
    m_target.sources = m_target.sources && obstacleToSources(m_target).empty();
    if (!formatOf(m_target).holdsScenery) {
        m_target.tiles = m_target.occluders = false;
    }
    showTarget();
    emit edited(m_target);
}

/// An extension of another format switches to that, as it would on the command line.
void TargetForm::chooseFile(const std::filesystem::path& file)
{
    edit([&](ExportOptions& target) {
        const ExportFormat& current = formatOf(target);
        const ExportFormat* implied = formatOfExtension(file);
        target.file = file.lexically_normal();
        target.format = current.name;
        if (implied != nullptr && !current.hasExtensionOf(file)) {
            switchFormat(target, *implied);
        } else if (!file.has_extension()) {
            target.file.replace_extension(current.extensions.front());
        }
    });
}

void TargetForm::browse()
{
    QStringList patterns;
    for (const std::string_view extension : formatOf(m_target).extensions) {
        patterns << '*' + toQt(std::string(extension));
    }
    // The export itself asks before it replaces a file.
    const QString file =
        QFileDialog::getSaveFileName(this, tr("Export To"), toQt(m_target.file),
                                     tr("This format (%1);;All files (*)").arg(patterns.join(' ')), nullptr,
                                     QFileDialog::DontConfirmOverwrite);
    if (!file.isEmpty()) {
        chooseFile(toPath(file));
    }
}

void TargetForm::showTarget()
{
    const std::array blockers{QSignalBlocker(m_maxVertices), QSignalBlocker(m_simplify),
                              QSignalBlocker(m_pixelsPerUnit), QSignalBlocker(m_radius)};
    const ExportFormat& format = formatOf(m_target);
    const PieceShape shape = m_target.shape.value_or(format.shapes.front());
    m_format->setCurrentIndex(static_cast<int>(&format - exportFormats().data()));
    m_file->setText(toQt(m_target.file.lexically_proximate(m_folder)));
    m_shape->clear();
    for (const PieceShape offered : format.shapes) {
        m_shape->addItem(titleOfShape(offered));
    }
    m_shape->setCurrentText(titleOfShape(shape));
    const int engineMost = format.limits.polygonVertices;
    m_maxVertices->setRange(3, engineMost > 0 ? engineMost : ExportOptions::mostMaxVertices);
    m_maxVertices->setValue(m_target.maxVertices);
    m_maxVertices->setEnabled(!format.isMesh && (shape == PieceShape::Convex || shape == PieceShape::Rects));
    m_simplify->setValue(m_target.simplifyPx);
    m_radius->setValue(m_target.radius.value_or(0));
    for (QDoubleSpinBox* box : {m_simplify, m_radius}) {
        const bool isShown = box == m_radius ? format.isMesh : format.canSimplify;
        box->setVisible(isShown);
        qobject_cast<QFormLayout*>(layout())->labelForField(box)->setVisible(isShown);
    }
    m_pixelsPerUnit->setValue(m_target.pixelsPerUnit.value_or(format.pixelsPerUnit));
    m_pixelsPerUnit->setEnabled(format.canScale);
    m_name->setText(toQt(m_target.name));
    m_tiles->setChecked(m_target.tiles);
    m_occluders->setChecked(m_target.occluders);
    m_tiles->setVisible(format.holdsScenery);
    m_occluders->setVisible(format.holdsScenery);
    m_sources->setVisible(!format.holdsScenery);
    const bool canRecord = obstacleToSources(m_target).empty();
    m_sources->setChecked(m_target.sources);
    m_sources->setEnabled(canRecord);
    m_sources->setToolTip(canRecord ? tr("Lets a game tell ice from grass on one seamless outline")
                                    : tr("Needs Tileweld JSON with outlines that are not simplified"));
}

} // namespace tileweld
