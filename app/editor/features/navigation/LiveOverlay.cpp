#include "editor/features/navigation/LiveOverlay.h"

#include "editor/canvas/Canvas.h"
#include "editor/features/Editor.h"
#include "editor/session/LiveCollision.h"
#include "editor/session/WholeWorld.h"
#include "editor/widgets/PanelParts.h"
#include "render/QtTypes.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QProgressBar>
#include <QToolButton>

namespace tileweld {

LiveOverlay::LiveOverlay(Editor& editor, ActionSpec spec, const std::vector<std::pair<QRgb, QString>>& legend)
    : QObject(&editor), m_editor(editor), m_bar(new QWidget), m_controls(new QHBoxLayout),
      m_summary(wrappingLabel()), m_progressBar(new QProgressBar),
      m_work(
          [this](Finished finished) {
              present(std::move(finished.markings), finished.result.summary);
              finished.result.take();
          },
          [this](const QString& error) {
              forget();
              present(std::make_shared<Markings>(), asSentence(error.toStdString()));
              m_editor.canvas().refresh();
          })
{
    m_bar->setObjectName(spec.id + ".bar");
    m_summary->setObjectName(spec.id + ".summary");
    m_switch = editor.actions().addSwitch(std::move(spec), false, [this](bool) { restart(); });
    auto* row = new QHBoxLayout(m_bar);
    row->setContentsMargins(8, 2, 4, 2);
    QStringList keys;
    for (const auto& [color, meaning] : legend) {
        keys << QString("<font color=%1>■</font>&nbsp;%2").arg(QColor(color).name(), meaning.toHtmlEscaped());
    }
    row->addWidget(new QLabel(keys.join("&nbsp; ")));
    row->addSpacing(6);
    row->addWidget(m_summary, 1);
    m_progressBar->setAccessibleName(Editor::tr("Progress"));
    m_progressBar->setTextVisible(false);
    m_progressBar->setFixedWidth(70);
    m_progressBar->hide();
    row->addWidget(m_progressBar);
    row->addLayout(m_controls);
    row->addWidget(iconButton("close", Editor::tr("Hide, and stop working it out"),
                              [this] { m_switch->setChecked(false); }));
    m_bar->hide();
    editor.addAboveCanvas(m_bar);
    editor.canvas().addOverlay(this);

    constexpr int patienceMs = 300;
    m_progressTimer.setInterval(patienceMs);
    connect(&m_progressTimer, &QTimer::timeout, this, &LiveOverlay::showProgress);
    connect(&editor, &Editor::documentSwitched, this, &LiveOverlay::restart);
    connect(&editor, &Editor::mapChanged, this, &LiveOverlay::recompute);
    connect(&editor, &Editor::collisionChanged, this, [this] {
        if (m_editor.document()->collision().surroundings().neighbours != m_neighbours) {
            recompute();
        }
    });
}

void LiveOverlay::addToBar(QWidget* control)
{
    m_controls->addWidget(control);
}

void LiveOverlay::restart()
{
    m_work.cancel();
    forget();
    present(std::make_shared<Markings>(), {});
    m_bar->setVisible(isShown() && m_editor.document() != nullptr);
    m_editor.canvas().refresh();
    recompute();
}

void LiveOverlay::recompute()
{
    const Document* document = m_editor.document();
    if (!isShown() || document == nullptr) {
        return;
    }
    m_neighbours = document->collision().surroundings().neighbours;
    // Work under way is left to finish, or a long stroke would never show.
    m_work.runNext([run = work(), world = wholeWorldOf(*document), gauge = m_gauge](Progress& whole) {
        const auto progress = std::make_shared<Progress>(&whole);
        {
            const std::lock_guard lock(gauge->mutex);
            gauge->progress = progress;
        }
        Result result = run(world(), *progress);
        auto markings = std::make_shared<const Markings>(std::exchange(result.markings, {}));
        return Finished{std::move(markings), std::move(result)};
    });
    if (!m_progressTimer.isActive()) {
        m_progressTimer.start();
    }
}

void LiveOverlay::present(std::shared_ptr<const Markings> markings, const QString& summary)
{
    if (const Bounds changed = markings->differenceFrom(*m_markings); !changed.isEmpty()) {
        m_editor.canvas().refresh(grown(changed, 4 / m_editor.canvas().zoom()));
    }
    m_markings = std::move(markings);
    m_summary->setText(summary);
    m_progressBar->hide();
    isCurrent() ? m_progressTimer.stop() : m_progressTimer.start();
}

void LiveOverlay::showProgress()
{
    const std::lock_guard lock(m_gauge->mutex);
    m_progressBar->setValue(m_gauge->progress ? qRound(100 * m_gauge->progress->fraction()) : 0);
    m_progressBar->show();
}

void LiveOverlay::paint(QPainter& painter, const CanvasView& view)
{
    m_markings->paint(painter, view);
}

QString asSentence(const std::string& text)
{
    const QString words = toQt(text);
    // A message about a file starts with its path.
    return words.section(' ', 0, 0).contains('/')
               ? words
               : words.left(1).toUpper() + words.mid(1) + (words.endsWith('.') ? "" : ".");
}

} // namespace tileweld
