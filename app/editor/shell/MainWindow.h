#pragma once

#include <QMainWindow>

#include <memory>

namespace tileweld {

class Editor;

/// The frame around an Editor: it installs the features, remembers the layout and takes dropped files.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    Editor& editor() const { return *m_editor; }

protected:
    void childEvent(QChildEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addLayoutActions();
    QDockWidget* dockCalled(const QString& id) const;
    void stackDocksAtTheRight();
    void sizeDocks();
    void showOrHidePanels();
    void showTitle();

    std::unique_ptr<Editor> m_editor;
    bool m_userHidesPanels = false;
    QByteArray m_firstLayout;
    QByteArray m_layoutBeforeHiding; ///< Empty unless the panels are hidden.
};

} // namespace tileweld
