#pragma once

#include "tileweld/formats/files/Pictures.h"

namespace tileweld {

constexpr std::size_t asepriteHeaderBytes = 128;

/// 0 unless the bytes start an Aseprite file.
PictureSize asepriteSize(std::string_view file);

/// The visible layers of the first frame, each blended normally. Tilemap layers are left out.
Bitmap decodeAseprite(std::string_view file);

} // namespace tileweld
