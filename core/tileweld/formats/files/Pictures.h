#pragma once

#include <cstdint>
#include <istream>
#include <string>
#include <vector>

namespace tileweld {

/// In pixels; 0 if it is not known.
struct PictureSize {
    int width = 0;
    int height = 0;
};

/// Reads only the header of a PNG, JPEG, GIF, BMP, TGA, PSD, PNM or Aseprite file. Other formats go to the
/// measurer.
PictureSize measurePicture(std::istream& picture);

/// Rows from the top, four bytes a pixel: red, green, blue and alpha, not premultiplied.
struct Bitmap {
    PictureSize size;
    std::vector<std::uint8_t> bytes;
};
/// Of the same formats. Of an Aseprite file, the first frame. Its size is 0 if it cannot be read.
Bitmap decodePicture(std::string_view file);

/// For a program that can read more formats. Set it before any map is read.
void setPictureMeasurer(PictureSize (*measure)(std::istream& picture));

/// The bytes of a PNG file.
std::string encodePng(const Bitmap& bitmap);
/// A PNG file of a square in one colour, "#rrggbb".
std::string plainSquarePng(int side, std::string_view color);

} // namespace tileweld
