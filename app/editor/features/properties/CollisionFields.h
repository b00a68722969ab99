#pragma once

#include "editor/features/properties/FieldWriter.h"
#include "tileweld/model/Map.h"

#include "tileweld/collision/rules/Rules.h"
#include <QCoreApplication>

namespace tileweld {

/// What would hold for an owner if it said nothing itself.
struct ResolvedDefaults {
    Resolved settings;
    std::string group;
    QString collidesIfUnset;
    Material material;
};

/// Controls for the collision settings, which files keep as custom properties.
class CollisionFields {
    Q_DECLARE_TR_FUNCTIONS(CollisionFields)

public:
    /// Of a layer, tile, shape or object. `groups` are offered as its group.
    static void addOwn(const FieldWriter<Properties>& properties, const QStringList& groups,
                       const ResolvedDefaults& defaults);
    static void addForMap(const FieldWriter<Properties>& properties);

    /// Whether those controls stand for the property, so that it need not be listed too.
    static bool isOwnSetting(const Property& property);
    static bool isMapSetting(const Property& property);

private:
    static void addMaterial(const FieldWriter<Properties>& properties, const Material& inherited);
};

} // namespace tileweld
