#pragma once

#include "tileweld/export/Bits.h"

#include <QWidget>

class QGridLayout;
class QLabel;

namespace tileweld {

/// Shows each group's collision bit, and lets the user choose others.
class BitsForm : public QWidget {
    Q_OBJECT

public:
    BitsForm();

    /// `count` is how many bits the formats in use have. With none, the form hides.
    void setGroups(const std::set<std::string>& groups, const Map& map, int count);
    /// What `tileweld.json` would need in order to say what the form shows.
    const std::map<std::string, int>& pins() const { return m_pins; }

signals:
    void edited();

private:
    void addRow(const std::string& group, int bit);

    QGridLayout* m_grid;
    QLabel* m_note;
    std::set<std::string> m_groups;
    int m_count = -1;
    std::map<std::string, int> m_pins;
};

} // namespace tileweld
