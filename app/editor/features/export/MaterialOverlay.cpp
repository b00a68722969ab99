#include "editor/canvas/Canvas.h"
#include "editor/features/Editor.h"
#include "editor/features/export/EdgeOverlay.h"
#include "editor/session/LiveCollision.h"
#include "editor/workbench/ActionRegistry.h"
#include "render/OutlineIndex.h"
#include "render/QtTypes.h"
#include "tileweld/collision/query/Materials.h"

#include <QPainter>

namespace tileweld {
namespace {

/// Colours the edges by the material that an export gives them, and names it on the long ones.
class MaterialOverlay : public QObject, public Overlay {
public:
    explicit MaterialOverlay(Editor& editor)
        : QObject(&editor), m_editor(editor),
          m_work([this](Layers layers) { take(std::move(layers)); }, [this](const QString&) { take({}); })
    {
        connect(&editor, &Editor::outlinesChanged, this, &MaterialOverlay::restart);
        // A new friction changes no outline.
        connect(&editor, &Editor::mapChanged, this, &MaterialOverlay::restart);
        connect(&editor, &Editor::documentSwitched, this, [this] {
            take({});
            restart();
        });
    }

    void setShown(bool isShown)
    {
        m_isShown = isShown;
        m_editor.canvas().removeOverlay(this);
        if (isShown) {
            m_editor.canvas().addOverlay(this);
        }
        take({});
        restart();
    }

    void paint(QPainter& painter, const CanvasView& view) override
    {
        for (auto& [label, edges] : m_layers) {
            edges.paint(painter, view);
        }
        for (const auto& [label, edges] : m_layers) {
            const QSizeF size = painter.fontMetrics().size(Qt::TextSingleLine, label) + QSize(8, 2);
            for (const QLineF& edge :
                 edges.edgesIn(grown(view.exposed, size.width() / view.zoom)).value_or(QList<QLineF>())) {
                if (edge.dx() * view.zoom > size.width()) {
                    paintLabel(painter, label, size, edge.center(), view.zoom);
                }
            }
        }
    }

private:
    using Layers = std::vector<std::pair<QString, EdgeOverlay>>;

    static void paintLabel(QPainter& painter, const QString& label, QSizeF size, QPointF at, double zoom)
    {
        const QRectF box(QPointF(-size.width() / 2, 4), size);
        painter.save();
        painter.translate(at);
        painter.scale(1 / zoom, 1 / zoom);
        painter.fillRect(box, QColor(0, 0, 0, 170));
        painter.setPen(Qt::white);
        painter.drawText(box, Qt::AlignCenter | Qt::TextSingleLine, label);
        painter.restore();
    }

    static QString labelOf(const Material& material)
    {
        QStringList parts;
        if (!material.name.empty()) {
            parts << toQt(material.name);
        }
        if (material.friction) {
            parts << Editor::tr("friction %1").arg(*material.friction);
        }
        if (material.restitution) {
            parts << Editor::tr("bounce %1").arg(*material.restitution);
        }
        return parts.join(", ");
    }

    static Layers layersOf(const Map& map, const Outlines& outlines, Progress& progress)
    {
        constexpr double widthOnScreen = 4;
        MaterialFinder materials(map, &progress);
        Layers layers;
        for (const GroupOutline& group : outlines) {
            for (const MaterialStretch& stretch :
                 group.sensor ? std::vector<MaterialStretch>() : materials.stretchesOf(group)) {
                while (layers.size() <= stretch.material) {
                    const QString label = labelOf(materials.table()[layers.size()]);
                    // Steps of the golden angle keep any number of hues apart.
                    const int hue = static_cast<int>((100 + layers.size() * 137) % 360);
                    layers.emplace_back(label, EdgeOverlay(QColor::fromHsv(hue, 190, 255), widthOnScreen));
                }
                layers[stretch.material].second.addEdges(std::array{stretch.edge.from, stretch.edge.to},
                                                         false);
            }
        }
        return layers;
    }

    void restart()
    {
        m_work.cancel();
        const Document* document = m_editor.document();
        if (m_isShown && document != nullptr) {
            m_work.runNext([map = document->sharedMap(), traced = document->collision().outlines()](
                               Progress& progress) { return layersOf(*map, traced->outlines(), progress); });
        }
    }

    void take(Layers layers)
    {
        if (!layers.empty() || !m_layers.empty()) {
            m_layers = std::move(layers);
            m_editor.canvas().refresh();
        }
    }

    Editor& m_editor;
    bool m_isShown = false;
    Layers m_layers;
    LatestWork<Layers> m_work;
};

} // namespace

void installMaterialOverlay(Editor& editor)
{
    auto* overlay = new MaterialOverlay(editor);
    editor.actions().addSetting({.id = "overlay.materials",
                                 .text = Editor::tr("Colour Edges by &Material"),
                                 .menu = Menu::View,
                                 .section = 10,
                                 .submenu = Canvas::tr("Collision O&verlay")},
                                false, [overlay](bool isOn) { overlay->setShown(isOn); });
}

} // namespace tileweld
