#include "editor/features/files/OpenTabs.h"

#include "editor/canvas/Canvas.h"
#include "editor/features/Editor.h"
#include "editor/features/files/Opening.h"
#include "render/QtTypes.h"

#include <QMainWindow>
#include <QSettings>
#include <QTabBar>

namespace tileweld {
namespace {

const QString lastTabsKey = "files/tabs";

} // namespace

QVariantMap openTabsOf(const Editor& editor)
{
    QVariantList tabs;
    const auto* bar = editor.window().findChild<QTabBar*>("tabs");
    for (int index = 0; index < bar->count(); ++index) {
        if (const auto* document = bar->tabData(index).value<Document*>();
            !document->fileState().source.empty()) {
            const Canvas::Viewpoint& view = editor.canvas().viewpointOf(document);
            tabs.append(QVariantMap{{"file", toQt(document->fileState().source)},
                                    {"level", toQt(document->fileState().level)},
                                    {"center", toQt(view.center)},
                                    {"zoom", view.zoom},
                                    {"layer", document->selection().layerId},
                                    {"isCurrent", document == editor.document()}});
        }
    }
    return {{"opened", toQt(editor.project().opened())}, {"tabs", tabs}};
}

void renameInTabs(QVariantMap& tabs, const QString& from, const QString& to)
{
    QVariantList list = tabs["tabs"].toList();
    for (QVariant& each : list) {
        if (QVariantMap tab = each.toMap(); tab["file"] == from) {
            tab["file"] = to;
            each = tab;
        }
    }
    tabs["tabs"] = list;
}

void reopenTabs(Editor& editor, const QVariantMap& tabs)
{
    editor.project().setOpened(toPath(tabs["opened"].toString()));
    Document* current = nullptr;
    for (const QVariant& each : tabs["tabs"].toList()) {
        const QVariantMap tab = each.toMap();
        const std::filesystem::path file = toPath(tab["file"].toString());
        if (Document* document = diskFiles().exists(file)
                                     ? openLevel(editor, file, tab["level"].toString().toStdString())
                                     : nullptr) {
            document->select([&](Selection& selection) { selection.layerId = tab["layer"].toInt(); });
            editor.canvas().setZoom(tab["zoom"].toDouble());
            editor.canvas().setCenter(toVec2(tab["center"].toPointF()));
            current = tab["isCurrent"].toBool() ? document : current;
        }
    }
    if (current != nullptr) {
        editor.setDocument(current);
    }
}

void keepTabsForNextStart(const QVariantMap& tabs)
{
    QSettings().setValue(lastTabsKey, tabs);
}

void reopenTabsOfLastRun(Editor& editor)
{
    const QVariantMap tabs = QSettings().value(lastTabsKey).toMap();
    QSettings().remove(lastTabsKey); // A level that ends this run must not end the next as well.
    reopenTabs(editor, tabs);
}

} // namespace tileweld
