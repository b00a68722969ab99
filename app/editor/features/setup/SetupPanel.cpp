#include "editor/features/Editor.h"
#include "editor/features/setup/MarkerLight.h"
#include "editor/features/setup/SetupRows.h"
#include "editor/session/LatestWork.h"
#include "editor/session/LiveCollision.h"
#include "editor/widgets/PanelParts.h"
#include "editor/workbench/ActionRegistry.h"
#include "render/Colors.h"
#include "render/QtTypes.h"
#include "tileweld/collision/rules/Settings.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QLabel>
#include <QLineEdit>
#include <QMainWindow>
#include <QScrollArea>
#include <QTimer>
#include <QToolButton>

namespace tileweld {
namespace {

/// The first `count` rows of the layout, which it makes as needed. The others are hidden, not deleted: one of
/// them may be handling a click.
template <typename Row>
std::vector<Row*> setupRows(QLayout& layout, std::size_t count, const std::function<Row*()>& create)
{
    std::vector<Row*> rows;
    for (int index = 0; index < std::max(layout.count(), static_cast<int>(count)); ++index) {
        if (index == layout.count()) {
            layout.addWidget(create());
        }
        auto* row = static_cast<Row*>(layout.itemAt(index)->widget());
        row->setVisible(rows.size() < count);
        if (rows.size() < count) {
            rows.push_back(row);
        }
    }
    return rows;
}

/// Lists what the map's tiles and objects are marked with, and lets each marker be given a role.
class SetupPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(SetupPanel)

public:
    explicit SetupPanel(Editor& editor)
        : m_editor(editor), m_choices(editor), m_light(editor),
          m_counting([this](CollisionCounts counts) { takeCount(std::move(counts)); },
                     [this](const QString& error) { m_editor.showStatus(error); })
    {
        m_notice->setObjectName("setupNotice");
        m_notice->layout()->addWidget(
            wrappingLabel(tr("Nothing collides yet. Make something Solid, or give tiles shapes.")));
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(2, 2, 2, 2);
        layout->setSpacing(3);
        layout->addLayout(createScopes());
        layout->addWidget(createLists(), 1);
        // Below the rows, so that they do not jump from under the pointer when it goes.
        layout->addWidget(m_notice);

        m_delay.setSingleShot(true);
        connect(&m_delay, &QTimer::timeout, this, &SetupPanel::startCount);
        connect(&editor, &Editor::documentAdded, this,
                [this](const Document* document) { m_unseen.insert(document); });
        connect(&editor, &Editor::documentRemoved, this,
                [this](const Document* document) { m_unseen.erase(document); });
        connect(&editor, &Editor::documentSwitched, this, &SetupPanel::followDocument);
        connect(&editor, &Editor::imagesChanged, this, &SetupPanel::refresh);
        connect(&editor, &Editor::mapChanged, this, [this](const MapDiff& changes) {
            m_changes = changes;
            // A stroke is counted when it pauses.
            constexpr int pauseMs = 150;
            m_delay.start(m_editor.document()->isInGesture() ? pauseMs : 0);
        });
        refresh();
    }

    // The rows call back as they lose the focus, so they go before what they call.
    ~SetupPanel() override { qDeleteAll(findChildren<QScrollArea*>()); }

    QSize sizeHint() const override { return {200, 420}; }

private:
    static constexpr std::size_t mostRows = 40;
    static constexpr std::size_t rowsWithoutFilter = 8;

    QLayout* createScopes()
    {
        auto* scopes = new QButtonGroup(this);
        auto* layout = new QHBoxLayout;
        layout->setContentsMargins(4, 0, 4, 0);
        layout->setSpacing(0);
        layout->addWidget(new QLabel(tr("Set for")));
        layout->addSpacing(6);
        addSegment(*scopes, *layout, static_cast<int>(Scope::ThisMap), tr("This Map"),
                   tr("A choice holds in this map alone"));
        addSegment(*scopes, *layout, static_cast<int>(Scope::WholeGame), tr("Whole Game"),
                   tr("A choice holds in every map, as a rule in tileweld.json"));
        scopes->button(static_cast<int>(m_choices.scope))->setChecked(true);
        connect(scopes, &QButtonGroup::idClicked, this,
                [this](int id) { m_choices.scope = static_cast<Scope>(id); });
        return layout;
    }

    QWidget* createLists()
    {
        m_groups->setSpacing(2);
        m_markers->setSpacing(8);
        m_filter->setAccessibleName(tr("Find a layer, class, tag or property"));
        m_filter->setPlaceholderText(tr("Find a layer, class or tag"));
        connect(m_filter, &QLineEdit::textChanged, this, &SetupPanel::refresh);

        auto* lists = new QWidget;
        auto* layout = new QVBoxLayout(lists);
        layout->setContentsMargins(4, 2, 4, 2);
        layout->addLayout(m_groups);
        layout->addWidget(m_filter);
        layout->addLayout(m_markers);
        layout->addWidget(m_more);
        layout->addStretch();
        auto* area = new QScrollArea;
        area->setAccessibleName(tr("Groups, and what collides"));
        area->setFrameShape(QFrame::NoFrame);
        area->setWidgetResizable(true);
        area->setWidget(lists);
        return area;
    }

    void followDocument()
    {
        m_counting.cancel();
        m_delay.stop();
        m_counts = {};
        m_order.clear();
        m_light.show(nullptr);
        m_census = std::make_shared<CollisionCensus>();
        m_changes = m_editor.document() != nullptr
                        ? MapDiff(m_editor.document()->sharedMap(), m_editor.document()->sharedMap())
                        : MapDiff();
        m_filter->clear();
        startCount();
        refresh();
    }

    void startCount()
    {
        if (m_editor.document() != nullptr) {
            m_counting.runNext([census = m_census, changes = m_changes](Progress& progress) {
                return census->count(changes, &progress);
            });
        }
    }

    void takeCount(CollisionCounts counts)
    {
        // A row keeps its first place: it must not move as it is set.
        for (const Marker& marker : counts.markers) {
            m_order.try_emplace(marker.selector, m_order.size());
        }
        std::ranges::sort(counts.markers, {},
                          [this](const Marker& marker) { return m_order.at(marker.selector); });
        m_counts = std::move(counts);
        m_choices.groupsInUse = m_counts.groups;
        refresh();
        // Not over the list from which the user is picking levels.
        const bool isBrowsing =
            !m_editor.window().findChild<QWidget*>("dock.project")->visibleRegion().isEmpty();
        if (m_unseen.erase(m_editor.document()) != 0 && !m_notice->isHidden() && !isBrowsing) {
            m_editor.showDock("collision");
        }
    }

    void refresh()
    {
        std::vector<const Marker*> shown;
        for (const Marker& marker : m_counts.markers) {
            if (toQt(marker.selector.text()).contains(m_filter->text(), Qt::CaseInsensitive)) {
                shown.push_back(&marker);
            }
        }
        const auto createMarkerRow = [this] {
            return new MarkerRow(m_choices, [this](const Marker* marker) { m_light.show(marker); });
        };
        for (auto marker = shown.begin();
             MarkerRow * row :
             setupRows<MarkerRow>(*m_markers, std::min(shown.size(), mostRows), createMarkerRow)) {
            row->present(**marker++, m_editor.document()->map(), m_editor.images());
        }
        for (auto group = m_counts.groups.begin(); GroupSetupRow * row : setupRows<GroupSetupRow>(
                                                       *m_groups, std::min(m_counts.groups.size(), mostRows),
                                                       [this] { return new GroupSetupRow(m_choices); })) {
            row->present(*group, groupColor(*group, m_editor.document()->collision().current()),
                         isSensor(m_editor.document()->map(), *group));
            ++group;
        }
        m_filter->setVisible(m_counts.markers.size() > rowsWithoutFilter || !m_filter->text().isEmpty());
        const bool isEmpty = m_counts.markers.empty() && !m_counting.isBusy();
        m_more->setText(
            isEmpty
                ? tr("Paint tiles or place objects, and their layers and classes are listed here.")
                : tr("%1 more. Type above to find them.").arg(std::ssize(shown) - std::ptrdiff_t{mostRows}));
        m_more->setVisible(isEmpty || shown.size() > mostRows);
        m_notice->setVisible(!m_counts.markers.empty() && m_counts.groups.empty());
    }

    Editor& m_editor;
    SetupChoices m_choices;
    MarkerLight m_light;
    QVBoxLayout* m_groups = new QVBoxLayout;
    QLineEdit* m_filter = new QLineEdit;
    QVBoxLayout* m_markers = new QVBoxLayout;
    QLabel* m_more = wrappingLabel();
    QWidget* m_notice = noticeBox();

    QTimer m_delay;
    MapDiff m_changes; ///< The latest.
    LatestWork<CollisionCounts> m_counting;
    std::shared_ptr<CollisionCensus> m_census; ///< The current document's.
    CollisionCounts m_counts;
    std::map<Selector, std::size_t> m_order;
    std::set<const Document*> m_unseen; ///< Not counted yet: each may bring the dock up once.
};

} // namespace

void installCollisionSetup(Editor& editor)
{
    editor.addDock({.id = "collision", .title = SetupPanel::tr("Collision"), .place = DockPlace::LeftBottom},
                   new SetupPanel(editor));
    editor.actions().add({.id = "collision.setUp",
                          .text = SetupPanel::tr("&Set Up What Collides"),
                          .menu = Menu::Collision,
                          .section = 10,
                          .icon = "settings"},
                         [&editor] { editor.showDock("collision"); });
}

} // namespace tileweld
