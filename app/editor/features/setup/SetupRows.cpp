#include "editor/features/setup/SetupRows.h"

#include "editor/widgets/PanelParts.h"
#include "editor/workbench/Workbench.h"
#include "render/Colors.h"
#include "render/QtTypes.h"
#include "tileweld/analysis/CollisionCensus.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/edit/layers/LayerCollision.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

namespace tileweld {
namespace {

void addSegment(QButtonGroup& group, QLayout& layout, int id, const QString& text, const QString& toolTip)
{
    auto* button = new QToolButton;
    button->setText(text);
    button->setToolTip(toolTip);
    button->setCheckable(true);
    button->setStyleSheet(
        "QToolButton { border: 1px solid palette(mid); padding: 2px 1px; background: palette(button); }"
        "QToolButton:checked { background: palette(highlight); color: palette(highlighted-text); }"
        "QToolButton:focus { border-color: palette(text); }");
    group.addButton(button, id);
    layout.addWidget(button);
}

/// The other groups keep their roles, be they in use or only listed.
void setGroupSenses(Map& map, const std::string& group, bool senses, std::set<std::string> others)
{
    if (const Property* list = findSetting(map.properties, setting::sensors)) {
        const std::string names = list->text();
        for (const std::string_view name : commaSeparated(names)) {
            if (!name.empty()) {
                others.emplace(name);
            }
        }
    }
    others.insert(group);
    std::erase_if(others,
                  [&](const std::string& name) { return !(name == group ? senses : isSensor(map, name)); });
    setSensors(map, {others.begin(), others.end()});
}

QString layerSummary(const Layer& layer, const LayerCount* count)
{
    if (count == nullptr) {
        return toQt(layer.name);
    }
    const QString text = layer.as<TileLayer>() != nullptr ? LayerSetupRow::tr("%1: %2 of %3 tiles collide")
                                                          : LayerSetupRow::tr("%1: %2 of %3 objects collide");
    return text.arg(toQt(layer.name), QLocale().toString(qlonglong{count->colliding}),
                    QLocale().toString(qlonglong{count->total}));
}

} // namespace

LayerSetupRow::LayerSetupRow(Workbench& workbench)
    : m_workbench(workbench), m_summary(wrappingLabel()), m_modes(new QButtonGroup(this)),
      m_group(narrowComboBox(tr("Group")))
{
    m_group->setEditable(true);
    m_group->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_group->setInsertPolicy(QComboBox::NoInsert);
    m_group->setCompleter(nullptr);
    m_group->setFocusPolicy(Qt::StrongFocus);
    m_group->installEventFilter(this);
    m_group->setToolTip(tr("The layer's group. Shapes weld only within a group; type a name for a new one."));
    m_group->lineEdit()->setPlaceholderText(tr("group"));

    auto* controls = new QHBoxLayout;
    controls->setSpacing(0);
    addSegment(*m_modes, *controls, static_cast<int>(CollisionMode::Off), tr("Off"),
               tr("Nothing on the layer collides"));
    addSegment(*m_modes, *controls, static_cast<int>(CollisionMode::Shapes), tr("Shapes"),
               tr("Tiles collide if they have shapes"));
    addSegment(*m_modes, *controls, static_cast<int>(CollisionMode::Solid), tr("Solid"),
               tr("Everything collides: a tile without shapes fills its cell"));
    controls->addSpacing(4);
    controls->addWidget(m_group, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(1);
    layout->addWidget(m_summary);
    layout->addLayout(controls);

    connect(m_modes, &QButtonGroup::idClicked, this, &LayerSetupRow::setMode);
    connect(m_group, &QComboBox::activated, this, &LayerSetupRow::setGroup);
    connect(m_group->lineEdit(), &QLineEdit::editingFinished, this, [this] {
        if (m_group->lineEdit()->isModified()) {
            setGroup();
        }
    });
}

bool LayerSetupRow::eventFilter(QObject* /*watched*/, QEvent* event)
{
    // Scrolling the list must not regroup the layers that pass under the pointer.
    if (event->type() == QEvent::Wheel) {
        event->ignore();
        return true;
    }
    return false;
}

void LayerSetupRow::present(const PlacedLayer& placed, const LayerCount* count,
                            const std::set<std::string>& groups)
{
    const bool isTyping = m_layerId == placed.layer->id && m_group->lineEdit()->isModified();
    m_layerId = placed.layer->id;
    setAccessibleName(toQt(placed.layer->name));
    m_summary->setText(layerSummary(*placed.layer, count));
    const CollisionMode mode = collisionModeOf(placed);
    m_modes->button(static_cast<int>(mode))->setChecked(true);
    m_group->setEnabled(mode != CollisionMode::Off);
    if (isTyping) {
        return;
    }
    if (m_group->count() == 0 || groups != m_groupsInUse) {
        m_groupsInUse = groups;
        std::set<std::string> offered{std::string(defaultGroup), "ladder", "trigger", "water"};
        offered.insert(groups.begin(), groups.end());
        m_group->clear();
        m_group->addItem({});
        for (const std::string& group : offered) {
            m_group->addItem(toQt(group));
        }
    }
    const QString group = toQt(settingsOf(placed).group.value_or(""));
    m_group->setCurrentIndex(m_group->findText(group));
    m_group->setEditText(group);
}

void LayerSetupRow::setMode(int mode)
{
    bool isPossible = true;
    m_workbench.document()->edit(tr("Set Layer Collision"), [&](Map& map) {
        isPossible = setCollisionMode(map, m_layerId, static_cast<CollisionMode>(mode));
    });
    if (isPossible) {
        return;
    }
    m_workbench.showStatus(tr("The layer's name, parallax or group makes it either Solid or Off."));
    for (const PlacedLayer& placed : m_workbench.document()->map().allLayers()) {
        if (placed.layer->id == m_layerId) {
            m_modes->button(static_cast<int>(collisionModeOf(placed)))->setChecked(true);
        }
    }
}

void LayerSetupRow::setGroup()
{
    const std::string group = m_group->currentText().trimmed().toStdString();
    m_group->lineEdit()->setModified(false);
    if (m_workbench.document() == nullptr || m_workbench.document()->map().findLayer(m_layerId) == nullptr) {
        return;
    }
    m_workbench.document()->edit(tr("Set Collision Group"), [&](Map& map) {
        Properties& properties = map.findLayer(m_layerId)->properties;
        if (group.empty()) {
            removeSetting(properties, setting::group);
            return;
        }
        setSetting(properties, setting::group, group);
        // A new "ladder" should sense, even on a map that lists its sensors.
        if (hasSensorName(group) && !m_groupsInUse.contains(group) && !isSensor(map, group)) {
            setGroupSenses(map, group, true, m_groupsInUse);
        }
    });
}

GroupSetupRow::GroupSetupRow(Workbench& workbench)
    : m_workbench(workbench), m_swatch(new QLabel), m_name(wrappingLabel()), m_roles(new QButtonGroup(this))
{
    m_swatch->setFixedSize(14, 14);
    m_swatch->setAutoFillBackground(true);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_swatch);
    layout->addSpacing(6);
    layout->addWidget(m_name, 1);
    addSegment(*m_roles, *layout, 0, tr("Blocks"), tr("Bodies cannot pass"));
    addSegment(*m_roles, *layout, 1, tr("Senses"), tr("Bodies pass through, and the game is told"));

    connect(m_roles, &QButtonGroup::idClicked, this, [this](int role) {
        if (role == 1 && m_group.find(',') != std::string::npos) {
            m_workbench.showStatus(tr("A sensor's name cannot contain a comma."));
            m_roles->button(0)->setChecked(true);
            return;
        }
        m_workbench.document()->edit(
            tr("Set Sensors"), [&](Map& map) { setGroupSenses(map, m_group, role == 1, m_groupsInUse); });
    });
}

void GroupSetupRow::present(const std::string& group, const std::set<std::string>& groups)
{
    m_group = group;
    m_groupsInUse = groups;
    setAccessibleName(toQt(group));
    m_name->setText(toQt(group));
    m_swatch->setPalette(groupColor(group));
    m_roles->button(isSensor(m_workbench.document()->map(), group) ? 1 : 0)->setChecked(true);
}

} // namespace tileweld
