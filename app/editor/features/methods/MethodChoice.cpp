#include "editor/features/methods/MethodChoice.h"

#include "editor/session/LiveCollision.h"
#include "editor/widgets/Dialogs.h"
#include "editor/workbench/Editor.h"

#include <QMainWindow>

namespace tileweld {

QStringList methodTitles()
{
    return {Editor::tr("Exact"), Editor::tr("Dots"), Editor::tr("Per tile")};
}

QString whyUnavailable(Method method, const Grid& grid)
{
    return method == Method::Dots && grid.orientation != Orientation::Orthogonal
               ? Editor::tr("Only for orthogonal maps: the dots lie on a grid of rectangles.")
               : QString();
}

bool confirmMethod(Editor& editor, Method method)
{
    if (const QString reason = whyUnavailable(method, editor.document()->map().grid); !reason.isEmpty()) {
        editor.showStatus(reason);
        return false;
    }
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
