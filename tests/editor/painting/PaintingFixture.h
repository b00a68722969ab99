#pragma once

#include "tests/edit/CellPictures.h"
#include "tests/editor/EditorFixture.h"

#include <QUndoStack>

namespace tileweld::test {

/// The window, with the last message of its status bar and short ways to set and see tiles.
class PaintingFixture : public EditorFixture {
public:
    PaintingFixture()
    {
        QObject::connect(&editor(), &Editor::statusPosted, &editor(),
                         [this](const QString& text) { m_status = text; });
    }

    /// A smallMap() with those tiles in its top-left corner.
    Map mapWith(const QString& picture = ".") const
    {
        Map result = smallMap(*this);
        result.layers.front().as<TileLayer>()->cells = stampOf(picture).cells;
        return result;
    }

    void pick(const QString& picture) const { editor().setStamp(stampOf(picture, map().tilesets)); }
    const TileGrid& cells() const { return document().currentLayer()->as<TileLayer>()->cells; }
    /// From the map's top-left corner to the last tile.
    QString tiles() const { return pictureOf(cells(), cells().usedCells().united({0, 0, 1, 1})); }
    QString selected() const { return pictureOf(document().selection().cells); }
    int steps() const { return document().undoStack().index(); }
    const QString& status() const { return m_status; }

private:
    QString m_status;
};

} // namespace tileweld::test
