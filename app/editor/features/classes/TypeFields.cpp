#include "editor/features/classes/TypeFields.h"

#include "editor/features/classes/EntityClassFields.h"
#include "editor/features/properties/CustomFields.h"
#include "editor/features/properties/FieldForm.h"
#include "editor/widgets/NameLists.h"
#include "render/QtTypes.h"
#include "tileweld/edit/ldtk/Identifiers.h"
#include "tileweld/model/ldtk/Fields.h"

#include <QCoreApplication>

namespace tileweld {

namespace {

class TypeFields {
    Q_DECLARE_TR_FUNCTIONS(TypeFields)

public:
    using Values = std::vector<std::string>;

    static void addClass(const Map& holder, const FieldWriter<PropertyType>& type)
    {
        type.add("color", tr("Colour"), PanelField::Kind::Color, toQt(type.shown().color),
                 [](PropertyType& edited, const QVariant& value) {
                     const QString color = value.toString().toLower();
                     edited.color = (color.size() == 7 ? "#ff" + color.mid(1) : color).toStdString();
                 })
            .placeholder = tr("The layer's");
        type.toggle("fill", tr("Filled"), &PropertyType::drawsFill);
        if (type.shown().entity) {
            addEntityClassFields(type, holder);
            return;
        }
        addUses(type);
        CustomFields(holder, type.part(&PropertyType::members), holder.path).addAsMembers();
    }

    static void addEnum(const Map& holder, const FieldWriter<PropertyType>& type)
    {
        if (holder.ldtkFile() == nullptr) {
            type.choice("flags", tr("Allows"), &PropertyType::hasFlags,
                        {tr("One value"), tr("Several values (flags)")});
            type.choice("storage", tr("Saved as"), &PropertyType::storesNumber, {tr("Text"), tr("A number")});
        }
        const FieldWriter<Values> values = type.part(&PropertyType::values);
        const std::size_t count = values.shown().size();
        const auto append = [each = values.each(), count](FieldForm& form) {
            form.tryEdit(tr("Add Value"), [&](Map& map) {
                each(map, [](Values& names) { names.push_back(unusedIdentifier("Value", names)); });
            });
            form.focusField(idOfValue(count));
        };
        values.heading("values", tr("Values")).commands = {{tr("Add Value"), append, "add"}};
        for (std::size_t index = 0; index < count; ++index) {
            const std::size_t number = type.shown().hasFlags && index < 63 ? std::size_t{1} << index : index;
            PanelField& field =
                values.add(idOfValue(index), tr("Value %1").arg(number), PanelField::Kind::Text,
                           toQt(values.shown()[index]), [index](Values& names, const QVariant& name) {
                               names[index] = name.toString().trimmed().toStdString();
                           });
            if (index > 0) {
                field.commands.push_back(values.command(tr("Move Value Up"), [index](Values& names) {
                    std::swap(names[index], names[index - 1]);
                }));
            }
            field.commands.push_back(values.command(tr("Remove Value"), [index](Values& names) {
                names.erase(names.begin() + static_cast<std::ptrdiff_t>(index));
            }));
        }
    }

private:
    static QString idOfValue(std::size_t index) { return QString("values/%1").arg(index); }

    static void addUses(const FieldWriter<PropertyType>& type)
    {
        const QStringList uses{"object", "tile", "property", "layer", "map", "tileset"};
        const QStringList titles{tr("Objects"), tr("Tiles"), tr("Values"),
                                 tr("Layers"),  tr("Maps"),  tr("Tilesets")};
        QStringList chosen;
        for (qsizetype index = 0; index < uses.size(); ++index) {
            if (std::ranges::count(type.shown().uses, uses[index].toStdString()) > 0) {
                chosen.append(titles[index]);
            }
        }
        // Uses that only Tiled has stay as they are.
        const auto set = [uses, titles](PropertyType& edited, const QVariant& value) {
            QStringList kept = toQtNames(edited.uses);
            for (qsizetype index = 0; index < uses.size(); ++index) {
                if (!value.toStringList().contains(titles[index])) {
                    kept.removeAll(uses[index]);
                } else if (!kept.contains(uses[index])) {
                    kept.append(uses[index]);
                }
            }
            edited.uses = fromQtNames(kept);
        };
        type.add("uses", tr("Used for"), PanelField::Kind::Flags, chosen, set).choices = titles;
    }
};

} // namespace

Fields fieldsOfType(const Map& holder, std::size_t index)
{
    Fields fields;
    const FieldWriter<PropertyType> type(fields, holder.types()[index],
                                         [index](Map& map, const std::function<void(PropertyType&)>& visit) {
                                             visit(map.projectFiles.front().edit().types[index]);
                                             updateMembers(map.projectFiles.front().edit().types);
                                         });
    if (type.shown().entity && type.shown().name == levelClassName) {
        addEntityClassFields(type, holder);
        return fields;
    }
    type.heading("heading", type.shown().isClass ? QObject::tr("Class") : QObject::tr("Enum"));
    type.add("name", QObject::tr("Name"), PanelField::Kind::Text, toQt(type.shown().name),
             [](PropertyType& edited, const QVariant& name) {
                 edited.name = name.toString().trimmed().toStdString();
             });
    if (type.shown().isClass) {
        TypeFields::addClass(holder, type);
    } else {
        TypeFields::addEnum(holder, type);
    }
    return fields;
}

} // namespace tileweld
