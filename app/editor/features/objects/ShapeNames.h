#pragma once

#include "tileweld/model/MapObject.h"

#include <QString>

namespace tileweld {

QString nameOfShape(ObjectShape shape);
/// For themedIcon().
QString iconOfShape(ObjectShape shape);

} // namespace tileweld
