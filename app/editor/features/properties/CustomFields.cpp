#include "editor/features/properties/CustomFields.h"

#include "editor/features/Editor.h"
#include "editor/features/files/Opening.h"
#include "editor/features/objects/LevelLinks.h"
#include "editor/features/objects/ObjectPicker.h"
#include "editor/features/properties/FieldForm.h"
#include "editor/features/properties/LdtkFields.h"
#include "editor/features/properties/PropertyDialog.h"
#include "editor/features/properties/PropertyValues.h"
#include "render/QtTypes.h"
#include "tileweld/base/Error.h"
#include "tileweld/model/FileValues.h"
#include "tileweld/model/ldtk/Fields.h"

#include <set>

namespace tileweld {

namespace {

/// Classes inside classes can multiply to more controls than a panel can make in time.
constexpr std::size_t mostFieldsWithDefaults = 400;

const Property* findPropertyCalled(const Properties& properties, const std::string& name)
{
    const auto found = std::ranges::find(properties, name, &Property::name);
    return found != properties.end() ? &*found : nullptr;
}

void requireUnusedName(const Properties& siblings, const std::string& name)
{
    if (findPropertyCalled(siblings, name) != nullptr) {
        throw Error(
            {.cause = QObject::tr("There already is a property called “%1”.").arg(toQt(name)).toStdString()});
    }
}

void forgetFileForms(Properties& properties)
{
    for (Property& property : properties) {
        property.preserved = {};
        if (Properties* members = property.editMembers()) {
            forgetFileForms(*members);
        }
    }
}

/// As they would be if set in `file`. `source` is null or empty if they are in that one.
Properties copiedInto(Properties properties, const std::filesystem::path* source,
                      const std::filesystem::path& file)
{
    forgetFileForms(properties);
    rebaseFileValues(properties, source != nullptr ? *source : file, file);
    return properties;
}

} // namespace

Inheritance inheritanceOfObject(const Map& map, MapObject object)
{
    object.properties.clear();
    Owner owner = Owner::ofObject(map, object);
    owner.sources.resize(owner.directSourceCount);
    std::erase_if(owner.sources,
                  [](const Owner::Source& source) { return source.origin == Owner::ldtkOrigin; });
    return std::move(owner.sources);
}

Inheritance inheritanceOfClass(const Map& map, const std::string& className, std::string_view use)
{
    const PropertyType* type = findClass(map.types(), className, use);
    return type != nullptr
               ? Inheritance{{type->members, "its class " + inQuotes(className), &map.typesFile()->path}}
               : Inheritance();
}

CustomFields::CustomFields(const Map& map, FieldWriter<Properties> properties, std::filesystem::path file,
                           const PropertyType* ldtkClass)
    : m_map(map), m_properties(std::move(properties)), m_file(std::move(file)), m_ldtkClass(ldtkClass)
{
}

void CustomFields::add(const Inheritance& inheritance,
                       const std::function<bool(const Property&)>& isHidden) const
{
    addOwn(m_ldtkClass != nullptr ? tr("Fields") : tr("Custom Properties"), tr("Add Property"), inheritance,
           isHidden);
}

void CustomFields::addAsMembers() const
{
    addOwn(tr("Members and Their Defaults"), tr("Add Member"), {}, {});
}

void CustomFields::addOwn(const QString& heading, const QString& addText, const Inheritance& inheritance,
                          const std::function<bool(const Property&)>& isHidden) const
{
    m_properties.heading("custom", heading).commands = {addCommand(addText, {}, "custom")};
    const Properties& own = m_properties.shown();
    // By name, so that a value stays in its place when it is overridden.
    std::map<std::string, std::pair<Property, QString>> inherited;
    for (const Owner::Source& source : inheritance) {
        for (const Property& property : copiedInto(source.properties, source.file, m_file)) {
            inherited.try_emplace(property.name, property, toQt(source.origin));
        }
    }
    std::set<std::string> listed;
    for (const auto& [name, entry] : inherited) {
        const Property* set = findPropertyCalled(own, name);
        addProperty(inner({}, set != nullptr ? *set : entry.first), "custom/" + toQt(name),
                    {.isSet = set != nullptr, .fallback = entry.second});
    }
    for (const Property& property : own) {
        if (!inherited.contains(property.name) && !(isHidden && isHidden(property)) &&
            listed.insert(property.name).second) {
            addProperty(inner({}, property), "custom/" + toQt(property.name), {});
        }
    }
}

CustomFields::Address CustomFields::inner(Address address, const Property& property, std::size_t index)
{
    address.push_back(std::make_shared<const Step>(Step{property, index}));
    return address;
}

void CustomFields::addProperty(const Address& address, const QString& id, const Standing& standing) const
{
    const Property& property = address.back()->shown;
    PanelField field{id, property.name.empty() ? id.section('/', -1) : toQt(property.name)};
    // A map that was saved elsewhere still holds its paths from where it was read.
    const std::filesystem::path base = m_file == m_map.path ? m_map.place() : m_file;
    const auto rebased = [](Property value, const std::filesystem::path& from,
                            const std::filesystem::path& to) {
        Properties one{std::move(value)};
        rebaseFileValues(one, from, to);
        return one.front();
    };
    PropertyValues::show(field,
                         property.as<FileValue>() != nullptr ? rebased(property, m_file, base) : property,
                         m_map.types(), m_file == m_map.path ? &m_map : nullptr);
    field.apply = [each = m_properties.each(), address, rebased, base, file = m_file](Map& map,
                                                                                      const QVariant& value) {
        const Property stored =
            rebased({.value = PropertyValues::stored(address.back()->shown, map.types(), value)}, base, file);
        visit(each, map, address, [&](Properties&, Property& target) { target.value = stored.value; });
    };
    field.folder = toQt(base.parent_path());
    field.depth = static_cast<int>(address.size()) - 1;
    field.isInherited = !standing.isSet || standing.isInInherited;
    field.help = tr("%1 (%2)").arg(
        field.label, toQt(property.customType.empty() ? std::string(property.type()) : property.customType));
    if (!standing.fallback.isEmpty()) {
        field.help += (field.isInherited ? tr(", from %1") : tr(", overriding %1")).arg(standing.fallback);
    }

    addLinkCommand(field, property);
    const FieldDefinition* defined = findField(m_ldtkClass, address.front()->shown.name);
    if (defined != nullptr && property.as<ListValue>() == nullptr) {
        fitToLdtkField(field, *defined, property,
                       [each = m_properties.each(), address](Map& map, const PropertyValue& value) {
                           visit(each, map, address,
                                 [&](Properties&, Property& target) { target.value = value; });
                       });
    }
    if (defined != nullptr && property.as<ListValue>() != nullptr) {
        const auto append = [each = m_properties.each(), address,
                             item = defaultItemOf(*defined, m_map.types())](Map& map) {
            visit(each, map, address,
                  [&](Properties&, Property& list) { list.editMembers()->push_back(item); });
        };
        field.commands.push_back(
            {tr("Add Item"), [append](FieldForm& form) { form.tryEdit(tr("Add Item"), append); }, "add"});
    } else if (property.as<ListValue>() != nullptr) {
        field.commands.push_back(addCommand(tr("Add Item"), address, id));
    } else if (property.as<ClassValue>() != nullptr && typeOfValue(property, m_map.types()) == nullptr) {
        field.commands.push_back(addCommand(tr("Add Member"), address, id));
    }
    if (!field.isInherited && !standing.fallback.isEmpty()) {
        field.commands.push_back(
            {tr("Reset %1").arg(field.label), removeCommand(address, tr("Reset Property")).run, "undo"});
    } else if (standing.fallback.isEmpty()) {
        if (!property.name.empty()) {
            field.commands.push_back(renameCommand(address, id));
        }
        field.commands.push_back(removeCommand(address, tr("Remove Property")));
    }
    const bool isInherited = field.isInherited;
    m_properties.fields().push_back(std::move(field));
    addMembers(address, id, isInherited);
}

void CustomFields::addMembers(const Address& address, const QString& id, bool isInherited) const
{
    const Property& property = address.back()->shown;
    const PropertyType* type =
        property.as<ClassValue>() != nullptr && m_properties.fields().size() < mostFieldsWithDefaults
            ? typeOfValue(property, m_map.types())
            : nullptr;
    const Properties defaults =
        type != nullptr ? copiedInto(type->members, &m_map.typesFile()->path, m_file) : Properties();
    for (const Property& member : defaults) {
        const Property* set = findPropertyCalled(property.members(), member.name);
        addProperty(inner(address, set != nullptr ? *set : member), id + '/' + toQt(member.name),
                    {set != nullptr, isInherited, tr("the class “%1”").arg(toQt(property.customType))});
    }
    for (std::size_t index = 0; index < property.members().size(); ++index) {
        const Property& member = property.members()[index];
        if (findPropertyCalled(defaults, member.name) == nullptr) {
            const QString name =
                property.as<ListValue>() != nullptr ? QString("[%1]").arg(index) : toQt(member.name);
            addProperty(inner(address, member, index), id + '/' + name, {.isInInherited = isInherited});
        }
    }
}

void CustomFields::addLinkCommand(PanelField& field, const Property& property) const
{
    // The stand-in map of a class or a template has no cells.
    if (property.as<ObjectValue>() != nullptr && m_file == m_map.path && m_map.grid.tileWidth > 0) {
        const auto pick = [apply = field.apply, label = field.label](FieldForm& form) {
            pickObject(form.editor(), [&form, apply, label](int id) {
                form.tryEdit(tr("Change %1").arg(label), [&](Map& map) { apply(map, QString::number(id)); });
            });
        };
        field.commands.push_back({tr("Pick %1 on the map").arg(field.label), pick, "link"});
    } else if (const std::filesystem::path level = levelNamedBy(property, m_file); !level.empty()) {
        field.commands.push_back({tr("Open %1").arg(toQt(level.filename())),
                                  [level](FieldForm& form) { openFile(form.editor(), level); }, "forward"});
    }
}

void CustomFields::visit(const EachOwner<Properties>& each, Map& map, const Address& address,
                         const std::function<void(Properties&, Property&)>& change)
{
    each(map, [&](Properties& own) {
        Properties* siblings = nullptr;
        Property* property = nullptr;
        // Among several owners, a class may have other members set, and a list another length.
        for (const auto& step : address) {
            const bool isItem = property != nullptr && property->as<ListValue>() != nullptr;
            siblings = property != nullptr ? property->editMembers() : &own;
            if (siblings == nullptr || (isItem && step->index >= siblings->size())) {
                return;
            }
            const auto found = isItem ? siblings->begin() + static_cast<std::ptrdiff_t>(step->index)
                                      : std::ranges::find(*siblings, step->shown.name, &Property::name);
            property = found != siblings->end() ? &*found : &siblings->emplace_back(step->shown);
        }
        // An enum's value may be a number in one owner and a name in another.
        const Property& shown = address.back()->shown;
        if (property != nullptr && (property->type() == shown.type() ||
                                    (!shown.customType.empty() && property->customType == shown.customType &&
                                     property->editMembers() == nullptr))) {
            change(*siblings, *property);
        }
    });
}

PanelField::Command CustomFields::addCommand(const QString& text, const Address& parent,
                                             const QString& parentId) const
{
    const bool isNamed = parent.empty() || parent.back()->shown.as<ListValue>() == nullptr;
    const auto insert = [each = m_properties.each(), parent, parentId, isNamed](Map& map,
                                                                                const Property& added) {
        const auto append = [&](Properties& siblings) {
            if (isNamed) {
                requireUnusedName(siblings, added.name);
            }
            siblings.push_back(added);
        };
        if (parent.empty()) {
            each(map, append);
        } else {
            visit(each, map, parent, [&](Properties&, Property& property) {
                if (Properties* members = property.editMembers()) {
                    append(*members);
                }
            });
        }
        return QString(
            parentId + '/' +
            (isNamed ? toQt(added.name) : QString("[%1]").arg(parent.back()->shown.members().size())));
    };
    return {parent.empty() ? text : text + u'…',
            [text, insert, isNamed](FieldForm& form) {
                const PropertyTypes types = form.editor().document()->map().types();
                PropertyDialog::ask(
                    form, text,
                    {isNamed ? std::optional(QString()) : std::nullopt, true, {types.begin(), types.end()}},
                    insert);
            },
            parent.empty() ? "add" : ""};
}

PanelField::Command CustomFields::renameCommand(const Address& address, const QString& id) const
{
    const QString name = toQt(address.back()->shown.name);
    const auto rename = [each = m_properties.each(), address,
                         stem = id.chopped(name.size())](Map& map, const Property& renamed) {
        visit(each, map, address, [&](Properties& siblings, Property& property) {
            if (property.name != renamed.name) {
                requireUnusedName(siblings, renamed.name);
                property.name = renamed.name;
            }
        });
        return QString(stem + toQt(renamed.name));
    };
    return {tr("Rename…"), [rename, name](FieldForm& form) {
                PropertyDialog::ask(form, tr("Rename Property"), {.name = name}, rename);
            }};
}

PanelField::Command CustomFields::removeCommand(const Address& address, const QString& step) const
{
    return {tr("Remove"), [each = m_properties.each(), address, step](FieldForm& form) {
                form.tryEdit(step, [&](Map& map) {
                    visit(each, map, address, [](Properties& siblings, Property& property) {
                        siblings.erase(siblings.begin() + (&property - siblings.data()));
                    });
                });
            }};
}

} // namespace tileweld
