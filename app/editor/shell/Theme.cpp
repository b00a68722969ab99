#include "editor/shell/FlatStyle.h"
#include "editor/workbench/ActionRegistry.h"
#include "editor/workbench/Workbench.h"

#include <QActionGroup>
#include <QApplication>
#include <QSettings>
#include <QToolTip>

namespace tileweld {

namespace {

const QString themeKey = "window/theme";

struct ThemeColors {
    QColor frame; ///< Around and between the panels.
    QColor panel;
    QColor field;
    QColor button;
    QColor line;
    QColor text;
    QColor faintText;
    QColor selection;
    QColor selectedText;
    QColor accent;
    QColor link;
};

// Steel and a welder's spark. All text has a contrast of at least 4.5 to 1 on what it stands on.
constexpr ThemeColors darkThemeColors{.frame{19, 22, 29},
                                      .panel{35, 40, 51},
                                      .field{25, 29, 38},
                                      .button{53, 61, 77},
                                      .line{66, 75, 94},
                                      .text{226, 230, 238},
                                      .faintText{143, 153, 173},
                                      .selection{54, 88, 145},
                                      .selectedText{255, 255, 255},
                                      .accent{255, 184, 77},
                                      .link{125, 187, 255}};
constexpr ThemeColors lightThemeColors{.frame{216, 221, 230},
                                       .panel{242, 244, 248},
                                       .field{255, 255, 255},
                                       .button{223, 228, 237},
                                       .line{184, 192, 207},
                                       .text{28, 34, 46},
                                       .faintText{86, 96, 116},
                                       .selection{56, 94, 160},
                                       .selectedText{255, 255, 255},
                                       .accent{232, 132, 16},
                                       .link{20, 88, 184}};

/// For those who need their desktop's contrast.
ThemeColors colorsOfDesktop(const QPalette& desktop)
{
    return {.frame = desktop.window().color().darker(112),
            .panel = desktop.window().color(),
            .field = desktop.base().color(),
            .button = blended(desktop.window().color(), desktop.windowText().color(), 0.1),
            .line = blended(desktop.window().color(), desktop.windowText().color(), 0.3),
            .text = desktop.windowText().color(),
            .faintText = blended(desktop.window().color(), desktop.windowText().color(), 0.65),
            .selection = desktop.highlight().color(),
            .selectedText = desktop.highlightedText().color(),
            .accent = desktop.highlight().color(),
            .link = desktop.link().color()};
}

QPalette themePalette(const ThemeColors& colors)
{
    QPalette palette(colors.text, colors.button, colors.line, colors.frame, colors.line, colors.text,
                     colors.accent, colors.field, colors.panel);
    // The constructor leaves these to the system's theme, which may be the opposite one.
    palette.setColor(QPalette::ButtonText, colors.text);
    palette.setColor(QPalette::AlternateBase, blended(colors.field, colors.panel, 0.5));
    palette.setColor(QPalette::Highlight, colors.selection);
    palette.setColor(QPalette::HighlightedText, colors.selectedText);
    palette.setColor(QPalette::Link, colors.link);
    palette.setColor(QPalette::LinkVisited, colors.link);
    palette.setColor(QPalette::PlaceholderText, colors.faintText);
    palette.setColor(QPalette::ToolTipBase, colors.button);
    palette.setColor(QPalette::ToolTipText, colors.text);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(QPalette::Disabled, role, blended(colors.faintText, colors.panel, 0.25));
    }
    palette.setColor(QPalette::Disabled, QPalette::Base, colors.panel);
    palette.setColor(QPalette::Disabled, QPalette::Highlight, colors.line);
    palette.setColor(QPalette::Disabled, QPalette::BrightText, colors.line);
    return palette;
}

/// Null is the system's.
void applyTheme(const ThemeColors* colors)
{
    static const QPalette desktop = QApplication::palette();
    const QPalette palette = themePalette(colors != nullptr ? *colors : colorsOfDesktop(desktop));
    if (palette != QApplication::palette()) {
        QApplication::setPalette(palette);
        // A new style makes style sheets read their colours again.
        QApplication::setStyle(new FlatStyle);
        QToolTip::setPalette(palette);
    }
}

} // namespace

void installTheme(Workbench& workbench)
{
    const QString stored = QSettings().value(themeKey).toString();
    const QString chosen = stored == "system" || stored == "light" ? stored : "dark";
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
        if (name == chosen) {
            applyTheme(colors);
        }
    };
    offer("dark", Workbench::tr("&Dark"), &darkThemeColors);
    offer("light", Workbench::tr("&Light"), &lightThemeColors);
    offer("system", Workbench::tr("&System Colours"), nullptr);
}

} // namespace tileweld
