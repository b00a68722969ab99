#include "editor/features/tilesets/SheetSizeNotice.h"

#include "editor/features/Editor.h"
#include "editor/features/tilesets/TilesetCommands.h"
#include "editor/widgets/PanelParts.h"
#include "render/ImageCache.h"
#include "render/QtTypes.h"
#include "tileweld/edit/tilesets/TilesetEdits.h"

#include "editor/features/tilesets/Remapping.h"
#include "tileweld/model/ldtk/Levels.h"
#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace tileweld {
namespace {

/// The sheet's measures as its image now gives them, if they differ from the tileset's.
std::optional<Tileset> remeasuredSheet(const Map& map, const Tileset& tileset, ImageCache& images)
{
    const QSize size = tileset.isCollection() ? QSize() : images.image(tileset.image).size();
    if (size.isEmpty()) {
        return std::nullopt;
    }
    Tileset measured{.tileWidth = tileset.tileWidth,
                     .tileHeight = tileset.tileHeight,
                     .spacing = tileset.spacing,
                     .margin = tileset.margin};
    if (map.ldtkFile() != nullptr) {
        cutLdtkSheet(measured, {size.width(), size.height()});
    } else {
        setSheetSize(measured, size.width(), size.height());
    }
    const bool differs = measured.columns != tileset.columns || measured.tileCount != tileset.tileCount ||
                         tileset.formerColumns != 0;
    return differs && measured.tileCount > 0 ? std::optional(measured) : std::nullopt;
}

} // namespace

SheetSizeNotice::SheetSizeNotice(Editor& editor) : m_editor(editor), m_text(wrappingLabel())
{
    setObjectName("sheetSizeNotice");
    const auto answer = [this](bool keepsPlaces) {
        return [this, keepsPlaces] { adopt(m_editor.document()->selection().tilesetIndex, keepsPlaces); };
    };
    m_keepPlaces = textButton(tr("Remap Tiles"), answer(true));
    m_keepPlaces->setToolTip(
        tr("Each tile stays at its column and row. Cells, shapes and terrains follow it."));
    m_keepIds = textButton({}, answer(false));

    QWidget* box = noticeBox();
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(m_keepPlaces);
    buttons->addWidget(m_keepIds);
    box->layout()->addWidget(m_text);
    static_cast<QBoxLayout*>(box->layout())->addLayout(buttons);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(box);

    connect(&editor, &Editor::documentSwitched, this, &SheetSizeNotice::refresh);
    connect(&editor, &Editor::selectionChanged, this, &SheetSizeNotice::refresh);
    connect(&editor, &Editor::mapChanged, this, &SheetSizeNotice::refresh);
    connect(&editor, &Editor::imagesChanged, this, &SheetSizeNotice::followReloadedImages);
    hide();
}

void SheetSizeNotice::refresh()
{
    const MapTileset* entry =
        m_editor.document() != nullptr ? m_editor.document()->currentTileset() : nullptr;
    const auto measured =
        entry != nullptr ? remeasuredSheet(m_editor.document()->map(), *entry->tileset, m_editor.images())
                         : std::nullopt;
    setVisible(measured.has_value());
    if (!measured) {
        return;
    }
    const Tileset& tileset = *entry->tileset;
    const int columns = tileset.formerColumns != 0 ? tileset.formerColumns : tileset.columns;
    const bool widthChanged = measured->columns != columns;
    m_text->setText(
        widthChanged
            ? tr("The image is now %1 tiles wide, not %2.").arg(measured->columns).arg(columns)
            : tr("The image now has %1 tiles, not %2.").arg(measured->tileCount).arg(tileset.tileCount));
    m_keepPlaces->setVisible(widthChanged);
    m_keepIds->setVisible(!widthChanged || m_editor.document()->map().ldtkFile() == nullptr);
    m_keepIds->setText(widthChanged ? tr("Keep Tile IDs") : tr("Update Tileset"));
}

/// Added rows need no question. Any other change is brought to the user's notice.
void SheetSizeNotice::followReloadedImages()
{
    Document* document = m_editor.document();
    for (int index = 0; document != nullptr && index < std::ssize(document->map().tilesets); ++index) {
        const Tileset& tileset = *document->map().tilesets[static_cast<std::size_t>(index)].tileset;
        const auto measured = remeasuredSheet(document->map(), tileset, m_editor.images());
        if (!measured || document->isInGesture()) {
            continue;
        }
        if (tileset.formerColumns == 0 && measured->columns == tileset.columns &&
            measured->tileCount > tileset.tileCount) {
            adopt(index, false);
        } else {
            selectTiles(*document, index, {});
            m_editor.showDock("tilesets");
        }
    }
    refresh();
}

void SheetSizeNotice::adopt(int tilesetIndex, bool keepsPlaces)
{
    if (m_editor.document()->map().ldtkFile() != nullptr) {
        // Its levels and rules follow the picture's size, and always keep each tile's place.
        m_editor.document()->edit(tr("Remap Tiles"), [&](Map& map) {
            Image& image = editTileset(map, tilesetIndex).image;
            const QSize size = m_editor.images().image(image).size();
            image.width = size.width();
            image.height = size.height();
        });
        m_editor.setStamp({});
        return;
    }
    if (keepsPlaces && !confirmRemap(m_editor, *m_editor.document(), tilesetIndex)) {
        return;
    }
    editTilesetsInUse(m_editor, keepsPlaces ? tr("Remap Tiles") : tr("Update Tileset"), [&](Map& map) {
        const QSize size = m_editor.images().image(editTileset(map, tilesetIndex).image).size();
        resizeSheet(map, tilesetIndex, size.width(), size.height(), keepsPlaces);
    });
    if (keepsPlaces) {
        m_editor.setStamp({});
    }
}

} // namespace tileweld
