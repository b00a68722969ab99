#include "editor/canvas/Canvas.h"
#include "editor/features/Editor.h"
#include "editor/features/play/PlayerCharacter.h"
#include "editor/session/LiveCollision.h"
#include "editor/widgets/PanelParts.h"
#include "editor/widgets/PlainText.h"
#include "render/QtTypes.h"
#include "tileweld/edit/rules/Roles.h"
#include "tileweld/model/CharacterMeasures.h"

#include <QCoreApplication>
#include <QDoubleSpinBox>
#include <QGridLayout>
#include <QLabel>
#include <QMenu>
#include <QPainter>
#include <QPushButton>
#include <QScrollArea>

namespace tileweld {
namespace {

/// A whole jump at full speed, to scale, over the map's grid.
class JumpArc : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(JumpArc)

public:
    JumpArc() { setMinimumHeight(84); }

    void present(const reach::Figures& figures, const Grid& grid)
    {
        m_figures = figures;
        m_tile = {static_cast<double>(grid.tileWidth), static_cast<double>(grid.tileHeight)};
        setAccessibleName(caption());
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        if (m_figures.speed == 0) {
            return;
        }
        QPainter painter(this);
        const int textHeight = fontMetrics().height() + 6;
        painter.drawText(rect(), Qt::AlignHCenter | Qt::AlignBottom,
                         fontMetrics().elidedText(caption(), Qt::ElideRight, width()));
        const QRectF sky = QRectF(rect()).adjusted(1, 1, -1, -textHeight);
        const double range = m_figures.rangeAt(0);
        const double scale = std::min(sky.width() / (range + m_figures.width),
                                      sky.height() / (m_figures.jumpHeight + m_figures.height));
        const QPointF origin(sky.center().x() - range * scale / 2, sky.bottom());
        QColor faint = palette().text().color();
        faint.setAlpha(36);
        painter.setPen(faint);
        if (const Vec2 cell = m_tile * scale; std::min(cell.x, cell.y) >= 4) {
            for (int column = -qRound(origin.x() / cell.x); origin.x() + column * cell.x < sky.right();
                 ++column) {
                painter.drawLine(QLineF(origin.x() + column * cell.x, sky.top(), origin.x() + column * cell.x,
                                        sky.bottom()));
            }
            for (int row = 0; row * cell.y < sky.height(); ++row) {
                painter.drawLine(QLineF(sky.left(), sky.bottom() - row * cell.y, sky.right(),
                                        sky.bottom() - row * cell.y));
            }
        }
        const auto feetAt = [&](double share) {
            return origin + QPointF(range * share, -4 * m_figures.jumpHeight * share * (1 - share)) * scale;
        };
        painter.setRenderHint(QPainter::Antialiasing);
        const QSizeF box = QSizeF(m_figures.width, m_figures.height) * scale;
        for (const double share : {0.0, 0.5, 1.0}) {
            painter.fillRect(QRectF(feetAt(share) - QPointF(box.width() / 2, box.height()), box),
                             QColor(255, 92, 150, share == 0 ? 255 : 110));
        }
        constexpr int sides = 40;
        QPolygonF arc;
        for (int index = 0; index <= sides; ++index) {
            arc << feetAt(static_cast<double>(index) / sides);
        }
        painter.setPen(QPen(palette().text(), 1.5));
        painter.drawPolyline(arc);
    }

private:
    QString caption() const
    {
        return tr("Clears %L1 tiles up, %L2 across")
            .arg(m_figures.jumpHeight / m_tile.y, 0, 'f', 1)
            .arg((m_figures.rangeAt(0) + m_figures.width) / m_tile.x, 0, 'f', 1);
    }

    reach::Figures m_figures;
    Vec2 m_tile;
};

class CharacterPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(CharacterPanel)

public:
    explicit CharacterPanel(Editor& editor)
        : m_editor(editor), m_character(PlayerCharacter::of(editor)), m_arc(new JumpArc),
          m_keep(textButton(tr("Keep in the Project…"), [this] { m_character.keep(); }))
    {
        auto* grid = new QGridLayout(this);
        grid->setContentsMargins(6, 6, 6, 6);
        grid->setSpacing(4);
        grid->addWidget(m_arc, 0, 0, 1, 2);
        grid->setRowStretch(0, 1);
        const std::array<std::pair<QString, QString>, characterMeasures.size()> texts{
            {{tr("Width"), tr(" px")},
             {tr("Height"), tr(" px")},
             {tr("Speed"), tr(" px/s")},
             {tr("Jump height"), tr(" px")},
             {tr("Gravity"), tr(" px/s²")},
             {tr("Steepest floor"), tr("°")}}};
        for (std::size_t index = 0; index < texts.size(); ++index) {
            m_boxes[index] = boxFor(characterMeasures[index], texts[index].first, texts[index].second);
            grid->addWidget(new QLabel(texts[index].first), grid->rowCount(), 0);
            grid->addWidget(m_boxes[index], grid->rowCount() - 1, 1);
        }
        auto* deadly = new QPushButton(tr("Deadly Groups"));
        auto* menu = new QMenu(deadly);
        deadly->setMenu(menu);
        connect(menu, &QMenu::aboutToShow, this, [this, menu] { listGroups(*menu); });
        grid->addWidget(textButton(tr("Reset"), [this] { m_character.reset(); }), grid->rowCount(), 0);
        grid->addWidget(deadly, grid->rowCount() - 1, 1);
        m_keep->setToolTip(tr("These figures are only being tried. This puts them into tileweld.json"));
        grid->addWidget(m_keep, grid->rowCount(), 0, 1, 2);
        connect(&editor, &Editor::documentSwitched, this, &CharacterPanel::refresh);
        connect(&editor, &Editor::mapChanged, this, &CharacterPanel::refresh);
        connect(&m_character, &PlayerCharacter::trialChanged, this, &CharacterPanel::refresh);
        refresh();
    }

private:
    QDoubleSpinBox* boxFor(const CharacterMeasure& measure, const QString& name, const QString& unit)
    {
        auto* box = new QDoubleSpinBox;
        box->setObjectName("character." + toQt(std::string(measure.name)));
        box->setAccessibleName(name);
        box->setDecimals(1);
        box->setRange(measure.least, measure.most);
        box->setSuffix(unit);
        box->setKeyboardTracking(false);
        box->setSingleStep(measure.member == &CharacterSettings::gravity ? 50
                           : measure.member == &CharacterSettings::speed ? 5
                                                                         : 1);
        connect(box, &QDoubleSpinBox::valueChanged, this, [this, box, figure = measure.member](double value) {
            m_character.set(figure, value, box->objectName());
        });
        // Enter gives the arrow keys back to the play test.
        connect(box, &QDoubleSpinBox::editingFinished, this, [this, box] {
            if (box->hasFocus()) {
                m_editor.canvas().setFocus();
            }
        });
        return box;
    }

    void listGroups(QMenu& menu)
    {
        menu.clear();
        for (const CollisionGroup& group : m_editor.document()->collision().current().groups) {
            QAction* action = menu.addAction(plainLabel(toQt(group.name())));
            action->setCheckable(true);
            action->setChecked(reach::isDeadly(m_editor.document()->map(), group.name()));
            connect(action, &QAction::triggered, this, [this, name = group.name()](bool isDeadly) {
                if (m_character.keep()) {
                    m_editor.document()->edit(tr("Change Deadly Groups"),
                                              [&](Map& map) { setGroupDeadly(map, name, isDeadly); });
                }
            });
        }
        if (menu.isEmpty()) {
            menu.addAction(tr("Nothing collides here"))->setEnabled(false);
        }
    }

    void refresh()
    {
        setEnabled(m_editor.document() != nullptr);
        m_keep->setVisible(m_character.trial() != CharacterSettings());
        if (m_editor.document() == nullptr) {
            return;
        }
        const reach::Figures figures = m_character.figures();
        const CharacterSettings values = figures.settings();
        for (std::size_t index = 0; index < m_boxes.size(); ++index) {
            const QSignalBlocker blocker(m_boxes[index]);
            m_boxes[index]->setValue(*(values.*characterMeasures[index].member));
        }
        m_arc->present(figures, m_editor.document()->map().grid);
    }

    Editor& m_editor;
    PlayerCharacter& m_character;
    JumpArc* m_arc;
    QPushButton* m_keep;
    std::array<QDoubleSpinBox*, characterMeasures.size()> m_boxes{};
};

} // namespace

void installCharacterPanel(Editor& editor)
{
    auto* scroll = new QScrollArea;
    scroll->setAccessibleName(CharacterPanel::tr("Character"));
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setWidgetResizable(true);
    scroll->setWidget(new CharacterPanel(editor));
    editor.addDock({.id = "character",
                    .title = CharacterPanel::tr("Character"),
                    .place = DockPlace::Left,
                    .shownAtFirst = false},
                   scroll);
}

} // namespace tileweld
