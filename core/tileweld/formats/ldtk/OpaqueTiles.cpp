#include "tileweld/formats/ldtk/OpaqueTiles.h"

#include "tileweld/base/Error.h"
#include "tileweld/formats/files/Pictures.h"

namespace tileweld {

std::string opaqueTilesOf(const Tileset& sheet, const Files& files)
{
    Bitmap picture;
    try {
        picture = decodePicture(files.read(sheet.image.path));
    } catch (const Error&) {
        return {}; // Drawing it says what is wrong.
    }
    const auto [width, height] = picture.size;
    if (picture.bytes.empty() || sheet.tileCount > std::int64_t{width} * height) {
        return {};
    }
    std::string opaque(static_cast<std::size_t>(sheet.tileCount), '1');
    for (int id = 0; id < sheet.tileCount; ++id) {
        const ImageRect rect = sheet.imageRectOf(id);
        // LDtk counts a tile that the picture's edge cuts as opaque.
        const bool isWhole = rect.x + rect.width <= width && rect.y + rect.height <= height;
        for (int y = rect.y; isWhole && y < rect.y + rect.height; ++y) {
            for (int x = rect.x; x < rect.x + rect.width; ++x) {
                opaque[id] = picture.bytes[(static_cast<std::size_t>(y) * width + x) * 4 + 3] == 255
                                 ? opaque[id]
                                 : '0';
            }
        }
    }
    return opaque;
}

} // namespace tileweld
