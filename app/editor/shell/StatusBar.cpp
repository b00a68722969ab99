#include "editor/canvas/Canvas.h"
#include "editor/canvas/HitChooser.h"
#include "editor/canvas/ToolSet.h"
#include "editor/features/Editor.h"
#include "editor/session/LiveCollision.h"
#include "editor/widgets/PlainText.h"
#include "render/OutlineIndex.h"
#include "render/QtTypes.h"

#include <QComboBox>
#include <QCoreApplication>
#include <QLabel>
#include <QLineEdit>
#include <QMainWindow>
#include <QPainter>
#include <QStatusBar>
#include <QTimer>
#include <QtMath>

namespace tileweld {

namespace {

/// Plain text that is cut short where it does not fit, and asks for the same room whatever it says, so
/// that the bar keeps still as the pointer moves.
class StatusField : public QLabel {
public:
    StatusField(const QString& name, const QString& accessibleName, const QString& widestText)
        : m_width(fontMetrics().horizontalAdvance(widestText))
    {
        setObjectName(name);
        setAccessibleName(accessibleName);
        setTextFormat(Qt::PlainText);
    }

    QSize sizeHint() const override { return {m_width, fontMetrics().height()}; }
    QSize minimumSizeHint() const override { return {0, fontMetrics().height()}; }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter(this).drawText(rect(), static_cast<int>(alignment()) | Qt::TextSingleLine,
                                fontMetrics().elidedText(text(), Qt::ElideRight, width()));
    }

private:
    int m_width;
};

class StatusFields : public QObject {
    Q_DECLARE_TR_FUNCTIONS(StatusFields)

public:
    explicit StatusFields(Editor& editor) : QObject(&editor), m_editor(editor)
    {
        QStatusBar* bar = editor.window().statusBar();
        bar->setSizeGripEnabled(false);
        for (StatusField* field : {m_cell, m_pixel, m_hit}) {
            bar->addWidget(field);
        }
        bar->addWidget(m_message, 1);
        m_totals->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        bar->addPermanentWidget(m_totals);

        constexpr int messageMs = 6000;
        m_messageTimer.setSingleShot(true);
        connect(&m_messageTimer, &QTimer::timeout, this, &StatusFields::showHint);
        connect(&editor.tools(), &ToolSet::activeChanged, this, &StatusFields::showHint);
        connect(&editor, &Editor::statusPosted, this, [this](const QString& text) {
            showMessage(text, true);
            m_messageTimer.start(messageMs);
        });
        connect(&editor.canvas(), &Canvas::pointerChanged, this, &StatusFields::showPointer);
        connect(&editor, &Editor::mapChanged, this, &StatusFields::showTotals);
        for (const auto signal :
             {&Editor::documentSwitched, &Editor::collisionChanged, &Editor::outlinesChanged}) {
            connect(&editor, signal, this, &StatusFields::showPointer);
            connect(&editor, signal, this, &StatusFields::showTotals);
        }
    }

private:
    void showMessage(const QString& text, bool standsOut)
    {
        m_message->setText(text);
        m_message->setToolTip(text.isEmpty() ? text : plainToolTip(text));
        QFont font = m_message->font();
        font.setBold(standsOut);
        m_message->setFont(font);
    }

    void showHint()
    {
        if (const ToolSpec* tool = m_editor.tools().activeSpec(); !m_messageTimer.isActive()) {
            showMessage(tool != nullptr ? tool->hint : QString(), false);
        }
    }

    QString describeTile(Cell cell) const
    {
        const Layer* layer = m_editor.document()->currentLayer();
        if (layer != nullptr && layer->ldtk && layer->ldtk->definition->hasRules()) {
            const IntGridValue* value = layer->ldtk->definition->findValue(layer->ldtk->values.at(cell));
            return value != nullptr ? " [" + toQt(value->title()) + ']' : QString();
        }
        const auto* tiles = layer != nullptr ? layer->as<TileLayer>() : nullptr;
        const Gid gid = tiles != nullptr ? tiles->cells.at(cell) : 0;
        if (withoutFlags(gid) == 0) {
            return {};
        }
        QString flips;
        for (const auto& [flag, letter] :
             {std::pair(flipHorizontal, 'H'), {flipVertical, 'V'}, {flipDiagonal, 'D'}}) {
            if ((gid & flag) != 0) {
                flips += letter;
            }
        }
        const QString id = QString::number(m_editor.document()->map().tileOf(gid).id);
        return " [" + (flips.isEmpty() ? id : id + ' ' + flips) + ']';
    }

    void showPointer()
    {
        const auto pointer = m_editor.canvas().pointer();
        if (!pointer) {
            for (StatusField* field : {m_cell, m_pixel, m_hit}) {
                field->clear();
            }
            return;
        }
        m_cell->setText(tr("Cell %1, %2").arg(pointer->cell.x).arg(pointer->cell.y) +
                        describeTile(pointer->cell));
        m_pixel->setText(tr("%1, %2 px").arg(qFloor(pointer->pixel.x)).arg(qFloor(pointer->pixel.y)));
        QStringList groups;
        for (const std::string& group : m_editor.document()->collision().current().groupsAt(pointer->pixel)) {
            groups.append(toQt(group));
        }
        const QString verdict = groups.isEmpty() ? tr("Miss") : tr("Hit: %1").arg(groups.join(", "));
        // A circle may hit where the pointer misses.
        const bool toolHasOwn = dynamic_cast<const HitChooser*>(m_editor.tools().active()) != nullptr;
        m_hit->setText(toolHasOwn ? QString() : verdict);
    }

    static QString counted(std::uint64_t count, const QString& one, const QString& many)
    {
        // The C locale, usual on a bare system, would run the digits together.
        const QLocale locale = QLocale().language() == QLocale::C ? QLocale(QLocale::English) : QLocale();
        return count == 1 ? one : many.arg(locale.toString(qulonglong{count}));
    }

    QString describeTotals(const LiveCollision& collision) const
    {
        if (!collision.error().isEmpty()) {
            return tr("No collision: %1").arg(collision.error());
        }
        const OutlineTotals& totals = collision.outlines()->totals();
        if (!collision.isSettled() && collision.outlines()->outlines().empty()) {
            return tr("Welding…");
        }
        return (collision.hasNeighbours() ? tr("With neighbours: %1 → %2, %3") : tr("%1 → %2, %3"))
            .arg(counted(collision.current().shapeCount, tr("1 shape"), tr("%1 shapes")),
                 counted(totals.polygons, tr("1 polygon"), tr("%1 polygons")),
                 counted(totals.vertices, tr("1 vertex"), tr("%1 vertices")));
    }

    void showTotals()
    {
        const Document* document = m_editor.document();
        const QString text = document != nullptr ? describeTotals(document->collision()) : QString();
        m_totals->setText(text);
        m_totals->setToolTip(plainToolTip(text));
        const int needed =
            std::min(m_totals->fontMetrics().horizontalAdvance(text) + 8, m_editor.window().width() / 2);
        m_totals->setMinimumWidth(needed);
    }

    Editor& m_editor;
    StatusField* m_cell = new StatusField("status.cell", tr("Cell"), "Cell 0000, 0000 [000 H]");
    StatusField* m_pixel = new StatusField("status.pixel", tr("Pixel"), "000000, 000000 px");
    StatusField* m_hit = new StatusField("status.hit", tr("Hit test"), "Hit: solid, water");
    StatusField* m_message = new StatusField("status.message", tr("Message"), "");
    StatusField* m_totals = new StatusField("status.totals", tr("Collision totals"), "");
    QTimer m_messageTimer;
};

void addZoomBox(Editor& editor)
{
    Canvas* canvas = &editor.canvas();
    auto* box = new QComboBox;
    box->setObjectName("status.zoom");
    box->setAccessibleName(Canvas::tr("Zoom"));
    box->setEditable(true);
    box->setInsertPolicy(QComboBox::NoInsert);
    box->setCompleter(nullptr);
    box->addItems({"12.5%", "25%", "50%", "100%", "200%", "400%", "800%", "1600%"});
    const auto show = [canvas, box] {
        const double percent = canvas->zoom() * 100;
        box->setEditText(
            (percent < 20 ? QString::number(percent, 'g', 3) : QString::number(qRound(percent))) + '%');
    };
    const auto apply = [canvas, box, show] {
        const auto percent = parseNumber(box->currentText().remove('%').replace(',', '.').toStdString());
        if (percent && *percent > 0) {
            canvas->setZoom(*percent / 100);
        }
        show();
        if (box->hasFocus()) {
            canvas->setFocus();
        }
    };
    QObject::connect(canvas, &Canvas::viewChanged, box, show);
    QObject::connect(box, &QComboBox::activated, canvas, apply);
    QObject::connect(box->lineEdit(), &QLineEdit::returnPressed, canvas, apply);
    QObject::connect(&editor, &Editor::documentSwitched, box,
                     [&editor, box] { box->setVisible(editor.document() != nullptr); });
    show();
    box->hide();
    editor.window().statusBar()->addPermanentWidget(box);
}

} // namespace

void installStatusBar(Editor& editor)
{
    new StatusFields(editor);
    addZoomBox(editor);
}

} // namespace tileweld
