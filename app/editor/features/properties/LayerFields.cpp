#include "editor/features/properties/CollisionFields.h"
#include "editor/features/properties/CustomFields.h"
#include "editor/features/properties/LdtkFields.h"
#include "editor/features/properties/Subjects.h"
#include "editor/session/Document.h"
#include "render/QtTypes.h"
#include "tileweld/base/Error.h"

#include <QImageReader>

namespace tileweld {

namespace {

class LayerFields {
    Q_DECLARE_TR_FUNCTIONS(LayerFields)

public:
    static Fields of(const Document& document)
    {
        Fields fields;
        const Layer& shown = *document.currentLayer();
        const FieldWriter<Layer> layer(fields, shown,
                                       [id = shown.id](Map& map, const std::function<void(Layer&)>& visit) {
                                           visit(*map.findLayer(id));
                                       });
        if (shown.ldtk) {
            addLdtkLayerFields(layer, document.map());
            addCollisionFields(document.map(), document.selection(), &document,
                               layer.part(&Layer::properties));
            return fields;
        }
        const QStringList kinds{tr("Tile Layer"), tr("Object Layer"), tr("Image Layer"), tr("Group")};
        layer.heading("heading", kinds[static_cast<int>(shown.content.index())]);
        layer.text("name", tr("Name"), &Layer::name);
        const Map& map = document.map();
        offerClasses(layer.text("class", tr("Class"), &Layer::className), map, "layer");
        const CustomFields custom(map, layer.part(&Layer::properties), map.path);
        if (shown.as<ImageLayer>() != nullptr) {
            addImage(contentOf<ImageLayer>(layer), map.path.parent_path());
            custom.add(inheritanceOfClass(map, shown.className, "layer"));
        } else {
            custom.add(inheritanceOfClass(map, shown.className, "layer"), CollisionFields::isOwnSetting);
            addCollisionFields(map, document.selection(), &document, layer.part(&Layer::properties));
        }
        layer.heading("look", tr("Appearance"));
        layer.toggle("visible", tr("Visible"), &Layer::visible);
        layer.toggle("locked", tr("Locked"), &Layer::locked);
        layer.number("opacity", tr("Opacity"), &Layer::opacity, {0, 1, 0.1, 3});
        layer.pair("offset", tr("Offset"), &Layer::offset);
        layer.pair("parallax", tr("Parallax"), &Layer::parallax, {-100, 100, 0.1});
        layer.text("tint", tr("Tint"), &Layer::tintColor, PanelField::Kind::Color).placeholder = tr("None");

        if (shown.as<ObjectLayer>() != nullptr) {
            const FieldWriter<ObjectLayer> objects = contentOf<ObjectLayer>(layer);
            objects.text("color", tr("Colour"), &ObjectLayer::color, PanelField::Kind::Color).placeholder =
                tr("Default");
            objects.choice("draw-order", tr("Draw order"), &ObjectLayer::drawsByIndex,
                           {tr("Top down"), tr("Manual")});
        }
        return fields;
    }

private:
    template <typename Kind>
    static FieldWriter<Kind> contentOf(const FieldWriter<Layer>& layer)
    {
        return {layer.fields(), *layer.shown().as<Kind>(),
                [each = layer.each()](Map& map, const std::function<void(Kind&)>& visit) {
                    each(map, [&](Layer& edited) { visit(*edited.as<Kind>()); });
                }};
    }

    static void addImage(const FieldWriter<ImageLayer>& layer, const std::filesystem::path& folder)
    {
        const Image& image = layer.shown().image;
        PanelField& file =
            layer.part(&ImageLayer::image)
                .add("image", tr("Image"), PanelField::Kind::File,
                     toQt(folder.empty() ? image.path : image.path.lexically_proximate(folder)),
                     [folder](Image& edited, const QVariant& path) {
                         setPicture(edited, path.toString(), folder);
                     });
        file.folder = toQt(folder);
        file.placeholder = image.isEmpty() ? tr("None") : tr("Embedded");
        layer.toggle("repeat-x", tr("Repeat across"), &ImageLayer::repeatX);
        layer.toggle("repeat-y", tr("Repeat down"), &ImageLayer::repeatY);
    }

    static void setPicture(Image& image, const QString& path, const std::filesystem::path& folder)
    {
        if (path.isEmpty()) {
            image = {};
            return;
        }
        const std::filesystem::path file =
            std::filesystem::absolute(folder / toPath(path)).lexically_normal();
        QImageReader reader(toQt(file));
        const QSize size = reader.size();
        if (!size.isValid()) {
            throw Error({.cause = tr("Cannot read the picture %1: %2")
                                      .arg(toQt(file), reader.errorString())
                                      .toStdString()});
        }
        image = {file, {}, size.width(), size.height(), image.transparentColor};
    }
};

} // namespace

Fields fieldsOfLayer(const Document& document)
{
    return LayerFields::of(document);
}

} // namespace tileweld
