#include "tileweld/export/ExportOptions.h"

#include "tileweld/base/Error.h"
#include "tileweld/base/Limits.h"
#include "tileweld/base/Listing.h"
#include "tileweld/base/Text.h"
#include "tileweld/export/ExportFormats.h"
#include "tileweld/navigation/FreeSpace.h"

namespace tileweld {
namespace {

std::string listOfShapes(std::span<const PieceShape> shapes)
{
    return listed(shapes, [](PieceShape shape) { return nameOf(shape); });
}

void checkOptionRange(const std::string& name, double value, double least, double most)
{
    if (!(value >= least && value <= most)) {
        throw Error({.cause = name + " is " + formatNumber(value) + "; the limit is " + formatNumber(least) +
                              " to " + formatNumber(most)});
    }
}

} // namespace

std::string_view nameOf(PieceShape shape)
{
    constexpr std::array<std::string_view, allPieceShapes.size()> names{"outline", "keyhole", "convex",
                                                                        "triangles", "rects"};
    return names.at(static_cast<std::size_t>(shape));
}

PieceShape pieceShapeNamed(std::string_view name)
{
    for (const PieceShape shape : allPieceShapes) {
        if (nameOf(shape) == name) {
            return shape;
        }
    }
    throw Error({.cause = "there is no shape " + inQuotes(name) + "; the shapes are " +
                          listOfShapes(allPieceShapes)});
}

int checkedMaxVertices(double count)
{
    checkOptionRange("max-vertices", count, 3, ExportOptions::mostMaxVertices);
    if (count != std::floor(count)) {
        throw Error({.cause = "max-vertices is " + formatNumber(count) + ", which is not a whole number"});
    }
    return static_cast<int>(count);
}

std::string obstacleToSources(const ExportOptions& options)
{
    if (const ExportFormat& format = formatOf(options); !format.holdsSources) {
        return "the format " + std::string(format.name) + " cannot hold sources; json can";
    }
    if (options.shape.value_or(PieceShape::Outline) != PieceShape::Outline) {
        return "sources need the shape outline, since no tile lies behind a cut between pieces";
    }
    if (options.simplifyPx > 0) {
        return "sources cannot go with simplify, which moves edges off their tiles";
    }
    return {};
}

void checkSeamless(const ExportOptions& options)
{
    if (!formatOf(options).holdsChains) {
        throw Error({.cause = "the format " + std::string(formatOf(options).name) +
                              " has no ghost vertices, which a seamless level needs; json, box2d, box2d-json "
                              "and lua have"});
    }
    if (options.shape.value_or(PieceShape::Outline) != PieceShape::Outline || options.simplifyPx > 0 ||
        options.sources) {
        throw Error(
            {.cause =
                 "a seamless level is made of chains, so it takes no other shape, simplifying or sources"});
    }
}

void checkOptions(const ExportOptions& options)
{
    const ExportFormat& format = formatOf(options);
    const std::string subject = "the format " + std::string(format.name);
    if (options.shape && std::ranges::count(format.shapes, *options.shape) == 0) {
        throw Error({.cause = subject + " cannot hold the shape " + std::string(nameOf(*options.shape)) +
                              "; its shapes are " + listOfShapes(format.shapes)});
    }
    checkedMaxVertices(options.maxVertices);
    checkOptionRange("simplify", options.simplifyPx, 0, limits::coordinatePx);
    if (const std::string obstacle = obstacleToSources(options); options.sources && !obstacle.empty()) {
        throw Error({.cause = obstacle});
    }
    if ((options.tiles || options.occluders) && !format.holdsScenery) {
        throw Error(
            {.cause = subject + " cannot hold " + (options.tiles ? "tiles" : "occluders") + "; godot4 can"});
    }
    if (options.radius && !format.isMesh) {
        throw Error({.cause = subject + " takes no radius; navmesh and navmesh-godot4 do"});
    }
    if (options.simplifyPx > 0 && !format.canSimplify) {
        throw Error({.cause = subject + " cannot be simplified" +
                              (format.isMesh ? ", which would take it into the walls" : "")});
    }
    checkRadius(options.radius.value_or(0));
    if (options.pixelsPerUnit) {
        checkOptionRange("pixels-per-unit", *options.pixelsPerUnit, ExportOptions::leastPixelsPerUnit,
                         ExportOptions::mostPixelsPerUnit);
        if (!format.canScale && *options.pixelsPerUnit != format.pixelsPerUnit) {
            throw Error({.cause = subject + " is always in pixels, so it takes no pixels-per-unit"});
        }
    }
}

} // namespace tileweld
