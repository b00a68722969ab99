#include "editor/features/layers/LayerCommands.h"
#include "editor/features/layers/LayerView.h"
#include "editor/widgets/Icons.h"
#include "editor/workbench/ActionRegistry.h"
#include "editor/workbench/Workbench.h"
#include "render/QtTypes.h"

#include <QMenu>
#include <QSlider>
#include <QToolBar>
#include <QToolButton>
#include <QVBoxLayout>

namespace tileweld {

namespace {

/// The layer list, with the commonest commands and the opacity under it.
class LayersPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(LayersPanel)

public:
    explicit LayersPanel(Workbench& workbench)
        : m_workbench(workbench), m_view(new LayerView(workbench)), m_opacity(new QSlider(Qt::Horizontal))
    {
        workbench.actions().add(
            {.id = "layer.rename",
             .text = tr("&Rename Layer"),
             .menu = Menu::Layer,
             .section = 20,
             .keys = {Qt::Key_F2},
             .icon = "rename",
             .enabledIf = [&workbench] { return workbench.document()->currentLayer() != nullptr; }},
            [this] {
                m_workbench.showDock("layers");
                m_view->renameCurrent();
            });
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->setSpacing(0);
        layout->addWidget(m_view);
        layout->addWidget(createToolBar());

        m_view->setContextMenuPolicy(Qt::CustomContextMenu);
        connect(m_view, &QWidget::customContextMenuRequested, this, &LayersPanel::showMenu);
        connect(&workbench, &Workbench::documentSwitched, this, &LayersPanel::showOpacity);
        connect(&workbench, &Workbench::mapChanged, this, &LayersPanel::showOpacity);
        connect(&workbench, &Workbench::selectionChanged, this, &LayersPanel::showOpacity);
        connect(&workbench, &Workbench::selectionChanged, this, &LayersPanel::explainLayer);
        showOpacity();
    }

private:
    QList<QAction*> layerActions(const QStringList& names) const
    {
        QList<QAction*> actions;
        for (const QString& name : names) {
            actions.append(m_workbench.actions().find("layer." + name));
        }
        return actions;
    }

    QToolBar* createToolBar()
    {
        m_newMenu = new QMenu(tr("&New"), this);
        m_newMenu->addActions(
            layerActions({"new-tile", "new-object", "new-image", "new-group", "via-copy", "via-cut"}));
        auto* newButton = new QToolButton;
        newButton->setIcon(themedIcon("add"));
        newButton->setText(tr("New layer"));
        newButton->setToolTip(newButton->text());
        newButton->setMenu(m_newMenu);
        newButton->setPopupMode(QToolButton::InstantPopup);

        m_opacity->setObjectName("layerOpacity");
        m_opacity->setAccessibleName(tr("Layer opacity"));
        m_opacity->setRange(0, 100);
        connect(m_opacity, &QSlider::valueChanged, this,
                [this](int percent) { LayerCommands(*m_workbench.document()).setOpacity(percent / 100.0); });

        auto* toolBar = new QToolBar;
        toolBar->setIconSize({16, 16});
        toolBar->addWidget(newButton);
        toolBar->addActions(layerActions({"raise", "lower", "duplicate", "remove"}));
        toolBar->addSeparator();
        toolBar->addWidget(m_opacity);
        return toolBar;
    }

    void showMenu(QPoint position)
    {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        menu->addMenu(m_newMenu);
        menu->addActions(layerActions({"rename", "duplicate", "merge-down", "remove"}));
        menu->addSeparator();
        menu->addActions(layerActions({"group", "ungroup", "raise", "lower"}));
        menu->addSeparator();
        menu->addActions(layerActions({"toggle-others-visible", "toggle-others-locked"}));
        menu->popup(m_view->viewport()->mapToGlobal(position));
    }

    void showOpacity()
    {
        const Layer* layer =
            m_workbench.document() != nullptr ? m_workbench.document()->currentLayer() : nullptr;
        const QSignalBlocker blocker(m_opacity);
        m_opacity->setEnabled(layer != nullptr);
        m_opacity->setValue(layer != nullptr ? qRound(std::clamp(layer->opacity, 0.0, 1.0) * 100) : 100);
        m_opacity->setToolTip(tr("Opacity: %1%").arg(m_opacity->value()));
    }

    /// No tool works on these kinds of layer, which would otherwise look like a fault.
    void explainLayer(const Selection& previous)
    {
        const Layer* layer = m_workbench.document()->currentLayer();
        if (layer == nullptr || layer->id == previous.layerId) {
            return;
        }
        if (layer->as<GroupLayer>() != nullptr) {
            m_workbench.showStatus(
                tr("“%1” is a group. To paint, choose a tile or object layer.").arg(toQt(layer->name)));
        } else if (layer->as<ImageLayer>() != nullptr) {
            m_workbench.showStatus(tr("“%1” is an image layer. Its picture and offset are in Properties.")
                                       .arg(toQt(layer->name)));
        }
    }

    Workbench& m_workbench;
    LayerView* m_view;
    QSlider* m_opacity;
    QMenu* m_newMenu = nullptr;
};

} // namespace

void installLayersPanel(Workbench& workbench)
{
    workbench.addDock({.id = "layers", .title = LayersPanel::tr("Layers"), .place = DockPlace::RightTop},
                      new LayersPanel(workbench));
}

} // namespace tileweld
