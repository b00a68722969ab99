#include "editor/features/tilesets/ImageFiles.h"

#include "render/QtTypes.h"
#include "tileweld/base/Error.h"

#include <QFileDialog>
#include <QImageReader>

namespace tileweld {

bool isImageFile(const std::filesystem::path& file)
{
    return QImageReader::supportedImageFormats().contains(QFileInfo(toQt(file)).suffix().toLower().toUtf8());
}

Image describeImage(const QString& file)
{
    QImageReader reader(file);
    reader.setDecideFormatFromContent(true);
    const QSize size = reader.size();
    if (size.isEmpty()) {
        throw Error({toPath(file), {}, reader.errorString().toStdString()});
    }
    return {.path = toPath(QDir::cleanPath(QFileInfo(file).absoluteFilePath())),
            .width = size.width(),
            .height = size.height()};
}

std::vector<Image> describeImages(const QStringList& files)
{
    std::vector<Image> images;
    for (const QString& file : files) {
        images.push_back(describeImage(file));
    }
    return images;
}

QStringList chooseImages(QWidget& parent, const std::filesystem::path& folder, bool several)
{
    const QString patterns = "*." + QImageReader::supportedImageFormats().join(" *.");
    QFileDialog dialog(&parent, several ? QObject::tr("Choose Images") : QObject::tr("Choose an Image"),
                       toQt(folder), QObject::tr("Images (%1)").arg(patterns));
    dialog.setOption(QFileDialog::HideNameFilterDetails);
    dialog.setFileMode(several ? QFileDialog::ExistingFiles : QFileDialog::ExistingFile);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles() : QStringList();
}

} // namespace tileweld
