#pragma once

#include <QCoreApplication>
#include <QWidget>

class QFormLayout;
class QLabel;
class QListWidget;
class QPushButton;

namespace tileweld {

class Editor;
class Inspector;
struct InspectedSource;

/// The facts about what was clicked, and the tiles and objects behind it.
class InspectorPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(InspectorPanel)

public:
    InspectorPanel(Editor& editor, Inspector& inspector);

private:
    void showInspection();
    void showSources();
    QIcon iconOf(const InspectedSource& source) const;
    void goToSource();

    Editor& m_editor;
    Inspector& m_inspector;
    QLabel* m_title;
    QFormLayout* m_facts;
    QLabel* m_sourcesTitle;
    QListWidget* m_sources;
    QPushButton* m_goTo;
    QLabel* m_reasons;
};

} // namespace tileweld
