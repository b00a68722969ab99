#pragma once

#include <QStringList>
#include <QVariant>

#include <functional>
#include <vector>

class QWidget;

namespace tileweld {

class FieldForm;
class Workbench;
struct Map;

/// One line of the properties panel: what it shows, and how a new value goes into the map.
struct PanelField {
    enum class Kind {
        Heading,
        ReadOnly,
        Text,
        Paragraphs, ///< Text that may have several lines.
        Suggestion, ///< Text, with `choices` on offer.
        Color,      ///< "#rrggbb", "#aarrggbb" or nothing.
        File,       ///< A path, relative to `folder` if there is one.
        Number,
        Switch,
        Choice, ///< An index into `choices`.
        Flags,  ///< A list of some of `choices`.
    };
    struct Range {
        double least = 0;
        double most = 0;
        double step = 1;
        int decimals = 6;
        QString suffix;

        bool operator==(const Range&) const = default;
    };
    struct Command {
        QString text;
        std::function<void(FieldForm&)> run;
        QString icon; ///< With one it is a button beside the value; the others share a menu.
    };

    QString id; ///< Unique in the panel. It is the control's object name.
    QString label;
    Kind kind = Kind::Text;
    QVariant value;
    /// Throws Error, for the user, if the value will not do.
    std::function<void(Map&, const QVariant&)> apply;
    QStringList choices;
    Range range;
    QString folder;
    QString placeholder;
    QString help;  ///< Plain text.
    int depth = 0; ///< Inside classes and lists.
    bool isInherited = false;
    bool sharesLine = false; ///< With the field before it, as y does with x.
    std::vector<Command> commands;
    /// If set, it may ask the user about a new value, which is dropped on false.
    std::function<bool(Workbench&, const QVariant&)> confirm;
};

using Fields = std::vector<PanelField>;

} // namespace tileweld
