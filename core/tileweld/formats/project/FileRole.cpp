#include "tileweld/formats/project/FileRole.h"

#include "tileweld/base/Error.h"
#include "tileweld/base/Text.h"

#include <map>

namespace tileweld {
namespace {

FileRole roleOfText(const std::string& text)
{
    const auto has = [&text](std::string_view key) { return text.find(key) != std::string::npos; };
    if (has("\"defaultGridSize\"")) {
        return FileRole::LdtkProject;
    }
    if (has("orientation") && has("tilewidth") && (has("\"layers\"") || has("<map"))) {
        return FileRole::Map;
    }
    if (has("<template") || (has("\"template\"") && has("\"object\""))) {
        return FileRole::Template;
    }
    return has("tilewidth") && has("tilecount") ? FileRole::Tileset : FileRole::Other;
}

} // namespace

FileRole roleOf(const std::filesystem::path& file, const Files& files)
{
    static const std::map<std::string, FileRole> roles{
        {".world", FileRole::World},      {".tmx", FileRole::Map},     {".tmj", FileRole::Map},
        {".ldtk", FileRole::LdtkProject}, {".tsx", FileRole::Tileset}, {".tsj", FileRole::Tileset},
        {".tx", FileRole::Template},      {".tj", FileRole::Template}};
    const std::string extension = asciiLowercase(toUtf8(file.extension()));
    if (extension == ".ldtk" && file.parent_path().filename() == "backups") {
        return FileRole::Other; // LDtk's own copies.
    }
    try {
        // TypeScript has `.tsx` files too.
        if (extension == ".json" || extension == ".xml" || extension == ".tsx") {
            const std::string text = files.read(file);
            const bool isWide = text.substr(0, 4).find('\0') != std::string::npos;
            return extension != ".tsx"                                    ? roleOfText(text)
                   : isWide || text.find("<tileset") != std::string::npos ? FileRole::Tileset
                                                                          : FileRole::Other;
        }
    } catch (const Error&) {
        return FileRole::Other;
    }
    return roles.contains(extension) ? roles.at(extension) : FileRole::Other;
}

} // namespace tileweld
