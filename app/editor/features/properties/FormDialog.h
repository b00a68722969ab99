#pragma once

#include "editor/features/properties/FieldForm.h"

#include <QDialog>

class QBoxLayout;
class QLabel;

namespace tileweld {

/// Edits something that a project shares, beside the map, which stays usable. Each change takes effect at
/// once, as an undo step of the current tab.
class FormDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(FormDialog)

public:
    void done(int result) override;

protected:
    explicit FormDialog(Editor& editor);

    /// Brings the form in line with the project. There is a current map.
    virtual void follow() = 0;
    /// What FieldForm::edit() does here.
    virtual void edit(const QString& text, const FieldForm::Change& change, const QString& mergeKey) = 0;

    Editor& editor() const { return m_form->editor(); }
    FieldForm& form() const { return *m_form; }
    /// It holds the form, and has room beside it.
    QBoxLayout& body() const { return *m_body; }
    /// Under the form, until the next change.
    void showNote(const QString& text);

    void keyPressEvent(QKeyEvent* event) override;

private:
    class Form;

    FieldForm* m_form;
    QBoxLayout* m_body;
    QLabel* m_note;
};

} // namespace tileweld
