#pragma once

#include "tileweld/export/ExportJob.h"

// What the formats that are a tree of bodies and objects work out alike.
namespace tileweld {

/// Whether the stretches leave out nothing of the outlines and lines.
bool coverAllOf(const std::vector<MaterialStretch>& stretches, const GroupOutline& group);

/// The friction and the restitution, where all of the group's surface agrees on them. It has no name.
Material wholeSurfaceOf(const ExportGroup& group, const ExportJob& job);
Material wholeSurfaceOf(const ExportObject& object, const ExportJob& job);

/// By material, the start and the end of each of its stretches in turn.
std::map<std::size_t, std::vector<Point>> stretchEndsOf(const ExportGroup& group);
/// As [{"name": "ice", "friction": 0.02, "segments": [x1,y1,x2,y2, ...]}].
void writeJsonMaterials(TextWriter& out, const ExportGroup& group, const ExportJob& job);
/// Its facts in braces, with the material itself in place of its number.
void writeJsonObjectAlone(TextWriter& out, const ExportObject& object, const ExportJob& job);

/// Whether it moves, and has shapes that block.
bool isMovingBody(const ExportObject& object);

/// Where the object's node is: at its position, or for a dynamic body in the middle of its shapes, since
/// Godot 3 takes that point for the centre of mass.
Point originOf(const ExportObject& object);
/// In degrees, clockwise on screen. Shapes are turned already, so a node that has some is not.
double nodeRotationOf(const ExportObject& object);
/// The z and w, as text, of the quaternion that turns so far clockwise where y is up.
std::pair<std::string, std::string> quaternionOfTurn(double degrees);
/// Rounded to nine decimals, so that every C library's sines and arcs give the same text.
std::string roundedNumber(double value);
/// With `origin` at (0, 0).
ExportGroup seenFrom(Point origin, const ExportGroup& part);

/// A different name for each object, after `spell`: its own if no other has that, and otherwise with its id.
/// So adding an object with a new name, or with none, renames no other.
std::vector<std::string> nodeNamesOf(const std::vector<ExportObject>& objects,
                                     std::string (*spell)(std::string_view));

} // namespace tileweld
