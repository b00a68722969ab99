#pragma once

#include <QTimer>

class QMainWindow;
class QTabBar;

namespace tileweld {

/// Shows each panel's title once: where a tab names it, a slim grip stands in for its title bar.
class PanelTitles : public QObject {
public:
    /// For the docks that the window has by now.
    explicit PanelTitles(QMainWindow& window);

    void update();
    /// Gives the tabs a menu with what the title bar's buttons do.
    static void adopt(QTabBar& tabs);

private:
    QMainWindow& m_window;
    QTimer m_soon;
};

} // namespace tileweld
