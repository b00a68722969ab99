#pragma once

#include "tileweld/model/LdtkProject.h"

#include <QWidget>

namespace tileweld {

/// A rule's pattern, to click on. The left button asks for the chosen value, and the right one for any other.
class PatternGrid : public QWidget {
    Q_OBJECT

public:
    PatternGrid();

    /// It shows at least `size` cells along a side. `source` has the values.
    void present(const AutoRule& rule, int size, Shared<LayerDefinition> source);
    /// In the widget's pixels, counted from the middle.
    QRect rectOf(Cell offset) const;

signals:
    void clicked(tileweld::Cell offset, bool negates);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    std::optional<Cell> offsetAt(QPoint position) const;

    AutoRule m_rule;
    int m_size = 3;
    Shared<LayerDefinition> m_source;
    Cell m_cursor;
};

/// For a positive entry: a value, a group of values, or anything.
QString titleOfEntry(int entry, const LayerDefinition& source);
QColor colorOfEntry(int entry, const LayerDefinition& source);
/// The rule's pattern, with `size` cells along each side of `area`.
void paintPattern(QPainter& painter, const QRect& area, const AutoRule& rule, int size,
                  const LayerDefinition& source);

} // namespace tileweld
