#pragma once

#include <QString>

#include <functional>

class QAction;
class QComboBox;
class QLabel;
class QPushButton;
class QToolButton;
class QWidget;

// Small controls, set up alike in every panel.
namespace tileweld {

/// Flat, and named for screen readers.
QToolButton* actionButton(QAction* action);
QToolButton* iconButton(const QString& icon, const QString& text, const std::function<void()>& run);
QPushButton* textButton(const QString& text, const std::function<void()>& run);
/// It never takes its text for markup, and wraps.
QLabel* wrappingLabel(const QString& text = {});
/// It does not make its dock as wide as its longest entry.
QComboBox* narrowComboBox(const QString& accessibleName);
/// In a paint event of an empty list: says what would fill it.
void paintPlaceholder(QWidget& viewport, const QString& text);
/// A box that stands out on light and dark themes, with a vertical layout for the caller to fill.
QWidget* noticeBox();

} // namespace tileweld
