#pragma once

#include "editor/session/LatestWork.h"
#include "tileweld/base/Error.h"
#include "tileweld/model/Project.h"

#include <QListWidget>

namespace tileweld {

class Editor;

/// The templates of the current map's project, with previews. It looks for them when it comes into view.
class TemplatePalette : public QListWidget {
    Q_DECLARE_TR_FUNCTIONS(TemplatePalette)

public:
    explicit TemplatePalette(Editor& editor);

    /// Empty if none is chosen.
    std::filesystem::path chosenFile() const;
    /// It is in the open project from now on. Null if none is chosen, or it cannot be used, which is shown.
    TemplateRef takeChosen();
    void choose(const std::filesystem::path& file);
    void search();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Found {
        std::filesystem::path folder;
        Project parts; ///< Templates, and their tilesets.
        std::vector<Message> unreadable;
    };

    void fill();
    QIcon previewOf(const ObjectTemplate& content) const;

    Editor& m_editor;
    bool m_isOutdated = true;
    Found m_found;
    LatestWork<Found> m_work;
};

} // namespace tileweld
