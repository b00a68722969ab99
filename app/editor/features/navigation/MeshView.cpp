#include "editor/features/navigation/MeshView.h"

#include "editor/canvas/Canvas.h"
#include "editor/canvas/ToolSet.h"
#include "editor/features/Editor.h"
#include "editor/features/inspect/MarkPainter.h"
#include "render/QtTypes.h"
#include "tileweld/analysis/reach/Places.h"

#include <QDoubleSpinBox>
#include <QPainter>

namespace tileweld {
namespace {

// They lie on the map's art, so they do not follow the theme.
constexpr QRgb freeGreen = qRgba(46, 214, 120, 80);
constexpr QRgb islandViolet = qRgba(200, 90, 255, 120);
constexpr QRgb narrowRed = qRgb(255, 70, 70);

/// The start's, or else the largest.
std::uint32_t mainIslandOf(const NavMesh& mesh, const Map& map)
{
    const std::optional<reach::Start> start = reach::startOf(map);
    const std::vector<std::uint32_t> polygons = start && map.bounds().touches(Bounds::at(start->feet))
                                                    ? mesh.polygonsAt(toLattice(start->feet))
                                                    : std::vector<std::uint32_t>();
    return polygons.empty() ? mesh.largestIsland() : mesh.islandOf(polygons.front());
}

class PathTool : public Tool {
public:
    explicit PathTool(MeshView& view) : m_view(view) {}

    void activate() override { m_view.show(); }
    void cancel() override { m_from.reset(); }
    void pointerPressed(const PointerEvent& event) override
    {
        m_view.show();
        m_from = event.button == Qt::LeftButton ? std::optional(event.pixel) : std::nullopt;
        m_view.setEnds({});
    }
    void pointerMoved(const PointerEvent& event) override
    {
        if (m_from && *m_from != event.pixel) {
            m_view.setEnds(std::array{*m_from, event.pixel});
        }
    }
    void pointerReleased(const PointerEvent& /*event*/) override { m_from.reset(); }
    std::optional<Bounds> paintedBounds() const override { return Bounds(); }
    QCursor cursor() const override { return Qt::CrossCursor; }

private:
    MeshView& m_view;
    std::optional<Vec2> m_from;
};

} // namespace

MeshView::MeshView(Editor& editor)
    : LiveOverlay(
          editor,
          {.id = "navigation.show",
           .text = tr("Show Navigation Mesh"),
           .menu = Menu::Collision,
           .section = 75},
          {{freeGreen, tr("free")}, {islandViolet, tr("cut off")}, {narrowRed, tr("just too narrow")}}),
      m_radius(new QDoubleSpinBox), m_search(
                                        [this](NavPath path) {
                                            m_path = std::move(path);
                                            this->editor().canvas().refresh();
                                        },
                                        [&editor](const QString& error) { editor.showStatus(error); })
{
    m_radius->setObjectName("navigation.radius");
    m_radius->setAccessibleName(tr("The agent's radius"));
    m_radius->setPrefix(tr("Radius "));
    m_radius->setSuffix(tr(" px"));
    m_radius->setDecimals(1);
    m_radius->setRange(0, mostRadius);
    m_radius->setKeyboardTracking(false);
    addToBar(m_radius);
    connect(m_radius, &QDoubleSpinBox::valueChanged, this, [this](double radius) {
        m_radii[this->editor().document()] = radius;
        recompute();
    });
    connect(m_radius, &QDoubleSpinBox::editingFinished, this, [this, &editor] {
        if (m_radius->hasFocus()) {
            editor.canvas().setFocus();
        }
    });
    // The label stays in view, so it cannot scroll with the map.
    connect(&editor.canvas(), &Canvas::viewChanged, this, [this, &editor] {
        if (m_path) {
            editor.canvas().refresh();
        }
    });
    connect(&editor, &Editor::documentRemoved, this, [this](Document* document) { m_radii.erase(document); });
}

LiveOverlay::Work MeshView::work()
{
    const Document* document = editor().document();
    const double radius =
        m_radii.contains(document) ? m_radii.at(document) : defaultRadiusOf(document->map());
    const QSignalBlocker blocker(m_radius);
    m_radius->setValue(radius);
    m_space = m_space ? m_space : std::make_shared<FreeSpace>();
    return [this, space = m_space, radius](const Shared<Map>& map, Progress& progress) {
        const auto mesh = std::make_shared<const NavMesh>(space->meshOf(map, radius, &progress));
        const std::uint32_t mainIsland = mainIslandOf(*mesh, *map);
        Result result;
        for (std::uint32_t index = 0; index < mesh->size(); ++index) {
            Marking& area = result.markings.emplace_back(
                Marking{{}, mesh->islandOf(index) == mainIsland ? freeGreen : islandViolet, true});
            area.points.reserve(std::ssize(mesh->polygon(index)));
            for (const Point point : mesh->polygon(index)) {
                area.points << toQt(toPixels(point));
            }
        }
        for (const auto& [from, to] : space->narrowGaps(&progress)) {
            result.markings.push_back({{toQt(from), toQt(to)}, narrowRed});
        }
        const std::uint32_t islands = mesh->islandCount();
        result.summary = islands == 0   ? tr("There is no room.")
                         : islands == 1 ? tr("All is connected.")
                                        : tr("Islands cut off: %L1").arg(islands - 1);
        result.take = [this, finder = std::make_shared<PathFinder>(mesh)] {
            m_finder = finder;
            findPath();
        };
        return result;
    };
}

void MeshView::forget()
{
    m_space.reset();
    m_finder.reset();
    setEnds({});
}

void MeshView::setEnds(std::optional<std::array<Vec2, 2>> ends)
{
    m_ends = ends;
    if (!m_ends) {
        m_search.cancel();
        m_path.reset();
        editor().canvas().refresh();
    }
    findPath();
}

void MeshView::findPath()
{
    if (m_ends && m_finder) {
        m_search.runNext([finder = m_finder, ends = *m_ends](Progress& progress) {
            return finder->find(ends[0], ends[1], &progress);
        });
    }
}

void MeshView::paint(QPainter& painter, const CanvasView& view)
{
    LiveOverlay::paint(painter, view);
    if (!m_path || !m_ends) {
        return;
    }
    MarkPainter marks(painter, editor().canvas().visibleArea());
    const bool isFound = m_path->outcome == NavPath::Outcome::Found;
    const auto [from, to] = *m_ends;
    if (!isFound) {
        marks.line(from, to, {.color = narrowRed, .isDashed = true});
    }
    for (std::size_t index = 1; index < m_path->points.size(); ++index) {
        marks.line(m_path->points[index - 1], m_path->points[index], {.width = 2.5});
    }
    for (const Vec2 end : {from, to}) {
        marks.circle(end, m_radius->value(), {});
    }
    marks.label(to,
                {isFound                                       ? tr("%L1 px").arg(m_path->length, 0, 'f', 1)
                 : m_path->outcome == NavPath::Outcome::CutOff ? tr("No way: this is cut off from the start")
                 : m_path->outcome == NavPath::Outcome::StartIsBlocked ? tr("No way: the start has no room")
                                                                       : tr("No way: the end has no room")});
}

void installNavigation(Editor& editor)
{
    editor.tools().add(
        {.id = "path",
         .text = MeshView::tr("Path"),
         .key = Qt::Key_G,
         .icon = "path",
         .needs = Needs::Document,
         .order = 62,
         .hint = MeshView::tr("Top-down: drag between two points for the shortest way. A click removes it.")},
        std::make_unique<PathTool>(*new MeshView(editor)));
}

} // namespace tileweld
