#pragma once

#include "editor/features/properties/PanelField.h"
#include "tileweld/model/PropertyTypes.h"

#include <QCoreApplication>

namespace tileweld {

/// Between a custom property's value and the control that suits its type.
class PropertyValues {
    Q_DECLARE_TR_FUNCTIONS(PropertyValues)

public:
    /// Gives the field its kind, choices and value. `objects` is the map in which a reference is named, or
    /// null.
    static void show(PanelField& field, const Property& property, PropertyTypes types, const Map* objects);
    /// From that field's new value. Throws Error if it is not of the property's type.
    static PropertyValue stored(const Property& property, PropertyTypes types, const QVariant& value);

private:
    /// Null unless the property is of an enum, and has a value that an enum can have.
    static const PropertyType* enumOf(const Property& property, PropertyTypes types);
    /// With any name of the value that the enum lacks.
    static QStringList choicesOf(const Property& property, const PropertyType& type);
    static QString referenceText(int id, const Map* objects);
};

} // namespace tileweld
