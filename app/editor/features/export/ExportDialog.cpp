#include "editor/features/export/ExportDialog.h"

#include "editor/features/Editor.h"
#include "editor/features/export/BitsForm.h"
#include "editor/features/export/ExportRunner.h"
#include "editor/features/export/TargetForm.h"
#include "editor/features/files/FileDialogs.h"
#include "editor/features/files/GameSettings.h"
#include "editor/session/LiveCollision.h"
#include "editor/widgets/Dialogs.h"
#include "editor/widgets/Icons.h"
#include "editor/widgets/PlainText.h"
#include "render/QtTypes.h"
#include "tileweld/edit/rules/Roles.h"
#include "tileweld/export/ExportFormats.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QDialogButtonBox>
#include <QLabel>
#include <QListWidget>
#include <QMainWindow>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QStyle>

namespace tileweld {

ExportDialog::ExportDialog(Editor& editor, ExportRunner& runner, ExportTargets targets)
    : QDialog(&editor.window()), m_editor(editor), m_runner(runner), m_document(*editor.document()),
      m_folder(toPath(startFolder(editor))), m_targets(std::move(targets.targets)),
      m_patternTargets(patternTargetsOf(m_document.map())), m_preview(editor), m_list(new QListWidget),
      m_addButton(new QPushButton(themedIcon("add"), tr("&Add"))),
      m_removeButton(new QPushButton(themedIcon("remove"), tr("&Remove"))),
      m_exportButton(new QPushButton(tr("&Export"))), m_form(new TargetForm(m_folder)), m_bits(new BitsForm),
      m_counts(new QLabel), m_warnings(new QPlainTextEdit),
      m_onSave(new QCheckBox(tr("Export &on every save")))
{
    setWindowTitle(tr("Export Collision"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_counts->setObjectName("exportCounts");
    m_counts->setTextFormat(Qt::PlainText);
    m_counts->setWordWrap(true);
    m_warnings->setAccessibleName(tr("Warnings"));
    m_warnings->setPlaceholderText(tr("No warnings"));
    m_warnings->setReadOnly(true);
    m_warnings->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    m_warnings->setMinimumHeight(3 * fontMetrics().lineSpacing());
    m_warnings->setTabChangesFocus(true);
    m_onSave->setChecked(targets.onSave);

    auto* fields = new QWidget;
    auto* layout = new QVBoxLayout(fields);
    layout->setContentsMargins({});
    layout->addLayout(createTargetList());
    for (const ExportOptions& target : m_patternTargets) {
        auto* note = new QLabel(tr("tileweld.json also exports this level to %1")
                                    .arg(toQt(target.file.lexically_proximate(m_folder))));
        note->setTextFormat(Qt::PlainText);
        note->setWordWrap(true);
        layout->addWidget(note);
    }
    layout->addWidget(m_form);
    layout->addWidget(m_bits);
    layout->addWidget(m_counts);
    layout->addWidget(m_warnings, 1);
    layout->addWidget(m_onSave);
    auto* whole = new QVBoxLayout(this);
    whole->addWidget(scrollingWhenCramped(fields));
    whole->addWidget(createButtons());

    connect(m_form, &TargetForm::edited, this, &ExportDialog::changeCurrentTarget);
    connect(m_bits, &BitsForm::edited, this, &ExportDialog::preview);
    connect(&m_preview, &ExportPreview::started, this, [this] { m_counts->setText(tr("Working…")); });
    connect(&m_preview, &ExportPreview::finished, this, &ExportDialog::showPreview);
    connect(&editor, &Editor::documentSwitched, this, &QDialog::reject);

    for (const ExportOptions& target : m_targets) {
        m_filesFromMap.insert(target.file);
    }
    if (m_targets.empty() && m_patternTargets.empty()) {
        addTarget();
    } else {
        listTargets(m_targets.empty() ? -1 : 0);
    }
    m_form->findChild<QWidget*>("exportFormat")->setFocus();
    placeBesideCanvas();
}

QLayout* ExportDialog::createTargetList()
{
    constexpr int shownRows = 4;
    m_list->setAccessibleName(tr("Export targets"));
    m_list->setFixedHeight(shownRows * fontMetrics().lineSpacing() + 4 * m_list->frameWidth());
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(m_list, &QListWidget::currentRowChanged, this, &ExportDialog::showCurrentTarget);
    connect(m_addButton, &QPushButton::clicked, this, &ExportDialog::addTarget);
    connect(m_removeButton, &QPushButton::clicked, this, &ExportDialog::removeTarget);

    auto* grid = new QGridLayout;
    grid->addWidget(m_list, 0, 0, 2, 1);
    for (QPushButton* button : {m_addButton, m_removeButton}) {
        button->setAutoDefault(false);
        grid->addWidget(button, button == m_addButton ? 0 : 1, 1);
    }
    return grid;
}

QWidget* ExportDialog::createButtons()
{
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(m_exportButton, QDialogButtonBox::AcceptRole);
    m_exportButton->setDefault(true);
    m_exportButton->setToolTip(tr("Remembers the targets in the map, and writes them all"));
    QPushButton* keep = buttons->addButton(tr("&Keep for Later"), QDialogButtonBox::ApplyRole);
    keep->setToolTip(tr("Remembers the targets in the map, and writes nothing now"));
    connect(keep, &QPushButton::clicked, this, [this] { remember(false); });
    connect(buttons, &QDialogButtonBox::accepted, this, [this] { remember(true); });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    return buttons;
}

/// Over the panels on the right, and not over the preview.
void ExportDialog::placeBesideCanvas()
{
    constexpr int margin = 8;
    resizeWithinScreen(*this, {sizeHint().width() + style()->pixelMetric(QStyle::PM_ScrollBarExtent),
                               40 * fontMetrics().lineSpacing()});
    const QRect window = m_editor.window().geometry();
    move(window.right() - width() - margin, window.top() + std::max(0, (window.height() - height()) / 3));
}

void ExportDialog::done(int result)
{
    m_preview.show(std::nullopt);
    QDialog::done(result);
}

void ExportDialog::addTarget()
{
    // Lua's `require` would take a dot for a folder.
    const std::string stem =
        (m_document.filePath().empty() ? "" : m_document.map().name() + '_') + "collision";
    ExportOptions target{.file = m_folder / pathFromUtf8(stem + ".json")};
    const auto isTaken = [&](const ExportOptions& other) { return other.file == target.file; };
    for (int number = 2; std::ranges::any_of(m_targets, isTaken); ++number) {
        target.file = m_folder / pathFromUtf8(stem + '-' + std::to_string(number) + ".json");
    }
    m_targets.push_back(target);
    listTargets(static_cast<int>(m_targets.size()) - 1);
}

void ExportDialog::removeTarget()
{
    const int row = m_list->currentRow();
    m_targets.erase(m_targets.begin() + row);
    listTargets(std::min(row, static_cast<int>(m_targets.size()) - 1));
}

void ExportDialog::listTargets(int current)
{
    const QSignalBlocker blocker(m_list);
    m_list->clear();
    for (std::size_t index = 0; index < m_targets.size(); ++index) {
        m_list->addItem(QString());
        labelTarget(static_cast<int>(index));
    }
    m_list->setCurrentRow(current);
    m_addButton->setEnabled(m_targets.size() < ExportTargets::mostTargets);
    m_removeButton->setEnabled(!m_targets.empty());
    m_form->setEnabled(!m_targets.empty());
    m_exportButton->setEnabled(!m_targets.empty() || !m_patternTargets.empty());
    m_onSave->setEnabled(m_exportButton->isEnabled());
    showCurrentTarget();
}

void ExportDialog::labelTarget(int row)
{
    const std::filesystem::path& file = m_targets.at(row).file;
    m_list->item(row)->setText(toQt(file.lexically_proximate(m_folder)));
    m_list->item(row)->setToolTip(plainToolTip(toQt(file)));
}

void ExportDialog::showCurrentTarget()
{
    if (m_list->currentRow() >= 0) {
        m_form->setTarget(m_targets.at(m_list->currentRow()));
    }
    listBits();
    preview();
}

void ExportDialog::changeCurrentTarget(const ExportOptions& target)
{
    if (m_list->currentRow() >= 0) {
        m_targets.at(m_list->currentRow()) = target;
        labelTarget(m_list->currentRow());
        listBits();
        preview();
    }
}

void ExportDialog::preview()
{
    if (m_list->currentRow() < 0 && m_patternTargets.empty()) {
        m_preview.show(std::nullopt);
        m_counts->clear();
        m_warnings->clear();
        return;
    }
    ExportOptions target =
        m_list->currentRow() >= 0 ? m_targets.at(m_list->currentRow()) : m_patternTargets.front();
    target.bits = m_bits->pins();
    target.title = m_document.map().name();
    m_preview.show(target);
}

void ExportDialog::listBits()
{
    for (const CollisionGroup& group : m_document.collision().current().groups) {
        m_groups.insert(group.name());
    }
    int fewest = 0;
    for (const auto* targets : {&m_targets, &m_patternTargets}) {
        for (const ExportOptions& target : *targets) {
            const int count = formatOf(target).limits.categories;
            fewest = count > 0 && (fewest == 0 || count < fewest) ? count : fewest;
        }
    }
    // A map that is in no folder yet has no project to hold them.
    m_bits->setGroups(m_groups, m_document.map(), m_document.fileState().source.empty() ? 0 : fewest);
}

bool ExportDialog::pinBitsForGame()
{
    if (m_bits->pins().empty()) {
        return true;
    }
    if (!obtainSettingsFile(m_editor)) {
        return false;
    }
    m_document.edit(tr("Set Collision Bits"), [this](Map& map) { pinBits(map, m_bits->pins()); });
    return true;
}

void ExportDialog::showPreview(const ExportPreview::Result& result)
{
    // Those of moving bodies are not in the welded collision.
    m_groups.insert(result.groups.begin(), result.groups.end());
    listBits();
    if (!result.error.isEmpty()) {
        m_counts->setText(tr("This cannot be exported:"));
        m_warnings->setPlainText(result.error);
        return;
    }
    const auto counted = [this](std::size_t count, const QString& one, const QString& many) {
        return count == 1 ? one : many.arg(locale().toString(qulonglong{count}));
    };
    QStringList counts{counted(result.totals.polygons, tr("1 polygon"), tr("%1 polygons"))};
    if (result.totals.holes > 0) {
        counts << counted(result.totals.holes, tr("1 hole"), tr("%1 holes"));
    }
    counts << tr("%1 vertices").arg(locale().toString(qulonglong{result.totals.vertices}));
    if (result.totals.lines > 0) {
        counts << counted(result.totals.lines, tr("1 line"), tr("%1 lines"));
    }
    counts << locale().formattedDataSize(static_cast<qint64>(result.byteCount), 1);
    m_counts->setText(counts.join(", "));
    m_warnings->setPlainText(result.warnings.join("\n\n"));
}

void ExportDialog::remember(bool andExport)
{
    // A mnemonic leaves the focus in a field, which takes what was typed only once it loses it.
    m_list->setFocus();
    std::set<std::filesystem::path> files;
    for (const ExportOptions& target : m_targets) {
        if (!files.insert(target.file).second) {
            m_editor.showError(tr("Two targets would write the same file."), toQt(target.file));
            return;
        }
    }
    if (!pinBitsForGame()) {
        return;
    }
    for (const std::filesystem::path& file : files) {
        // A new file that was chosen here needs no further question.
        std::error_code absent;
        if (!m_filesFromMap.contains(file) &&
            !std::filesystem::exists(std::filesystem::symlink_status(file, absent))) {
            m_runner.agreeTo(m_document, file);
        }
    }
    const ExportTargets targets{m_targets, m_onSave->isChecked() && m_onSave->isEnabled()};
    const bool wasSaved = !m_document.isModified();
    m_document.edit(tr("Change Export Targets"), [&](Map& map) { setExportTargets(map, targets); });
    ExportRunner& runner = m_runner;
    const Document& document = m_document;
    accept();
    // The dialog may be deleted while the export runs.
    if (andExport) {
        runner.exportLevel(document, wasSaved && document.isModified()
                                         ? tr("The map now holds its targets; save it to keep them")
                                         : QString());
    }
}

} // namespace tileweld
