#pragma once

#include "editor/session/LatestWork.h"
#include "render/ImageCache.h"
#include "tileweld/formats/reading/LoadedMap.h"
#include "tileweld/model/Map.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QDialogButtonBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QListWidget;
class QSpinBox;

namespace tileweld {

class SheetPreview;

/// Makes a tileset from a sheet or from loose images. It cannot be accepted until that would work.
class NewTilesetDialog : public QDialog {
    Q_OBJECT

public:
    /// `map` is the one that the tileset is for, and outlives the dialog. Several `images` start a
    /// collection.
    NewTilesetDialog(QWidget& parent, const Map& map, std::filesystem::path folder,
                     const QStringList& images);

    /// Has it offer a tileset that uses the chosen picture, from that file's project or else the picture's
    /// own.
    void offerTilesetsOf(std::filesystem::path member, ReadOptions options);
    /// Empty unless the offer was taken.
    const std::filesystem::path& existingFile() const { return m_existingFile; }
    const Tileset& tileset() const { return m_tileset; }
    /// Offered while the map has no tiles.
    bool setsMapTileSize() const;

private:
    QFormLayout* createForm();
    void addSheetRows(QFormLayout& form);
    void setImages(const QStringList& files);
    void suggestNames(const QString& source);
    void pickTransparentColor(QPoint pixel);
    bool isSheet() const;

    void refresh();
    void lookForExisting();
    void offer(const std::vector<Tileset>& existing);
    /// These fill in m_tileset, and throw Error for what the user must correct.
    void readSheet();
    void readCollection();
    void readDestination();

    const Map& m_map;
    std::filesystem::path m_folder;
    ImageCache m_pixels;
    Tileset m_tileset;
    std::vector<Image> m_looseImages;
    QString m_transparentColor = "#ff00ff";

    QFormLayout* m_form = nullptr;
    QList<QWidget*> m_sheetFields;
    QComboBox* m_kind;
    QLineEdit* m_image;
    QLineEdit* m_name;
    QSpinBox* m_tileWidth;
    QSpinBox* m_tileHeight;
    QSpinBox* m_margin;
    QSpinBox* m_spacing;
    QCheckBox* m_usesTransparentColor;
    QCheckBox* m_setsMapTileSize;
    QCheckBox* m_embeds;
    QLineEdit* m_file;
    SheetPreview* m_preview;
    QListWidget* m_imageList;
    QLabel* m_summary;
    QDialogButtonBox* m_buttons;
    QWidget* m_offer;

    std::filesystem::path m_member;
    ReadOptions m_options;
    std::filesystem::path m_existingFile;
    LatestWork<std::vector<Tileset>> m_search{[this](const std::vector<Tileset>& found) { offer(found); },
                                              [this](const QString&) { offer({}); }};
};

} // namespace tileweld
