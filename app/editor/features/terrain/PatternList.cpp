#include "editor/features/terrain/PatternList.h"

#include "editor/features/terrain/LabelSheet.h"
#include "editor/features/terrain/TerrainChoice.h"
#include "editor/widgets/Icons.h"
#include "tileweld/edit/terrain/MissingPatterns.h"

#include <QPainter>
#include <QStyle>

namespace tileweld {
namespace {

constexpr int patternIconSize = 24;

QIcon iconOfPattern(const WangSet& set, const WangId& labels)
{
    QPixmap pixmap(2 * patternIconSize, 2 * patternIconSize);
    pixmap.fill(QColor(58, 60, 66));
    QPainter painter(&pixmap);
    painter.scale(pixmap.width(), pixmap.height());
    paintTerrainLabels(painter, set, labels, 255);
    painter.end();
    return pictureIcon(pixmap);
}

} // namespace

PatternList::PatternList()
{
    setObjectName("missingPatterns");
    setAccessibleName(tr("Missing patterns"));
    setFlow(LeftToRight);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setIconSize({patternIconSize, patternIconSize});
    setFixedHeight(patternIconSize + 10 + style()->pixelMetric(QStyle::PM_ScrollBarExtent));
}

void PatternList::showLacksOf(const TerrainChoice& choice)
{
    clearSelection();
    clear();
    m_patterns.clear();
    if (choice.color() == 0) {
        return;
    }
    m_patterns = missingPatterns(choice.rules(), *choice.set(), choice.color());
    for (const WangId& labels : m_patterns) {
        auto* entry = new QListWidgetItem(iconOfPattern(*choice.set(), labels), {}, this);
        entry->setData(Qt::AccessibleTextRole, tr("Pattern %1").arg(count()));
    }
}

std::optional<WangId> PatternList::selectedPattern() const
{
    const QModelIndexList selected = selectedIndexes();
    return selected.isEmpty() ? std::nullopt
                              : std::optional(m_patterns[static_cast<std::size_t>(selected.front().row())]);
}

} // namespace tileweld
