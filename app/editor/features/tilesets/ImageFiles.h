#pragma once

#include "tileweld/model/Image.h"

#include <QStringList>

class QWidget;

namespace tileweld {

bool isImageFile(const std::filesystem::path& file);

/// Reads the size from the file's header. Throws Error.
Image describeImage(const QString& file);
std::vector<Image> describeImages(const QStringList& files);

/// Asks for one image, or several. Empty if the user cancels.
QStringList chooseImages(QWidget& parent, const std::filesystem::path& folder, bool several);

} // namespace tileweld
