#pragma once

#include "editor/features/setup/SetupChoices.h"

#include <QFrame>

class QButtonGroup;
class QLabel;
class QLayout;

namespace tileweld {

class ImageCache;

/// One of a row of buttons of which at most one is on.
void addSegment(QButtonGroup& group, QLayout& layout, int id, const QString& text, const QString& toolTip);

/// A layer, value, class, tag or property: a few of its tiles, what it does, and a button for each role.
class MarkerRow : public QFrame {
    Q_DECLARE_TR_FUNCTIONS(MarkerRow)

public:
    /// `point` is given the marker while the pointer or the focus is here, and null afterwards.
    MarkerRow(SetupChoices& choices, std::function<void(const Marker*)> point);

    void present(const Marker& marker, const Map& map, ImageCache& images);

protected:
    bool event(QEvent* event) override;

private:
    void showRole();
    void chooseGroup();
    QString summary() const;

    SetupChoices& m_choices;
    std::function<void(const Marker*)> m_point;
    Marker m_marker;
    QLabel* m_pictures;
    QLabel* m_name;
    QLabel* m_summary;
    QButtonGroup* m_roles;
};

/// A group's colour and name, and whether it blocks or senses.
class GroupSetupRow : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(GroupSetupRow)

public:
    explicit GroupSetupRow(SetupChoices& choices);

    void present(const std::string& group, const QColor& color, bool senses);

private:
    std::string m_group;
    bool m_senses = false;
    QLabel* m_swatch;
    QLabel* m_name;
    QButtonGroup* m_roles;
};

} // namespace tileweld
