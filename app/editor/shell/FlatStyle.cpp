#include "editor/shell/FlatStyle.h"

#include "editor/shell/FlatParts.h"
#include "editor/widgets/Icons.h"

#include <QPainter>
#include <QStyleOption>

#include <map>

namespace tileweld {

namespace {

void drawHairline(QPainter& painter, const QRect& rect, const QColor& color)
{
    for (const QRect& side :
         {QRect(rect.left(), rect.top(), rect.width(), 1), QRect(rect.left(), rect.bottom(), rect.width(), 1),
          QRect(rect.left(), rect.top(), 1, rect.height()),
          QRect(rect.right(), rect.top(), 1, rect.height())}) {
        painter.fillRect(side, color);
    }
}

void drawToolBarDivider(QPainter& painter, const QStyleOption& option)
{
    const QRect& rect = option.rect;
    painter.fillRect(option.state.testFlag(QStyle::State_Horizontal)
                         ? QRect(rect.center().x(), rect.center().y() - 8, 1, 18)
                         : QRect(rect.center().x() - 8, rect.center().y(), 18, 1),
                     option.palette.mid());
}

/// As the one tab of its panel.
void drawPanelTitle(QPainter& painter, const QStyleOptionDockWidget& dock)
{
    constexpr int margin = 9;
    painter.fillRect(dock.rect, dock.palette.dark());
    QRect tab = dock.rect;
    tab.setWidth(std::min(tab.width(), dock.fontMetrics.horizontalAdvance(dock.title) + 2 * margin));
    painter.fillRect(tab.adjusted(0, 0, 0, 1), dock.palette.window());
    painter.fillRect(QRect(tab.topLeft(), QSize(tab.width(), 2)), dock.palette.brightText());
    painter.setPen(dock.palette.windowText().color());
    painter.drawText(tab.adjusted(0, 2, 0, 0), Qt::AlignCenter, dock.title);
}

/// With the ink that reads on the selection's colour.
template <typename Option>
Option inkedAsSelected(Option option)
{
    option.palette.setBrush(QPalette::ButtonText, option.palette.highlightedText());
    if (!option.icon.isNull()) {
        option.icon = option.icon.pixmap(option.iconSize, QIcon::Selected, QIcon::On);
    }
    return option;
}

} // namespace

QColor blended(const QColor& first, const QColor& second, double share)
{
    const auto mix = [share](int from, int to) { return qRound(from + (to - from) * share); };
    return {mix(first.red(), second.red()), mix(first.green(), second.green()),
            mix(first.blue(), second.blue())};
}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const
{
    const QPalette& palette = option->palette;
    switch (element) {
    case PE_PanelButtonCommand:
        flat::drawButton(*painter, *option);
        return;
    case PE_PanelButtonTool:
    case PE_IndicatorButtonDropDown:
        flat::drawToolButton(*painter, *option);
        return;
    case PE_PanelLineEdit:
        if (const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
            frame != nullptr && frame->lineWidth > 0) {
            flat::drawField(*painter, *option);
            return;
        }
        break;
    case PE_IndicatorCheckBox:
    case PE_IndicatorItemViewItemCheck:
    case PE_IndicatorRadioButton:
        flat::drawCheck(*painter, *option, element == PE_IndicatorRadioButton);
        return;
    case PE_Frame:
        drawHairline(*painter, option->rect, blended(palette.window().color(), palette.mid().color(), 0.4));
        return;
    case PE_FrameMenu:
    case PE_FrameDockWidget:
    case PE_FrameTabWidget:
        drawHairline(*painter, option->rect, palette.mid().color());
        return;
    case PE_PanelMenu:
        painter->fillRect(option->rect, palette.window());
        drawHairline(*painter, option->rect, palette.mid().color());
        return;
    case PE_FrameFocusRect:
        if (option->state.testFlag(State_KeyboardFocusChange)) {
            flat::drawBox(*painter, option->rect, Qt::transparent, palette.brightText().color());
        }
        return;
    case PE_IndicatorTabClose:
        flat::drawToolButton(*painter, *option);
        themedIcon("close").paint(painter,
                                  alignedRect(Qt::LeftToRight, Qt::AlignCenter, {12, 12}, option->rect));
        return;
    case PE_IndicatorToolBarHandle:
    case PE_IndicatorToolBarSeparator:
        drawToolBarDivider(*painter, *option);
        return;
    case PE_IndicatorBranch:
        if (option->state.testFlag(State_Children)) {
            flat::drawChevron(*painter, option->rect,
                              option->state.testFlag(State_Open) ? Qt::DownArrow : Qt::RightArrow,
                              palette.placeholderText().color());
        }
        return;
    case PE_FrameTabBarBase:
    case PE_FrameStatusBarItem:
    case PE_IndicatorTabTearLeft:
    case PE_IndicatorTabTearRight:
    case PE_IndicatorDockWidgetResizeHandle:
        return;
    default:
        break;
    }
    QProxyStyle::drawPrimitive(element, option, painter, widget);
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const
{
    const QPalette& palette = option->palette;
    const bool isOn = option->state.testFlag(State_On) && option->state.testFlag(State_Enabled);
    const auto* tab = qstyleoption_cast<const QStyleOptionTab*>(option);
    const auto* tool = qstyleoption_cast<const QStyleOptionToolButton*>(option);
    const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
    const auto* item = qstyleoption_cast<const QStyleOptionMenuItem*>(option);
    const auto* dock = qstyleoption_cast<const QStyleOptionDockWidget*>(option);
    if (element == CE_TabBarTabShape && tab != nullptr) {
        flat::drawTabShape(*painter, *tab, widget);
    } else if (element == CE_TabBarTabLabel && flat::isRailTab(option, widget)) {
        flat::drawRailLabel(*painter, *tab, *widget);
    } else if (element == CE_TabBarTabLabel && tab != nullptr && !tab->state.testFlag(State_Selected)) {
        QStyleOptionTab faint = *tab;
        faint.palette.setBrush(QPalette::WindowText, palette.placeholderText());
        QProxyStyle::drawControl(element, &faint, painter, widget);
    } else if (element == CE_ToolButtonLabel && tool != nullptr && isOn) {
        const QStyleOptionToolButton inked = inkedAsSelected(*tool);
        QProxyStyle::drawControl(element, &inked, painter, widget);
    } else if (element == CE_PushButtonLabel && button != nullptr &&
               (isOn || flat::isDefaultButton(*option))) {
        const QStyleOptionButton inked = inkedAsSelected(*button);
        QProxyStyle::drawControl(element, &inked, painter, widget);
    } else if (element == CE_MenuBarItem && item != nullptr) {
        if (item->state.testFlag(State_Selected)) {
            flat::drawBox(*painter, item->rect, palette.button().color());
        }
        drawItemText(painter, item->rect, Qt::AlignCenter | Qt::TextShowMnemonic, palette,
                     item->state.testFlag(State_Enabled), item->text, QPalette::WindowText);
    } else if (element == CE_MenuItem && item != nullptr &&
               item->menuItemType == QStyleOptionMenuItem::Separator && item->text.isEmpty()) {
        painter->fillRect(item->rect.left() + 6, item->rect.center().y(), item->rect.width() - 12, 1,
                          palette.mid());
    } else if (element == CE_DockWidgetTitle && dock != nullptr) {
        drawPanelTitle(*painter, *dock);
    } else if (element == CE_HeaderSection || element == CE_HeaderEmptyArea) {
        painter->fillRect(option->rect, palette.window());
        painter->fillRect(option->rect.left(), option->rect.bottom(), option->rect.width(), 1, palette.mid());
    } else if (element == CE_ProgressBarGroove) {
        flat::drawBox(*painter, option->rect, palette.base().color(), palette.mid().color());
    } else if (element != CE_ToolBar && element != CE_MenuBarEmptyArea && element != CE_Splitter) {
        QProxyStyle::drawControl(element, option, painter, widget);
    }
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option,
                                   QPainter* painter, const QWidget* widget) const
{
    const auto part = [&](SubControl which) {
        return proxy()->subControlRect(control, option, which, widget);
    };
    const QColor ink = option->palette.placeholderText().color();
    const auto* slider = qstyleoption_cast<const QStyleOptionSlider*>(option);
    if (const auto* combo = qstyleoption_cast<const QStyleOptionComboBox*>(option)) {
        // An open list is "on", which is no reason to look chosen.
        QStyleOptionComboBox closed = *combo;
        closed.state.setFlag(State_On, false);
        (combo->editable ? flat::drawField : flat::drawButton)(*painter, closed);
        flat::drawChevron(*painter, part(SC_ComboBoxArrow), Qt::DownArrow, ink);
    } else if (const auto* spin = qstyleoption_cast<const QStyleOptionSpinBox*>(option)) {
        if (spin->frame) {
            flat::drawField(*painter, *option);
        }
        if (spin->buttonSymbols != QAbstractSpinBox::NoButtons) {
            for (const auto& [which, arrow] :
                 {std::pair(SC_SpinBoxUp, Qt::UpArrow), {SC_SpinBoxDown, Qt::DownArrow}}) {
                const bool isLit = spin->activeSubControls == which && spin->state.testFlag(State_MouseOver);
                flat::drawChevron(*painter, part(which), arrow,
                                  isLit ? spin->palette.brightText().color() : ink);
            }
        }
    } else if (control == CC_ScrollBar && slider != nullptr) {
        flat::drawScrollBar(*painter, *slider, part(SC_ScrollBarSlider));
    } else if (control == CC_Slider && slider != nullptr) {
        flat::drawSlider(*painter, *slider, part(SC_SliderHandle));
    } else {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                                const QWidget* widget) const
{
    const auto* bar = qstyleoption_cast<const QStyleOptionSlider*>(option);
    if (control != CC_ScrollBar || bar == nullptr) {
        return QProxyStyle::subControlRect(control, option, part, widget);
    }
    // It has no arrows, so the groove is all of it.
    const bool isLevel = bar->orientation == Qt::Horizontal;
    const int length = isLevel ? bar->rect.width() : bar->rect.height();
    const double total = static_cast<double>(bar->maximum) - bar->minimum + bar->pageStep;
    const int handle =
        std::min(length, std::max(total > 0 ? qRound(length / total * bar->pageStep) : length, 24));
    const int start = sliderPositionFromValue(bar->minimum, bar->maximum, bar->sliderPosition,
                                              length - handle, bar->upsideDown);
    const auto span = [&](int from, int to) {
        return visualRect(bar->direction, bar->rect,
                          isLevel ? QRect(from, 0, to - from, bar->rect.height())
                                  : QRect(0, from, bar->rect.width(), to - from));
    };
    switch (part) {
    case SC_ScrollBarGroove:
        return span(0, length);
    case SC_ScrollBarSubPage:
        return span(0, start);
    case SC_ScrollBarSlider:
        return span(start, start + handle);
    case SC_ScrollBarAddPage:
        return span(start + handle, length);
    default:
        return {};
    }
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                                  const QWidget* widget) const
{
    if (type == CT_TabBarTab && flat::isRailTab(option, widget)) {
        return {30, 28};
    }
    const QSize usual = QProxyStyle::sizeFromContents(type, option, size, widget);
    return type == CT_ItemViewItem ? usual.expandedTo({0, option->fontMetrics.height() + 6}) : usual;
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const
{
    switch (metric) {
    case PM_ScrollBarExtent:
        return 10;
    case PM_DockWidgetSeparatorExtent:
    case PM_DockWidgetTitleMargin:
        return 4;
    case PM_TabBarTabHSpace:
        return 16;
    case PM_TabBarTabVSpace:
        return 10;
    case PM_TabBarTabOverlap:
    case PM_TabBarBaseOverlap:
    case PM_TabBarTabShiftVertical:
        return 0;
    case PM_TabCloseIndicatorWidth:
    case PM_TabCloseIndicatorHeight:
        return 16;
    case PM_MenuVMargin:
        return 4;
    case PM_MessageBoxIconSize:
        return 40;
    default:
        return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* data) const
{
    switch (hint) {
    case SH_DialogButtonBox_ButtonsHaveIcons:
    case SH_EtchDisabledText:
    case SH_DockWidget_ButtonsHaveFrame:
    case SH_ComboBox_Popup:
        return 0;
    default:
        return QProxyStyle::styleHint(hint, option, widget, data);
    }
}

QIcon FlatStyle::standardIcon(StandardPixmap icon, const QStyleOption* option, const QWidget* widget) const
{
    // The tints are of middle lightness, for either theme.
    switch (icon) {
    case SP_MessageBoxInformation:
        return tintedIcon("message-note", {74, 144, 235});
    case SP_MessageBoxQuestion:
        return tintedIcon("message-question", {74, 144, 235});
    case SP_MessageBoxWarning:
        return tintedIcon("message-warning", {232, 148, 32});
    case SP_MessageBoxCritical:
        return tintedIcon("message-error", {232, 84, 84});
    default:
        break;
    }
    static const std::map<StandardPixmap, const char*> names{{SP_TitleBarCloseButton, "close"},
                                                             {SP_DockWidgetCloseButton, "close"},
                                                             {SP_DialogCloseButton, "close"},
                                                             {SP_LineEditClearButton, "close"},
                                                             {SP_TitleBarNormalButton, "copy"},
                                                             {SP_ArrowBack, "back"},
                                                             {SP_ArrowForward, "forward"},
                                                             {SP_FileDialogToParent, "up"},
                                                             {SP_FileDialogNewFolder, "add"},
                                                             {SP_FileDialogListView, "grid"},
                                                             {SP_FileDialogDetailedView, "list"},
                                                             {SP_DirIcon, "folder"},
                                                             {SP_DirOpenIcon, "open"},
                                                             {SP_DirClosedIcon, "folder"},
                                                             {SP_DirHomeIcon, "folder"},
                                                             {SP_DirLinkIcon, "folder"},
                                                             {SP_ComputerIcon, "folder"},
                                                             {SP_DriveHDIcon, "folder"},
                                                             {SP_FileIcon, "file"},
                                                             {SP_FileLinkIcon, "file"},
                                                             {SP_ToolBarHorizontalExtensionButton, "more"},
                                                             {SP_ToolBarVerticalExtensionButton, "more"}};
    const auto own = names.find(icon);
    return own != names.end() ? themedIcon(own->second) : QProxyStyle::standardIcon(icon, option, widget);
}

} // namespace tileweld
