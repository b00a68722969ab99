#pragma once

#include "tileweld/model/MapObject.h"

#include <QString>

namespace tileweld {

QString nameOfShape(ObjectShape shape);
/// Its name, else its class, else its shape.
QString titleOfObject(const MapObject& object);
/// For themedIcon().
QString iconOfShape(ObjectShape shape);

} // namespace tileweld
