#include "editor/features/problems/ProblemsPanel.h"

#include "editor/canvas/Canvas.h"
#include "editor/features/Editor.h"
#include "editor/features/objects/EditObject.h"
#include "editor/features/problems/ProblemTexts.h"
#include "editor/features/problems/ProblemWatch.h"
#include "editor/features/tilesets/TilesetCommands.h"
#include "editor/widgets/Icons.h"
#include "editor/widgets/PanelParts.h"
#include "editor/widgets/PlainText.h"
#include "editor/workbench/ActionRegistry.h"

#include <QBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QMainWindow>
#include <QMenu>
#include <QPushButton>
#include <QScrollBar>
#include <QTimer>
#include <QToolButton>

namespace tileweld {
namespace {

QListWidgetItem* problemItem(const Problem& problem)
{
    QString text = QString::fromStdString(problem.message);
    text = problem.kind == ProblemKind::NothingCollides ? ProblemsPanel::tr("Nothing collides") : text;
    text[0] = text[0].toUpper();
    const bool note = isNote(problem.kind);
    QString lines = text;
    if (const qsizetype colon = text.lastIndexOf(": "); colon >= 0) {
        lines[colon + 1] = QChar::LineSeparator;
    }
    auto* item = new QListWidgetItem(themedIcon(note ? "note" : "warning"), lines);
    const ProblemTexts texts = ProblemTexts::of(problem.kind);
    item->setToolTip(plainToolTip(texts.title + '\n' + texts.advice));
    item->setData(Qt::AccessibleTextRole, note ? ProblemsPanel::tr("Note: %1").arg(text) : text);
    return item;
}

} // namespace

ProblemsPanel::ProblemsPanel(Editor& editor)
    : m_editor(editor), m_watch(new ProblemWatch(editor, this)), m_marks(editor.canvas()),
      m_summary(wrappingLabel()), m_list(new QListWidget), m_position(new QLabel), m_advice(wrappingLabel())
{
    m_list->setAccessibleName(tr("Problems"));
    m_list->setWordWrap(true);
    m_list->setTextElideMode(Qt::ElideNone);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_list->setIconSize({16, 16});
    m_list->setSpacing(1);
    m_list->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored); // It gives way to the fixes.
    m_list->setMinimumHeight(40);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(2, 2, 2, 2);
    layout->setSpacing(2);
    layout->addWidget(createHeading());
    layout->addWidget(m_list, 1);
    layout->addWidget(createDetails());

    // Focus alone makes a row current, which should not move the view.
    connect(m_list, &QListWidget::itemSelectionChanged, this, [this] {
        chooseRow(m_list->selectedItems().isEmpty() ? -1 : m_list->row(m_list->selectedItems().first()));
    });
    for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated}) {
        connect(m_list, signal, this, [this](QListWidgetItem* item) {
            item->setSelected(true);
            goToPlace(m_place);
        });
    }
    connect(m_watch, &ProblemWatch::problemsChanged, this, &ProblemsPanel::showProblems);
    connect(m_watch, &ProblemWatch::fixesFound, this, &ProblemsPanel::showFixes);
    connect(m_watch, &ProblemWatch::outdated, this, [this] {
        // They keep their room, so that nothing moves during a stroke.
        m_fixes.clear();
        for (QPushButton* button : m_fixButtons) {
            button->setEnabled(false);
        }
        m_editShapes->setEnabled(false);
    });
    showProblems();
}

QWidget* ProblemsPanel::createHeading()
{
    auto* kinds = new QToolButton;
    kinds->setText(tr("Look For"));
    kinds->setToolTip(tr("Turn kinds of problem on or off for this map"));
    kinds->setPopupMode(QToolButton::InstantPopup);
    kinds->setFocusPolicy(Qt::StrongFocus);
    auto* menu = new QMenu(kinds);
    kinds->setMenu(menu);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { fillKindsMenu(*menu); });
    m_kinds = kinds;

    m_summary->setObjectName("problems.summary");
    auto* heading = new QWidget;
    auto* layout = new QHBoxLayout(heading);
    layout->setContentsMargins(4, 0, 0, 0);
    layout->addWidget(m_summary, 1);
    layout->addWidget(kinds);
    return heading;
}

QWidget* ProblemsPanel::createDetails()
{
    m_position->setObjectName("problems.position");
    m_advice->setObjectName("problems.advice");
    auto* row = new QHBoxLayout;
    row->addWidget(iconButton("up", tr("Previous Place"), [this] { step(-1); }));
    row->addWidget(iconButton("down", tr("Next Place"), [this] { step(1); }));
    row->addWidget(m_position, 1);
    m_editShapes = iconButton("edit-points", tr("Edit This Shape"), [this] { editShapes(); });
    m_editShapes->defaultAction()->setIconText(tr("Edit"));
    m_editShapes->defaultAction()->setToolTip(tr("Edit This Shape"));
    m_editShapes->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    row->addWidget(m_editShapes);
    auto* accept = new QToolButton;
    accept->setText(tr("Accept"));
    accept->setToolTip(tr("Stop reporting this one, here and in the check command, unless it spreads"));
    connect(accept, &QToolButton::clicked, this, [this] {
        if (m_chosen && m_watch->isCurrent()) {
            m_editor.document()->edit(tr("Accept Problem"),
                                      [problem = *m_chosen](Map& map) { acceptProblem(map, problem); });
        }
    });
    row->addWidget(accept);

    m_details = new QWidget;
    auto* layout = new QVBoxLayout(m_details);
    layout->setContentsMargins(2, 0, 2, 2);
    layout->setSpacing(2);
    layout->addLayout(row);
    layout->addWidget(m_advice);
    return m_details;
}

void ProblemsPanel::fillKindsMenu(QMenu& menu)
{
    menu.clear();
    const ProblemKinds ignored = ignoredProblems(m_editor.document()->map());
    for (std::size_t index = 0; index < problemKindCount; ++index) {
        const auto kind = static_cast<ProblemKind>(index);
        const QString title = ProblemTexts::of(kind).title;
        QAction* action = menu.addAction(title, this, [this, kind, title](bool isOn) {
            if (Document* document = m_editor.document()) {
                document->edit((isOn ? tr("Look for %1") : tr("Ignore %1")).arg(title),
                               [&](Map& map) { setProblemIgnored(map, kind, !isOn); });
            }
        });
        action->setCheckable(true);
        action->setChecked(!ignored[index]);
    }
    menu.addSeparator();
    menu.addAction(
            tr("Report Accepted Problems Again"), this,
            [this] { m_editor.document()->edit(tr("Report Accepted Problems"), forgetAcceptedProblems); })
        ->setEnabled(acceptedProblemCount(m_editor.document()->map()) > 0);
}

void ProblemsPanel::showProblems()
{
    const QSignalBlocker quiet(m_list);
    const int scrolled = m_list->verticalScrollBar()->value();
    const std::optional<Problem> previous = std::exchange(m_chosen, std::nullopt);
    m_list->clear();
    for (const Problem& problem : m_watch->problems()) {
        m_list->addItem(problemItem(problem));
        if (previous && !m_chosen && problem.hasSameCause(*previous)) {
            m_chosen = problem;
            m_list->setCurrentRow(m_list->count() - 1);
            const auto same = std::ranges::find(problem.places, previous->places[m_place]);
            m_place = same != problem.places.end() ? same - problem.places.begin()
                                                   : std::min(m_place, problem.places.size() - 1);
        }
    }
    m_list->doItemsLayout();
    m_list->verticalScrollBar()->setValue(scrolled);
    showSummary();
    showPlace();
    requestFixes();
}

void ProblemsPanel::showSummary()
{
    const Document* document = m_editor.document();
    m_kinds->setEnabled(document != nullptr);
    QString text;
    if (document != nullptr) {
        text = ProblemTexts::tally(m_watch->problems());
        if (!m_watch->error().isEmpty()) {
            text = text.isEmpty() ? m_watch->error() : text + ". " + m_watch->error();
        } else if (text.isEmpty()) {
            text = m_watch->isCurrent() ? tr("No problems") : tr("Checking…");
        }
        if (const std::size_t off = ignoredProblems(document->map()).count(); off > 0) {
            text += off == 1 ? tr(" (1 kind off)") : tr(" (%1 kinds off)").arg(off);
        }
        if (const std::size_t accepted = acceptedProblemCount(document->map()); accepted > 0) {
            text += tr(" (%1 accepted)").arg(accepted);
        }
    }
    m_summary->setText(text);
}

void ProblemsPanel::chooseRow(int row)
{
    m_chosen = row >= 0 ? std::optional(m_watch->problems()[row]) : std::nullopt;
    goToPlace(0);
    requestFixes();
    m_list->scrollToItem(m_list->item(row));
}

void ProblemsPanel::step(int way)
{
    const int rows = m_list->count();
    if (m_chosen && (way > 0 ? m_place + 1 < m_chosen->places.size() : m_place > 0)) {
        goToPlace(m_place + way);
    } else if (rows > 0) {
        const int row = m_chosen ? m_list->currentRow() + way : std::min(way, 0);
        m_list->setCurrentRow((row + rows) % rows, QItemSelectionModel::ClearAndSelect);
        goToPlace(way > 0 ? 0 : m_chosen->places.size() - 1);
    }
}

void ProblemsPanel::goToPlace(std::size_t place)
{
    m_place = place;
    showPlace();
    if (!m_chosen) {
        return;
    }
    // Near enough to see a hairline, and far enough to see the tiles round it.
    Canvas& canvas = m_editor.canvas();
    const Grid& grid = m_editor.document()->map().grid;
    const double cells = isNote(m_chosen->kind) ? 8 : 3;
    const double zoom = std::min(canvas.viewport()->width() / (cells * grid.tileWidth),
                                 canvas.viewport()->height() / (cells * grid.tileHeight));
    canvas.setZoom(zoom > 1 ? std::floor(zoom) : zoom);
    canvas.setCenter(m_chosen->places[place].middle());
}

void ProblemsPanel::showPlace()
{
    m_details->setVisible(m_chosen.has_value());
    m_marks.show(m_chosen && m_isInSight ? m_chosen->places : std::vector<ProblemPlace>(), m_place);
    if (m_chosen) {
        const QString form =
            m_chosen->count > m_chosen->places.size() ? tr("%1 of the first %2") : tr("%1 of %2");
        m_position->setText(form.arg(m_place + 1).arg(m_chosen->places.size()));
        m_editShapes->setVisible(!m_chosen->culprits.empty() &&
                                 m_chosen->culprits.front().type != Culprit::Type::Layer);
        m_editShapes->setEnabled(m_watch->isCurrent());
    }
}

void ProblemsPanel::setInSight(bool isInSight)
{
    if (std::exchange(m_isInSight, isInSight) != isInSight) {
        showPlace();
        requestFixes();
    }
}

void ProblemsPanel::requestFixes()
{
    m_watch->cancelFixes();
    showFixes({});
    if (m_chosen && m_isInSight && m_watch->isCurrent()) {
        m_advice->setText(tr("Trying fixes…"));
        m_watch->findFixes(*m_chosen);
    }
}

void ProblemsPanel::showFixes(const std::vector<ProblemFix>& fixes)
{
    m_fixes = fixes;
    while (m_fixButtons.size() < fixes.size()) {
        QPushButton* button = textButton({}, [this, index = m_fixButtons.size()] { applyFix(index); });
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        m_details->layout()->addWidget(button);
        setTabOrder(m_fixButtons.empty() ? static_cast<QWidget*>(m_editShapes) : m_fixButtons.back(), button);
        m_fixButtons.push_back(button);
    }
    for (std::size_t index = 0; index < m_fixButtons.size(); ++index) {
        if (index < fixes.size()) {
            m_fixButtons[index]->setText(plainLabel(QString::fromStdString(fixes[index].title)));
        }
        m_fixButtons[index]->setVisible(index < fixes.size());
        m_fixButtons[index]->setEnabled(true);
    }
    if (!fixes.empty()) {
        // Once the buttons have taken their room from the list.
        QTimer::singleShot(0, this, [this] { m_list->scrollToItem(m_list->currentItem()); });
    }
    m_advice->setVisible(fixes.empty());
    m_advice->setText(m_chosen ? ProblemTexts::of(m_chosen->kind).advice : QString());
}

void ProblemsPanel::applyFix(std::size_t index)
{
    const ProblemFix fix = m_fixes[index]; // The edit clears the list.
    m_list->setFocus();
    m_editor.document()->edit(QString::fromStdString(fix.title), [&](Map& map) { map = fix.apply(map); });
}

void ProblemsPanel::editShapes()
{
    const Culprit culprit = m_chosen->culprits.front();
    Document& document = *m_editor.document();
    if (culprit.type == Culprit::Type::Object) {
        const int id =
            (*document.map().findLayer(culprit.owner)->as<ObjectLayer>()->objects)[culprit.item]->id;
        editObject(m_editor, culprit.owner, id);
        return;
    }
    const Vec2 place = m_chosen->places[m_place].middle();
    selectTiles(document, culprit.owner, {culprit.item});
    m_editor.actions().find("shapes.edit")->trigger();
    // The tile collision editor has taken the lower part of the canvas.
    m_editor.window().layout()->activate();
    m_editor.canvas().setCenter(place);
}

} // namespace tileweld
