#include "editor/shell/Bars.h"

#include "editor/canvas/ToolSet.h"
#include "editor/features/Editor.h"

#include <QMainWindow>
#include <QMenuBar>
#include <QToolBar>

namespace tileweld {

namespace {

std::vector<const ActionRegistry::Entry*> entriesInMenuOrder(const ActionRegistry& actions)
{
    std::vector<const ActionRegistry::Entry*> entries;
    for (const ActionRegistry::Entry& entry : actions.entries()) {
        entries.push_back(&entry);
    }
    std::ranges::stable_sort(entries, {}, [](const auto* entry) {
        const bool isPanel = entry->spec.id.startsWith("dock.");
        return std::tuple(entry->spec.menu, entry->spec.section, !isPanel,
                          isPanel ? entry->spec.text : QString());
    });
    return entries;
}

void buildMenus(Editor& editor)
{
    std::map<Menu, QMenu*> menus;
    std::map<std::pair<Menu, QString>, QMenu*> submenus;
    std::map<QMenu*, int> lastSections;
    const auto enterSection = [&](QMenu* menu, int section) {
        if (std::exchange(lastSections[menu], section) != section && !menu->isEmpty()) {
            menu->addSeparator();
        }
    };
    for (const auto* entry : entriesInMenuOrder(editor.actions())) {
        const ActionSpec& spec = entry->spec;
        if (spec.menu == Menu::None) {
            continue;
        }
        QMenu*& menu = menus[spec.menu];
        if (menu == nullptr) {
            menu = editor.window().menuBar()->addMenu(menuTitle(spec.menu));
        }
        QMenu*& target = spec.submenu.isEmpty() ? menu : submenus[{spec.menu, spec.submenu}];
        if (target == nullptr) {
            enterSection(menu, spec.section);
            target = menu->addMenu(spec.submenu);
        }
        enterSection(target, spec.section);
        target->addAction(entry->action);
    }
}

QToolBar* addNamedToolBar(Editor& editor, const QString& name, const QString& title)
{
    QToolBar* toolBar = editor.window().addToolBar(title);
    toolBar->setObjectName(name);
    toolBar->setAccessibleName(title);
    return toolBar;
}

void buildMainToolBar(Editor& editor)
{
    QToolBar* toolBar = addNamedToolBar(editor, "mainToolBar", Editor::tr("Main Toolbar"));
    std::optional<Menu> lastMenu;
    for (const auto* entry : entriesInMenuOrder(editor.actions())) {
        if (entry->spec.onToolBar) {
            if (std::exchange(lastMenu, entry->spec.menu).value_or(entry->spec.menu) != entry->spec.menu) {
                toolBar->addSeparator();
            }
            toolBar->addAction(entry->action);
        }
    }
}

void buildToolsToolBar(Editor& editor)
{
    QToolBar* toolBar = addNamedToolBar(editor, "toolsToolBar", Editor::tr("Tools"));
    std::vector<const ToolSet::Entry*> tools;
    for (const ToolSet::Entry& entry : editor.tools().entries()) {
        tools.push_back(&entry);
    }
    const auto isForAnyLayer = [](const auto* tool) { return tool->spec.needs <= Needs::Document; };
    std::ranges::stable_sort(
        tools, {}, [&](const auto* tool) { return std::pair(isForAnyLayer(tool), tool->spec.order); });

    // Only one kind of layer's tools at a time, which leaves room for their options on a small screen.
    const auto fill = [&editor, toolBar, tools] {
        const bool isForObjects = editor.actions().isMet(Needs::ObjectLayer);
        QList<QAction*> shown;
        for (const auto* tool : tools) {
            if (tool->spec.needs == Needs::ObjectLayer
                    ? editor.tools().suits(tool->spec)
                    : tool->spec.needs != Needs::TileLayer || !isForObjects) {
                shown.append(tool->action);
            }
        }
        if (shown != toolBar->actions()) {
            toolBar->clear();
            toolBar->addActions(shown);
        }
    };
    QObject::connect(&editor, &Editor::selectionChanged, toolBar, fill);
    QObject::connect(&editor, &Editor::documentSwitched, toolBar, fill);
    fill();
}

void buildOptionsToolBar(Editor& editor)
{
    QToolBar* toolBar = addNamedToolBar(editor, "toolOptions", Editor::tr("Tool Options"));
    QObject::connect(&editor.tools(), &ToolSet::activeChanged, toolBar, [&editor, toolBar] {
        const QList<QAction*> previous = toolBar->actions();
        toolBar->clear();
        for (QAction* action : previous) {
            if (action->parent() == toolBar) {
                delete action;
            }
        }
        if (Tool* tool = editor.tools().active()) {
            tool->addOptions(*toolBar);
        }
    });
}

} // namespace

void buildMenusAndToolBars(Editor& editor)
{
    buildMenus(editor);
    buildMainToolBar(editor);
    buildToolsToolBar(editor);
    buildOptionsToolBar(editor);
}

} // namespace tileweld
