#pragma once

#include <QFrame>

#include <functional>

class QHBoxLayout;
class QLabel;
class QListWidget;
class QPushButton;

namespace tileweld {

/// A strip above the canvas that asks for attention without interrupting. It starts hidden.
class NoticeBar : public QFrame {
public:
    explicit NoticeBar(const QString& name);

    /// Shows it, with a few lines of detail if there are any. All is plain text.
    void present(const QString& text, const QStringList& details = {});
    QPushButton* addButton(const QString& text, const std::function<void()>& clicked);
    QListWidget& details() const { return *m_details; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QHBoxLayout* m_row;
    QLabel* m_text;
    QListWidget* m_details;
};

} // namespace tileweld
