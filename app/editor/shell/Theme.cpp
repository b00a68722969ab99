#include "editor/widgets/Icons.h"
#include "editor/workbench/ActionRegistry.h"
#include "editor/workbench/Workbench.h"

#include <QActionGroup>
#include <QApplication>
#include <QProxyStyle>
#include <QSettings>
#include <QStyleFactory>
#include <QStyleOption>

namespace tileweld {

namespace {

const QString themeKey = "window/theme";

struct ThemeColors {
    QColor window;
    QColor base;
    QColor button;
    QColor text;
    QColor faintText;
    QColor line;
    QColor link;
};

constexpr ThemeColors lightThemeColors{.window{239, 239, 239},
                                       .base{255, 255, 255},
                                       .button{239, 239, 239},
                                       .text{0, 0, 0},
                                       .faintText{130, 130, 130},
                                       .line{184, 184, 184},
                                       .link{0, 90, 190}};
constexpr ThemeColors darkThemeColors{.window{56, 58, 64},
                                      .base{36, 37, 42},
                                      .button{68, 71, 78},
                                      .text{232, 233, 236},
                                      .faintText{145, 148, 155},
                                      .line{98, 101, 110},
                                      .link{120, 185, 255}};

QPalette themePalette(const ThemeColors& colors)
{
    QPalette palette(colors.text, colors.button, colors.button.lighter(130), colors.window.darker(150),
                     colors.line, colors.text, Qt::white, colors.base, colors.window);
    // The constructor leaves these to the system's theme, which may be the opposite one.
    palette.setColor(QPalette::Highlight, QColor(38, 117, 191));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, colors.link);
    palette.setColor(QPalette::LinkVisited, colors.link);
    palette.setColor(QPalette::PlaceholderText, colors.faintText);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(QPalette::Disabled, role, colors.faintText);
    }
    palette.setColor(QPalette::Disabled, QPalette::Base, colors.window);
    palette.setColor(QPalette::Disabled, QPalette::Highlight, colors.line);
    return palette;
}

/// Fusion draws some marks in dark ink whatever the palette.
class DarkFusionStyle : public QProxyStyle {
public:
    DarkFusionStyle() : QProxyStyle("fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override
    {
        const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
        if (button == nullptr || (element != PE_IndicatorCheckBox && element != PE_IndicatorRadioButton)) {
            QProxyStyle::drawPrimitive(element, option, painter, widget);
            return;
        }
        // Their outline is a shade of the window's colour.
        QStyleOptionButton outlined = *button;
        outlined.palette.setColor(QPalette::Window, darkThemeColors.text);
        QProxyStyle::drawPrimitive(element, &outlined, painter, widget);
    }

    QIcon standardIcon(StandardPixmap icon, const QStyleOption* option, const QWidget* widget) const override
    {
        return icon == SP_TitleBarCloseButton || icon == SP_DialogCloseButton ? themedIcon("close")
               : icon == SP_TitleBarNormalButton                              ? themedIcon("copy")
                                                 : QProxyStyle::standardIcon(icon, option, widget);
    }
};

/// Null is the system's.
void applyTheme(const ThemeColors* colors)
{
    static const QString systemStyle = QApplication::style()->name();
    QApplication::setPalette(colors != nullptr ? themePalette(*colors) : QPalette());
    // Native styles ignore the palette. A new style also makes style sheets read their colours again.
    QApplication::setStyle(colors == &darkThemeColors
                               ? new DarkFusionStyle
                               : QStyleFactory::create(colors != nullptr ? "fusion" : systemStyle));
}

} // namespace

void installTheme(Workbench& workbench)
{
    const QString chosen = QSettings().value(themeKey, "system").toString();
    auto* group = new QActionGroup(&workbench);
    const auto offer = [&](const QString& name, const QString& text, const ThemeColors* colors) {
        const ActionSpec spec{.id = "view.theme." + name,
                              .text = text,
                              .menu = Menu::View,
                              .section = 80,
                              .submenu = Workbench::tr("&Theme"),
                              .needs = Needs::Nothing};
        group->addAction(workbench.actions().addSwitch(spec, name == chosen, [name, colors](bool isOn) {
            if (isOn) {
                QSettings().setValue(themeKey, name);
                applyTheme(colors);
            }
        }));
        if (name == chosen && colors != nullptr) {
            applyTheme(colors);
        }
    };
    offer("system", Workbench::tr("&System"), nullptr);
    offer("light", Workbench::tr("&Light"), &lightThemeColors);
    offer("dark", Workbench::tr("&Dark"), &darkThemeColors);
}

} // namespace tileweld
