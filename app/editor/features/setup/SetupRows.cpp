#include "editor/features/setup/SetupRows.h"

#include "editor/widgets/PanelParts.h"
#include "editor/widgets/PlainText.h"
#include "render/ImageCache.h"
#include "render/QtTypes.h"
#include "tileweld/collision/rules/Settings.h"

#include <QApplication>
#include <QBoxLayout>
#include <QButtonGroup>
#include <QInputDialog>
#include <QLabel>
#include <QMenu>
#include <QPainter>
#include <QToolButton>

namespace tileweld {
namespace {

constexpr int sampleSide = 18;
constexpr int samplesShown = 3;

QPixmap samplesOf(const Marker& marker, const Map& map, ImageCache& images, qreal ratio)
{
    QPixmap strip(QSize(samplesShown * (sampleSide + 1), sampleSide) * ratio);
    strip.setDevicePixelRatio(ratio);
    strip.fill(Qt::transparent);
    QPainter painter(&strip);
    int left = (samplesShown - static_cast<int>(marker.samples.size())) * (sampleSide + 1);
    for (const Gid gid : marker.samples) {
        if (const TileRef tile = map.tileOf(gid); tile.tileset != nullptr) {
            const QImage picture = images.tile(*tile.tileset, tile.id);
            painter.setRenderHint(QPainter::SmoothPixmapTransform, picture.width() > sampleSide * ratio);
            painter.drawImage(
                QRect(QPoint(left, 0), picture.size().scaled(sampleSide, sampleSide, Qt::KeepAspectRatio)),
                picture);
        }
        left += sampleSide + 1;
    }
    return strip;
}

} // namespace

void addSegment(QButtonGroup& group, QLayout& layout, int id, const QString& text, const QString& toolTip)
{
    auto* button = new QToolButton;
    button->setText(text);
    button->setToolTip(toolTip);
    button->setCheckable(true);
    button->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    button->setMinimumWidth(button->fontMetrics().horizontalAdvance(text) + 4);
    button->setStyleSheet(
        "QToolButton { border: 1px solid palette(mid); padding: 2px -4px; background: palette(button); }"
        "QToolButton[suggested=true] { border: 1px dashed palette(highlight); background: palette(base); "
        "color: palette(link); }"
        "QToolButton:checked { background: palette(highlight); color: palette(highlighted-text); }"
        "QToolButton:focus { border-color: palette(text); }");
    group.addButton(button, id);
    layout.addWidget(button);
}

MarkerRow::MarkerRow(SetupChoices& choices, std::function<void(const Marker*)> point)
    : m_choices(choices), m_point(std::move(point)), m_pictures(new QLabel), m_name(wrappingLabel()),
      m_summary(wrappingLabel()), m_roles(new QButtonGroup(this))
{
    QFont smaller = font();
    smaller.setPointSizeF(smaller.pointSizeF() * 0.88);
    QFont bold = font();
    bold.setBold(true);
    setFont(smaller);
    m_name->setFont(bold);
    m_name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* heading = new QHBoxLayout;
    heading->addWidget(m_name, 1);
    heading->addWidget(m_pictures);
    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(0);
    m_roles->setExclusive(false);
    const auto add = [&](Role role, const QString& text, const QString& toolTip) {
        addSegment(*m_roles, *buttons, static_cast<int>(role), text, toolTip);
        QAbstractButton* button = m_roles->button(static_cast<int>(role));
        button->setFont(smaller);
        button->setMinimumWidth(QFontMetrics(smaller).horizontalAdvance(text) + 4);
    };
    add(Role::Solid, tr("Solid"), tr("It all blocks: a tile without shapes fills its cell"));
    add(Role::OneWay, tr("One-way"), tr("A body can jump up through it"));
    add(Role::Sensor, tr("Sensor"), tr("Bodies pass through, and the game is told"));
    add(Role::Group, tr("Group"), tr("Shapes weld only within a group"));
    add(Role::Nothing, tr("Off"), tr("It does not collide"));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(1);
    layout->addLayout(heading);
    layout->addWidget(m_summary);
    layout->addLayout(buttons);

    connect(m_roles, &QButtonGroup::idClicked, this, [this](int id) {
        showRole(); // Until the map has been counted again.
        if (static_cast<Role>(id) == Role::Group) {
            chooseGroup();
        } else {
            m_choices.setRole(Marker(m_marker), static_cast<Role>(id));
        }
    });
    connect(qApp, &QApplication::focusChanged, this, [this](const QWidget* old, const QWidget* now) {
        if (isAncestorOf(now) != isAncestorOf(old) && !underMouse()) {
            m_point(isAncestorOf(now) ? &m_marker : nullptr);
        }
    });
}

bool MarkerRow::event(QEvent* event)
{
    if (event->type() == QEvent::Enter || event->type() == QEvent::Leave) {
        m_point(event->type() == QEvent::Enter ? &m_marker : nullptr);
    }
    return QFrame::event(event);
}

void MarkerRow::present(const Marker& marker, const Map& map, ImageCache& images)
{
    m_marker = marker;
    const Selector& selector = marker.selector;
    setAccessibleName(toQt(selector.text()));
    m_name->setText(toQt(selector.name + (selector.value ? " = " + *selector.value : "")));
    m_pictures->setPixmap(samplesOf(marker, map, images, devicePixelRatioF()));
    m_summary->setText(summary());
    showRole();
}

QString MarkerRow::summary() const
{
    const QStringList kinds{tr("Layer"), tr("Value"), tr("Class"), tr("Tag"), tr("Property")};
    const QString count = m_marker.colliding == m_marker.count ? tr("all %L1 collide").arg(m_marker.count)
                          : m_marker.colliding == 0
                              ? tr("none of %L1 collide").arg(m_marker.count)
                              : tr("%L1 of %L2 collide").arg(m_marker.colliding).arg(m_marker.count);
    QString text = tr("%1: %2").arg(kinds.value(static_cast<int>(m_marker.selector.kind)), count);
    if (m_marker.groups.size() == 1 && *m_marker.groups.begin() != defaultGroup) {
        text = tr("%1, in %2").arg(text, toQt(*m_marker.groups.begin()));
    }
    return m_marker.suggestion
               ? tr("%1. Try %2.").arg(text, m_roles->button(static_cast<int>(*m_marker.suggestion))->text())
               : text;
}

void MarkerRow::showRole()
{
    for (QAbstractButton* button : m_roles->buttons()) {
        const auto role = static_cast<Role>(m_roles->id(button));
        button->setChecked(m_marker.role() == role);
        if (const bool isSuggested = m_marker.suggestion == role;
            button->property("suggested").toBool() != isSuggested) {
            button->setProperty("suggested", isSuggested);
            button->setStyleSheet(button->styleSheet());
        }
    }
}

void MarkerRow::chooseGroup()
{
    const Marker marker = m_marker;
    SetupChoices& choices = m_choices;
    QWidget* const owner = window();
    std::set<std::string> offered = choices.groupsInUse;
    offered.insert({marker.selector.value.value_or(marker.selector.name), "ladder", "trigger", "water"});
    auto* menu = new QMenu(owner);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const std::string& group : offered) {
        menu->addAction(plainLabel(toQt(group)), owner,
                        [&choices, marker, group] { choices.setRole(marker, Role::Group, group); });
    }
    menu->addSeparator();
    menu->addAction(tr("New Group…"), owner, [&choices, marker, owner] {
        if (const QString name = QInputDialog::getText(owner, tr("New Group"), tr("&Name:")).trimmed();
            !name.isEmpty()) {
            choices.setRole(marker, Role::Group, name.toStdString());
        }
    });
    menu->addAction(tr("Back to Default"), owner,
                    [&choices, marker] { choices.setRole(marker, Role::Group); });
    const QWidget* button = m_roles->button(static_cast<int>(Role::Group));
    menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
}

GroupSetupRow::GroupSetupRow(SetupChoices& choices)
    : m_swatch(new QLabel), m_name(wrappingLabel()), m_roles(new QButtonGroup(this))
{
    m_swatch->setFixedSize(14, 14);
    m_swatch->setAutoFillBackground(true);
    m_name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_swatch);
    layout->addSpacing(6);
    layout->addWidget(m_name, 1);
    addSegment(*m_roles, *layout, 0, tr("Blocks"), tr("Bodies cannot pass"));
    addSegment(*m_roles, *layout, 1, tr("Senses"), tr("Bodies pass through, and the game is told"));

    connect(m_roles, &QButtonGroup::idClicked, this, [this, &choices](int role) {
        m_roles->button(m_senses ? 1 : 0)->setChecked(true); // Until the map says otherwise.
        choices.setSenses(std::string(m_group), role == 1);
    });
}

void GroupSetupRow::present(const std::string& group, const QColor& color, bool senses)
{
    m_group = group;
    m_senses = senses;
    setAccessibleName(toQt(group));
    m_name->setText(toQt(group));
    m_swatch->setPalette(color);
    m_roles->button(senses ? 1 : 0)->setChecked(true);
    m_roles->button(0)->setEnabled(!alwaysSenses(group));
}

} // namespace tileweld
