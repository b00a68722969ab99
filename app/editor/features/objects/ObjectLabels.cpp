#include "editor/canvas/Canvas.h"
#include "editor/features/Editor.h"
#include "editor/workbench/ActionRegistry.h"
#include "render/PlainObjects.h"
#include "render/QtTypes.h"
#include "tileweld/edit/objects/PlacedObject.h"
#include "tileweld/model/Instances.h"

#include <QCoreApplication>
#include <QFontMetrics>
#include <QHash>
#include <QPainter>

#include <ranges>
#include <unordered_map>

namespace tileweld {

namespace {

/// Draws the objects' names, and their references as arrows, at one size whatever the zoom.
class ObjectLabels : public QObject, public Overlay {
    Q_DECLARE_TR_FUNCTIONS(ObjectLabels)

public:
    explicit ObjectLabels(Editor& editor) : QObject(&editor), m_editor(editor), m_font(editor.canvas().font())
    {
        m_font.setPixelSize(11);
        editor.canvas().addOverlay(this);
        addSwitch("view.object-names", tr("Show O&bject Names"), m_showsNames);
        addSwitch("view.references", tr("Show Ob&ject References"), m_showsArrows);
        connect(&editor, &Editor::documentSwitched, this, &ObjectLabels::forget);
        connect(&editor, &Editor::mapChanged, this, [this](const MapDiff& changes) {
            // Painting tiles must not cost a walk over the objects.
            if (changes.changesTilesets() ||
                std::ranges::all_of(changes.layers(),
                                    [](const LayerDiff& layer) { return layer.cells.empty(); }) ||
                std::ranges::any_of(changes.layers(), [](const LayerDiff& layer) {
                    return !layer.addedObjects.empty() || !layer.removedObjects.empty();
                })) {
                forget();
            }
        });
    }

    void paint(QPainter& painter, const CanvasView& view) override
    {
        if (!std::exchange(m_isCurrent, true)) {
            collect();
        }
        if (m_labels.empty() && m_arrows.empty()) {
            return;
        }
        const QTransform toScreen = painter.worldTransform();
        const QRectF exposed = toScreen.mapRect(toQt(view.exposed));
        std::map<int, Vec2> offsets;
        for (const PlacedLayer& placed : m_editor.document()->map().allLayers()) {
            offsets[placed.layer->id] = m_editor.canvas().offsetOf(placed);
        }
        const auto onScreen = [&](const Spot& spot) {
            const Bounds box = moved(spot.bounds, offsets[spot.layerId]);
            return QRectF(toScreen.map(QPointF(box.left, box.top)),
                          toScreen.map(QPointF(box.right, box.bottom)));
        };
        painter.setWorldTransform({});
        painter.setRenderHint(QPainter::Antialiasing);
        for (const Arrow& arrow : m_arrows) {
            drawArrow(painter, onScreen(arrow.from), onScreen(arrow.to), arrow.color, exposed);
        }
        thinOut(view.zoom);
        painter.setFont(m_font);
        for (const Label& label : m_labels) {
            if (const QRectF box = label.hasRoom ? boxOf(label, onScreen(label.spot), view.zoom) : QRectF();
                box.intersects(exposed)) {
                painter.setPen(Qt::NoPen);
                painter.setBrush(label.color);
                painter.drawRoundedRect(box, 3, 3);
                painter.setPen(qGray(label.color.rgb()) > 130 ? Qt::black : Qt::white);
                painter.drawText(box, Qt::AlignCenter, label.text);
            }
        }
    }

private:
    static constexpr int labelHeight = 15; ///< Screen pixels.

    struct Spot {
        int layerId = 0;
        Bounds bounds; ///< Without the layer's offset.
    };
    struct Label {
        Spot spot;
        QString text;
        QColor color;
        int width = 0;
        bool isOnPin = false;
        bool hasRoom = true;
    };
    struct Arrow {
        Spot from;
        Spot to;
        QColor color;
    };

    void addSwitch(const QString& id, const QString& text, bool& isOn)
    {
        m_editor.actions().addSetting({.id = id, .text = text, .menu = Menu::View}, true,
                                      [this, &isOn](bool on) {
                                          isOn = on;
                                          m_editor.canvas().refresh();
                                          forget();
                                      });
    }

    void forget()
    {
        m_isCurrent = false;
        const bool drewAny = !m_labels.empty() || !m_arrows.empty();
        // A new label reaches beyond the area that is repainted for its object.
        if (drewAny || (m_editor.document() != nullptr && hasObjects(m_editor.document()->map()))) {
            m_editor.canvas().refresh();
        }
    }

    static bool hasObjects(const Map& map)
    {
        return std::ranges::any_of(map.allLayers(), [](const PlacedLayer& placed) {
            const auto* layer = placed.layer->as<ObjectLayer>();
            return layer != nullptr && !layer->objects->empty();
        });
    }

    static void addTargets(const Properties& properties, std::vector<int>& ids)
    {
        for (const Property& property : properties) {
            if (const auto* reference = property.as<ObjectValue>();
                reference != nullptr && reference->id != 0) {
                ids.push_back(reference->id);
            }
            addTargets(property.members(), ids);
        }
    }

    void forEachShown(const auto& visit) const
    {
        const Map& map = m_editor.document()->map();
        for (const PlacedLayer& placed : map.allLayers()) {
            if (const auto* layer = placed.layer->as<ObjectLayer>(); layer != nullptr && placed.visible) {
                for (const Shared<MapObject>& object : *layer->objects) {
                    if (object->visible) {
                        visit(*object, *layer, [&] {
                            return Spot{placed.layer->id, PlacedObject::onMap(map, object, {}).bounds()};
                        });
                    }
                }
            }
        }
    }

    void collect()
    {
        const Map& map = m_editor.document()->map();
        m_labels.clear();
        m_arrows.clear();
        m_thinnedAtZoom = 0;
        std::unordered_multimap<int, Arrow> byTarget;
        forEachShown([&](const MapObject& object, const ObjectLayer& layer, const auto& spot) {
            const auto color = [&] {
                return QColor(
                    colorOfObject(findClass(map.types(), classInForce(map, object), "object"), layer).rgb());
            };
            // A picture says what it is without its class.
            const std::string& name = object.name.empty() && object.gid == 0 ? object.className : object.name;
            if (m_showsNames && !name.empty()) {
                const auto& [text, width] = measured(name);
                m_labels.push_back({spot(), text, color(), width, object.shape == ObjectShape::Point});
            }
            std::vector<int> targets;
            addTargets(object.properties, targets);
            for (const int target : m_showsArrows ? targets : std::vector<int>()) {
                byTarget.emplace(target, Arrow{spot(), {}, color()});
            }
        });
        if (!byTarget.empty()) {
            forEachShown([&](const MapObject& object, const ObjectLayer&, const auto& spot) {
                for (auto [entry, end] = byTarget.equal_range(object.id); entry != end; ++entry) {
                    m_arrows.push_back({entry->second.from, spot(), entry->second.color});
                }
            });
        }
    }

    const std::pair<QString, int>& measured(const std::string& name)
    {
        constexpr int widest = 160;
        const auto [entry, isNew] = m_texts.try_emplace(name);
        if (isNew) {
            const QFontMetrics metrics(m_font);
            const QString text =
                metrics.elidedText(toQt(name).left(widest).simplified(), Qt::ElideRight, widest);
            entry->second = {text, metrics.horizontalAdvance(text) + 8};
        }
        return entry->second;
    }

    static QRectF boxOf(const Label& label, const QRectF& object, double zoom)
    {
        const double gap = 4 + (label.isOnPin ? 30 * std::min(zoom, 1.0) : 0);
        return {std::round(object.center().x() - label.width / 2.0),
                std::round(object.top() - gap - labelHeight), static_cast<double>(label.width), labelHeight};
    }

    /// Of labels that would overlap, the topmost object's stays. It does not depend on what is in view, so
    /// that any part of the canvas can be repainted alone.
    void thinOut(double zoom)
    {
        if (std::exchange(m_thinnedAtZoom, zoom) == zoom) {
            return;
        }
        constexpr double bucketSize = 192; // Wider than any label.
        QHash<std::pair<int, int>, QList<QRectF>> taken;
        for (auto& label : m_labels | std::views::reverse) {
            const Bounds& bounds = label.spot.bounds;
            const QRectF box =
                boxOf(label, {bounds.left * zoom, bounds.top * zoom, bounds.width() * zoom, 0}, zoom);
            const int row = qFloor(box.top() / labelHeight);
            const int column = qFloor(box.left() / bucketSize);
            label.hasRoom = true;
            for (int beside = 0; beside < 9 && label.hasRoom; ++beside) {
                label.hasRoom =
                    std::ranges::none_of(taken.value({column + beside % 3 - 1, row + beside / 3 - 1}),
                                         [&](const QRectF& other) { return other.intersects(box); });
            }
            if (label.hasRoom) {
                taken[{column, row}].append(box);
            }
        }
    }

    /// From the border of one box to that of the other or, where they overlap, between their centres.
    static void drawArrow(QPainter& painter, const QRectF& from, const QRectF& to, const QColor& color,
                          const QRectF& exposed)
    {
        constexpr double headLength = 10;
        const QPointF span = to.center() - from.center();
        const double length = std::hypot(span.x(), span.y());
        const QRectF reach = QRectF(from.center(), to.center())
                                 .normalized()
                                 .adjusted(-headLength, -headLength, headLength, headLength);
        if (length < headLength || !reach.intersects(exposed)) {
            return;
        }
        const QPointF along = span / length;
        const auto inset = [&](const QRectF& box) {
            constexpr double tiny = 1e-9;
            return 3 + std::min(box.width() / std::max(std::abs(along.x()), tiny),
                                box.height() / std::max(std::abs(along.y()), tiny)) /
                           2;
        };
        const bool hasGap = inset(from) + inset(to) + headLength < length;
        const QPointF start = from.center() + along * (hasGap ? inset(from) : 0);
        const QPointF tip = to.center() - along * (hasGap ? inset(to) : 0);
        const QPointF neck = tip - along * headLength;
        const QPointF across = QPointF(-along.y(), along.x()) * headLength * 0.4;
        for (const auto& [shade, width] : {std::pair(QColor(0, 0, 0, 170), 4.0), {color, 2.0}}) {
            painter.setPen(QPen(shade, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
            painter.setBrush(shade);
            painter.drawLine(start, neck);
            painter.drawPolygon(QPolygonF({tip, neck + across, neck - across}));
        }
    }

    Editor& m_editor;
    QFont m_font;
    bool m_showsNames = true;
    bool m_showsArrows = true;
    bool m_isCurrent = false;
    double m_thinnedAtZoom = 0;
    std::vector<Label> m_labels;
    std::vector<Arrow> m_arrows;
    std::unordered_map<std::string, std::pair<QString, int>> m_texts; ///< As shown, and how wide.
};

} // namespace

void installObjectLabels(Editor& editor)
{
    new ObjectLabels(editor);
}

} // namespace tileweld
