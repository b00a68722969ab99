#pragma once

#include <QCoreApplication>
#include <QWidget>

class QLabel;
class QPushButton;

namespace tileweld {

class Editor;

/// Appears when the current sheet's image no longer holds the tiles that its tileset counts, and offers to
/// bring the tileset up to date.
class SheetSizeNotice : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(SheetSizeNotice)

public:
    explicit SheetSizeNotice(Editor& editor);

private:
    void refresh();
    void followReloadedImages();
    void adopt(int tilesetIndex, bool keepsPlaces);

    Editor& m_editor;
    QLabel* m_text;
    QPushButton* m_keepPlaces;
    QPushButton* m_keepIds;
};

} // namespace tileweld
