#include "editor/features/methods/MethodsPanel.h"

#include "editor/features/methods/MethodChoice.h"
#include "editor/widgets/PanelParts.h"
#include "editor/workbench/ActionRegistry.h"
#include "editor/workbench/Workbench.h"
#include "tileweld/collision/rules/Settings.h"

#include <QDockWidget>
#include <QGridLayout>
#include <QLabel>
#include <QLocale>
#include <QPushButton>
#include <QRadioButton>

namespace tileweld {
namespace {

struct MethodColumn {
    const char* id;
    QString title;
    QString help;
};

std::vector<MethodColumn> methodColumns()
{
    return {{"polygons", MethodsPanel::tr("Polygons"), {}},
            {"vertices", MethodsPanel::tr("Vertices"), {}},
            {"merge", MethodsPanel::tr("Merge"), MethodsPanel::tr("From the map to finished polygons")},
            {"plain", MethodsPanel::tr("Plain test"),
             MethodsPanel::tr("Whether one point hits, by counting crossings over every edge")},
            {"indexed", MethodsPanel::tr("Indexed test"),
             MethodsPanel::tr("The same answer from the few edges in the point's cell")},
            {"gain", MethodsPanel::tr("Index gain"),
             MethodsPanel::tr("The plain test's time over the indexed one's")}};
}

/// To two digits, since a measurement has no more.
QString roughNumber(double number)
{
    const double step = std::pow(10, std::floor(std::log10(number)) - 1);
    return QLocale().toString(std::round(number / step) * step, 'f', number < 9.95 ? 1 : 0);
}

QString roughDuration(double nanoseconds)
{
    const std::array units{MethodsPanel::tr("%1 ns"), MethodsPanel::tr("%1 µs"), MethodsPanel::tr("%1 ms"),
                           MethodsPanel::tr("%1 s")};
    std::size_t unit = 0;
    for (; nanoseconds >= 995 && unit + 1 < units.size(); ++unit) {
        nanoseconds /= 1000;
    }
    return nanoseconds > 0 ? units.at(unit).arg(roughNumber(nanoseconds)) : QString("–");
}

} // namespace

MethodsPanel::MethodsPanel(Workbench& workbench)
    : m_workbench(workbench), m_note(wrappingLabel()),
      m_button(textButton({}, [this] { measureOrCancel(); })), m_work(
                                                                   [this](const MethodCost& cost) {
                                                                       showCost(cost);
                                                                       measureFrom(m_measuredRow + 1);
                                                                   },
                                                                   [this](const QString& error) {
                                                                       showRemark(m_measuredRow, error);
                                                                       measureFrom(m_measuredRow + 1);
                                                                   })
{
    auto* grid = new QGridLayout(this);
    grid->setHorizontalSpacing(12);
    grid->setVerticalSpacing(4);
    int column = 0;
    for (const auto& [id, title, help] : methodColumns()) {
        auto* heading = new QLabel("<b>" + title.toHtmlEscaped() + "</b>");
        heading->setToolTip(help);
        grid->addWidget(heading, 0, ++column, Qt::AlignRight);
        grid->setColumnStretch(column, 1);
    }
    for (const Method method : {Method::Exact, Method::Dots, Method::PerTile}) {
        addRow(*grid, method);
    }
    m_note->setObjectName("methodsNote");
    const int lastRow = grid->rowCount();
    grid->addWidget(m_note, lastRow, 0, 1, column);
    grid->addWidget(m_button, lastRow, column, Qt::AlignRight);
    grid->setRowStretch(lastRow + 1, 1);

    constexpr int editingPauseMs = 300;
    m_pause.setSingleShot(true);
    m_pause.setInterval(editingPauseMs);
    connect(&m_pause, &QTimer::timeout, this, &MethodsPanel::measure);
    connect(&workbench, &Workbench::mapChanged, this, &MethodsPanel::followMap);
    connect(&workbench, &Workbench::documentSwitched, this, [this] {
        m_measured.reset();
        m_isSlow = false;
        for (std::size_t row = 0; row < m_rows.size(); ++row) {
            showRemark(row, {});
        }
        followMap();
    });
    followMap();
}

void MethodsPanel::addRow(QGridLayout& grid, Method method)
{
    const QString title = methodTitles().at(static_cast<int>(method));
    const std::array helps{tr("The union of the shapes: what a game should ship"),
                           tr("3×3 dots for each cell, which bevel the inner corners"),
                           tr("Each shape on its own: what merging saves you from")};
    const auto index = static_cast<std::size_t>(method);
    const int line = grid.rowCount();
    Row& row = m_rows.emplace_back(Row{new QRadioButton(title), {}, wrappingLabel()});
    row.choice->setToolTip(helps.at(index));
    connect(row.choice, &QRadioButton::clicked, this, [this, method] { choose(method); });
    grid.addWidget(row.choice, line, 0);
    const QString prefix = QString::fromStdString(std::string(methodNames.at(index)) + '.');
    for (const MethodColumn& column : methodColumns()) {
        QLabel* figure = row.figures.emplace_back(new QLabel);
        figure->setObjectName(prefix + column.id);
        figure->setAccessibleDescription(title + ", " + column.title);
        grid.addWidget(figure, line, static_cast<int>(row.figures.size()), Qt::AlignRight);
    }
    row.remark->setObjectName(prefix + "remark");
    grid.addWidget(row.remark, line, 1, 1, -1);
}

void MethodsPanel::choose(Method method)
{
    if (!confirmMethod(m_workbench, method)) {
        showChoice();
        return;
    }
    m_workbench.document()->edit(tr("Change Method"),
                                 [method](Map& map) { setMethod(map.properties, method); });
}

void MethodsPanel::showChoice()
{
    const Map& map = m_workbench.document()->map();
    m_rows.at(static_cast<std::size_t>(statedMethod(map.properties))).choice->setChecked(true);
    m_rows.at(static_cast<std::size_t>(Method::Dots))
        .choice->setEnabled(whyUnavailable(Method::Dots, map.grid).isEmpty());
}

void MethodsPanel::followMap()
{
    const Document* document = m_workbench.document();
    setEnabled(document != nullptr);
    if (document == nullptr || !m_isInSight) {
        if (isMeasuring()) {
            m_measured.reset();
        }
        m_pause.stop();
        m_work.cancel();
        if (!m_measured) {
            showState({});
        }
        return;
    }
    showChoice();
    Map map = document->map();
    removeSetting(map.properties, setting::method);
    if (m_measured == map) {
        return;
    }
    const bool isFirst = !std::exchange(m_measured, std::move(map));
    m_work.cancel();
    for (const Row& row : m_rows) {
        std::ranges::for_each(row.figures, [](QLabel* figure) { figure->setEnabled(false); });
    }
    if (isFirst) {
        measure();
    } else if (m_isSlow) {
        showState(tr("The map has changed since these were measured."));
    } else {
        m_pause.start();
        showState(tr("Measuring…"));
    }
}

void MethodsPanel::measureOrCancel()
{
    if (!isMeasuring()) {
        measure();
        return;
    }
    m_pause.stop();
    m_work.cancel();
    m_isSlow = true;
    showState(tr("Cancelled."));
}

void MethodsPanel::measure()
{
    // Behind another tab the panel follows no map, but its button can still be reached.
    if (!m_measured) {
        return;
    }
    m_clock.start();
    m_timedShare = 1;
    measureFrom(0);
}

void MethodsPanel::measureFrom(std::size_t row)
{
    constexpr int slowMs = 1500;
    m_isSlow = m_clock.elapsed() > slowMs;
    if (const QString reason = whyUnavailable(static_cast<Method>(row), m_measured->grid);
        !reason.isEmpty()) {
        showRemark(row++, reason);
    }
    if (row == m_rows.size()) {
        showState(m_timedShare < 1
                      ? tr("≈ Scaled up from %1% of the map, to spare memory. The counts are exact.")
                            .arg(roughNumber(100 * m_timedShare))
                      : tr("Choose a method to give it to the map."));
        return;
    }
    m_measuredRow = row;
    m_work.runNext([map = *m_measured, row](Progress& progress) {
        return measureMethod(map, static_cast<Method>(row), &progress);
    });
    showState(tr("Measuring %1 of %2…").arg(row + 1).arg(m_rows.size()));
}

void MethodsPanel::showCost(const MethodCost& cost)
{
    m_timedShare = std::min(m_timedShare, cost.timedShare);
    const QString about = cost.timedShare < 1 ? "≈ " : "";
    const QStringList texts{QString("%L1").arg(cost.totals.polygons),
                            QString("%L1").arg(cost.totals.vertices),
                            about + roughDuration(cost.mergeMs * 1e6),
                            about + roughDuration(cost.plainTestNs),
                            roughDuration(cost.indexedTestNs),
                            cost.indexedTestNs > 0
                                ? about + roughNumber(cost.plainTestNs / cost.indexedTestNs) + "×"
                                : QString("–")};
    const Row& row = m_rows.at(m_measuredRow);
    row.remark->hide();
    for (std::size_t column = 0; column < row.figures.size(); ++column) {
        row.figures[column]->setText(texts.at(static_cast<qsizetype>(column)));
        row.figures[column]->setEnabled(true);
    }
}

void MethodsPanel::showRemark(std::size_t row, const QString& remark)
{
    std::ranges::for_each(m_rows.at(row).figures, &QLabel::clear);
    m_rows.at(row).remark->setText(remark);
    m_rows.at(row).remark->setVisible(!remark.isEmpty());
}

void MethodsPanel::showState(const QString& note)
{
    m_note->setText(note);
    m_button->setText(isMeasuring() ? tr("Cancel") : tr("Measure"));
}

void MethodsPanel::setInSight(bool isInSight)
{
    if (isInSight && !m_isInSight) {
        m_isSlow = false; // Bringing it forward asks for figures.
    }
    m_isInSight = isInSight;
    followMap();
}

void installMethodsPanel(Workbench& workbench)
{
    auto* panel = new MethodsPanel(workbench);
    const QDockWidget& dock = workbench.addDock({.id = "methods",
                                                 .title = MethodsPanel::tr("Methods"),
                                                 .place = DockPlace::Bottom,
                                                 .shownAtFirst = false},
                                                panel);
    QObject::connect(&dock, &QDockWidget::visibilityChanged, panel, &MethodsPanel::setInSight);
    workbench.actions().add({.id = "methods.compare",
                             .text = MethodsPanel::tr("Compare &Methods"),
                             .menu = Menu::Collision,
                             .section = 60},
                            [&workbench] { workbench.showDock("methods"); });
}

} // namespace tileweld
