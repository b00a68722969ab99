#pragma once

#include "editor/features/properties/FieldForm.h"
#include "editor/features/properties/PanelField.h"
#include "tileweld/base/Limits.h"
#include "tileweld/geometry/Point.h"

#include <string>

namespace tileweld {

/// Calls a function for each of the selected things of one kind in a map.
template <typename Owner>
using EachOwner = std::function<void(Map&, const std::function<void(Owner&)>&)>;

inline const PanelField::Range coordinateRange{-limits::coordinatePx, limits::coordinatePx};

/// Lists the members of a thing as fields. They show `shown`, and change all that `each` visits.
/// A returned reference is good until the next field is added.
template <typename Owner>
class FieldWriter {
public:
    using Setter = std::function<void(Owner&, const QVariant&)>;

    FieldWriter(Fields& fields, const Owner& shown, EachOwner<Owner> each)
        : m_fields(fields), m_shown(shown), m_each(std::move(each))
    {
    }

    Fields& fields() const { return m_fields; }
    const Owner& shown() const { return m_shown; }
    const EachOwner<Owner>& each() const { return m_each; }

    template <typename Part>
    FieldWriter<Part> part(Part Owner::* member) const
    {
        return {m_fields, m_shown.*member,
                [each = m_each, member](Map& map, const std::function<void(Part&)>& visit) {
                    each(map, [&](Owner& owner) { visit(owner.*member); });
                }};
    }

    /// The same for a part that no member names. `edit` finds it in an owner.
    template <typename Part>
    FieldWriter<Part> part(const Part& shown, std::function<Part&(std::type_identity_t<Owner>&)> edit) const
    {
        return {m_fields, shown,
                [each = m_each, edit = std::move(edit)](Map& map, const std::function<void(Part&)>& visit) {
                    each(map, [&](Owner& owner) { visit(edit(owner)); });
                }};
    }

    /// For one item of a list.
    template <typename Item>
    FieldWriter<Item> item(std::vector<Item> Owner::* list, std::size_t index) const
    {
        return part<Item>((m_shown.*list)[index],
                          [list, index](Owner& owner) -> Item& { return (owner.*list).at(index); });
    }

    /// One undo step called `text`.
    PanelField::Command command(const QString& text, std::function<void(Owner&)> change,
                                const QString& icon = {}) const
    {
        return {text,
                [each = m_each, text, change = std::move(change)](FieldForm& form) {
                    form.tryEdit(text, [&](Map& map) { each(map, change); });
                },
                icon};
    }

    PanelField& heading(const QString& id, const QString& text) const
    {
        return m_fields.emplace_back(PanelField{id, text, PanelField::Kind::Heading});
    }

    PanelField& readOnly(const QString& id, const QString& label, const QString& text) const
    {
        return m_fields.emplace_back(PanelField{id, label, PanelField::Kind::ReadOnly, text});
    }

    PanelField& add(const QString& id, const QString& label, PanelField::Kind kind, const QVariant& value,
                    Setter set) const
    {
        return m_fields.emplace_back(PanelField{
            id, label, kind, value, [each = m_each, set = std::move(set)](Map& map, const QVariant& given) {
                each(map, [&](Owner& owner) { set(owner, given); });
            }});
    }

    PanelField& text(const QString& id, const QString& label, std::string Owner::* member,
                     PanelField::Kind kind = PanelField::Kind::Text) const
    {
        return add(id, label, kind, QString::fromStdString(m_shown.*member),
                   [member](Owner& owner, const QVariant& value) {
                       owner.*member = value.toString().toStdString();
                   });
    }

    PanelField& toggle(const QString& id, const QString& label, bool Owner::* member) const
    {
        return add(id, label, PanelField::Kind::Switch, m_shown.*member,
                   [member](Owner& owner, const QVariant& value) { owner.*member = value.toBool(); });
    }

    template <typename Number>
    PanelField& number(const QString& id, const QString& label, Number Owner::* member,
                       PanelField::Range range) const
    {
        PanelField& field =
            add(id, label, PanelField::Kind::Number, static_cast<double>(m_shown.*member),
                [member](Owner& owner, const QVariant& value) { owner.*member = value.value<Number>(); });
        field.range = std::move(range);
        if constexpr (std::is_integral_v<Number>) {
            field.range.decimals = 0;
        }
        return field;
    }

    void pair(const QString& id, const QString& label, Vec2 Owner::* member,
              const PanelField::Range& range = coordinateRange) const
    {
        part(member).number(id + ".x", label, &Vec2::x, range);
        part(member).number(id + ".y", label, &Vec2::y, range).sharesLine = true;
    }

    /// For an enumeration or a bool; `choices` are in the order of its values.
    template <typename Value>
    PanelField& choice(const QString& id, const QString& label, Value Owner::* member,
                       const QStringList& choices) const
    {
        PanelField& field = add(id, label, PanelField::Kind::Choice, static_cast<int>(m_shown.*member),
                                [member](Owner& owner, const QVariant& value) {
                                    owner.*member = static_cast<Value>(value.toInt());
                                });
        field.choices = choices;
        return field;
    }

    /// For one of the file format's `words`, which `choices` name for the user.
    PanelField& word(const QString& id, const QString& label, std::string Owner::* member,
                     const QStringList& words, const QStringList& choices) const
    {
        PanelField& field =
            add(id, label, PanelField::Kind::Choice, words.indexOf(QString::fromStdString(m_shown.*member)),
                [member, words](Owner& owner, const QVariant& value) {
                    owner.*member = words.value(value.toInt()).toStdString();
                });
        field.choices = choices;
        return field;
    }

private:
    Fields& m_fields;
    const Owner& m_shown;
    EachOwner<Owner> m_each;
};

} // namespace tileweld
