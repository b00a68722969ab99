#pragma once

#include "tileweld/formats/reading/LoadedMap.h"
#include "tileweld/model/Project.h"

#include <QString>
#include <QStringList>

namespace tileweld {

class OpenProject;

/// The folder of saved stamps, as the open project sees it at one moment. Any thread may use it.
class StampFiles {
public:
    explicit StampFiles(const OpenProject& project);

    const std::filesystem::path& folder() const { return m_folder; }
    /// The names of the files, which are the stamps' ids.
    QStringList ids() const;
    /// A tileset that is open comes as it is now, saved or not. These three throw Error.
    Map read(const QString& id) const;
    void write(const QString& id, const Map& stored) const;
    void remove(const QString& id) const;

private:
    std::filesystem::path m_folder;
    Project m_project;
    ReadOptions m_options;
};

QString nameOfStamp(const Map& stored);
void setNameOfStamp(Map& stored, const QString& name);

} // namespace tileweld
