#pragma once

#include "tileweld/geometry/Point.h"

#include <QLocale>

// How the probes and the inspector write numbers.
namespace tileweld {

/// With at most three decimals, which tell lattice points apart.
inline QString figureText(double value)
{
    constexpr double thousandths = 1000;
    return QString::number(std::round(value * thousandths) / thousandths + 0.0, 'f',
                           QLocale::FloatingPointShortest);
}

inline QString figureText(Vec2 pair)
{
    return figureText(pair.x) + ", " + figureText(pair.y);
}

} // namespace tileweld
