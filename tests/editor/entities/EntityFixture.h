#pragma once

#include "editor/features/files/Opening.h"
#include "tests/editor/Controls.h"
#include "tests/editor/files/ScratchProject.h"
#include "tests/support/TestFiles.h"
#include "tileweld/edit/objects/MapObjects.h"

#include <QApplication>
#include <QDialog>
#include <QScrollArea>
#include <QUndoStack>

namespace tileweld::test {

/// The window with hall.tmx of a scratch copy of tests/maps/entities: the door 1 and the lever 2.
class EntityFixture : public EditorFixture {
public:
    static constexpr Vec2 door{48, 112};
    static constexpr Vec2 lever{240, 112};

    EntityFixture()
    {
        std::filesystem::copy(projectFile("tests/maps/entities"), file({}),
                              std::filesystem::copy_options::recursive);
        openFile(editor(), file("hall.tmx"));
    }

    std::filesystem::path file(std::string_view name) const { return scratchFile("game") / name; }
    const MapObject& object(int id) const { return *findObjects(map(), {id}).at(0); }
    MapObject savedObject(std::string_view name, int id) const
    {
        return *findObjects(readMap(file(name)).map, {id}).at(0);
    }
    /// The value of its own property; empty if it has none.
    static std::string own(const MapObject& owner, const std::string& name)
    {
        const auto found = std::ranges::find(owner.properties, name, &Property::name);
        return found != owner.properties.end() ? found->text() : std::string();
    }

    /// Of the open dialog that has a form, else of Properties. Null if there is none.
    template <typename Widget = QWidget>
    Widget* findField(const QString& id) const
    {
        QCoreApplication::processEvents();
        const auto* form = find<QScrollArea>("propertyForm");
        for (const QDialog* dialog : {find<QDialog>("classEditor"), find<QDialog>("templateDialog")}) {
            form = dialog != nullptr && dialog->isVisible() ? dialog->findChild<QScrollArea*>() : form;
        }
        return form->widget()->findChild<Widget*>(id);
    }
    template <typename Widget = QWidget>
    Widget& field(const QString& id) const
    {
        auto* found = findField<Widget>(id);
        return found != nullptr ? *found : throw std::runtime_error("No field " + id.toStdString());
    }
    void type(const QString& id, const QString& text) const
    {
        field(id).setFocus();
        QTest::keyClick(&field(id), Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(&field(id), text);
        QTest::keyClick(&field(id), Qt::Key_Return);
    }
    void pressButton(const QString& id) const { QTest::mouseClick(&field(id), Qt::LeftButton); }
    void chooseInMenuOf(const QString& id, const QString& text) const
    {
        pressButton(id);
        chooseInPopupMenu(text);
    }
};

} // namespace tileweld::test
