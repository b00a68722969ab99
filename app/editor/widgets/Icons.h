#pragma once

#include <QIcon>

namespace tileweld {

/// :/icons/NAME.svg in the palette's text colour, sharp at any size and scale.
QIcon themedIcon(const QString& name);

} // namespace tileweld
