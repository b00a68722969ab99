#include "editor/features/files/FileDialogs.h"
#include "editor/widgets/Background.h"
#include "editor/widgets/Dialogs.h"
#include "editor/widgets/PanelParts.h"
#include "editor/workbench/ActionRegistry.h"
#include "editor/workbench/Workbench.h"
#include "render/MapPicture.h"
#include "render/QtTypes.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/export/Export.h"

#include <QCheckBox>
#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLabel>
#include <QMainWindow>
#include <QPushButton>

namespace tileweld {
namespace {

/// Writes the map as a PNG, as `tileweld-cli render` does.
class PictureExport : public QObject {
    Q_DECLARE_TR_FUNCTIONS(PictureExport)

public:
    explicit PictureExport(Workbench& workbench) : QObject(&workbench), m_workbench(workbench)
    {
        workbench.actions().add({.id = "file.exportPicture",
                                 .text = tr("Export as Picture…"),
                                 .menu = Menu::File,
                                 .icon = "image-layer"},
                                [this] { run(); });
    }

private:
    void run()
    {
        const Map map = m_workbench.document()->map();
        const QString name = QFileInfo(m_workbench.document()->displayName()).completeBaseName();
        if (!askForOptions(map)) {
            return;
        }
        const std::filesystem::path file =
            askWhereToSave(m_workbench, tr("Export as Picture"), {tr("PNG picture (*.png)")}, name + ".png")
                .file;
        if (file.empty()) {
            return;
        }
        try {
            if (asciiLowercase(toUtf8(file.extension())) != ".png") {
                throw Error({.file = file, .cause = "the name of the picture must end in .png"});
            }
            if (runWithProgress(m_workbench.window(), tr("Drawing the picture…"), [&](Progress& progress) {
                    refuseToOverwriteInput(file, map, {});
                    MapPicture(map, m_scale)
                        .save(file, m_showsCollision ? merge(map, &progress) : Collision(), &progress);
                })) {
                m_workbench.showStatus(tr("Exported %1").arg(toQt(file)));
            }
        } catch (const std::exception& error) {
            m_workbench.showError(tr("The picture could not be exported."), toQt(error));
        }
    }

    bool askForOptions(const Map& map)
    {
        QDialog dialog(&m_workbench.window());
        dialog.setWindowTitle(tr("Export as Picture"));
        dialog.setMinimumWidth(360); // For its title.
        auto* scale = new QDoubleSpinBox;
        scale->setObjectName("pictureScale");
        scale->setRange(0.01, 3200);
        scale->setSingleStep(25);
        scale->setSuffix(tr(" %"));
        scale->setValue(m_scale * 100);
        QLabel* size = wrappingLabel();
        size->setObjectName("pictureSize");
        auto* collision = new QCheckBox(tr("Draw the &collision on top"));
        collision->setChecked(m_showsCollision);

        auto* form = new QFormLayout(&dialog);
        form->addRow(tr("&Scale:"), scale);
        form->addRow(tr("Size:"), size);
        form->addRow(collision);
        QPushButton* accept = addDialogButtons(dialog).button(QDialogButtonBox::Ok);
        accept->setText(tr("Export…"));
        const auto showSize = [&] {
            try {
                const QSize pixels = MapPicture(map, scale->value() / 100).size();
                size->setText(tr("%L1 × %L2 px").arg(pixels.width()).arg(pixels.height()));
                accept->setEnabled(true);
            } catch (const Error&) {
                size->setText(tr("Too large at this scale"));
                accept->setEnabled(false);
            }
        };
        connect(scale, &QDoubleSpinBox::valueChanged, &dialog, showSize);
        showSize();
        if (dialog.exec() != QDialog::Accepted) {
            return false;
        }
        m_scale = scale->value() / 100;
        m_showsCollision = collision->isChecked();
        return true;
    }

    Workbench& m_workbench;
    double m_scale = 1;
    bool m_showsCollision = false;
};

} // namespace

void installPictureExport(Workbench& workbench)
{
    new PictureExport(workbench);
}

} // namespace tileweld
