#include "editor/features/stamps/StampLibrary.h"
#include "editor/widgets/Dialogs.h"
#include "editor/widgets/Icons.h"
#include "editor/widgets/PanelParts.h"
#include "editor/widgets/PlainText.h"
#include "editor/workbench/ActionRegistry.h"
#include "editor/workbench/Workbench.h"
#include "tileweld/grid/CellRegion.h"

#include <QBoxLayout>
#include <QDoubleSpinBox>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QMainWindow>
#include <QToolButton>
#include <QTreeWidget>

namespace tileweld {
namespace {

/// The saved stamps, each with its variations under it.
class StampsPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(StampsPanel)

public:
    explicit StampsPanel(Workbench& workbench)
        : m_workbench(workbench), m_library(*new StampLibrary(workbench)), m_list(new QTreeWidget),
          m_invitation(
              wrappingLabel(tr("Pick tiles, or capture them from the map with the right button. Then press + "
                               "to keep them here, for every level."))),
          m_probability(new QDoubleSpinBox)
    {
        addActions();
        addKeyActions();
        setUpList();
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(2, 2, 2, 2);
        layout->setSpacing(2);
        layout->addWidget(m_list, 1);
        layout->addWidget(m_invitation);
        layout->addLayout(createButtons());
        connect(&m_library, &StampLibrary::changed, this, &StampsPanel::refresh);
        connect(&workbench, &Workbench::documentSwitched, this, [this] {
            if (!visibleRegion().isEmpty()) {
                m_library.reload();
            }
        });
        showChoice();
    }

protected:
    void showEvent(QShowEvent* /*event*/) override { m_library.reload(); }

    bool event(QEvent* event) override
    {
        // Here F2 and Delete are about a stamp, and not the layer or the selected tiles.
        const int key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event)->key() : 0;
        if (key == Qt::Key_F2 || key == Qt::Key_Delete) {
            event->accept();
            return true;
        }
        return QWidget::event(event);
    }

    void keyPressEvent(QKeyEvent* event) override
    {
        if (event->key() == Qt::Key_Delete) {
            m_remove->trigger();
        } else {
            QWidget::keyPressEvent(event);
        }
    }

private:
    static constexpr int idRole = Qt::UserRole;
    static constexpr int probabilityRole = Qt::UserRole + 1;

    bool hasTilesToSave() const { return hasAnyTile(m_workbench.stamp().cells); }

    QString chosenId() const
    {
        return m_list->currentItem() != nullptr ? m_list->currentItem()->data(0, idRole).toString()
                                                : QString();
    }

    std::optional<std::size_t> chosenVariation() const
    {
        const QModelIndex index = m_list->currentIndex();
        return index.parent().isValid() ? std::optional(static_cast<std::size_t>(index.row())) : std::nullopt;
    }

    void addActions()
    {
        m_workbench.actions().add({.id = "stamp.save",
                                   .text = tr("Save Stamp"),
                                   .menu = Menu::Tools,
                                   .section = 70,
                                   .icon = "add",
                                   .enabledIf = [this] { return hasTilesToSave(); }},
                                  [this] {
                                      m_workbench.showDock("stamps");
                                      m_idToName = m_library.add();
                                  });
        m_workbench.actions().add({.id = "stamp.add-variation",
                                   .text = tr("Add Stamp as Variation"),
                                   .menu = Menu::Tools,
                                   .section = 70,
                                   .icon = "variation",
                                   .enabledIf = [this] { return hasTilesToSave() && !chosenId().isEmpty(); }},
                                  [this] {
                                      const QString id = chosenId();
                                      m_expandedIds.insert(id);
                                      m_library.addVariation(id);
                                      m_library.use(id);
                                  });
    }

    void addKeyActions()
    {
        for (int key = 1; key <= StampLibrary::lastKey; ++key) {
            const auto digit = static_cast<Qt::Key>(Qt::Key_0 + key);
            m_workbench.actions().add({.id = QString("stamp.store%1").arg(key),
                                       .text = tr("Save Stamp on Key %1").arg(key),
                                       .menu = Menu::Tools,
                                       .section = 70,
                                       .submenu = tr("Save Stamp on Key"),
                                       .keys = {Qt::CTRL | digit},
                                       .enabledIf = [this] { return hasTilesToSave(); }},
                                      [this, key] {
                                          if (const QString id = m_library.add(); !id.isEmpty()) {
                                              m_library.setKey(id, key);
                                              m_workbench.showStatus(
                                                  tr("Saved in Stamps. The key %1 recalls it.").arg(key));
                                          }
                                      });
            m_workbench.actions().add({.id = QString("stamp.recall%1").arg(key),
                                       .text = tr("Recall Stamp %1").arg(key),
                                       .menu = Menu::Tools,
                                       .section = 70,
                                       .submenu = tr("Recall Stamp"),
                                       .keys = {digit}},
                                      [this, key] {
                                          if (const QString id = StampLibrary::idOfKey(key); !id.isEmpty()) {
                                              m_library.use(id);
                                          } else {
                                              m_workbench.showStatus(
                                                  tr("No stamp is saved on the key %1.").arg(key));
                                          }
                                      });
        }
    }

    void setUpList()
    {
        m_list->setObjectName("stampList");
        m_list->setAccessibleName(tr("Saved stamps"));
        m_list->setHeaderHidden(true);
        m_list->setColumnCount(2);
        m_list->setIconSize({40, 40});
        m_list->setIndentation(14);
        m_list->setAllColumnsShowFocus(true);
        m_list->setExpandsOnDoubleClick(false);
        m_list->setEditTriggers(QAbstractItemView::NoEditTriggers);
        m_list->header()->setStretchLastSection(false);
        m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        m_list->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
        m_list->installEventFilter(this);

        connect(m_list, &QTreeWidget::itemClicked, this, &StampsPanel::useChosen);
        connect(m_list, &QTreeWidget::itemDoubleClicked, this, &StampsPanel::startRename);
        connect(m_list, &QTreeWidget::currentItemChanged, this, &StampsPanel::showChoice);
        connect(m_list, &QTreeWidget::itemExpanded, this, [this](const QTreeWidgetItem* item) {
            m_expandedIds.insert(item->data(0, idRole).toString());
        });
        connect(m_list, &QTreeWidget::itemCollapsed, this, [this](const QTreeWidgetItem* item) {
            m_expandedIds.remove(item->data(0, idRole).toString());
        });
        // Later, since the list is built anew while the file is written.
        connect(m_list, &QTreeWidget::itemChanged, this, [this](const QTreeWidgetItem* item) {
            QMetaObject::invokeMethod(
                this,
                [this, id = item->data(0, idRole).toString(), name = item->text(0)] {
                    m_library.rename(id, name);
                },
                Qt::QueuedConnection);
        });
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        const int key = event->type() == QEvent::KeyPress && m_list->hasFocus()
                            ? static_cast<QKeyEvent*>(event)->key()
                            : 0;
        if (key == Qt::Key_Return || key == Qt::Key_Enter) {
            useChosen();
        } else if (key == Qt::Key_F2) {
            startRename();
        }
        return false;
    }

    QLayout* createButtons()
    {
        m_probability->setObjectName("variationProbability");
        m_probability->setAccessibleName(tr("Probability"));
        m_probability->setToolTip(tr("How often this variation is put down, beside the others"));
        m_probability->setRange(0, 1000);
        m_probability->setSingleStep(0.25);
        connect(m_probability, &QDoubleSpinBox::editingFinished, this, [this] {
            const std::optional<std::size_t> variation = chosenVariation();
            if (variation && m_list->currentItem()->data(0, probabilityRole) != m_probability->value()) {
                m_library.setProbability(chosenId(), *variation, m_probability->value());
            }
        });
        QToolButton* rename = iconButton("rename", tr("Rename Stamp"), [this] { startRename(); });
        QToolButton* remove =
            iconButton("delete", tr("Remove Stamp or Variation"), [this] { removeChosen(); });
        m_rename = rename->defaultAction();
        m_remove = remove->defaultAction();

        auto* row = new QHBoxLayout;
        row->addWidget(actionButton(m_workbench.actions().find("stamp.save")));
        row->addWidget(actionButton(m_workbench.actions().find("stamp.add-variation")));
        row->addWidget(rename);
        row->addWidget(remove);
        row->addStretch();
        row->addWidget(m_probability);
        return row;
    }

    void useChosen()
    {
        if (!chosenId().isEmpty()) {
            m_library.use(chosenId(), chosenVariation());
        }
    }

    void startRename()
    {
        if (QTreeWidgetItem* item = m_list->currentItem(); item != nullptr && item->parent() == nullptr) {
            m_list->editItem(item);
        }
    }

    void removeChosen()
    {
        const QString id = chosenId();
        const std::optional<std::size_t> variation = chosenVariation();
        if (!confirm(m_workbench.window(),
                     tr("Remove “%1” from the saved stamps?").arg(m_list->currentItem()->text(0)),
                     tr("That cannot be undone. No map changes."), tr("Remove"))) {
            return;
        }
        if (variation) {
            m_library.removeVariation(id, *variation);
        } else {
            m_library.remove(id);
        }
    }

    static void present(QTreeWidgetItem& item, const StampLibrary::Variation& variation)
    {
        item.setIcon(0, pictureIcon(QPixmap::fromImage(variation.picture)));
        item.setToolTip(0, tr("%1 × %2 cells. Layers: %3")
                               .arg(variation.size.width())
                               .arg(variation.size.height())
                               .arg(variation.layerCount));
    }

    static QTreeWidgetItem* createItem(const StampLibrary::Entry& entry)
    {
        const int key = StampLibrary::keyOf(entry.id);
        auto* item =
            new QTreeWidgetItem(QStringList{entry.name, key != 0 ? tr("Key %1").arg(key) : QString()});
        item->setData(0, idRole, entry.id);
        item->setFlags(item->flags() | Qt::ItemIsEditable);
        if (entry.variations.empty()) {
            item->setIcon(0, themedIcon("warning"));
            item->setToolTip(0, plainToolTip(entry.problem));
            return item;
        }
        present(*item, entry.variations.front());
        for (std::size_t index = 0; entry.variations.size() > 1 && index < entry.variations.size(); ++index) {
            const StampLibrary::Variation& variation = entry.variations[index];
            auto* child = new QTreeWidgetItem(
                item, QStringList{tr("Variation %1").arg(index + 1), tr("× %L1").arg(variation.probability)});
            child->setData(0, idRole, entry.id);
            child->setData(0, probabilityRole, variation.probability);
            present(*child, variation);
        }
        return item;
    }

    void refresh()
    {
        const QString id = m_idToName.isEmpty() ? chosenId() : m_idToName;
        const int variation = m_idToName.isEmpty() && chosenVariation() ? m_list->currentIndex().row() : -1;
        {
            const QSignalBlocker blocker(m_list);
            m_list->clear();
            for (const StampLibrary::Entry& entry : m_library.entries()) {
                QTreeWidgetItem* item = createItem(entry);
                m_list->addTopLevelItem(item);
                item->setExpanded(m_expandedIds.contains(entry.id));
                if (entry.id == id) {
                    m_list->setCurrentItem(item->child(variation) != nullptr ? item->child(variation) : item);
                }
            }
        }
        m_invitation->setVisible(m_library.entries().empty());
        showChoice();
        if (!m_idToName.isEmpty() && chosenId() == m_idToName) {
            m_idToName.clear();
            startRename();
        }
    }

    void showChoice()
    {
        const QTreeWidgetItem* item = m_list->currentItem();
        const bool isVariation = item != nullptr && item->parent() != nullptr;
        m_rename->setEnabled(item != nullptr && !isVariation);
        m_remove->setEnabled(item != nullptr);
        m_probability->setValue(isVariation ? item->data(0, probabilityRole).toDouble() : 1);
        m_probability->setVisible(isVariation);
        m_workbench.actions().updateEnabled();
    }

    Workbench& m_workbench;
    StampLibrary& m_library;
    QTreeWidget* m_list;
    QLabel* m_invitation;
    QDoubleSpinBox* m_probability;
    QAction* m_rename = nullptr;
    QAction* m_remove = nullptr;
    QSet<QString> m_expandedIds;
    QString m_idToName; ///< Of a new stamp, until it shows in the list.
};

} // namespace

void installStamps(Workbench& workbench)
{
    workbench.addDock({.id = "stamps", .title = StampsPanel::tr("Stamps"), .place = DockPlace::RightBottom},
                      new StampsPanel(workbench));
}

} // namespace tileweld
