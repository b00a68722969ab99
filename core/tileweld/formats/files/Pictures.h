#pragma once

#include <istream>
#include <string>

namespace tileweld {

/// In pixels; 0 if it is not known.
struct PictureSize {
    int width = 0;
    int height = 0;
};

/// Reads only the header of a PNG, JPEG, GIF, BMP, TGA, PSD or PNM. Other formats go to the measurer.
PictureSize measurePicture(std::istream& picture);

/// For a program that can read more formats. Set it before any map is read.
void setPictureMeasurer(PictureSize (*measure)(std::istream& picture));

/// A PNG file of a square in one colour, "#rrggbb".
std::string plainSquarePng(int side, std::string_view color);

} // namespace tileweld
