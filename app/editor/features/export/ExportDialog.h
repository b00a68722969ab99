#pragma once

#include "editor/features/export/ExportPreview.h"
#include "tileweld/export/ExportTargets.h"

#include <QDialog>

#include <set>

class QCheckBox;
class QLabel;
class QListWidget;
class QPlainTextEdit;
class QPushButton;

namespace tileweld {

class BitsForm;
class Document;
class ExportRunner;
class TargetForm;

/// Edits the current document's export targets. It is not modal, so that the preview on the canvas can be
/// panned, zoomed and painted on; it closes when another document becomes current.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    ExportDialog(Editor& editor, ExportRunner& runner, ExportTargets targets);

    void done(int result) override;

private:
    QLayout* createTargetList();
    QWidget* createButtons();
    void placeBesideCanvas();

    void addTarget();
    void removeTarget();
    void listTargets(int current);
    void labelTarget(int row);
    void showCurrentTarget();
    void changeCurrentTarget(const ExportOptions& target);
    void preview();
    void listBits();
    bool pinBitsForGame();
    void showPreview(const ExportPreview::Result& result);
    void remember(bool andExport);

    Editor& m_editor;
    ExportRunner& m_runner;
    Document& m_document;
    std::filesystem::path m_folder;
    std::vector<ExportOptions> m_targets;
    std::vector<ExportOptions> m_patternTargets; ///< Those of `tileweld.json`, which are not edited here.
    std::set<std::string> m_groups;
    std::set<std::filesystem::path> m_filesFromMap; ///< These were not chosen here.
    ExportPreview m_preview;
    QListWidget* m_list;
    QPushButton* m_addButton;
    QPushButton* m_removeButton;
    QPushButton* m_exportButton;
    TargetForm* m_form;
    BitsForm* m_bits;
    QLabel* m_counts;
    QPlainTextEdit* m_warnings;
    QCheckBox* m_onSave;
};

} // namespace tileweld
