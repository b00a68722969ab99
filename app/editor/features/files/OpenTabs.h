#pragma once

#include <QVariantMap>

namespace tileweld {

class Editor;

/// The tabs that have a file, each with its view and layer, as settings can hold them.
QVariantMap openTabsOf(const Editor& editor);
/// A tab of the file `from` becomes one of `to`.
void renameInTabs(QVariantMap& tabs, const QString& from, const QString& to);
/// Those whose files are still there.
void reopenTabs(Editor& editor, const QVariantMap& tabs);

void keepTabsForNextStart(const QVariantMap& tabs);
void reopenTabsOfLastRun(Editor& editor);

} // namespace tileweld
