#include "editor/features/Editor.h"
#include "editor/features/problems/ProblemTexts.h"
#include "editor/features/problems/ProblemWatch.h"
#include "editor/features/problems/ProblemsPanel.h"
#include "editor/widgets/Icons.h"
#include "editor/workbench/ActionRegistry.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QStatusBar>
#include <QToolButton>

namespace tileweld {
namespace {

/// The dock is usually behind another, so this says when there is something to see.
void addProblemCount(Editor& editor, const ProblemWatch& watch)
{
    auto* button = new QToolButton;
    button->setObjectName("status.problems");
    button->setAutoRaise(true);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setToolTip(ProblemsPanel::tr("Show the problems"));
    editor.window().statusBar()->addPermanentWidget(button);
    button->hide();
    QObject::connect(button, &QToolButton::clicked, &editor, [&editor] { editor.showDock("problems"); });
    QObject::connect(&watch, &ProblemWatch::problemsChanged, button, [button, &watch] {
        const std::vector<Problem>& problems = watch.problems();
        button->setText(ProblemTexts::tally(problems));
        button->setIcon(
            themedIcon(std::ranges::all_of(problems, isNote, &Problem::kind) ? "note" : "warning"));
        button->setVisible(!problems.empty());
    });
}

} // namespace

void installProblems(Editor& editor)
{
    auto* panel = new ProblemsPanel(editor);
    const QDockWidget& dock = editor.addDock(
        {.id = "problems", .title = ProblemsPanel::tr("Problems"), .place = DockPlace::LeftBottom}, panel);
    QObject::connect(&dock, &QDockWidget::visibilityChanged, panel, &ProblemsPanel::setInSight);
    addProblemCount(editor, panel->watch());

    const auto addStep = [&](const QString& id, const QString& text, const QKeySequence& key, int way) {
        editor.actions().add({.id = id, .text = text, .menu = Menu::Collision, .section = 40, .keys = {key}},
                             [&editor, panel, way] {
                                 editor.showDock("problems");
                                 panel->step(way);
                             });
    };
    addStep("problems.next", ProblemsPanel::tr("&Next Problem"), Qt::Key_F9, 1);
    addStep("problems.previous", ProblemsPanel::tr("Pre&vious Problem"), Qt::SHIFT | Qt::Key_F9, -1);
}

} // namespace tileweld
