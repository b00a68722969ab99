#include "tileweld/export/ExportJob.h"

#include "tileweld/base/Text.h"
#include "tileweld/geometry/pieces/Rings.h"

namespace tileweld {

TextWriter ExportJob::writer(TargetAxes axes) const
{
    std::size_t pointCount = 0;
    for (const ExportGroup& group : groups) {
        pointCount += group.polygons.pointCount();
    }
    return TextWriter(axes, pointCount);
}

std::string ExportJob::title() const
{
    if (!options.name.empty() || !options.title.empty()) {
        return options.name.empty() ? options.title : options.name;
    }
    return map.path.empty() ? "untitled" : toUtf8(map.path.stem());
}

void ExportJob::warn(const ExportGroup& group, const std::string& cause) const
{
    const Message warning{.place = "group " + inQuotes(group.name), .cause = cause};
    // Each object of a group may bring the same one.
    const auto isSame = [&](const Message& other) {
        return other.place == warning.place && other.cause == cause;
    };
    if (std::ranges::none_of(warnings, isSame)) {
        warnings.push_back(warning);
    }
}

PolygonSet stripsAlong(const std::vector<Line>& lines)
{
    PolygonSet strips;
    for (const Line& line : lines) {
        for (std::size_t index = 1; index < line.size(); ++index) {
            const Point from = line[index - 1];
            const Point to = line[index];
            const Vec2 along = (toPixels(to) - toPixels(from)) * (unitsPerPixel / distanceBetween(from, to));
            const Point right = toLattice(Vec2{-along.y, along.x});
            strips.addPolygon(std::array{from, to, to + right, from + right});
        }
    }
    return strips;
}

} // namespace tileweld
