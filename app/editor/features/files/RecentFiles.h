#pragma once

#include <QStringList>

namespace tileweld {

/// The maps last opened or saved, latest first.
QStringList recentFiles();

} // namespace tileweld
