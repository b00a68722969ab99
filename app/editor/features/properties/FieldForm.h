#pragma once

#include "editor/features/properties/FieldControl.h"

#include <QCoreApplication>
#include <QScrollArea>

namespace tileweld {

/// Shows fields as labelled controls, and makes what the user enters an edit of the current map.
class FieldForm : public QScrollArea {
    Q_DECLARE_TR_FUNCTIONS(FieldForm)

public:
    explicit FieldForm(Workbench& workbench);

    /// `owner` tells apart the things that have the same fields. The controls stay, with their focus and
    /// what is half typed in them, for as long as only values change.
    void setFields(Fields fields, const QString& owner);

    QSize sizeHint() const override { return {260, 300}; }

private:
    void rebuild();
    QWidget* createHeading(std::size_t index);
    QWidget* createCommandButton(std::size_t index);
    QWidget* createFieldControl(std::size_t index);
    void showValue(std::size_t index);
    void commit(std::size_t index, const QVariant& value);

    Workbench& m_workbench;
    Fields m_fields;
    QString m_owner;
    std::vector<FieldControl> m_controls; ///< One for each field.
    int m_generation = 0; ///< Counts the rebuilds, so that a control on its way out is not heard.
    bool m_isShowing = false;
};

} // namespace tileweld
