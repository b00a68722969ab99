#pragma once

#include "editor/features/properties/FieldControl.h"

#include <QCoreApplication>
#include <QScrollArea>

class QGridLayout;
class QHBoxLayout;

namespace tileweld {

class Editor;

/// Shows fields as labelled controls, and makes what the user enters an edit.
class FieldForm : public QScrollArea {
    Q_DECLARE_TR_FUNCTIONS(FieldForm)

public:
    using Change = std::function<void(Map&)>;

    explicit FieldForm(Editor& editor);

    Editor& editor() const { return m_editor; }

    /// `owner` tells apart the things that have the same fields. The controls stay, with their focus and
    /// what is half typed in them, for as long as only values and commands change.
    void setFields(Fields fields, const QString& owner);
    /// Puts the keyboard in that field, or in its first member, ready to type over the value.
    void focusField(const QString& id);

    /// One undo step. Unless overridden, it changes the current map. Throws Error, for the user.
    virtual void edit(const QString& text, const Change& change, const QString& mergeKey);
    /// The same, but an Error goes to complain().
    void tryEdit(const QString& text, const Change& change, const QString& mergeKey = {});
    virtual void complain(const QString& text);

    QSize sizeHint() const override { return {280, 300}; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    class Label;
    struct Row {
        FieldControl control;
        Label* label = nullptr; ///< Null for a field that shares a line.
        QHBoxLayout* line = nullptr;
        std::vector<QWidget*> buttons;
    };

    void rebuild();
    void fitLabels();
    void createButtons(std::size_t index);
    void runCommand(std::size_t index, std::size_t command);
    QWidget* createFieldControl(std::size_t index);
    void showValue(std::size_t index);
    void commit(std::size_t index, const QVariant& value);

    Editor& m_editor;
    Fields m_fields;
    QString m_owner;
    QGridLayout* m_grid = nullptr;
    std::vector<Row> m_rows; ///< One for each field.
    int m_generation = 0;    ///< Counts the rebuilds, so that a control on its way out is not heard.
    bool m_isShowing = false;
};

} // namespace tileweld
