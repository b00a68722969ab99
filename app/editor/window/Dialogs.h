#pragma once

#include <QMessageBox>

class QDialogButtonBox;
class QFormLayout;
class QSpinBox;

namespace tileweld {

/// OK and Cancel, at the bottom of the dialog's layout.
QDialogButtonBox& addDialogButtons(QDialog& dialog);

/// `name` is its object name.
QSpinBox* addNumberRow(QFormLayout& form, const QString& label, const QString& name, int least, int greatest,
                       int value);

/// Gives a message box a headline and an explanation, both plain text.
void setMessage(QMessageBox& box, QMessageBox::Icon icon, const QString& summary, const QString& detail);

} // namespace tileweld
