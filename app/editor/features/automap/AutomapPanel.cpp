#include "editor/features/automap/AutomapPanel.h"

#include "editor/canvas/Canvas.h"
#include "editor/features/Editor.h"
#include "editor/features/automap/RuleOutlines.h"
#include "editor/features/automap/RuleStore.h"
#include "editor/features/files/Opening.h"
#include "editor/session/Document.h"
#include "editor/widgets/Icons.h"
#include "editor/widgets/PanelParts.h"
#include "editor/widgets/PlainText.h"
#include "render/QtTypes.h"
#include "tileweld/edit/objects/PlacedObject.h"

#include <QBoxLayout>
#include <QLabel>
#include <QListWidget>

namespace tileweld {
namespace {

QString ruleCountText(std::size_t count)
{
    return count == 1 ? AutomapPanel::tr("1 rule") : AutomapPanel::tr("%1 rules").arg(count);
}

} // namespace

AutomapPanel::AutomapPanel(Editor& editor, RuleStore& store, const RuleOutlines& outlines)
    : m_editor(editor), m_store(store), m_outlines(outlines), m_summary(wrappingLabel()),
      m_list(new QListWidget)
{
    m_summary->setObjectName("automapping.summary");
    m_list->setObjectName("automapping.list");
    m_list->setAccessibleName(tr("Rule maps and their mistakes"));
    m_list->setWordWrap(true);
    m_list->setTextElideMode(Qt::ElideNone);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setIconSize({16, 16});

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 4, 4, 4);
    layout->addWidget(m_summary);
    layout->addWidget(m_list, 1);

    // A click stays in the map, and a double click may open another.
    connect(m_list, &QListWidget::itemClicked, this, [this](const QListWidgetItem* item) {
        if (m_outlines.ruleMap() != nullptr) {
            goTo(m_list->row(item));
        }
    });
    connect(m_list, &QListWidget::itemActivated, this,
            [this](const QListWidgetItem* item) { goTo(m_list->row(item)); });
    connect(&store, &RuleStore::loaded, this, &AutomapPanel::refresh);
    connect(&outlines, &RuleOutlines::changed, this, &AutomapPanel::refresh);
    connect(&editor, &Editor::documentSwitched, this, &AutomapPanel::refresh);
}

void AutomapPanel::refresh()
{
    m_summary->clear();
    m_list->clear();
    m_places.clear();
    if (m_outlines.ruleMap() != nullptr) {
        showRuleMap();
    } else if (m_store.known() != nullptr) {
        showRulesOfMap();
    }
}

void AutomapPanel::showRuleMap()
{
    const automap::RuleMap& ruleMap = *m_outlines.ruleMap();
    const QString rules = ruleMap.layers.isLegacy()
                              ? tr("%1 in the legacy form").arg(ruleCountText(ruleMap.rules.size()))
                              : ruleCountText(ruleMap.rules.size());
    m_summary->setText((ruleMap.mistakes.hasError()      ? tr("%1. None runs until the errors are mended.")
                        : ruleMap.mistakes.all().empty() ? tr("%1, and no mistakes.")
                                                         : tr("%1. Click a mistake to go there."))
                           .arg(rules));
    for (const automap::Mistake& mistake : ruleMap.mistakes.all()) {
        addMistake(mistake, {});
    }
}

void AutomapPanel::showRulesOfMap()
{
    const LoadedRules& rules = *m_store.known();
    const QString name = toQt(rules.file.filename());
    m_summary->setText(
        !rules.list.errors.empty() ? tr("No rule runs until this is mended:")
        : rules.file.empty()     ? tr("This map has no rules. List rule maps in a file rules.txt beside it.")
        : rules.ruleMaps.empty() ? tr("%1 lists no rule map for this map.").arg(name)
                                 : tr("From %1. Double-click a rule map to open it.").arg(name));
    m_summary->setToolTip(rules.file.empty() ? QString() : plainToolTip(toQt(rules.file)));
    for (const auto& [messages, icon] :
         {std::pair(&rules.list.errors, "message-error"), {&rules.list.warnings, "warning"}}) {
        for (Message message : *messages) {
            message.file = message.file.lexically_proximate(rules.file.parent_path());
            addRow(icon, toQt(message.text()), std::nullopt);
        }
    }
    // Those that do not run come first, where they are seen.
    for (const bool isBroken : {true, false}) {
        for (const automap::RuleMap& ruleMap : rules.ruleMaps) {
            if (ruleMap.mistakes.hasError() != isBroken) {
                continue;
            }
            const std::filesystem::path& file = ruleMap.map->place();
            addRow("map",
                   tr("%1: %2").arg(toQt(file.filename()),
                                    isBroken ? tr("does not run") : ruleCountText(ruleMap.rules.size())),
                   Place{file});
            for (const automap::Mistake& mistake : ruleMap.mistakes.all()) {
                addMistake(mistake, file);
            }
        }
    }
}

void AutomapPanel::addRow(const QString& icon, const QString& text, std::optional<Place> place)
{
    // Laying out more would hold up a stroke.
    constexpr int mostRows = 300;
    if (m_list->count() < mostRows) {
        auto* item = new QListWidgetItem(themedIcon(icon), text, m_list);
        item->setToolTip(place && !place->file.empty() ? plainToolTip(toQt(place->file)) : QString());
        m_places.push_back(std::move(place));
    } else if (m_list->count() == mostRows) {
        m_list->addItem(tr("There are more, which tileweld-cli automap lists."));
        m_places.emplace_back();
    }
}

void AutomapPanel::addMistake(const automap::Mistake& mistake, const std::filesystem::path& file)
{
    Message message = mistake.message;
    message.file = file.empty() || message.file == file ? "" : message.file.filename();
    QString text = toQt(message.text());
    text[0] = message.file.empty() ? text[0].toUpper() : text[0];
    addRow(mistake.isError ? "message-error" : "warning", text, Place{file, mistake});
}

void AutomapPanel::goTo(int row)
{
    // A copy, since opening a map fills the list anew.
    const std::optional<Place> place = m_places[row];
    Document* document = !place                ? nullptr
                         : place->file.empty() ? m_editor.document()
                                               : openFile(m_editor, place->file);
    if (document == nullptr) {
        return;
    }
    if (const int layerId = place->mistake.layerId; document->map().findLayer(layerId) != nullptr) {
        document->select([&](Selection& selection) {
            selection.layerId = layerId;
            selection.subject = Subject::Layer;
        });
    }
    if (!place->mistake.cells.isEmpty()) {
        m_editor.canvas().setCenter(centreOf(document->map().grid.boundsOf(place->mistake.cells)));
    }
}

} // namespace tileweld
