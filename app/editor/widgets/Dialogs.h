#pragma once

#include <QMessageBox>

class QDialogButtonBox;
class QFormLayout;
class QSpinBox;

namespace tileweld {

/// OK and Cancel, at the bottom of the dialog's layout.
QDialogButtonBox& addDialogButtons(QDialog& dialog);

/// To `size`, or to what the screen has room for.
void resizeWithinScreen(QWidget& window, QSize size);

/// A frame for `content` that asks for as much room, but scrolls if it gets less than that needs.
QWidget* scrollingWhenCramped(QWidget* content);

/// `name` is its object name.
QSpinBox* addNumberRow(QFormLayout& form, const QString& label, const QString& name, int least, int greatest,
                       int value);

/// Gives a message box a headline and an explanation, both plain text.
void setMessage(QMessageBox& box, QMessageBox::Icon icon, const QString& summary, const QString& detail);

/// Warns, and offers that button beside Cancel, which is the default.
bool confirm(QWidget& parent, const QString& summary, const QString& detail, const QString& button);

} // namespace tileweld
