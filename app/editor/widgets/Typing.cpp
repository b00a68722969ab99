#include "editor/widgets/Typing.h"

#include <QApplication>
#include <QPointer>
#include <QWidget>

#include <algorithm>
#include <array>

namespace tileweld {

void commitTyping()
{
    // The edit may rebuild the panel that holds the field.
    const QPointer<QWidget> field = QApplication::focusWidget();
    const auto isA = [&](const char* kind) { return field->inherits(kind); };
    if (field == nullptr ||
        std::ranges::none_of(std::array{"QLineEdit", "QAbstractSpinBox", "QComboBox", "QPlainTextEdit"},
                             isA)) {
        return;
    }
    field->clearFocus();
    if (field != nullptr && QApplication::focusWidget() == nullptr) {
        field->setFocus();
    }
}

} // namespace tileweld
