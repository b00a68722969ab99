#include "compare/MethodWarning.h"

#include "document/LiveCollision.h"
#include "window/Dialogs.h"
#include "window/Editor.h"

#include <QMainWindow>

namespace tileweld {

bool confirmMethod(const Editor& editor, Method method)
{
    constexpr std::int64_t manyShapes = 2'000'000;
    const std::int64_t shapes = editor.document()->collision().current().shapeCount;
    if (method != Method::PerTile || shapes <= manyShapes) {
        return true;
    }
    QMessageBox box(&editor.window());
    setMessage(box, QMessageBox::Warning, Editor::tr("Keep all %L1 shapes apart?").arg(shapes),
               Editor::tr("That takes about a gigabyte of memory for every three million. The play test can "
                          "show the seams without it."));
    box.setStandardButtons(QMessageBox::Ok | QMessageBox::Cancel);
    box.setDefaultButton(QMessageBox::Cancel);
    return box.exec() == QMessageBox::Ok;
}

} // namespace tileweld
