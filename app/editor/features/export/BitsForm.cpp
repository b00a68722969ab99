#include "editor/features/export/BitsForm.h"

#include "render/QtTypes.h"

#include <QGridLayout>
#include <QLabel>
#include <QSpinBox>

namespace tileweld {

BitsForm::BitsForm()
    : m_grid(new QGridLayout),
      m_note(new QLabel(tr("They are kept in tileweld.json, for every level of the game.")))
{
    m_note->setWordWrap(true);
    m_note->setForegroundRole(QPalette::PlaceholderText);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(new QLabel(tr("Collision bits:")));
    layout->addLayout(m_grid);
    layout->addWidget(m_note);
    hide();
}

void BitsForm::setGroups(const std::set<std::string>& groups, const Map& map, int count)
{
    if (groups == m_groups && count == m_count) {
        return;
    }
    m_groups = groups;
    m_count = count;
    while (const std::unique_ptr<QLayoutItem> item{m_grid->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater();
    }
    std::erase_if(m_pins, [&](const auto& pin) { return count == 0 || !groups.contains(pin.first); });
    for (const auto& [group, proposed] :
         proposeBits(count > 0 ? groups : std::set<std::string>(), map, {.bits = m_pins})) {
        if (proposed.isGuess) {
            m_pins[group] = proposed.bit;
        }
        addRow(group, proposed.bit);
    }
    m_note->setVisible(!m_pins.empty());
    setVisible(m_grid->count() > 0);
    emit edited();
}

void BitsForm::addRow(const std::string& group, int bit)
{
    constexpr int columns = 4;
    constexpr int widestNameInLetters = 14;
    auto* name = new QLabel(fontMetrics().elidedText(toQt(group), Qt::ElideRight,
                                                     widestNameInLetters * fontMetrics().averageCharWidth()));
    name->setTextFormat(Qt::PlainText);
    auto* field = new QSpinBox;
    field->setAccessibleName(tr("Bit of %1").arg(toQt(group)));
    field->setRange(0, std::max(bit, m_count - 1));
    field->setValue(bit);
    field->setKeyboardTracking(false);
    connect(field, &QSpinBox::valueChanged, this, [this, group](int chosen) {
        m_pins[group] = chosen;
        m_note->show();
        emit edited();
    });
    for (QWidget* widget : std::initializer_list<QWidget*>{name, field}) {
        m_grid->addWidget(widget, m_grid->count() / columns, m_grid->count() % columns);
    }
}

} // namespace tileweld
