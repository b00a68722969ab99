#include "editor/features/autorules/RuleTree.h"

#include "editor/features/autorules/PatternGrid.h"
#include "editor/widgets/Icons.h"
#include "editor/widgets/PlainText.h"
#include "render/QtTypes.h"

#include <QPainter>

namespace tileweld {
namespace {

constexpr int rulePreviewSide = 28;

/// Its pattern, and beside that its first choice.
QIcon previewOfRule(const AutoRule& rule, const LayerDefinition& source, const Tileset* tileset,
                    const QImage& sheet)
{
    constexpr int side = 2 * rulePreviewSide;
    QPixmap picture(2 * side + 8, side);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    paintPattern(painter, {0, 0, side, side}, rule, std::max(rule.size, 3), source);
    if (tileset != nullptr && !rule.choices.empty()) {
        const auto rectOf = [tileset](int tile) {
            const ImageRect rect = tileset->imageRectOf(std::min(tile, tileset->tileCount - 1));
            return QRect(rect.x, rect.y, rect.width, rect.height);
        };
        QRect all;
        std::ranges::for_each(rule.choices.front(), [&](int tile) { all |= rectOf(tile); });
        painter.translate(side + 8, 0);
        painter.fillRect(0, 0, side, side, QColor(128, 132, 144, 60));
        const double scale = 1.0 * side / std::max({all.width(), all.height(), 1});
        painter.scale(scale, scale);
        for (const int tile : rule.choices.front()) {
            painter.drawImage(rectOf(tile).topLeft() - all.topLeft(), sheet, rectOf(tile));
        }
    }
    painter.end();
    return pictureIcon(picture);
}

void setChildCount(QTreeWidgetItem& parent, std::size_t count)
{
    while (parent.childCount() > static_cast<int>(count)) {
        delete parent.child(parent.childCount() - 1);
    }
    while (parent.childCount() < static_cast<int>(count)) {
        (new QTreeWidgetItem(&parent))->setExpanded(true);
    }
}

} // namespace

RuleTree::RuleTree()
{
    setObjectName("ruleTree");
    setAccessibleName(tr("Groups and rules"));
    setHeaderHidden(true);
    setIndentation(14);
    setIconSize({2 * rulePreviewSide + 4, rulePreviewSide});
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(this, &QTreeWidget::currentItemChanged, this, &RuleTree::placeChanged);
    connect(this, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* item) {
        emit switched(placeOf(item), item->checkState(0) == Qt::Checked);
    });
}

void RuleTree::present(const LayerDefinition& layer, const LayerDefinition& source, const Tileset* tileset,
                       const QImage& sheet, const std::vector<int>& idleGroups)
{
    const QSignalBlocker quiet(this);
    setChildCount(*invisibleRootItem(), layer.ruleGroups.size());
    for (int index = 0; index < topLevelItemCount(); ++index) {
        const RuleGroup& group = layer.ruleGroups[index];
        QTreeWidgetItem& heading = *topLevelItem(index);
        const QString name = toQt(group.name).simplified();
        QFont bold = font();
        bold.setBold(true);
        heading.setFont(0, bold);
        heading.setToolTip(0, plainToolTip(name));
        heading.setText(0, group.isActive && std::ranges::count(idleGroups, group.uid) > 0
                               ? tr("%1 (not here)").arg(name)
                               : name);
        heading.setCheckState(0, group.isActive ? Qt::Checked : Qt::Unchecked);
        setChildCount(heading, group.rules.size());
        for (int row = 0; row < heading.childCount(); ++row) {
            const AutoRule& rule = group.rules[row];
            const QString number = QString::number(row + 1);
            heading.child(row)->setText(0, rule.choices.empty() ? tr("%1 · no tile").arg(number)
                                           : rule.chance < 1
                                               ? tr("%1 · %2%").arg(number).arg(rule.chance * 100)
                                               : number);
            heading.child(row)->setIcon(0, previewOfRule(rule, source, tileset, sheet));
            heading.child(row)->setCheckState(0, rule.isActive ? Qt::Checked : Qt::Unchecked);
        }
    }
}

RulePlace RuleTree::placeOf(QTreeWidgetItem* item) const
{
    return item == nullptr ? RulePlace()
           : item->parent() == nullptr
               ? RulePlace{indexOfTopLevelItem(item)}
               : RulePlace{indexOfTopLevelItem(item->parent()), item->parent()->indexOfChild(item)};
}

RulePlace RuleTree::place() const
{
    return placeOf(currentItem());
}

void RuleTree::setPlace(RulePlace place)
{
    QTreeWidgetItem* group = topLevelItem(std::min(place.group, topLevelItemCount() - 1));
    QTreeWidgetItem* rule =
        group != nullptr ? group->child(std::min(place.rule, group->childCount() - 1)) : nullptr;
    setCurrentItem(rule != nullptr ? rule : group);
    scrollToItem(currentItem());
}

} // namespace tileweld
