#include "editor/canvas/ToolSet.h"
#include "editor/features/Editor.h"
#include "editor/features/reach/ReachView.h"

namespace tileweld {
namespace {

class RouteTool : public Tool {
public:
    explicit RouteTool(ReachView& view) : m_view(view) {}

    void activate() override { m_view.show(); }
    void pointerPressed(const PointerEvent& event) override
    {
        m_view.ask(event.button == Qt::LeftButton ? std::optional(event.pixel) : std::nullopt);
    }
    std::optional<Bounds> paintedBounds() const override { return Bounds(); }
    QCursor cursor() const override { return Qt::CrossCursor; }

private:
    ReachView& m_view;
};

} // namespace

void installReach(Editor& editor)
{
    editor.tools().add(
        {.id = "route",
         .text = ReachView::tr("Route"),
         .key = Qt::Key_J,
         .icon = "route",
         .needs = Needs::Document,
         .order = 60,
         .hint = ReachView::tr(
             "Side view: click a place for the route to it. Ctrl+F5 runs it; a right click removes it.")},
        std::make_unique<RouteTool>(*new ReachView(editor)));
}

} // namespace tileweld
