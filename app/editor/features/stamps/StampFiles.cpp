#include "editor/features/stamps/StampFiles.h"

#include "editor/session/OpenProject.h"
#include "render/QtTypes.h"
#include "tileweld/formats/MapFile.h"
#include "tileweld/formats/files/Replacing.h"

#include <QDir>
#include <QStandardPaths>

namespace tileweld {

StampFiles::StampFiles(const OpenProject& project)
    : m_folder(toPath(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation)) / "stamps"),
      m_project(project.current()), m_options(project.readOptions())
{
    m_options.usesProject = false;
}

QStringList StampFiles::ids() const
{
    return QDir(toQt(m_folder)).entryList({"*.tmx"}, QDir::Files);
}

Map StampFiles::read(const QString& id) const
{
    Map stored = readMap(m_folder / toPath(id), m_options).map;
    for (MapTileset& entry : stored.tilesets) {
        if (const auto open = m_project.tilesets.find(entry.tileset->path);
            open != m_project.tilesets.end()) {
            entry.tileset = open->second;
        }
    }
    return stored;
}

void StampFiles::write(const QString& id, const Map& stored) const
{
    QDir().mkpath(toQt(m_folder)); // If that fails, the write says why.
    const std::filesystem::path file = m_folder / toPath(id);
    writeFileAtomically(file, serializeMap(stored, file).bytes);
}

void StampFiles::remove(const QString& id) const
{
    const std::filesystem::path file = m_folder / toPath(id);
    if (std::error_code failure; !std::filesystem::remove(file, failure) && failure) {
        throw Error({.file = file, .cause = failure.message()});
    }
}

QString nameOfStamp(const Map& stored)
{
    const Property* name = findSetting(stored.properties, "name");
    return name != nullptr ? toQt(name->text()) : toQt(stored.path.stem());
}

void setNameOfStamp(Map& stored, const QString& name)
{
    setSetting(stored.properties, "name", name.toStdString());
}

} // namespace tileweld
