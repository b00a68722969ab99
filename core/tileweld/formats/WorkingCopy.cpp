#include "tileweld/formats/WorkingCopy.h"

#include "tileweld/base/Text.h"
#include "tileweld/formats/MapFile.h"
#include "tileweld/formats/project/ProjectFiles.h"

namespace tileweld {

WorkingCopy workingCopyOf(const Map& map, const Project& onDisk, Progress* progress)
{
    WorkingCopy copy{.file = map.path.empty() ? std::filesystem::absolute("untitled.tmx") : map.path};
    if (isLdtkName(copy.file)) {
        copy.file += ".tmx"; // A level that an earlier release had imported.
    }
    auto& contents = copy.files.contents;
    const auto needsCopy = [&](const auto& part, const auto& saved) {
        return part->path.has_root_directory() && !part->missing && !contents.contains(part->path) &&
               (!saved.contains(part->path) || saved.at(part->path) != part);
    };
    for (const MapTileset& entry : map.tilesets) {
        if (needsCopy(entry.tileset, onDisk.tilesets)) {
            contents[entry.tileset->path] = serializeTileset(*entry.tileset, entry.tileset->path).bytes;
        }
    }
    map.forEachObject([&](const MapObject& object) {
        if (object.objectTemplate && needsCopy(object.objectTemplate, onDisk.templates)) {
            contents[object.objectTemplate->path] = serializeTemplate(*object.objectTemplate).bytes;
        }
    });
    for (const Shared<ProjectFile>& file : map.projectFiles) {
        if (const auto saved = onDisk.projectFiles.find(file->path);
            saved == onDisk.projectFiles.end() || saved->second != file) {
            contents[file->path] = serializeProjectFile(*file);
        }
    }
    contents[copy.file] = serializeMap(map, copy.file, progress).bytes;
    return copy;
}

WorkingCopy workingCopyOfLdtk(const Map& level, const Project& current, const Project& onDisk,
                              const LdtkSources& sources)
{
    WorkingCopy copy{.file = level.path};
    for (FileContent& file : serializeLdtk(ldtkContentOf(current, level.path), sources, level.path)) {
        copy.files.contents[file.path] = std::move(file.bytes);
    }
    const ProjectFile own = level.settingsFile() != nullptr
                                ? *level.settingsFile()
                                : ProjectFile{.path = level.path.parent_path() / settingsFileName};
    const ProjectFile settings = withLdtkNotes(own, current, onDisk, level.path);
    if (const auto saved = onDisk.projectFiles.find(own.path);
        saved != onDisk.projectFiles.end() ? *saved->second != settings
                                           : settings != ProjectFile{.path = own.path}) {
        copy.files.contents[settings.path] = serializeProjectFile(settings);
    }
    return copy;
}

} // namespace tileweld
