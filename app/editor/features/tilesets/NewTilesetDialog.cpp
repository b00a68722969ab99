#include "editor/features/tilesets/NewTilesetDialog.h"

#include "editor/features/tilesets/ImageFiles.h"
#include "editor/features/tilesets/SheetPreview.h"
#include "editor/session/OpenProject.h"
#include "editor/widgets/Dialogs.h"
#include "editor/widgets/PanelParts.h"
#include "editor/widgets/PlainText.h"
#include "render/QtTypes.h"
#include "tileweld/base/Error.h"
#include "tileweld/edit/tilesets/TilesetEdits.h"
#include "tileweld/formats/TilesetUsers.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QSpinBox>
#include <ranges>

namespace tileweld {
namespace {

QSpinBox* sheetMeasureBox(const QString& name, int least, int value)
{
    auto* box = new QSpinBox;
    box->setAccessibleName(name);
    box->setRange(least, 8192);
    box->setSuffix(NewTilesetDialog::tr(" px"));
    box->setValue(value);
    return box;
}

QWidget* sideBySide(QWidget* wide, QWidget* other, int otherStretch)
{
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->addWidget(wide, 1);
    layout->addWidget(other, otherStretch);
    row->setFocusPolicy(wide->focusPolicy()); // Or its label's key would do nothing.
    row->setFocusProxy(wide);
    return row;
}

[[noreturn]] void refuseTileset(const QString& reason)
{
    throw Error({{}, {}, reason.toStdString()});
}

} // namespace

NewTilesetDialog::NewTilesetDialog(QWidget& parent, const Map& map, std::filesystem::path folder,
                                   const QStringList& images)
    : QDialog(&parent), m_map(map), m_folder(std::move(folder)), m_kind(new QComboBox),
      m_image(new QLineEdit), m_name(new QLineEdit),
      m_tileWidth(sheetMeasureBox(tr("Tile width"), 1, map.grid.tileWidth)),
      m_tileHeight(sheetMeasureBox(tr("Tile height"), 1, map.grid.tileHeight)),
      m_margin(sheetMeasureBox(tr("Margin"), 0, 0)), m_spacing(sheetMeasureBox(tr("Spacing"), 0, 0)),
      m_usesTransparentColor(new QCheckBox),
      m_setsMapTileSize(new QCheckBox(tr("&Use this tile size for the map"))),
      m_embeds(new QCheckBox(tr("&Embed in the map"))), m_file(new QLineEdit), m_preview(new SheetPreview),
      m_imageList(new QListWidget), m_summary(wrappingLabel()),
      m_buttons(new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel)), m_offer(noticeBox())
{
    setWindowTitle(tr("New Tileset"));
    m_imageList->setAccessibleName(tr("Images"));
    m_imageList->setMinimumSize(m_preview->minimumSize());
    m_imageList->setSelectionMode(QAbstractItemView::NoSelection);
    m_imageList->setIconSize({32, 32});
    m_imageList->setUniformItemSizes(true);
    m_summary->setObjectName("summary");

    auto* layout = new QGridLayout(this);
    layout->addLayout(createForm(), 0, 0);
    layout->addWidget(m_preview, 0, 1);
    layout->addWidget(m_imageList, 0, 1);
    layout->addWidget(m_summary, 1, 0, 1, 2);
    layout->addWidget(m_offer, 2, 0, 1, 2);
    layout->addWidget(m_buttons, 3, 0, 1, 2);
    m_offer->hide();
    layout->setColumnMinimumWidth(0, 360);
    layout->setColumnStretch(1, 1);
    layout->setRowStretch(0, 1);
    resizeWithinScreen(*this, {790, 440});

    // Most tiles are square, so the height follows the width until it is given a value of its own.
    connect(m_tileWidth, &QSpinBox::valueChanged, this,
            [this, previous = m_tileWidth->value()](int width) mutable {
                if (m_tileHeight->value() == std::exchange(previous, width)) {
                    m_tileHeight->setValue(width);
                }
            });
    for (QSpinBox* box : {m_tileWidth, m_tileHeight, m_margin, m_spacing}) {
        connect(box, &QSpinBox::valueChanged, this, &NewTilesetDialog::refresh);
    }
    for (QLineEdit* edit : {m_name, m_file}) {
        connect(edit, &QLineEdit::textChanged, this, &NewTilesetDialog::refresh);
    }
    for (QCheckBox* box : {m_usesTransparentColor, m_embeds}) {
        connect(box, &QCheckBox::toggled, this, &NewTilesetDialog::refresh);
    }
    connect(m_image, &QLineEdit::textChanged, this, &NewTilesetDialog::suggestNames);
    connect(m_image, &QLineEdit::textChanged, this, &NewTilesetDialog::lookForExisting);
    connect(m_kind, &QComboBox::currentIndexChanged, this, &NewTilesetDialog::refresh);
    connect(m_preview, &SheetPreview::pixelClicked, this, &NewTilesetDialog::pickTransparentColor);
    connect(m_buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(m_buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    m_kind->setCurrentIndex(images.size() > 1 ? 1 : 0);
    refresh();
    setImages(images);
}

QFormLayout* NewTilesetDialog::createForm()
{
    m_form = new QFormLayout;
    m_kind->addItems({tr("One image, cut into tiles"), tr("Loose images, one for each tile")});
    m_kind->setAccessibleName(tr("Source"));
    m_image->setAccessibleName(tr("Image"));
    m_name->setAccessibleName(tr("Name"));
    m_file->setAccessibleName(tr("Tileset file"));
    m_file->setToolTip(tr("Written when the map is saved. Other maps can then use the tileset too."));
    QPushButton* browse =
        textButton(tr("&Browse…"), [this] { setImages(chooseImages(*this, m_folder, !isSheet())); });

    m_form->addRow(tr("&Source:"), m_kind);
    m_form->addRow(tr("&Image:"), sideBySide(m_image, browse, 0));
    m_form->addRow(tr("&Name:"), m_name);
    addSheetRows(*m_form);
    m_form->addRow(QString(), m_embeds);
    m_form->addRow(tr("&File:"), m_file);
    return m_form;
}

void NewTilesetDialog::addSheetRows(QFormLayout& form)
{
    QWidget* tileSize = sideBySide(m_tileWidth, m_tileHeight, 1);
    m_margin->setToolTip(tr("The border around the whole image"));
    m_spacing->setToolTip(tr("The gap between two tiles"));
    m_usesTransparentColor->setToolTip(tr("Switch this on, then click the colour in the preview"));
    form.addRow(tr("&Tile size:"), tileSize);
    form.addRow(tr("&Margin:"), m_margin);
    form.addRow(tr("S&pacing:"), m_spacing);
    form.addRow(QString(), m_usesTransparentColor);
    form.addRow(QString(), m_setsMapTileSize);
    m_sheetFields = {tileSize, m_margin, m_spacing, m_usesTransparentColor};
    m_setsMapTileSize->setChecked(m_map.tilesets.empty() &&
                                  m_map.grid.orientation == Orientation::Orthogonal);
}

void NewTilesetDialog::offerTilesetsOf(std::filesystem::path member, ReadOptions options)
{
    m_member = std::move(member);
    m_options = std::move(options);
    lookForExisting();
}

void NewTilesetDialog::lookForExisting()
{
    m_search.cancel();
    offer({});
    if (const std::filesystem::path picture = m_tileset.image.path; !picture.empty()) {
        m_search.runNext([picture, member = m_member, options = m_options](Progress& progress) mutable {
            options.progress = &progress;
            const UserSearch search{.named = picture, .wantsTileset = [&](const Tileset& tileset) {
                                        return isSameFile(tileset.image.path, picture);
                                    }};
            const auto inProjectOf = [&](const std::filesystem::path& file) {
                return findUsers(
                           search, findProject(file, options), [](const auto&) { return false; }, options)
                    .tilesets;
            };
            const std::vector<Tileset> found = member.empty() ? std::vector<Tileset>() : inProjectOf(member);
            return found.empty() ? inProjectOf(picture) : found;
        });
    }
}

void NewTilesetDialog::offer(const std::vector<Tileset>& existing)
{
    qDeleteAll(m_offer->findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    m_offer->setVisible(!existing.empty());
    m_offer->layout()->addWidget(
        wrappingLabel(tr("This picture has a tileset already, with its shapes and properties.")));
    for (const Tileset& tileset : existing | std::views::take(3)) {
        m_offer->layout()->addWidget(textButton(tr("Use %1").arg(plainLabel(toQt(tileset.path.filename()))),
                                                [this, file = tileset.path] {
                                                    m_existingFile = file;
                                                    accept();
                                                }));
    }
}

bool NewTilesetDialog::isSheet() const
{
    return m_kind->currentIndex() == 0;
}

bool NewTilesetDialog::setsMapTileSize() const
{
    return m_setsMapTileSize->isChecked();
}

void NewTilesetDialog::setImages(const QStringList& files)
{
    if (files.isEmpty()) {
        return;
    }
    m_folder = toPath(files.front()).parent_path();
    if (isSheet()) {
        m_image->setText(QDir::toNativeSeparators(files.front()));
        m_tileWidth->setFocus();
        m_tileWidth->selectAll();
        return;
    }
    try {
        for (const Image& image : describeImages(files)) {
            m_looseImages.push_back(image);
            m_imageList->addItem(new QListWidgetItem(QIcon(toQt(image.path)), toQt(image.path.filename())));
        }
        suggestNames(toQt(m_folder / m_folder.filename()));
    } catch (const Error& error) {
        m_summary->setText(toQt(error));
    }
}

void NewTilesetDialog::suggestNames(const QString& source)
{
    const QFileInfo info(source);
    if (!m_name->isModified()) {
        m_name->setText(info.completeBaseName());
    }
    if (!m_file->isModified()) {
        m_file->setText(QDir::toNativeSeparators(info.dir().filePath(info.completeBaseName() + ".tsx")));
    }
    refresh();
}

void NewTilesetDialog::pickTransparentColor(QPoint pixel)
{
    if (m_usesTransparentColor->isChecked()) {
        m_transparentColor = m_pixels.image({.path = m_tileset.image.path}).pixelColor(pixel).name();
        refresh();
    }
}

void NewTilesetDialog::refresh()
{
    for (QWidget* field : std::as_const(m_sheetFields)) {
        m_form->setRowVisible(field, isSheet());
    }
    m_form->setRowVisible(m_setsMapTileSize, m_map.tilesets.empty());
    m_image->setEnabled(isSheet());
    m_preview->setVisible(isSheet());
    m_imageList->setVisible(!isSheet());
    m_file->setEnabled(!m_embeds->isChecked());
    m_usesTransparentColor->setText(tr("Transparent &colour: %1").arg(m_transparentColor));

    m_tileset = {.name = m_name->text().trimmed().toStdString()};
    bool isUsable = true;
    try {
        isSheet() ? readSheet() : readCollection();
        readDestination();
    } catch (const Error& error) {
        m_summary->setText(toQt(error));
        isUsable = false;
    }
    m_buttons->button(QDialogButtonBox::Ok)->setEnabled(isUsable);
}

void NewTilesetDialog::readSheet()
{
    m_preview->setSheet({}, {});
    if (m_image->text().isEmpty()) {
        refuseTileset(tr("Choose an image."));
    }
    m_tileset.image = describeImage(QDir(toQt(m_folder)).filePath(m_image->text()));
    if (m_usesTransparentColor->isChecked()) {
        m_tileset.image.transparentColor = m_transparentColor.toStdString();
    }
    m_tileset.tileWidth = m_tileWidth->value();
    m_tileset.tileHeight = m_tileHeight->value();
    m_tileset.margin = m_margin->value();
    m_tileset.spacing = m_spacing->value();
    const QImage pixels = m_pixels.image(m_tileset.image);
    if (pixels.isNull()) {
        refuseTileset(tr("The image is damaged or too large to read."));
    }
    setSheetSize(m_tileset, pixels.width(), pixels.height());
    m_preview->setSheet(pixels, m_tileset);
    if (m_tileset.tileCount <= 0) {
        refuseTileset(tr("No tile of that size fits in the image, which is %1 × %2 px.")
                          .arg(pixels.width())
                          .arg(pixels.height()));
    }
    m_summary->setText(tr("%1 × %2 tiles, from an image of %3 × %4 px.")
                           .arg(m_tileset.columns)
                           .arg(m_tileset.tileCount / m_tileset.columns)
                           .arg(pixels.width())
                           .arg(pixels.height()));
}

void NewTilesetDialog::readCollection()
{
    if (m_looseImages.empty()) {
        refuseTileset(tr("Browse for the images."));
    }
    addImages(m_tileset, m_looseImages);
    m_summary->setText(tr("Tiles: %1").arg(m_tileset.tileCount));
}

void NewTilesetDialog::readDestination()
{
    if (m_tileset.name.empty()) {
        refuseTileset(tr("Give the tileset a name."));
    }
    if (m_embeds->isChecked()) {
        return;
    }
    const QFileInfo file(QDir(toQt(m_folder)), m_file->text());
    m_tileset.path = toPath(QDir::cleanPath(file.absoluteFilePath()));
    if (!QStringList{"tsx", "tsj", "json"}.contains(file.suffix().toLower())) {
        refuseTileset(tr("The tileset's file must end in .tsx or .tsj."));
    }
    if (!file.dir().exists()) {
        refuseTileset(tr("The folder %1 does not exist.").arg(file.absolutePath()));
    }
    const auto hasThatPath = [&](const MapTileset& entry) { return entry.tileset->path == m_tileset.path; };
    if (file.exists() || std::ranges::any_of(m_map.tilesets, hasThatPath)) {
        refuseTileset(
            tr("There is already a %1. Choose another file, or embed the tileset.").arg(file.fileName()));
    }
}

} // namespace tileweld
