#include "editor/features/methods/MethodChoice.h"

#include "editor/session/LiveCollision.h"
#include "editor/widgets/Dialogs.h"
#include "editor/workbench/Workbench.h"

#include <QMainWindow>

namespace tileweld {

QStringList methodTitles()
{
    return {Workbench::tr("Exact"), Workbench::tr("Dots"), Workbench::tr("Per tile")};
}

QString whyUnavailable(Method method, const Grid& grid)
{
    return method == Method::Dots && grid.orientation != Orientation::Orthogonal
               ? Workbench::tr("Only for orthogonal maps: the dots lie on a grid of rectangles.")
               : QString();
}

bool confirmMethod(Workbench& workbench, Method method)
{
    if (const QString reason = whyUnavailable(method, workbench.document()->map().grid); !reason.isEmpty()) {
        workbench.showStatus(reason);
        return false;
    }
    constexpr std::int64_t manyShapes = 2'000'000;
    const std::int64_t shapes = workbench.document()->collision().current().shapeCount;
    if (method != Method::PerTile || shapes <= manyShapes) {
        return true;
    }
    QMessageBox box(&workbench.window());
    setMessage(
        box, QMessageBox::Warning, Workbench::tr("Keep all %L1 shapes apart?").arg(shapes),
        Workbench::tr("That takes about a gigabyte of memory for every three million. The play test can "
                      "show the seams without it."));
    box.setStandardButtons(QMessageBox::Ok | QMessageBox::Cancel);
    box.setDefaultButton(QMessageBox::Cancel);
    return box.exec() == QMessageBox::Ok;
}

} // namespace tileweld
