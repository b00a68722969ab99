#pragma once

#include <QMessageBox>

class QDialogButtonBox;

namespace tileweld {

/// OK and Cancel, at the bottom of the dialog's layout.
QDialogButtonBox& addDialogButtons(QDialog& dialog);

/// Gives a message box a headline and an explanation, both plain text.
void setMessage(QMessageBox& box, QMessageBox::Icon icon, const QString& summary, const QString& detail);

} // namespace tileweld
