#include "editor/features/setup/SetupChoices.h"

#include "editor/widgets/Dialogs.h"
#include "editor/workbench/Workbench.h"
#include "render/QtTypes.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/edit/project/ProjectEdits.h"
#include "tileweld/formats/project/ProjectFiles.h"

#include <QFileDialog>
#include <QMainWindow>
#include <QPushButton>

namespace tileweld {
namespace {

/// A sensor gets a group of its own, so that the game can tell what was touched.
std::string sensorNameFor(const Selector& selector)
{
    std::string name(
        trimmed(selector.value && !parseNumber(*selector.value) ? *selector.value : selector.name));
    std::ranges::replace(name, ',', ' ');
    return name.empty() || name == defaultGroup ? "sensor" : name;
}

/// `before` is what has been chosen so far. A layer on which some tiles collide is made solid only on
/// request.
OwnSettings settingsFor(const Marker& marker, Role role, const std::string& group, const OwnSettings& before)
{
    const bool isLayer = marker.selector.kind == Selector::Kind::Layer;
    const std::optional<bool> collides =
        !isLayer || marker.colliding == 0 || before.collides == true ? std::optional(true) : std::nullopt;
    // What a word or a class has made of it must be undone.
    const std::optional<bool> oneWay =
        marker.oneWay > 0 && before.oneWay != true ? std::optional(false) : std::nullopt;
    const std::optional<std::string> blocking =
        marker.sensing > 0 && !before.group ? std::optional(std::string(defaultGroup)) : std::nullopt;
    switch (role) {
    case Role::Solid:
        return {.collides = true, .oneWay = oneWay, .group = blocking};
    case Role::OneWay:
        return {.collides = collides, .oneWay = true, .group = blocking};
    case Role::Sensor:
    case Role::Group:
        return {.collides = collides, .oneWay = oneWay, .group = group};
    case Role::Nothing:
        break;
    }
    return {.collides = false};
}

} // namespace

void SetupChoices::setRole(const Marker& marker, Role role, const std::string& group)
{
    Document& document = *m_workbench.document();
    const OwnSettings before = chosenSettings(document.map(), marker.selector);
    const bool takesBack = role == Role::Group
                               ? group.empty()
                               : before != OwnSettings() && marker.role() == role && scope == Scope::ThisMap;
    const std::string name = role == Role::Sensor ? sensorNameFor(marker.selector) : group;
    const bool isRule = needsRule(document.map(), marker.selector, scope);
    if (isRule && !obtainSettingsFile()) {
        return;
    }
    document.edit(tr("Set Collision of %1").arg(toQt(marker.selector.name)), [&](Map& map) {
        choose(map, marker.selector, scope,
               takesBack ? OwnSettings() : settingsFor(marker, role, name, before));
        // A new "ladder" should sense, even on a map that lists its sensors.
        const bool senses = role == Role::Sensor || (hasSensorName(name) && !groupsInUse.contains(name));
        if (!takesBack && senses && !isSensor(map, name)) {
            setGroupSenses(map, name, true, isRule ? Scope::WholeGame : Scope::ThisMap, groupsInUse);
        }
    });
}

void SetupChoices::setSenses(const std::string& group, bool senses)
{
    Document& document = *m_workbench.document();
    // An LDtk level cannot hold a list of its own.
    const Scope reach = document.map().level.empty() ? scope : Scope::WholeGame;
    if (senses && group.find(',') != std::string::npos) {
        m_workbench.showStatus(tr("A sensor's name cannot contain a comma."));
    } else if (reach == Scope::ThisMap || obtainSettingsFile()) {
        document.edit(tr("Set Sensors"),
                      [&](Map& map) { setGroupSenses(map, group, senses, reach, groupsInUse); });
    }
}

bool SetupChoices::obtainSettingsFile()
{
    const Document& document = *m_workbench.document();
    const std::filesystem::path file = document.fileState().source;
    if (document.map().settingsFile() != nullptr) {
        return true;
    }
    if (file.empty()) {
        m_workbench.showError(tr("This choice is kept in the game's tileweld.json."),
                              tr("Save the map in the game's folder first."));
        return false;
    }
    std::filesystem::path folder = file.parent_path();
    for (const Shared<ProjectFile>& project : document.map().projectFiles) {
        folder = isInFolder(file, project->path.parent_path()) ? project->path.parent_path() : folder;
    }
    QMessageBox box(&m_workbench.window());
    setMessage(box, QMessageBox::Question, tr("Keep the game's rules in this folder?"),
               tr("%1\n\nA file tileweld.json is made there when you save. It holds for every map in that "
                  "folder or below it.")
                   .arg(toQt(folder)));
    QPushButton* here = box.addButton(tr("&Use This Folder"), QMessageBox::AcceptRole);
    const QPushButton* elsewhere = box.addButton(tr("&Choose Another…"), QMessageBox::ActionRole);
    box.addButton(QMessageBox::Cancel);
    box.setDefaultButton(here);
    box.exec();
    if (box.clickedButton() != here) {
        folder = box.clickedButton() == elsewhere
                     ? toPath(QFileDialog::getExistingDirectory(&m_workbench.window(),
                                                                tr("The Game's Folder"), toQt(folder)))
                     : "";
    }
    if (folder.empty()) {
        return false;
    }
    try {
        if (!isInFolder(file, folder)) {
            throw Error({folder, "", tr("the map is not in this folder").toStdString()});
        }
        const std::filesystem::path settings = folder / settingsFileName;
        Project next = m_workbench.project().current();
        setProjectFile(next, diskFiles().exists(settings) ? readProjectFile(settings, diskFiles())
                                                          : ProjectFile{.path = settings});
        m_workbench.project().show(std::move(next));
    } catch (const Error& error) {
        m_workbench.showError(tr("The rules cannot be kept there."), QString::fromUtf8(error.what()));
    }
    return document.map().settingsFile() != nullptr;
}

} // namespace tileweld
