#include "editor/features/tileshapes/DotsPage.h"

#include "editor/features/tileshapes/DotPad.h"
#include "editor/features/tileshapes/ShapeHost.h"
#include "editor/widgets/PanelParts.h"
#include "editor/workbench/Workbench.h"
#include "render/ImageCache.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/edit/shapes/TileDots.h"
#include "tileweld/edit/tilesets/TilesetEdits.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace tileweld {

DotsPage::DotsPage(Workbench& workbench)
    : m_workbench(workbench), m_pad(new DotPad), m_note(wrappingLabel()),
      m_remove(textButton(tr("Remove Dots"), [this] { give(std::nullopt); }))
{
    m_note->setObjectName("dotsNote");
    m_note->setAlignment(Qt::AlignHCenter | Qt::AlignTop);
    m_note->setFixedHeight(2 * fontMetrics().lineSpacing());
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(textButton(tr("All Dots"), [this] { give((1U << dotCount) - 1); }));
    buttons->addWidget(m_remove);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 2, 6, 6);
    layout->setSpacing(2);
    layout->addWidget(m_pad, 1);
    layout->addWidget(m_note);
    layout->addLayout(buttons);

    connect(m_pad, &DotPad::dotsChosen, this, &DotsPage::give);
    connect(&workbench, &Workbench::documentSwitched, this, &DotsPage::refresh);
    connect(&workbench, &Workbench::selectionChanged, this, &DotsPage::refresh);
    connect(&workbench, &Workbench::mapChanged, this, &DotsPage::refresh);
    connect(&workbench, &Workbench::imagesChanged, this, &DotsPage::refresh);
}

void DotsPage::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

void DotsPage::give(std::optional<DotMask> dots)
{
    Document& document = *m_workbench.document();
    const Selection selection = document.selection();
    int foreign = 0;
    document.edit(dots ? tr("Set Dots") : tr("Remove Dots"), [&](Map& map) {
        Tileset& tileset = editTileset(map, selection.tilesetIndex);
        for (const int id : selection.tileIds) {
            foreign += hasForeignDots(tileset, id) ? 1 : 0;
            setOwnDots(tileset, id, dots);
        }
    });
    if (foreign > 0) {
        m_workbench.showStatus(
            tr("Tiles left alone, as their property “dots” means something else: %L1").arg(foreign));
    }
    refresh();
}

void DotsPage::refresh()
{
    if (!isVisible()) {
        return;
    }
    const auto tile = CurrentTile::of(m_workbench);
    setEnabled(tile.has_value());
    if (!tile) {
        m_pad->present({}, 0, false);
        m_note->clear();
        return;
    }
    const Map& map = m_workbench.document()->map();
    const std::optional<DotMask> own = ownDotsOf(*tile->tileset, tile->id);
    m_pad->present(m_workbench.images().tile(*tile->tileset, tile->id),
                   own ? *own : dotsOfShapes(map, tile->tilesetIndex, tile->id), own.has_value());
    const std::vector<int>& ids = m_workbench.document()->selection().tileIds;
    m_remove->setEnabled(
        std::ranges::any_of(ids, [&](int id) { return ownDotsOf(*tile->tileset, id).has_value(); }));

    const bool usesDots = statedMethod(map.properties) == Method::Dots;
    const bool hasShapes = !tile->shapes().empty();
    m_note->setText(ids.size() > 1      ? tr("A click gives this pattern to all %L1 tiles.").arg(ids.size())
                    : !own && hasShapes ? tr("These follow the shapes until you click one.")
                    : !own              ? tr("Three dots make a triangle, and four a square.")
                    : hasShapes && !usesDots ? tr("They replace the shapes only under the Dots method.")
                                             : tr("The tile collides by these dots."));
}

} // namespace tileweld
