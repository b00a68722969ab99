#include "editor/features/Editor.h"
#include "editor/features/automap/AutomapPanel.h"
#include "editor/features/automap/RuleOutlines.h"
#include "editor/features/automap/RuleStore.h"
#include "editor/features/tilesets/TilesetCommands.h"
#include "editor/session/Document.h"
#include "editor/widgets/Background.h"
#include "editor/workbench/ActionRegistry.h"
#include "render/QtTypes.h"
#include "tileweld/formats/tiled/AutomapTiles.h"
#include "tileweld/rules/automap/Automap.h"

#include <QDockWidget>
#include <QGuiApplication>
#include <QMainWindow>
#include <QTimer>

#include <limits>

namespace tileweld {
namespace {

/// Runs Tiled's automapping on command and while drawing.
class Automapping : public QObject {
    Q_DECLARE_TR_FUNCTIONS(Automapping)

public:
    explicit Automapping(Editor& editor)
        : QObject(&editor), m_editor(editor), m_store(editor, this), m_outlines(editor, this)
    {
        const QDockWidget& dock = editor.addDock({.id = "automapping",
                                                  .title = tr("Automapping"),
                                                  .place = DockPlace::LeftBottom,
                                                  .shownAtFirst = false},
                                                 new AutomapPanel(editor, m_store, m_outlines));
        connect(&m_outlines, &RuleOutlines::appeared, this, [this] { m_editor.showDock("automapping"); });

        // So that the panel is current, and a stroke does not wait for the files.
        constexpr int quietMs = 50;
        m_pause.setSingleShot(true);
        m_pause.setInterval(quietMs);
        connect(&m_pause, &QTimer::timeout, this, [this] {
            if (m_runsWhileDrawing || m_isPanelInSight) {
                m_store.readAhead();
            }
        });
        connect(&m_store, &RuleStore::outdated, this, [this] { m_pause.start(); });
        connect(qGuiApp, &QGuiApplication::applicationStateChanged, this, [this] { m_pause.start(); });
        connect(&dock, &QDockWidget::visibilityChanged, this, [this](bool isInSight) {
            m_isPanelInSight = isInSight;
            m_pause.start();
        });

        addActions();
        editor.afterPainting = [this](const Map& before, Map& painted) { followPainting(before, painted); };
    }

private:
    void addActions()
    {
        const auto spec = [this](const QString& id, const QString& text,
                                 const QList<QKeySequence>& keys = {}) {
            return ActionSpec{
                .id = "automap." + id,
                .text = text,
                .menu = Menu::Map,
                .section = 40,
                .keys = keys,
                .enabledIf = [this] { return m_editor.document()->map().ldtkFile() == nullptr; }};
        };
        ActionRegistry& actions = m_editor.actions();
        actions.add(spec("run", tr("&Automap"), {Qt::CTRL | Qt::Key_M}), [this] { runOnCommand(false); });
        actions.add(spec("reseed", tr("Automap with &New Seed"), {Qt::CTRL | Qt::SHIFT | Qt::Key_M}),
                    [this] { runOnCommand(true); });
        actions.addSetting(spec("whileDrawing", tr("Automap While &Drawing")), false, [this](bool isOn) {
            m_runsWhileDrawing = isOn;
            m_pause.start();
        });
        actions.add(spec("addTiles", tr("Add Specia&l Rule Tiles")), [this] { addSpecialTiles(); });
    }

    void addSpecialTiles() const
    {
        Document& document = *m_editor.document();
        const auto indexOfThem = [&document] {
            const std::vector<MapTileset>& tilesets = document.map().tilesets;
            const auto isThem = [](const MapTileset& entry) {
                return isAutomapTilesPath(toUtf8(entry.tileset->path));
            };
            return static_cast<int>(std::ranges::find_if(tilesets, isThem) - tilesets.begin());
        };
        if (indexOfThem() == std::ssize(document.map().tilesets)) {
            document.edit(tr("Add Special Rule Tiles"), [](Map& map) { map.addTileset(automapTiles()); });
        }
        selectTiles(document, indexOfThem(), {});
        m_editor.showDock("tilesets");
    }

    /// Why the rules cannot run on that map, or empty.
    static QString obstacleTo(const LoadedRules& rules, const Map& map)
    {
        if (!rules.list.errors.empty()) {
            return toQt(rules.list.errors.front().text());
        }
        if (rules.file.empty()) {
            return tr("It has no rules. Save it beside a file rules.txt that lists rule maps, or name such a "
                      "list as the automappingRulesFile of its Tiled project.");
        }
        for (const MapTileset& entry : map.tilesets) {
            if (entry.tileset->missing) {
                return tr("Its tileset %1 is missing, so no rule would find those tiles.")
                    .arg(toQt(entry.tileset->path));
            }
        }
        return rules.ruleMaps.empty() ? tr("%1 lists no rule map for it.").arg(toQt(rules.file)) : QString();
    }

    /// Returns how often a rule was applied, or nothing if it was cancelled. Throws Error.
    std::optional<std::int64_t> runInBackground(Map& map, const LoadedRules& rules, automap::Run run) const
    {
        std::optional<std::int64_t> applied;
        runWithProgress(m_editor.window(), tr("Automapping…"), [&](Progress& progress) {
            run.progress = &progress;
            applied = automap::runRules(map, rules.ruleMaps, run);
        });
        return applied;
    }

    void runOnCommand(bool takesNewSeed)
    {
        Document& document = *m_editor.document();
        if (document.isInGesture()) {
            return;
        }
        const QString failed = tr("%1 was not automapped.").arg(document.displayName());
        try {
            m_store.invalidate();
            const std::shared_ptr<const LoadedRules> rules = m_store.current();
            if (!rules) {
                return;
            }
            if (rules->hasError()) {
                m_editor.showDock("automapping");
            }
            Map map = document.map();
            if (const QString obstacle = obstacleTo(*rules, map); !obstacle.isEmpty()) {
                m_editor.showError(failed, obstacle);
                return;
            }
            if (takesNewSeed) {
                // Tiled keeps an int property in 32 bits, with a sign.
                setSetting(map.properties, automap::seedProperty,
                           (std::int64_t{automap::seedOf(map)} + 1) % std::numeric_limits<int>::max());
            }
            const CellRegion selected = CellRegion::usedIn(document.selection().cells);
            const std::optional<std::int64_t> applied = runInBackground(
                map, *rules,
                {selected.isEmpty() ? std::nullopt : std::optional(selected), automap::seedOf(map)});
            if (applied) {
                const QString outcome =
                    *applied == 0           ? tr("No rule matched.")
                    : map == document.map() ? tr("The rules changed nothing.")
                    : *applied == 1
                        ? tr("A rule matched in 1 place.")
                        : tr("Rules matched in %1 places.").arg(QLocale().toString(qint64{*applied}));
                document.edit(tr("Automap"), [&](Map& edited) { edited = std::move(map); });
                m_editor.showStatus(rules->hasError() ? outcome + ' ' + brokenRulesText() : outcome);
            }
        } catch (const std::exception& error) {
            m_editor.showError(failed, toQt(error));
        }
    }

    static QString brokenRulesText()
    {
        return tr("Rule maps with errors did not run: see View > Panels > Automapping.");
    }

    void followPainting(const Map& before, Map& painted)
    {
        if (!m_runsWhileDrawing || before.ldtkFile() != nullptr) {
            return;
        }
        try {
            const std::shared_ptr<const LoadedRules> rules = m_store.current();
            if (!rules || (rules->ruleMaps.empty() && !rules->hasError())) {
                return;
            }
            if (const QString obstacle = obstacleTo(*rules, painted); !obstacle.isEmpty()) {
                m_editor.showStatus(tr("The map was not automapped. %1").arg(obstacle));
                return;
            }
            if (rules->hasError()) {
                m_editor.showStatus(brokenRulesText());
            }
            runInBackground(painted, *rules, automap::runAfterPainting(before, painted));
        } catch (const std::exception& error) {
            m_editor.showStatus(tr("The map was not automapped. %1").arg(toQt(error)));
        }
    }

    Editor& m_editor;
    RuleStore m_store;
    RuleOutlines m_outlines;
    QTimer m_pause;
    bool m_runsWhileDrawing = false;
    bool m_isPanelInSight = false;
};

} // namespace

void installAutomapping(Editor& editor)
{
    new Automapping(editor);
}

} // namespace tileweld
