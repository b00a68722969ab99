#pragma once

#include <QMainWindow>

#include <memory>

namespace tileweld {

class Editor;
class PanelTitles;

/// The frame around an Editor: it installs the features, remembers the layout and takes dropped files.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    Editor& editor() const { return *m_editor; }
    void setVisible(bool isVisible) override;

protected:
    void childEvent(QChildEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addLayoutActions();
    QDockWidget* dockCalled(const QString& id) const;
    void layOutPanels();
    void stackDocksAtTheRight();
    void sizeDocks(bool isNarrow);
    void showOrHidePanels();
    void showTitle();

    std::unique_ptr<Editor> m_editor;
    std::unique_ptr<PanelTitles> m_titles;
    QString m_layoutKey; ///< A narrow window has a layout of its own.
    bool m_userHidesPanels = false;
    QByteArray m_firstLayout;
    QByteArray m_layoutBeforeHiding; ///< Empty unless the panels are hidden.
};

} // namespace tileweld
