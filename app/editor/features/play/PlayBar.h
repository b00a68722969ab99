#pragma once

#include <QCoreApplication>
#include <QFrame>

class QLabel;

namespace tileweld {

class ActionRegistry;

/// The strip above the canvas during a play test: its commands with their keys, and how to steer.
class PlayBar : public QFrame {
    Q_DECLARE_TR_FUNCTIONS(PlayBar)

public:
    explicit PlayBar(const ActionRegistry& actions);

    /// `obstacle`, unless it is empty, stands in place of the steering keys.
    void describe(bool isTopDown, const QString& obstacle);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QLabel* m_hint;
};

} // namespace tileweld
