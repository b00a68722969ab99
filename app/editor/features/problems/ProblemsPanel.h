#pragma once

#include "editor/features/problems/ProblemMarks.h"

#include <QCoreApplication>
#include <QWidget>

class QLabel;
class QListWidget;
class QMenu;
class QPushButton;
class QToolButton;

namespace tileweld {

class Editor;
class ProblemWatch;

/// Lists the problems, leads through the places of the chosen one, and offers its fixes.
class ProblemsPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(ProblemsPanel)

public:
    explicit ProblemsPanel(Editor& editor);

    ProblemWatch& watch() const { return *m_watch; }
    /// To the next (1) or previous (-1) place, and past the last on to the next problem.
    void step(int way);
    /// Out of sight it marks nothing and tries no fixes.
    void setInSight(bool isInSight);

    QSize sizeHint() const override { return {200, 420}; }

private:
    QWidget* createHeading();
    QWidget* createDetails();
    void fillKindsMenu(QMenu& menu);
    void showProblems();
    void showSummary();
    void chooseRow(int row);
    void goToPlace(std::size_t place);
    void showPlace();
    void requestFixes();
    void showFixes(const std::vector<ProblemFix>& fixes);
    void applyFix(std::size_t index);
    void editShapes();

    Editor& m_editor;
    ProblemWatch* m_watch;
    ProblemMarks m_marks;
    std::optional<Problem> m_chosen;
    std::size_t m_place = 0;
    std::vector<ProblemFix> m_fixes;
    bool m_isInSight = false;

    QLabel* m_summary;
    QWidget* m_kinds = nullptr;
    QListWidget* m_list;
    QWidget* m_details = nullptr;
    QLabel* m_position;
    QLabel* m_advice;
    QToolButton* m_editShapes = nullptr;
    std::vector<QPushButton*> m_fixButtons;
};

} // namespace tileweld
