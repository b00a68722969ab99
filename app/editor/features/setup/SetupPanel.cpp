#include "editor/features/setup/SetupRows.h"
#include "editor/session/LatestWork.h"
#include "editor/widgets/PanelParts.h"
#include "editor/workbench/ActionRegistry.h"
#include "editor/workbench/Workbench.h"
#include "tileweld/analysis/CollisionCensus.h"
#include "tileweld/collision/rules/Settings.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QTimer>

namespace tileweld {
namespace {

bool hasCollisionSettings(const Map& map)
{
    return findSetting(map.properties, setting::sensors) != nullptr ||
           findSetting(map.properties, setting::weld) != nullptr ||
           std::ranges::any_of(map.allLayers(), [](const PlacedLayer& placed) {
               return settingsOf(*placed.layer) != OwnSettings{};
           });
}

/// Leaves the layout with that many rows, and returns them.
template <typename Row>
std::vector<Row*> setupRows(QLayout& layout, std::size_t count, Workbench& workbench)
{
    std::vector<Row*> rows;
    for (int index = 0; rows.size() < count; ++index) {
        if (index == layout.count()) {
            layout.addWidget(new Row(workbench));
        }
        rows.push_back(static_cast<Row*>(layout.itemAt(index)->widget()));
    }
    while (const QLayoutItem* spare = layout.itemAt(static_cast<int>(count))) {
        delete spare->widget();
    }
    return rows;
}

/// Says what collides on each layer and what each group does, and lets both be changed.
class SetupPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(SetupPanel)

public:
    explicit SetupPanel(Workbench& workbench)
        : m_workbench(workbench), m_counting([this](CollisionCounts counts) { takeCount(std::move(counts)); },
                                             [this](const QString& error) { m_workbench.showStatus(error); })
    {
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(2, 2, 2, 2);
        layout->setSpacing(2);
        layout->addWidget(createLists(), 1);
        // Below the rows, so that they do not jump from under the pointer when it goes.
        layout->addWidget(createNotice());

        m_delay.setSingleShot(true);
        m_delay.setInterval(150);
        connect(&m_delay, &QTimer::timeout, this, &SetupPanel::startCount);
        connect(&workbench, &Workbench::documentAdded, this,
                [this](const Document* document) { m_unseen.insert(document); });
        connect(&workbench, &Workbench::documentRemoved, this,
                [this](const Document* document) { m_unseen.erase(document); });
        connect(&workbench, &Workbench::documentSwitched, this, &SetupPanel::followDocument);
        connect(&workbench, &Workbench::mapChanged, this, [this] {
            // A stroke is counted when it pauses. Anything else may have changed the rows themselves.
            if (!m_workbench.document()->isInGesture()) {
                refresh();
            }
            m_delay.start();
        });
        refresh();
    }

    QSize sizeHint() const override { return {200, 420}; }

private:
    QWidget* createLists()
    {
        QFont bold = font();
        bold.setBold(true);
        m_groupsHeading->setFont(bold);
        m_layers->setSpacing(6);
        m_groups->setSpacing(2);

        auto* lists = new QWidget;
        auto* layout = new QVBoxLayout(lists);
        layout->setContentsMargins(4, 2, 4, 2);
        layout->addLayout(m_layers);
        layout->addWidget(m_groupsHeading);
        layout->addLayout(m_groups);
        layout->addStretch();
        auto* area = new QScrollArea;
        area->setAccessibleName(tr("Collision of layers and groups"));
        area->setFrameShape(QFrame::NoFrame);
        area->setWidgetResizable(true);
        area->setWidget(lists);
        return area;
    }

    QWidget* createNotice()
    {
        m_notice->setObjectName("setupNotice");
        m_accept = textButton(tr("Looks Right"), [this] {
            m_workbench.document()->edit(tr("Accept Collision"),
                                         [](Map& map) { setSetting(map.properties, setting::weld, 0.0); });
        });
        m_accept->setToolTip(tr("Stores the default settings in the map, so that this is not asked again"));
        m_notice->layout()->addWidget(m_noticeText);
        m_notice->layout()->addWidget(m_accept);
        return m_notice;
    }

    void followDocument()
    {
        m_counting.cancel();
        m_counts.reset();
        m_leadingLayers.clear();
        m_census = std::make_shared<CollisionCensus>();
        refresh();
        startCount();
    }

    void startCount()
    {
        if (m_workbench.document() != nullptr) {
            const Shared<Map> map = m_workbench.document()->sharedMap();
            m_counting.runNext([census = m_census, diff = MapDiff(map, map)](Progress& /*progress*/) {
                return census->count(diff);
            });
        }
    }

    void takeCount(CollisionCounts counts)
    {
        if (!m_counts) {
            for (const auto& [id, count] : counts.layers) {
                if (count.colliding > 0) {
                    m_leadingLayers.insert(id);
                }
            }
        }
        m_counts = std::move(counts);
        refresh();
        if (m_unseen.erase(m_workbench.document()) != 0 && !m_notice->isHidden()) {
            m_workbench.showDock("collision");
        }
    }

    void refresh()
    {
        std::vector<PlacedLayer> layers;
        if (m_workbench.document() != nullptr) {
            layers = m_workbench.document()->map().allLayers();
        }
        std::erase_if(layers, [](const PlacedLayer& placed) {
            return placed.layer->as<TileLayer>() == nullptr && placed.layer->as<ObjectLayer>() == nullptr;
        });
        const CollisionCounts counts = m_counts.value_or(CollisionCounts());

        std::ranges::reverse(layers);
        std::ranges::stable_partition(
            layers, [this](const PlacedLayer& placed) { return m_leadingLayers.contains(placed.layer->id); });

        auto placed = layers.begin();
        for (LayerSetupRow* row : setupRows<LayerSetupRow>(*m_layers, layers.size(), m_workbench)) {
            const auto count = counts.layers.find(placed->layer->id);
            row->present(*placed++, count != counts.layers.end() ? &count->second : nullptr, counts.groups);
        }
        auto group = counts.groups.begin();
        for (GroupSetupRow* row : setupRows<GroupSetupRow>(*m_groups, counts.groups.size(), m_workbench)) {
            row->present(*group++, counts.groups);
        }
        m_groupsHeading->setVisible(!counts.groups.empty());
        refreshNotice(counts);
    }

    void refreshNotice(const CollisionCounts& counts)
    {
        const bool hasContent =
            std::ranges::any_of(counts.layers, [](const auto& layer) { return layer.second.total > 0; });
        const bool isUnchecked = hasContent && !m_workbench.document()->map().path.empty() &&
                                 !hasCollisionSettings(m_workbench.document()->map());
        const bool nothingCollides = hasContent && counts.groups.empty();
        m_noticeText->setText(
            nothingCollides
                ? tr("Nothing collides yet. Make a layer Solid, or give its tiles shapes.")
                : tr("No collision settings yet, so every tile shape collides. Check each layer."));
        m_accept->setVisible(!nothingCollides);
        m_notice->setVisible(nothingCollides || isUnchecked);
    }

    Workbench& m_workbench;
    QVBoxLayout* m_layers = new QVBoxLayout;
    QVBoxLayout* m_groups = new QVBoxLayout;
    QLabel* m_groupsHeading = new QLabel(tr("Groups"));
    QWidget* m_notice = noticeBox();
    QLabel* m_noticeText = wrappingLabel();
    QPushButton* m_accept = nullptr;

    QTimer m_delay;
    LatestWork<CollisionCounts> m_counting;
    std::shared_ptr<CollisionCensus> m_census; ///< The current document's.
    std::optional<CollisionCounts> m_counts;
    std::set<int> m_leadingLayers;      ///< Those that collided at first: a row must not move as it is set.
    std::set<const Document*> m_unseen; ///< Not counted yet: each may bring the dock up once.
};

} // namespace

void installCollisionSetup(Workbench& workbench)
{
    workbench.addDock(
        {.id = "collision", .title = SetupPanel::tr("Collision"), .place = DockPlace::LeftBottom},
        new SetupPanel(workbench));
    workbench.actions().add({.id = "collision.setUp",
                             .text = SetupPanel::tr("&Set Up Layers and Groups"),
                             .menu = Menu::Collision,
                             .section = 10,
                             .icon = "settings"},
                            [&workbench] { workbench.showDock("collision"); });
}

} // namespace tileweld
