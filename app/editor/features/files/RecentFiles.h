#pragma once

#include <QStringList>

namespace tileweld {

/// The maps last opened or saved, latest first.
QStringList recentFiles();
void forgetRecentFile(const QString& file);

} // namespace tileweld
