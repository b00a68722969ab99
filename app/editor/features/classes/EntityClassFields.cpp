#include "editor/features/classes/EntityClassFields.h"

#include "editor/features/Editor.h"
#include "editor/features/classes/TypeFields.h"
#include "editor/features/properties/LdtkFields.h"
#include "editor/features/properties/PropertyValues.h"
#include "editor/session/Document.h"
#include "render/QtTypes.h"
#include "tileweld/base/Text.h"
#include "tileweld/edit/ldtk/Identifiers.h"
#include "tileweld/model/ldtk/Fields.h"
#include "tileweld/model/ldtk/Levels.h"

namespace tileweld {
namespace {

class EntityClassFields {
    Q_DECLARE_TR_FUNCTIONS(EntityClassFields)

public:
    static void add(const FieldWriter<PropertyType>& type, const Map& holder)
    {
        const auto entity = type.part<EntityDefinition>(
            *type.shown().entity, [](PropertyType& of) -> EntityDefinition& { return *of.entity; });
        if (type.shown().name != levelClassName) {
            addBox(entity, holder);
        }
        const auto append = [](EntityDefinition& edited) {
            std::vector<std::string> taken;
            std::ranges::transform(edited.fields, std::back_inserter(taken), &FieldDefinition::name);
            edited.fields.push_back({.name = unusedIdentifier("field", taken)});
        };
        const QString newId = QString("fields/%1").arg(entity.shown().fields.size());
        const auto add = [command = entity.command(tr("Add Field"), append), newId](FieldForm& form) {
            command.run(form);
            form.focusField(newId);
        };
        entity.heading("fields", tr("Fields")).commands = {{tr("Add Field"), add, "add"}};
        for (std::size_t index = 0; index < entity.shown().fields.size(); ++index) {
            addField(entity, index, holder);
        }
    }

private:
    /// Empty text stands for no limit.
    static void addLimits(const FieldWriter<FieldDefinition>& field, const QString& id, const QString& label,
                          std::optional<double> FieldDefinition::* least,
                          std::optional<double> FieldDefinition::* most)
    {
        for (const auto member : {least, most}) {
            const std::optional<double>& shown = field.shown().*member;
            PanelField& row = field.add(
                id + (member == least ? ".least" : ".most"), label, PanelField::Kind::Text,
                shown ? toQt(formatNumber(*shown)) : QString(),
                [member, isCount = least == &FieldDefinition::leastItems](FieldDefinition& edited,
                                                                          const QVariant& value) {
                    const std::optional<double> number = parseNumber(value.toString().toStdString());
                    if (!number && !value.toString().trimmed().isEmpty()) {
                        throw Error(
                            {.cause = tr("“%1” is not a number.").arg(value.toString()).toStdString()});
                    }
                    edited.*member = number && isCount ? std::max(std::round(*number), 0.0) : number;
                });
            row.placeholder = member == least ? tr("No least") : tr("No most");
            row.sharesLine = member == most;
        }
    }

    static void addBox(const FieldWriter<EntityDefinition>& entity, const Map& holder)
    {
        const EntityDefinition& shown = entity.shown();
        const PanelField::Range pixels{0, limits::coordinatePx, 1, 0};
        addTags(entity, "tags", tr("Tags"), &EntityDefinition::tags).placeholder = tr("None");
        entity.pair("size", tr("Size"), &EntityDefinition::size, {1, limits::coordinatePx, 1, 0});
        entity.pair("pivot", tr("Pivot"), &EntityDefinition::pivot, {0, 1, 0.5, 3});
        entity.toggle("resizes-x", tr("Width may vary"), &EntityDefinition::resizesX);
        entity.toggle("resizes-y", tr("Height may vary"), &EntityDefinition::resizesY);
        if (shown.resizesX || shown.resizesY) {
            entity.pair("least", tr("Least size"), &EntityDefinition::leastSize, pixels);
            entity.pair("most", tr("Greatest (0: any)"), &EntityDefinition::mostSize, pixels);
        }
        const LdtkTileset* tileset =
            shown.picture ? holder.ldtkFile()->ldtk->findTileset(shown.picture->tileset) : nullptr;
        entity
            .readOnly("picture", tr("Picture"), tileset != nullptr ? toQt(tileset->tiles->name) : tr("None"))
            .commands = {{tr("Use the tiles that are selected in Tilesets"),
                          [entity = entity.each()](FieldForm& form) { takePicture(form, entity); },
                          "tile-object"},
                         entity.command(
                             tr("Remove Picture"),
                             [](EntityDefinition& edited) {
                                 edited.picture.reset();
                                 edited.look = EntityDefinition::Look::Rectangle;
                             },
                             "remove")};
        entity.number("count", tr("At most (0: any)"), &EntityDefinition::mostCount, {0, 1e6});
        if (shown.mostCount > 0) {
            entity
                .choice("scope", tr("In each"), &EntityDefinition::scope,
                        {tr("Layer"), tr("Level"), tr("World")})
                .depth = 1;
            entity
                .choice("at-limit", tr("One more"), &EntityDefinition::atLimit,
                        {tr("Removes the oldest"), tr("Is refused"), tr("Moves the last")})
                .depth = 1;
        }
        entity.toggle("contents", tr("In the contents"), &EntityDefinition::isInContents).help =
            tr("Listed in the project's table of contents, for a game to find without loading its level.");
    }

    static void takePicture(FieldForm& form, const EachOwner<EntityDefinition>& each)
    {
        const Document& document = *form.editor().document();
        const std::vector<LdtkTileset>& tilesets = document.map().ldtkFile()->ldtk->tilesets;
        const auto tileset =
            document.currentTileset() != nullptr
                ? std::ranges::find(tilesets, document.currentTileset()->tileset, &LdtkTileset::tiles)
                : tilesets.end();
        if (tileset == tilesets.end() || document.selection().tileIds.empty()) {
            form.complain(tr("Select a tile or several in Tilesets first."));
            return;
        }
        QRect rect;
        for (const int id : document.selection().tileIds) {
            const ImageRect tile = tileset->tiles->imageRectOf(id);
            rect |= QRect(tile.x, tile.y, tile.width, tile.height);
        }
        form.tryEdit(tr("Change Picture"), [&, uid = tileset->uid](Map& map) {
            each(map, [&](EntityDefinition& edited) {
                edited.picture = {uid, {rect.x(), rect.y(), rect.width(), rect.height()}};
                edited.look = EntityDefinition::Look::Picture;
            });
        });
    }

    static void addType(const FieldWriter<FieldDefinition>& field, const QString& id, PropertyTypes types)
    {
        using enum FieldDefinition::Type;
        QStringList titles{tr("Whole number"),  tr("Number"), tr("True or false"), tr("Text"),
                           tr("Lines of text"), tr("Colour"), tr("File"),          tr("Point"),
                           tr("Tile"),          tr("Entity")};
        int shown = static_cast<int>(field.shown().type);
        std::vector<int> enums;
        for (const PropertyType& type : types) {
            if (!type.isClass) {
                shown = field.shown().type == Enum && field.shown().enumUid == type.id
                            ? static_cast<int>(titles.size())
                            : shown;
                titles << tr("Enum %1").arg(toQt(type.name));
                enums.push_back(type.id);
            }
        }
        field
            .add(id + "/type", tr("Type"), PanelField::Kind::Choice, shown,
                 [enums](FieldDefinition& edited, const QVariant& value) {
                     const int beyond = value.toInt() - static_cast<int>(Enum);
                     edited = {.uid = edited.uid,
                               .name = edited.name,
                               .type = beyond >= 0 ? Enum : static_cast<FieldDefinition::Type>(value.toInt()),
                               .enumUid = beyond >= 0 ? enums.at(beyond) : noUid,
                               .isArray = edited.isArray,
                               .isInContents = edited.isInContents};
                     edited.canBeNull = edited.type != Int && edited.type != Float && edited.type != Bool &&
                                        edited.type != Color;
                 })
            .choices = titles;
    }

    static void addField(const FieldWriter<EntityDefinition>& entity, std::size_t index, const Map& holder)
    {
        using enum FieldDefinition::Type;
        const FieldWriter<FieldDefinition> field = entity.item(&EntityDefinition::fields, index);
        const FieldDefinition& shown = field.shown();
        const QString id = QString("fields/%1").arg(index);
        field.text(id, tr("Field %1").arg(index + 1), &FieldDefinition::name).commands = {
            entity.command(tr("Remove Field"), [index](EntityDefinition& edited) {
                edited.fields.erase(edited.fields.begin() + static_cast<std::ptrdiff_t>(index));
            })};
        const std::size_t first = field.fields().size();
        addType(field, id, holder.types());
        field.toggle(id + "/array", tr("A list"), &FieldDefinition::isArray);
        if (shown.type != Bool && shown.type != Color) {
            field.toggle(id + "/null", tr("May be empty"), &FieldDefinition::canBeNull);
        }
        if (shown.type != Reference && shown.type != Point && shown.type != Tile && shown.type != Path) {
            const Property item = defaultItemOf(shown, holder.types());
            const std::vector<PropertyType> types(holder.types().begin(), holder.types().end());
            PanelField& fallback = field.add(
                id + "/default", tr("Default"), PanelField::Kind::Text, {},
                [item, types](FieldDefinition& edited, const QVariant& value) {
                    edited.fallback =
                        value.toString().isEmpty()
                            ? std::nullopt
                            : textOfFieldItem({.value = PropertyValues::stored(item, types, value)});
                    edited.fallback = edited.fallback && edited.type == Color
                                          ? colorOfRgb(rgbOf(*edited.fallback))
                                          : edited.fallback;
                });
            PropertyValues::show(fallback, item, holder.types(), nullptr);
        }
        if (shown.type == Int || shown.type == Float) {
            addLimits(field, id + "/range", tr("Range"), &FieldDefinition::least, &FieldDefinition::most);
        } else if (shown.type == Tile) {
            addUidChoice(field, id + "/tileset", tr("Tileset"), &FieldDefinition::tilesetUid,
                         tilesetOptionsOf(holder));
        } else if (shown.type == Reference) {
            addTargets(field, id, holder.types());
        }
        if (shown.isArray) {
            addLimits(field, id + "/items", tr("Items"), &FieldDefinition::leastItems,
                      &FieldDefinition::mostItems);
        }
        std::ranges::for_each(std::span(field.fields()).subspan(first),
                              [](PanelField& row) { row.depth = 1; });
    }

    static void addTargets(const FieldWriter<FieldDefinition>& field, const QString& id, PropertyTypes types)
    {
        field.choice(id + "/targets", tr("Refers to"), &FieldDefinition::targets,
                     {tr("Any entity"), tr("Its own class"), tr("Those with a tag"), tr("One class")});
        if (field.shown().targets == FieldDefinition::Targets::Tagged) {
            addTags(field, id + "/tags", tr("Tags"), &FieldDefinition::targetTags);
        } else if (field.shown().targets == FieldDefinition::Targets::OneClass) {
            std::vector<std::pair<int, std::string>> classes;
            for (const PropertyType& type : types) {
                if (type.isClass && type.id != noUid) {
                    classes.emplace_back(type.id, type.name);
                }
            }
            addUidChoice(field, id + "/class", tr("Class"), &FieldDefinition::targetUid, classes);
        }
        field.toggle(id + "/leaves", tr("In any level"), &FieldDefinition::mayLeaveLevel);
        field.toggle(id + "/both", tr("Links back"), &FieldDefinition::isSymmetrical);
    }
};

} // namespace

void addEntityClassFields(const FieldWriter<PropertyType>& type, const Map& holder)
{
    EntityClassFields::add(type, holder);
}

} // namespace tileweld
