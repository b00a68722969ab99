#include "editor/features/properties/CustomFields.h"

#include "editor/features/properties/PropertyDialog.h"
#include "editor/workbench/Workbench.h"
#include "render/QtTypes.h"
#include "tileweld/base/Error.h"

#include <QLocale>
#include <QSet>

namespace tileweld {

namespace {

class PropertyValues {
    Q_DECLARE_TR_FUNCTIONS(PropertyValues)

public:
    static PanelField::Kind kindOf(const Property& property)
    {
        // Numbers are typed as text, since a spin box would round what it cannot hold.
        static const std::map<std::string_view, PanelField::Kind> kinds{
            {"string", PanelField::Kind::Paragraphs}, {"bool", PanelField::Kind::Switch},
            {"color", PanelField::Kind::Color},       {"file", PanelField::Kind::File},
            {"class", PanelField::Kind::ReadOnly},    {"list", PanelField::Kind::ReadOnly}};
        const auto found = kinds.find(property.type());
        return found != kinds.end() ? found->second : PanelField::Kind::Text;
    }

    static QVariant shown(const Property& property)
    {
        if (property.type() == "class") {
            return property.customType.empty() ? tr("Class") : toQt(property.customType);
        }
        if (property.type() == "list") {
            return tr("List of %1").arg(property.members().size());
        }
        return property.type() == "bool" ? QVariant(parseSwitch(property.text()).value_or(false))
                                         : toQt(property.text());
    }

    /// Throws Error if it is not of the property's type.
    static PropertyValue stored(const Property& property, const QVariant& value)
    {
        const QString text = value.toString();
        bool isValid = true;
        if (property.type() == "int" || property.type() == "object") {
            const int number = text.toInt(&isValid);
            require(isValid && (number >= 0 || property.type() == "int"),
                    property.type() == "int" ? tr("“%1” is not a whole number.")
                                             : tr("“%1” is not an object's ID."),
                    text);
            return parsePropertyValue(property.type(), std::to_string(number));
        }
        if (property.type() == "float") {
            const std::optional<double> number =
                parseNumber(QString(text).replace(QLocale().decimalPoint(), ".").toStdString());
            require(number.has_value(), tr("“%1” is not a number."), text);
            return *number;
        }
        const bool lacksAlpha = property.type() == "color" && text.size() == 7;
        return parsePropertyValue(property.type(), (lacksAlpha ? "#ff" + text.mid(1) : text).toStdString());
    }

    static void requireUnused(const Properties& siblings, const std::string& name)
    {
        require(std::ranges::find(siblings, name, &Property::name) == siblings.end(),
                tr("There already is a property called “%1”."), toQt(name));
    }

private:
    static void require(bool condition, const QString& complaint, const QString& subject)
    {
        if (!condition) {
            throw Error({.cause = complaint.arg(subject).toStdString()});
        }
    }
};

} // namespace

CustomFields::CustomFields(FieldWriter<Properties> properties, const std::filesystem::path& file)
    : m_properties(std::move(properties)), m_folder(toQt(file.parent_path()))
{
}

void CustomFields::add(const std::function<bool(const Property&)>& isHidden,
                       const Properties& inherited) const
{
    m_properties.heading("custom", tr("Custom Properties")).commands = {
        addCommand(tr("Add a property"), {}, true)};
    QSet<QString> listed;
    for (const Properties* list : {&m_properties.shown(), &inherited}) {
        for (const Property& property : *list) {
            const QString name = toQt(property.name);
            const bool isInherited = list == &inherited;
            if (!listed.contains(name) && (isInherited || !isHidden(property))) {
                addProperty(property, {std::make_shared<Property>(property)}, "custom/" + name, name,
                            isInherited);
            }
            listed.insert(name);
        }
    }
}

void CustomFields::addProperty(const Property& property, const Address& address, const QString& id,
                               const QString& label, bool isInherited) const
{
    PanelField field{id, label, PropertyValues::kindOf(property), PropertyValues::shown(property)};
    field.apply = [each = m_properties.each(), address](Map& map, const QVariant& value) {
        visit(each, map, address,
              [&](Properties&, Property& target) { target.value = PropertyValues::stored(target, value); });
    };
    field.folder = m_folder;
    field.depth = static_cast<int>(address.members.size());
    field.isInherited = isInherited;
    const QString type =
        toQt(property.customType.empty() ? std::string(property.type()) : property.customType);
    field.help = (isInherited ? tr("%1 (%2), inherited") : tr("%1 (%2)")).arg(label, type);

    const bool isList = property.type() == "list";
    if (isList || property.type() == "class") {
        field.commands.push_back(addCommand(isList ? tr("Add Item…") : tr("Add Member…"), address, !isList));
    }
    if (!isInherited) {
        if (!property.name.empty()) {
            field.commands.push_back(renameCommand(address, label));
        }
        field.commands.push_back(removeCommand(address));
    }
    m_properties.fields().push_back(std::move(field));

    for (std::size_t index = 0; index < property.members().size(); ++index) {
        Address inner = address;
        inner.members.push_back(index);
        const QString name = isList ? QString("[%1]").arg(index) : toQt(property.members()[index].name);
        addProperty(property.members()[index], inner, id + '/' + name, name, isInherited);
    }
}

void CustomFields::visit(const EachOwner<Properties>& each, Map& map, const Address& address,
                         const std::function<void(Properties&, Property&)>& change)
{
    each(map, [&](Properties& own) {
        const auto root = std::ranges::find(own, address.root->name, &Property::name);
        Properties* siblings = &own;
        Property* property = root != own.end() ? &*root : &own.emplace_back(*address.root);
        const Property* shown = address.root.get();
        for (const std::size_t index : address.members) {
            shown = &shown->members()[index];
            siblings = property->editMembers();
            if (siblings == nullptr) {
                return;
            }
            // Among several owners, a class may have other members set, and a list another length.
            const auto member =
                shown->name.empty()
                    ? siblings->begin() + static_cast<std::ptrdiff_t>(std::min(index, siblings->size()))
                    : std::ranges::find(*siblings, shown->name, &Property::name);
            if (member == siblings->end()) {
                return;
            }
            property = &*member;
        }
        if (property->type() == shown->type()) {
            change(*siblings, *property);
        }
    });
}

PanelField::Command CustomFields::addCommand(const QString& text, const Address& parent, bool isNamed) const
{
    const auto insert = [each = m_properties.each(), parent, isNamed](Map& map, const Property& added) {
        const auto append = [&](Properties& siblings) {
            if (isNamed) {
                PropertyValues::requireUnused(siblings, added.name);
            }
            siblings.push_back(added);
        };
        if (parent.root) {
            visit(each, map, parent,
                  [&](Properties&, Property& property) { append(*property.editMembers()); });
        } else {
            each(map, append);
        }
    };
    return {text, [insert, isNamed](Workbench& workbench) {
                PropertyDialog::ask(workbench, tr("Add Property"),
                                    {.name = isNamed ? std::optional(QString()) : std::nullopt, .type = true},
                                    insert);
            }};
}

PanelField::Command CustomFields::renameCommand(const Address& address, const QString& name) const
{
    const auto rename = [each = m_properties.each(), address](Map& map, const Property& renamed) {
        visit(each, map, address, [&](Properties& siblings, Property& property) {
            if (property.name != renamed.name) {
                PropertyValues::requireUnused(siblings, renamed.name);
                property.name = renamed.name;
            }
        });
    };
    return {tr("Rename…"), [rename, name](Workbench& workbench) {
                PropertyDialog::ask(workbench, tr("Rename Property"), {.name = name}, rename);
            }};
}

PanelField::Command CustomFields::removeCommand(const Address& address) const
{
    return {tr("Remove"), [each = m_properties.each(), address](Workbench& workbench) {
                workbench.document()->edit(tr("Remove Property"), [&](Map& map) {
                    visit(each, map, address, [](Properties& siblings, Property& property) {
                        siblings.erase(siblings.begin() + (&property - siblings.data()));
                    });
                });
            }};
}

} // namespace tileweld
