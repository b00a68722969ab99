#pragma once

#include "editor/features/properties/FieldWriter.h"
#include "tileweld/model/Properties.h"

#include <QCoreApplication>

#include <filesystem>

namespace tileweld {

/// Lists an owner's custom properties, each with a control for its type, and the members of classes and
/// lists.
class CustomFields {
    Q_DECLARE_TR_FUNCTIONS(CustomFields)

public:
    /// `file` is the one that holds the owner; it may be empty.
    CustomFields(FieldWriter<Properties> properties, const std::filesystem::path& file);

    /// Lists the owner's own, then those of `inherited` that it does not override. Changing one of those
    /// overrides it.
    void add(const std::function<bool(const Property&)>& isHidden, const Properties& inherited = {}) const;

private:
    /// Of the property and, for a member, of all that it is in.
    struct Address {
        std::shared_ptr<const Property> root; ///< Given to any owner that lacks it.
        std::vector<std::size_t> members;
    };

    void addProperty(const Property& property, const Address& address, const QString& id,
                     const QString& label, bool isInherited) const;
    PanelField::Command addCommand(const QString& text, const Address& parent, bool isNamed) const;
    PanelField::Command renameCommand(const Address& address, const QString& name) const;
    PanelField::Command removeCommand(const Address& address) const;
    /// Visits, in each owner, the list that holds the property, and where in it that is.
    static void visit(const EachOwner<Properties>& each, Map& map, const Address& address,
                      const std::function<void(Properties& siblings, Property& property)>& change);

    FieldWriter<Properties> m_properties;
    QString m_folder;
};

} // namespace tileweld
