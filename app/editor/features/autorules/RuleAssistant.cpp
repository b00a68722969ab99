#include "editor/features/autorules/RuleAssistant.h"

#include "editor/features/autorules/PatternGrid.h"
#include "editor/features/tilesets/TilePicker.h"
#include "editor/widgets/Dialogs.h"
#include "editor/widgets/Icons.h"
#include "editor/widgets/PanelParts.h"
#include "render/QtTypes.h"
#include "tileweld/rules/autolayer/RuleEdits.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>

namespace tileweld {
namespace {

class RuleAssistant : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(RuleAssistant)

public:
    RuleAssistant(Editor& editor, QWidget& parent, const Shared<Tileset>& sheet, LayerDefinition source)
        : QDialog(&parent), m_sheet(sheet), m_source(std::move(source)), m_picker(new TilePicker(editor))
    {
        setObjectName("ruleAssistant");
        setWindowTitle(tr("Rules from a Layout"));
        m_layout->addItems({tr("16 tiles, by their sides"), tr("47 tiles, with inner corners")});
        m_layout->setObjectName("layout");
        offerEntries(*m_entry, m_source);
        m_goesOn->setChecked(true);
        m_picker->setTileset(sheet);
        m_picker->setMinimumHeight(200);
        auto* form = new QFormLayout(this);
        form->addRow(tr("&Draws:"), m_entry);
        form->addRow(tr("&Layout:"), m_layout);
        form->addRow(QString(), m_diagram);
        form->addRow(QString(), m_goesOn);
        form->addRow(m_note);
        form->addRow(m_picker);
        m_ok = addDialogButtons(*this).button(QDialogButtonBox::Ok);
        connect(m_layout, &QComboBox::currentIndexChanged, this, &RuleAssistant::follow);
        connect(m_picker, &TilePicker::picked, this, [this](const std::vector<int>& tiles) {
            m_corner = tiles.front();
            follow();
        });
        follow();
        resizeWithinScreen(*this, {460, 520});
    }

    /// Throws Error.
    RuleGroup group() const
    {
        const int entry = m_entry->currentData().toInt();
        const auto fits = std::ranges::find_if(m_source.values, [entry](const IntGridValue& value) {
            return entry == value.number || entry == pattern::ofGroup(value.group) ||
                   entry == pattern::anything;
        });
        const int outside = m_goesOn->isChecked() && fits != m_source.values.end() ? fits->number : 0;
        return {.uid = noUid,
                .name = m_entry->currentText().toStdString(),
                .rules = terrainRules(layoutKind(), *m_sheet, m_corner, entry, outside)};
    }

private:
    TerrainLayout layoutKind() const { return static_cast<TerrainLayout>(m_layout->currentIndex()); }

    void follow()
    {
        std::set<int> marked;
        try {
            std::ranges::transform(group().rules, std::inserter(marked, marked.end()),
                                   [](const AutoRule& rule) { return rule.choices.front().front(); });
            m_note->setText(tr("Click the top-left tile of that layout in the sheet."));
        } catch (const Error& error) {
            m_note->setText(toQt(error.message().cause));
        }
        m_ok->setEnabled(!marked.empty());
        m_picker->setMarked(std::move(marked));
        m_diagram->setPixmap(diagram());
    }

    /// Each tile as a blob that runs on towards its neighbours.
    QPixmap diagram() const
    {
        constexpr int side = 24;
        constexpr std::array<Cell, 9> parts{
            {{1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 2}, {0, 2}, {0, 1}, {0, 0}, {1, 1}}};
        constexpr std::array edges{0, 5, side - 5, side};
        const std::vector<std::vector<int>> rows = neighboursIn(layoutKind());
        QPixmap picture(
            QSize(side * static_cast<int>(rows.front().size()), side * static_cast<int>(rows.size())) * 2);
        picture.setDevicePixelRatio(2);
        picture.fill(QColor(128, 132, 144, 60));
        QPainter painter(&picture);
        for (int y = 0; y < std::ssize(rows); ++y) {
            for (int x = 0; x < std::ssize(rows[y]); ++x) {
                for (std::size_t bit = 0; rows[y][x] >= 0 && bit < parts.size(); ++bit) {
                    if (const auto [column, row] = parts[bit]; ((rows[y][x] | 256) >> bit & 1) != 0) {
                        painter.fillRect(x * side + edges[column], y * side + edges[row],
                                         edges[column + 1] - edges[column], edges[row + 1] - edges[row],
                                         palette().highlight());
                    }
                }
                painter.setPen(QPen(palette().window(), 0.5));
                painter.drawRect(x * side, y * side, side, side);
            }
        }
        painter.end();
        return picture;
    }

    Shared<Tileset> m_sheet;
    LayerDefinition m_source;
    TilePicker* m_picker;
    QComboBox* m_entry = new QComboBox;
    QComboBox* m_layout = new QComboBox;
    QLabel* m_diagram = new QLabel;
    QCheckBox* m_goesOn = new QCheckBox(tr("It &goes on beyond the level's sides"));
    QLabel* m_note = wrappingLabel();
    QPushButton* m_ok;
    int m_corner = 0;
};

} // namespace

std::optional<RuleGroup> askForTerrainRules(Editor& editor, QWidget& parent, const Shared<Tileset>& sheet,
                                            const LayerDefinition& source)
{
    RuleAssistant dialog(editor, parent, sheet, source);
    return dialog.exec() == QDialog::Accepted ? std::optional(dialog.group()) : std::nullopt;
}

void offerEntries(QComboBox& box, const LayerDefinition& source)
{
    const QVariant chosen = box.currentData();
    std::vector<int> entries;
    for (const IntGridValue& value : source.values) {
        if (value.number <= pattern::mostValue && !value.isMissing) {
            entries.push_back(value.number);
        }
    }
    std::ranges::transform(source.valueGroups, std::back_inserter(entries),
                           [](const ValueGroup& group) { return pattern::ofGroup(group.uid); });
    if (!source.valueGroups.empty()) {
        entries.push_back(pattern::ofGroup(0));
    }
    entries.push_back(pattern::anything);
    box.clear();
    for (const int entry : entries) {
        box.addItem(colorSwatch(colorOfEntry(entry, source)), titleOfEntry(entry, source), entry);
    }
    box.setCurrentIndex(std::max(box.findData(chosen), 0));
}

} // namespace tileweld
