#pragma once

#include "editor/features/world/LevelStore.h"
#include "editor/session/LatestWork.h"
#include "tileweld/formats/ProjectListing.h"

#include <QTreeWidget>

namespace tileweld {

class Editor;

/// The worlds, levels, tilesets and templates of the current project. It lists them, and draws the thumbnails
/// of the rows in sight, on other threads.
class ProjectPanel : public QTreeWidget {
    Q_DECLARE_TR_FUNCTIONS(ProjectPanel)

public:
    explicit ProjectPanel(Editor& editor);

    /// Nothing for a heading, or no row.
    std::optional<ProjectEntry> entryOf(const QTreeWidgetItem* row) const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Thumbnail {
        ProjectEntry entry;
        FileVersion version;
        QImage picture;
        QString error; ///< Why there is no picture.
    };

    /// A lone map's folder may be huge, so nothing is listed behind another panel's tab.
    void listWhenSeen();
    void list();
    void fill(ProjectListing listing);
    void markCurrentLevel();
    void drawNextThumbnail();
    void dress(QTreeWidgetItem& row, const ProjectEntry& entry) const;

    Editor& m_editor;
    bool m_isOutdated = true;
    ProjectListing m_listing;
    std::map<ProjectEntry, QTreeWidgetItem*> m_rows;
    std::map<ProjectEntry, Thumbnail> m_thumbnails;
    LevelStore m_store;
    LatestWork<ProjectListing> m_listings;
    LatestWork<Thumbnail> m_drawings;
};

} // namespace tileweld
