#pragma once

#include <QIcon>

namespace tileweld {

/// :/icons/NAME.svg in the palette's text colour, sharp at any size and scale.
QIcon themedIcon(const QString& name);
/// The same in a colour of its own.
QIcon tintedIcon(const QString& name, const QColor& color);
/// It keeps its colours in a selected row.
QIcon pictureIcon(const QPixmap& picture);

/// A rounded square of that colour.
QIcon colorSwatch(const QColor& color);

} // namespace tileweld
