#pragma once

#include "editor/features/properties/FieldWriter.h"
#include "tileweld/collision/rules/Owner.h"

#include <QCoreApplication>

namespace tileweld {

/// What an owner would have if it set nothing itself, the nearest source first.
using Inheritance = std::vector<Owner::Source>;
Inheritance inheritanceOfObject(const Map& map, MapObject object);
/// For any other kind of owner, which `use` names as a class does.
Inheritance inheritanceOfClass(const Map& map, const std::string& className, std::string_view use);

/// Lists an owner's custom properties, each with a control for its type, and the members of classes and
/// lists.
class CustomFields {
    Q_DECLARE_TR_FUNCTIONS(CustomFields)

public:
    /// `file` is the one that holds the owner; it may be empty. Only an owner that is in the current map's
    /// own file can refer to objects.
    CustomFields(const Map& map, FieldWriter<Properties> properties, std::filesystem::path file,
                 const PropertyType* ldtkClass = nullptr);

    /// Lists what the owner inherits, overridden or not, and then its others. Changing an inherited value
    /// overrides it.
    void add(const Inheritance& inheritance, const std::function<bool(const Property&)>& isHidden = {}) const;
    /// The same for the members of a class, with their defaults.
    void addAsMembers() const;

private:
    /// One level of where a property is.
    struct Step {
        Property shown;        ///< Given to any owner that lacks it.
        std::size_t index = 0; ///< In a list.
    };
    /// From the owner's property inwards.
    using Address = std::vector<std::shared_ptr<const Step>>;
    /// How a value stands to what would hold without it.
    struct Standing {
        bool isSet = true;
        bool isInInherited = false; ///< It is set, but in a value that is inherited whole.
        QString fallback;           ///< Such as "its template"; empty if there is none.
    };

    void addOwn(const QString& heading, const QString& addText, const Inheritance& inheritance,
                const std::function<bool(const Property&)>& isHidden) const;
    void addProperty(const Address& address, const QString& id, const Standing& standing) const;
    void addMembers(const Address& address, const QString& id, bool isInherited) const;
    void addLinkCommand(PanelField& field, const Property& property) const;
    static Address inner(Address address, const Property& property, std::size_t index = 0);
    PanelField::Command addCommand(const QString& text, const Address& parent, const QString& parentId) const;
    PanelField::Command renameCommand(const Address& address, const QString& id) const;
    PanelField::Command removeCommand(const Address& address, const QString& step) const;
    /// Visits, in each owner, the list that holds the property, and where in it that is.
    static void visit(const EachOwner<Properties>& each, Map& map, const Address& address,
                      const std::function<void(Properties& siblings, Property& property)>& change);

    const Map& m_map;
    FieldWriter<Properties> m_properties;
    std::filesystem::path m_file;
    const PropertyType* m_ldtkClass; ///< Of an LDtk entity or level; otherwise null.
};

} // namespace tileweld
