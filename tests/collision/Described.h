#pragma once

#include "tileweld/base/Error.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/collision/Outlines.h"

#include <QString>

namespace tileweld::test {

/// A map's result as short text: `group: [outer / hole] (line) >one-way line>`, with `;` between groups.
inline QString described(const Outlines& outlines)
{
    const auto pointsOf = [](std::span<const Point> points) {
        std::string text;
        for (const Point point : points) {
            text += (text.empty() ? "" : " ") + formatNumber(toPixels(point.x)) + "," +
                    formatNumber(toPixels(point.y));
        }
        return text;
    };
    std::string text;
    for (const GroupOutline& group : outlines) {
        text += (text.empty() ? "" : "; ") + group.name + (group.sensor ? " (sensor):" : ":");
        for (const Polygon polygon : group.polygons) {
            for (std::size_t index = 0; index < polygon.ringCount(); ++index) {
                text += (index == 0 ? " [" : " / ") + pointsOf(polygon.ring(index));
            }
            text += "]";
        }
        for (const Line& line : group.lines) {
            text += " (" + pointsOf(line) + ")";
        }
        for (const Line& line : group.oneWayLines) {
            text += " >" + pointsOf(line) + ">";
        }
    }
    return QString::fromStdString(text);
}

inline QString described(const Map& map)
{
    return described(traceOutlines(merge(map)));
}

/// The message of the Error that `work` throws.
template <typename Work>
QString errorOf(const Work& work)
{
    try {
        work();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

} // namespace tileweld::test
