#include "editor/features/objects/ShapeNames.h"

#include <QCoreApplication>

namespace tileweld {

namespace {

struct ShapeLook {
    const char* name;
    const char* icon;
};

/// In the order of ObjectShape.
constexpr ShapeLook shapeLooks[] = {{QT_TRANSLATE_NOOP("ObjectShape", "Rectangle"), "rectangle"},
                                    {QT_TRANSLATE_NOOP("ObjectShape", "Ellipse"), "ellipse"},
                                    {QT_TRANSLATE_NOOP("ObjectShape", "Capsule"), "capsule"},
                                    {QT_TRANSLATE_NOOP("ObjectShape", "Polygon"), "polygon"},
                                    {QT_TRANSLATE_NOOP("ObjectShape", "Polyline"), "polyline"},
                                    {QT_TRANSLATE_NOOP("ObjectShape", "Point"), "point"},
                                    {QT_TRANSLATE_NOOP("ObjectShape", "Text"), "text"},
                                    {QT_TRANSLATE_NOOP("ObjectShape", "Tile Object"), "tile-object"}};

} // namespace

QString nameOfShape(ObjectShape shape)
{
    return QCoreApplication::translate("ObjectShape", shapeLooks[static_cast<int>(shape)].name);
}

QString titleOfObject(const MapObject& object)
{
    const std::string& name = object.name.empty() ? object.className : object.name;
    return name.empty() ? nameOfShape(object.shape) : QString::fromStdString(name).simplified();
}

QString iconOfShape(ObjectShape shape)
{
    return shapeLooks[static_cast<int>(shape)].icon;
}

} // namespace tileweld
