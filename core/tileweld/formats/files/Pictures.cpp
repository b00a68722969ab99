#include "tileweld/formats/files/Pictures.h"

#include "tileweld/base/Limits.h"

#include "tileweld/formats/files/Aseprite.h"
#include <algorithm>
#include <charconv>
#include <cstdint>
#include <limits>
#include <memory>
#include <vector>

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_NO_STDIO
#define STBI_NO_HDR
#define STBI_NO_PIC
#include <stb_image.h>
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

namespace tileweld {
namespace {

PictureSize (*otherPictureMeasurer)(std::istream&) = nullptr;

std::istream& streamAt(void* user)
{
    return *static_cast<std::istream*>(user);
}

} // namespace

PictureSize measurePicture(std::istream& picture)
{
    const stbi_io_callbacks reader{[](void* user, char* bytes, int count) {
                                       return static_cast<int>(streamAt(user).read(bytes, count).gcount());
                                   },
                                   [](void* user, int count) { streamAt(user).ignore(std::max(count, 0)); },
                                   [](void* user) { return streamAt(user).good() ? 0 : 1; }};
    std::string header(asepriteHeaderBytes, '\0');
    picture.read(header.data(), std::ssize(header)).clear();
    picture.seekg(0);
    PictureSize size = asepriteSize(header);
    if (size.width == 0 &&
        stbi_info_from_callbacks(&reader, &picture, &size.width, &size.height, nullptr) == 0) {
        picture.clear();
        size = otherPictureMeasurer != nullptr ? otherPictureMeasurer(picture.seekg(0)) : PictureSize();
    }
    // A BMP that is stored from the top down has a negative height.
    size.height = std::abs(std::max(size.height, -limits::coordinatePx - 1));
    const auto [least, most] = std::minmax(size.width, size.height);
    return least > 0 && most <= limits::coordinatePx ? size : PictureSize();
}

Bitmap decodePicture(std::string_view file)
{
    if (asepriteSize(file).width > 0) {
        return decodeAseprite(file);
    }
    Bitmap bitmap;
    const auto* bytes = reinterpret_cast<const stbi_uc*>(file.data());
    const auto length = static_cast<int>(std::min<std::size_t>(file.size(), std::numeric_limits<int>::max()));
    auto& [width, height] = bitmap.size;
    if (stbi_info_from_memory(bytes, length, &width, &height, nullptr) == 0 ||
        std::int64_t{width} * height > limits::picturePixels) {
        return {};
    }
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(bytes, length, &width, &height, nullptr, 4), stbi_image_free);
    if (!pixels) {
        return {};
    }
    bitmap.bytes.assign(pixels.get(), pixels.get() + std::size_t{4} * width * height);
    return bitmap;
}

void setPictureMeasurer(PictureSize (*measure)(std::istream&))
{
    otherPictureMeasurer = measure;
}

namespace {

std::string pngOf(PictureSize size, int channels, const std::vector<std::uint8_t>& pixels)
{
    std::string png;
    stbi_write_png_to_func(
        [](void* text, void* bytes, int count) {
            static_cast<std::string*>(text)->append(static_cast<char*>(bytes), count);
        },
        &png, size.width, size.height, channels, pixels.data(), 0);
    return png;
}

} // namespace

std::string encodePng(const Bitmap& bitmap)
{
    return pngOf(bitmap.size, 4, bitmap.bytes);
}

std::string plainSquarePng(int side, std::string_view color)
{
    std::uint32_t rgb = 0;
    color.remove_prefix(color.starts_with('#') ? 1 : 0);
    std::from_chars(color.data(), color.data() + color.size(), rgb, 16);
    constexpr int channels = 3;
    std::vector<std::uint8_t> pixels(static_cast<std::size_t>(side) * side * channels);
    for (std::size_t index = 0; index < pixels.size(); ++index) {
        pixels[index] = static_cast<std::uint8_t>(rgb >> 8 * (channels - 1 - index % channels));
    }
    return pngOf({side, side}, channels, pixels);
}

} // namespace tileweld
