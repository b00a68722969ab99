#pragma once

#include "tileweld/model/PropertyTypes.h"

#include <QCoreApplication>
#include <QDialog>

#include <functional>
#include <optional>

class QComboBox;
class QLabel;
class QLineEdit;

namespace tileweld {

class FieldForm;
struct Map;

/// Asks for a custom property's name, its type, or both.
class PropertyDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(PropertyDialog)

public:
    struct Questions {
        std::optional<QString> name; ///< What to start from.
        bool type = false;
        std::vector<PropertyType> types; ///< On offer beside the plain ones.
    };
    /// Gets a property with its type's default value, and returns the id of the field to go on in. If it
    /// throws Error, the dialog shows why and stays.
    using Change = std::function<QString(Map&, const Property&)>;

    /// Does not block the caller. The answer becomes one edit, called `title`.
    static void ask(FieldForm& form, const QString& title, const Questions& questions, Change change);

    void accept() override;

private:
    PropertyDialog(FieldForm& form, const Questions& questions, Change change);

    FieldForm& m_form;
    Properties m_offered; ///< One for each entry of `m_type`.
    Change m_change;
    QLineEdit* m_name = nullptr;
    QComboBox* m_type = nullptr;
    QLabel* m_complaint;
};

} // namespace tileweld
