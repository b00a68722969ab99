#pragma once

#include "tileweld/model/Preserved.h"

#include <filesystem>
#include <string>

namespace tileweld {

/// A reference to a picture. The model never holds pixels.
struct Image {
    std::filesystem::path path; ///< Absolute. Empty if there is no picture, or it is embedded.
    std::string embeddedData;   ///< The bytes of a picture file stored inside the map.
    int width = 0;              ///< Pixels; 0 if unknown.
    int height = 0;
    std::string transparentColor; ///< "#rrggbb", or empty.
    Preserved preserved;

    bool isEmpty() const { return path.empty() && embeddedData.empty(); }
    bool operator==(const Image&) const = default;
};

/// A part of a picture, in pixels.
struct ImageRect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    bool operator==(const ImageRect&) const = default;
};

} // namespace tileweld
