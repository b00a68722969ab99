#pragma once

#include "editor/features/tilesets/TilePalette.h"
#include "tests/editor/EditorFixture.h"

#include <QAbstractButton>
#include <QTest>

// Real input for docks and dialogs.
namespace tileweld::test {

inline void typeOver(QWidget& field, const QString& text)
{
    QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&field, text);
}

/// With the left button down.
inline void dragTo(QWidget& widget, QPointF position, Qt::KeyboardModifiers modifiers = {})
{
    QMouseEvent move(QEvent::MouseMove, position, widget.mapToGlobal(position), Qt::NoButton, Qt::LeftButton,
                     modifiers);
    QCoreApplication::sendEvent(&widget, &move);
}

inline void dragOn(QWidget& widget, QPointF from, QPointF to, Qt::KeyboardModifiers modifiers = {})
{
    QTest::mousePress(&widget, Qt::LeftButton, modifiers, from.toPoint());
    dragTo(widget, to, modifiers);
    QTest::mouseRelease(&widget, Qt::LeftButton, modifiers, to.toPoint());
}

/// Drags over the palette from one tile to another.
inline void pickTiles(EditorFixture& fixture, int first, int last, Qt::KeyboardModifiers modifiers = {})
{
    fixture.editor().showDock("tilesets");
    QCoreApplication::processEvents();
    auto& palette = *fixture.find<TilePalette>();
    palette.scrollToTile(first);
    dragOn(*palette.viewport(), palette.tileRect(first).center(), palette.tileRect(last).center(), modifiers);
}

inline void pickTile(EditorFixture& fixture, int id, Qt::KeyboardModifiers modifiers = {})
{
    pickTiles(fixture, id, id, modifiers);
}

inline const Tileset& currentTileset(const EditorFixture& fixture)
{
    return *fixture.document().currentTileset()->tileset;
}

} // namespace tileweld::test
