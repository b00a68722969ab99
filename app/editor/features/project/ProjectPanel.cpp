#include "editor/features/project/ProjectPanel.h"

#include "editor/canvas/CanvasScene.h"
#include "editor/features/Editor.h"
#include "editor/features/files/CurrentProject.h"
#include "editor/widgets/Icons.h"
#include "editor/widgets/PanelParts.h"
#include "editor/widgets/PlainText.h"
#include "render/Extents.h"
#include "render/MapRenderer.h"
#include "render/QtTypes.h"
#include "render/Thumbnail.h"

#include <QCollator>
#include <QGuiApplication>
#include <QPainter>

namespace tileweld {
namespace {

constexpr QSize thumbnailSize(56, 36);

QImage thumbnailOfLevel(const Map& map, ImageCache& images)
{
    const Bounds area = mapBounds(map);
    return thumbnailOf(area, 2 * thumbnailSize, [&](QPainter& painter) {
        painter.setClipRect(toQt(area));
        const QColor background(toQt(map.backgroundColor));
        painter.fillRect(toQt(area), background.isValid() ? background : CanvasScene::surround.lighter(150));
        MapRenderer(map, images).drawMap(painter, area);
    });
}

QString headingOf(FileRole role)
{
    return role == FileRole::World      ? ProjectPanel::tr("Worlds")
           : role == FileRole::Tileset  ? ProjectPanel::tr("Tilesets")
           : role == FileRole::Template ? ProjectPanel::tr("Templates")
                                        : ProjectPanel::tr("Levels");
}

} // namespace

ProjectPanel::ProjectPanel(Editor& editor)
    : m_editor(editor), m_listings(
                            [this](ProjectListing listing) {
                                addWhatIsOpen(m_editor, listing);
                                fill(std::move(listing));
                            },
                            [&editor](const QString& cause) { editor.showStatus(cause); }),
      m_drawings(
          [this](const Thumbnail& drawn) {
              m_thumbnails[drawn.entry] = drawn;
              if (m_rows.contains(drawn.entry)) {
                  dress(*m_rows.at(drawn.entry), drawn.entry);
              }
              drawNextThumbnail();
          },
          [&editor](const QString& cause) { editor.showStatus(cause); })
{
    setObjectName("projectPanel");
    setAccessibleName(tr("Project"));
    setHeaderHidden(true);
    setIndentation(12);
    setIconSize(thumbnailSize);
    setTextElideMode(Qt::ElideMiddle);
    setVerticalScrollMode(ScrollPerPixel);
    connect(&editor, &Editor::documentSwitched, this, &ProjectPanel::listWhenSeen);
    connect(&editor, &Editor::documentSaved, this, &ProjectPanel::listWhenSeen);
    connect(qApp, &QGuiApplication::applicationStateChanged, this, &ProjectPanel::listWhenSeen);
    connect(&editor, &Editor::imagesChanged, this, [this] {
        m_thumbnails.clear();
        viewport()->update();
    });
    connect(&editor.project(), &OpenProject::changed, this, [this](const ProjectDiff& changes) {
        // A world may have got a new level.
        if (std::ranges::any_of(changes.projectFiles, [](const auto& change) {
                return change.after->levels != change.before->levels;
            })) {
            listWhenSeen();
        }
    });
    connect(this, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* row) {
        if (const std::optional<ProjectEntry> entry = entryOf(row)) {
            openEntry(m_editor, *entry);
        }
    });
}

std::optional<ProjectEntry> ProjectPanel::entryOf(const QTreeWidgetItem* row) const
{
    return row != nullptr && row->parent() != nullptr
               ? std::optional(m_listing.entries.at(row->data(0, Qt::UserRole).toInt()))
               : std::nullopt;
}

void ProjectPanel::listWhenSeen()
{
    m_listings.cancel();
    m_isOutdated = true;
    viewport()->update();
}

void ProjectPanel::list()
{
    const std::filesystem::path member = memberOfCurrentProject(m_editor);
    m_listings.runNext([member, options = m_editor.project().readOptions()](Progress& progress) mutable {
        options.progress = &progress;
        return member.empty() ? ProjectListing() : listProject(member, options);
    });
}

void ProjectPanel::fill(ProjectListing listing)
{
    QCollator names(QLocale::English); // The C locale's would not put 10 after 9.
    names.setNumericMode(true);
    std::ranges::stable_sort(listing.entries, [&](const ProjectEntry& first, const ProjectEntry& second) {
        return first.role != second.role ? first.role < second.role
                                         : names(toQt(first.file), toQt(second.file));
    });
    std::erase_if(m_thumbnails,
                  [](const auto& kept) { return FileVersion::of(kept.first.file) != kept.second.version; });
    if (std::exchange(m_listing, listing).entries != listing.entries) {
        clear();
        m_rows.clear();
        QTreeWidgetItem* heading = nullptr;
        for (const ProjectEntry& entry : m_listing.entries) {
            if (heading == nullptr || heading->text(0) != headingOf(entry.role)) {
                heading = new QTreeWidgetItem(this, {headingOf(entry.role)});
                heading->setFlags(Qt::ItemIsEnabled);
                heading->setExpanded(true);
            }
            auto* row = new QTreeWidgetItem(heading, {toQt(entry.name())});
            row->setData(0, Qt::UserRole, static_cast<int>(m_rows.size()));
            m_rows[entry] = row;
            dress(*row, entry);
        }
    }
    markCurrentLevel();
    viewport()->update();
}

void ProjectPanel::markCurrentLevel()
{
    const Document* document = m_editor.document();
    for (const auto& [entry, row] : m_rows) {
        const bool isCurrent = document != nullptr && entry.file == document->fileState().source &&
                               entry.level == document->fileState().level;
        if (QFont face = row->font(0); face.bold() != isCurrent) {
            face.setBold(isCurrent);
            row->setFont(0, face);
        }
    }
}

void ProjectPanel::dress(QTreeWidgetItem& row, const ProjectEntry& entry) const
{
    const auto found = m_thumbnails.find(entry);
    const Thumbnail drawn = found != m_thumbnails.end() ? found->second : Thumbnail();
    QPixmap picture = QPixmap::fromImage(drawn.picture);
    if (picture.isNull()) {
        constexpr int iconSide = 18;
        picture = QPixmap(2 * (entry.isLevel() ? thumbnailSize : QSize(iconSide, iconSide)));
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        QRect middle(0, 0, 2 * iconSide, 2 * iconSide);
        middle.moveCenter(picture.rect().center());
        themedIcon(drawn.error.isEmpty() ? iconNameOf(entry.role) : "warning").paint(&painter, middle);
    }
    picture.setDevicePixelRatio(2);
    row.setData(0, Qt::DecorationRole, picture);
    row.setToolTip(0, plainToolTip(drawn.error.isEmpty()
                                       ? toQt(entry.file.lexically_proximate(m_listing.place.folder))
                                       : drawn.error));
}

void ProjectPanel::drawNextThumbnail()
{
    for (const QTreeWidgetItem* row = itemAt(0, 0);
         row != nullptr && !m_drawings.isBusy() && visualItemRect(row).top() < viewport()->height();
         row = itemBelow(row)) {
        if (const std::optional<ProjectEntry> entry = entryOf(row);
            entry && entry->isLevel() && !m_thumbnails.contains(*entry)) {
            // A level of an open LDtk project may be in no file yet.
            const std::optional<MapId> id =
                entry->level.empty() ? std::nullopt : m_editor.project().findMap(entry->file, entry->level);
            m_drawings.runNext([this, level = *entry,
                                open = id ? std::optional(m_editor.project().current().maps.at(*id))
                                          : std::nullopt,
                                options = m_editor.project().readOptions()](Progress& progress) mutable {
                options.progress = &progress;
                Thumbnail drawn{level, FileVersion::of(level.file)};
                try {
                    drawn.picture =
                        thumbnailOfLevel(open ? **open : m_store.load(level.file, level.level, options).map,
                                         m_editor.images());
                } catch (const Error& error) {
                    drawn.error = toQt(error);
                }
                return drawn;
            });
        }
    }
}

void ProjectPanel::paintEvent(QPaintEvent* event)
{
    QTreeWidget::paintEvent(event);
    if (std::exchange(m_isOutdated, false) && m_editor.document() != nullptr) {
        list();
    }
    drawNextThumbnail();
    if (m_rows.empty() && !m_listings.isBusy()) {
        paintPlaceholder(*viewport(), tr("Save the map, and the other files of its project show here."));
    }
}

} // namespace tileweld
