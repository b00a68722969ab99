#pragma once

#include "tileweld/rules/automap/Mistakes.h"

#include <QWidget>
#include <optional>

class QLabel;
class QListWidget;

namespace tileweld {

class Editor;
class RuleOutlines;
class RuleStore;

/// For a rule map, its mistakes. For any other map, its rule maps and theirs.
class AutomapPanel : public QWidget {
    Q_OBJECT

public:
    AutomapPanel(Editor& editor, RuleStore& store, const RuleOutlines& outlines);

private:
    /// Where a row leads.
    struct Place {
        std::filesystem::path file; ///< Empty for the current map.
        automap::Mistake mistake;
    };

    void refresh();
    void showRuleMap();
    void showRulesOfMap();
    void addRow(const QString& icon, const QString& text, std::optional<Place> place);
    void addMistake(const automap::Mistake& mistake, const std::filesystem::path& file);
    void goTo(int row);

    Editor& m_editor;
    RuleStore& m_store;
    const RuleOutlines& m_outlines;
    QLabel* m_summary;
    QListWidget* m_list;
    std::vector<std::optional<Place>> m_places; ///< By row.
};

} // namespace tileweld
