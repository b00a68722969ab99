#include "editor/features/maps/Resizing.h"
#include "editor/widgets/Dialogs.h"
#include "editor/workbench/ActionRegistry.h"
#include "editor/workbench/Workbench.h"
#include "tileweld/base/Limits.h"

#include <QCheckBox>
#include <QComboBox>
#include <QCoreApplication>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QMainWindow>
#include <QPushButton>
#include <QSettings>
#include <QSpinBox>

namespace tileweld {

namespace {

/// Each field is remembered under its object name.
class NewMapDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(NewMapDialog)

public:
    explicit NewMapDialog(QWidget& parent) : QDialog(&parent), m_form(new QFormLayout(this))
    {
        setWindowTitle(tr("New Map"));
        m_settings.beginGroup("newMap");
        m_width = addNumber(tr("&Width:"), "width", 30, tr(" cells"));
        m_height = addNumber(tr("&Height:"), "height", 20, tr(" cells"));
        m_isInfinite->setChecked(m_settings.value("infinite").toBool());
        m_form->addRow(QString(), m_isInfinite);
        m_tileWidth = addNumber(tr("&Tile width:"), "tileWidth", 32, tr(" px"));
        m_tileHeight = addNumber(tr("Tile h&eight:"), "tileHeight", 32, tr(" px"));
        m_verdict->setWordWrap(true);
        m_verdict->setMinimumHeight(2 * fontMetrics().lineSpacing());
        m_form->addRow(m_verdict);
        // Each list is in the order of its enumeration.
        m_orientation = addChoice(
            tr("O&rientation:"), "orientation",
            {tr("Orthogonal"), tr("Isometric"), tr("Isometric, staggered"), tr("Hexagonal"), tr("Oblique")});
        m_renderOrder = addChoice(tr("Ren&der order:"), "renderOrder",
                                  {tr("Right, down"), tr("Right, up"), tr("Left, down"), tr("Left, up")});
        m_encoding = addChoice(tr("Layer &format:"), "encoding",
                               {tr("CSV"), tr("XML (deprecated)"), tr("Base64"), tr("Base64, zlib"),
                                tr("Base64, gzip"), tr("Base64, Zstandard")});
        m_ok = addDialogButtons(*this).button(QDialogButtonBox::Ok);
        connect(m_isInfinite, &QCheckBox::toggled, this, &NewMapDialog::showVerdict);
        showVerdict();
    }

    Map map() const
    {
        Map map;
        map.grid = {.orientation = static_cast<Orientation>(m_orientation->currentIndex()),
                    .width = m_width->value(),
                    .height = m_height->value(),
                    .tileWidth = m_tileWidth->value(),
                    .tileHeight = m_tileHeight->value(),
                    .infinite = m_isInfinite->isChecked()};
        if (map.grid.orientation == Orientation::Hexagonal) {
            map.grid.hexSideLength = map.grid.tileHeight / 2;
        }
        map.renderOrder = static_cast<RenderOrder>(m_renderOrder->currentIndex());
        map.layers = {
            {.id = map.nextLayerId++,
             .name = tr("Tile Layer 1").toStdString(),
             .content = TileLayer{.encoding = static_cast<CellEncoding>(m_encoding->currentIndex())}}};
        return map;
    }

    void accept() override
    {
        for (const QSpinBox* field : findChildren<QSpinBox*>()) {
            m_settings.setValue(field->objectName(), field->value());
        }
        for (const QComboBox* field : findChildren<QComboBox*>()) {
            m_settings.setValue(field->objectName(), field->currentIndex());
        }
        m_settings.setValue("infinite", m_isInfinite->isChecked());
        QDialog::accept();
    }

private:
    QSpinBox* addNumber(const QString& label, const QString& name, int usual, const QString& unit)
    {
        QSpinBox* field = addNumberRow(*m_form, label, name, 1, limits::coordinatePx,
                                       m_settings.value(name, usual).toInt());
        field->setSuffix(unit);
        field->selectAll();
        connect(field, &QSpinBox::valueChanged, this, &NewMapDialog::showVerdict);
        return field;
    }

    QComboBox* addChoice(const QString& label, const QString& name, const QStringList& choices)
    {
        auto* field = new QComboBox;
        field->setObjectName(name);
        field->addItems(choices);
        field->setCurrentIndex(std::clamp(m_settings.value(name).toInt(), 0, field->count() - 1));
        connect(field, &QComboBox::currentIndexChanged, this, &NewMapDialog::showVerdict);
        m_form->addRow(label, field);
        return field;
    }

    void showVerdict()
    {
        const SizeVerdict verdict = judgeSize(map().grid, 1);
        m_verdict->setText(verdict.text);
        m_ok->setEnabled(verdict.isAllowed);
    }

    QSettings m_settings;
    QFormLayout* m_form;
    QSpinBox* m_width;
    QSpinBox* m_height;
    QSpinBox* m_tileWidth;
    QSpinBox* m_tileHeight;
    QCheckBox* m_isInfinite = new QCheckBox(tr("&Infinite"));
    QLabel* m_verdict = new QLabel;
    QComboBox* m_orientation;
    QComboBox* m_renderOrder;
    QComboBox* m_encoding;
    QPushButton* m_ok;
};

} // namespace

void installNewMap(Workbench& workbench)
{
    const ActionSpec spec{.id = "file.new",
                          .text = Workbench::tr("&New Map…"),
                          .menu = Menu::File,
                          .section = 10,
                          .keys = {Qt::CTRL | Qt::Key_N},
                          .icon = "new",
                          .needs = Needs::Nothing,
                          .onToolBar = true};
    workbench.actions().add(spec, [&workbench] {
        if (NewMapDialog dialog(workbench.window()); dialog.exec() == QDialog::Accepted) {
            workbench.addDocument(dialog.map());
        }
    });
}

} // namespace tileweld
