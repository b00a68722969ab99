#pragma once

#include <QCoreApplication>
#include <QDialog>

#include <functional>
#include <optional>

class QComboBox;
class QLabel;
class QLineEdit;

namespace tileweld {

class Workbench;
struct Map;
struct Property;

/// Asks for a custom property's name, its type, or both.
class PropertyDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(PropertyDialog)

public:
    struct Questions {
        std::optional<QString> name; ///< What to start from.
        bool type = false;
    };
    /// Gets a property with its type's default value. If it throws Error, the dialog shows why and stays.
    using Change = std::function<void(Map&, const Property&)>;

    /// Does not block the caller. The answer becomes one edit, called `title`.
    static void ask(Workbench& workbench, const QString& title, const Questions& questions, Change change);

    void accept() override;

private:
    PropertyDialog(Workbench& workbench, const Questions& questions, Change change);

    Workbench& m_workbench;
    Change m_change;
    QLineEdit* m_name = nullptr;
    QComboBox* m_type = nullptr;
    QLabel* m_complaint;
};

} // namespace tileweld
