#include "editor/features/help/MarkdownView.h"
#include "editor/widgets/Dialogs.h"
#include "editor/widgets/PanelParts.h"
#include "editor/workbench/ActionRegistry.h"
#include "editor/workbench/Workbench.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QDialogButtonBox>
#include <QLabel>
#include <QMainWindow>

namespace tileweld {

namespace {

void showAbout(Workbench& workbench)
{
    QDialog dialog(&workbench.window());
    dialog.setWindowTitle(Workbench::tr("About Tileweld"));
    auto* logo = new QLabel;
    logo->setPixmap(QIcon(":/icons/tileweld.svg").pixmap(QSize(48, 48), dialog.devicePixelRatio()));
    QLabel* version = wrappingLabel(
        Workbench::tr(
            "Tileweld %1, running on Qt %2\nA tile-map editor that shows the collision your game will get.")
            .arg(QCoreApplication::applicationVersion(), qVersion()));
    version->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* top = new QHBoxLayout;
    top->setSpacing(12);
    top->addWidget(logo);
    top->addWidget(version, 1);

    auto* notices = new MarkdownView;
    notices->setAccessibleName(Workbench::tr("Notices of the libraries"));
    notices->showFile(":/NOTICES.md");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);

    auto* layout = new QVBoxLayout(&dialog);
    layout->addLayout(top);
    layout->addWidget(notices);
    layout->addWidget(buttons);
    resizeWithinScreen(dialog, {720, 540});
    dialog.exec();
}

} // namespace

void installAbout(Workbench& workbench)
{
    workbench.actions().add({.id = "help.about",
                             .text = Workbench::tr("&About Tileweld"),
                             .menu = Menu::Help,
                             .section = 90,
                             .needs = Needs::Nothing},
                            [&workbench] { showAbout(workbench); });
}

} // namespace tileweld
