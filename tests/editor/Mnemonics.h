#pragma once

#include <QAbstractButton>
#include <QLabel>
#include <QMenu>
#include <QMenuBar>

namespace tileweld::test {

/// Each text whose mnemonic an earlier one has taken, with that one.
inline QStringList mnemonicClashesAmong(const QStringList& texts)
{
    QStringList clashes;
    QMap<QKeySequence, QString> owners;
    for (const QString& text : texts) {
        const QKeySequence key = QKeySequence::mnemonic(text);
        if (!key.isEmpty() && owners.contains(key)) {
            clashes.append(owners[key] + " and " + text);
        }
        owners.insert(key, text);
    }
    return clashes;
}

/// Within each menu, and among the menu bar and the controls that show.
inline QStringList mnemonicClashesIn(const QWidget& window)
{
    const auto textsOf = [](const QWidget& menu) {
        QStringList texts;
        std::ranges::transform(menu.actions(), std::back_inserter(texts), &QAction::text);
        return texts;
    };
    QStringList clashes;
    QStringList shown = textsOf(*window.findChild<QMenuBar*>());
    for (const QWidget* widget : window.findChildren<QWidget*>()) {
        const auto* label = qobject_cast<const QLabel*>(widget);
        const auto* button = qobject_cast<const QAbstractButton*>(widget);
        if (widget->inherits("QMenu")) {
            clashes += mnemonicClashesAmong(textsOf(*widget));
        } else if (widget->isVisible() && label != nullptr && label->buddy() != nullptr) {
            shown.append(label->text());
        } else if (widget->isVisible() && button != nullptr) {
            shown.append(button->text());
        }
    }
    return clashes + mnemonicClashesAmong(shown);
}

} // namespace tileweld::test
