#pragma once

#include <QTreeWidget>

class QLineEdit;

namespace tileweld {

/// Rows that are narrowed by the words in a search field, whose arrow keys move through them. The first
/// column has the names.
class SearchList : public QTreeWidget {
public:
    SearchList(QLineEdit& search, const QString& placeholder);

    /// Call it once the rows are in.
    void narrow();
    /// Takes the list and its field into a dialog, and returns whether a row was chosen.
    bool chooseIn(QDialog& dialog);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QLineEdit& m_search;
};

} // namespace tileweld
