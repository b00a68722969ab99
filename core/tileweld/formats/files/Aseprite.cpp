#include "tileweld/formats/files/Aseprite.h"

#include "tileweld/base/Limits.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <stdexcept>
#include <zlib.h>

namespace tileweld {
namespace {

using Rgba = std::array<std::uint8_t, 4>;

/// Little-endian. Throws std::out_of_range past the end.
std::uint32_t numberAt(std::string_view bytes, std::size_t offset, std::size_t size)
{
    std::uint32_t number = 0;
    while (size > 0) {
        number = number << 8 | static_cast<std::uint8_t>(bytes.at(offset + --size));
    }
    return number;
}

class AsepriteFrame {
public:
    explicit AsepriteFrame(std::string_view file)
        : m_bitmap{asepriteSize(file)}, m_pixelBytes(numberAt(file, 12, 2) / 8),
          m_hasLayerOpacity((numberAt(file, 14, 4) & 1) != 0), m_transparentIndex(numberAt(file, 28, 1))
    {
        m_bitmap.bytes.resize(std::size_t{4} * m_bitmap.size.width * m_bitmap.size.height);
        constexpr std::size_t frameHeaderBytes = 16;
        constexpr std::size_t chunkHeaderBytes = 6;
        std::multimap<std::uint32_t, std::string_view> cels; // By layer.
        std::string_view chunks =
            file.substr(asepriteHeaderBytes, numberAt(file, asepriteHeaderBytes, 4)).substr(frameHeaderBytes);
        while (!chunks.empty()) {
            const std::size_t size = numberAt(chunks, 0, 4);
            const std::string_view data = chunks.substr(0, size).substr(chunkHeaderBytes);
            const std::uint32_t type = numberAt(chunks, 4, 2);
            if (type == 0x2004) {
                readLayer(data);
            } else if (type == 0x2005) {
                cels.emplace(numberAt(data, 0, 2), data);
            } else if (type == 0x2019) {
                readPalette(data);
            } else if (type == 0x0004 && !m_hasPalette) {
                readOldPalette(data);
            }
            chunks = chunks.substr(size);
        }
        for (const auto& [layer, data] : cels) {
            drawCel(data, m_layers.at(layer));
        }
    }

    Bitmap take() { return std::move(m_bitmap); }

private:
    struct SpriteLayer {
        double opacity; ///< 0 if it, or its group, is hidden.
        bool isBackground;
    };

    void readLayer(std::string_view data)
    {
        constexpr std::uint32_t visible = 1;
        constexpr std::uint32_t background = 8;
        constexpr std::uint32_t reference = 64;
        const std::uint32_t flags = numberAt(data, 0, 2);
        m_shownByDepth.resize(numberAt(data, 4, 2), true);
        m_shownByDepth.push_back((flags & (visible | reference)) == visible &&
                                 (m_shownByDepth.empty() || m_shownByDepth.back()));
        const double opacity = m_hasLayerOpacity ? numberAt(data, 12, 1) / 255.0 : 1;
        m_layers.push_back({m_shownByDepth.back() ? opacity : 0, (flags & background) != 0});
    }

    void readPalette(std::string_view data)
    {
        m_hasPalette = true;
        std::size_t offset = 20;
        for (std::size_t index = numberAt(data, 4, 4);
             index <= numberAt(data, 8, 4) && index < m_palette.size(); ++index) {
            const bool hasName = (numberAt(data, offset, 2) & 1) != 0;
            m_palette[index] = bytesAt(data, offset + 2, 4);
            offset += 6 + (hasName ? 2 + numberAt(data, offset + 6, 2) : 0);
        }
    }

    void readOldPalette(std::string_view data)
    {
        std::size_t offset = 2;
        std::size_t index = 0;
        for (std::uint32_t packets = numberAt(data, 0, 2); packets > 0; --packets) {
            index += numberAt(data, offset, 1);
            const std::uint32_t count = (numberAt(data, offset + 1, 1) + 255) % 256 + 1;
            offset += 2;
            for (const std::size_t end = index + count; index < end; ++index, offset += 3) {
                m_palette.at(index) = bytesAt(data, offset, 3);
            }
        }
    }

    static Rgba bytesAt(std::string_view data, std::size_t offset, std::size_t count)
    {
        Rgba color{0, 0, 0, 255};
        for (std::size_t channel = 0; channel < count; ++channel) {
            color.at(channel) = static_cast<std::uint8_t>(data.at(offset + channel));
        }
        return color;
    }

    Rgba colorAt(std::string_view pixels, std::size_t index, const SpriteLayer& layer) const
    {
        const Rgba stored = bytesAt(pixels, index * m_pixelBytes, m_pixelBytes);
        if (m_pixelBytes == 1) {
            return stored[0] == m_transparentIndex && !layer.isBackground ? Rgba{} : m_palette[stored[0]];
        }
        return m_pixelBytes == 2 ? Rgba{stored[0], stored[0], stored[0], stored[1]} : stored;
    }

    void drawCel(std::string_view data, const SpriteLayer& layer)
    {
        constexpr std::uint32_t raw = 0;
        constexpr std::uint32_t compressed = 2;
        const std::uint32_t kind = numberAt(data, 7, 2);
        if (layer.opacity == 0 || (kind != raw && kind != compressed)) {
            return;
        }
        const std::int64_t width = numberAt(data, 16, 2);
        const std::int64_t count = width * numberAt(data, 18, 2);
        std::string pixels(data.substr(20));
        if (kind == compressed) {
            auto length = static_cast<uLongf>(std::min(count, limits::picturePixels) * m_pixelBytes);
            std::string unpacked(length, '\0');
            uncompress(reinterpret_cast<Bytef*>(unpacked.data()), &length,
                       reinterpret_cast<const Bytef*>(pixels.data()), static_cast<uLong>(pixels.size()));
            pixels = unpacked.substr(0, length); // If that is short, reading it throws.
        }
        const double opacity = layer.opacity * numberAt(data, 6, 1) / 255;
        const auto left = static_cast<std::int16_t>(numberAt(data, 2, 2));
        const auto top = static_cast<std::int16_t>(numberAt(data, 4, 2));
        for (std::int64_t index = 0; index < count; ++index) {
            const Rgba color = colorAt(pixels, index, layer);
            const std::int64_t x = left + index % width;
            const std::int64_t y = top + index / width;
            if (x >= 0 && y >= 0 && x < m_bitmap.size.width && y < m_bitmap.size.height &&
                color[3] * opacity > 0) {
                blend(color, color[3] * opacity / 255, &m_bitmap.bytes[4 * (y * m_bitmap.size.width + x)]);
            }
        }
    }

    static void blend(const Rgba& color, double alpha, std::uint8_t* target)
    {
        const double beneath = target[3] / 255.0 * (1 - alpha);
        for (int channel = 0; channel < 3; ++channel) {
            target[channel] = static_cast<std::uint8_t>(
                std::lround((color[channel] * alpha + target[channel] * beneath) / (alpha + beneath)));
        }
        target[3] = static_cast<std::uint8_t>(std::lround((alpha + beneath) * 255));
    }

    Bitmap m_bitmap;
    std::uint32_t m_pixelBytes;
    bool m_hasLayerOpacity;
    std::uint32_t m_transparentIndex;
    bool m_hasPalette = false;
    std::array<Rgba, 256> m_palette{};
    std::vector<SpriteLayer> m_layers;
    std::vector<bool> m_shownByDepth; ///< Of the last layer and its groups.
};

} // namespace

PictureSize asepriteSize(std::string_view file)
{
    if (file.size() < asepriteHeaderBytes || numberAt(file, 4, 2) != 0xA5E0) {
        return {};
    }
    return {static_cast<int>(numberAt(file, 8, 2)), static_cast<int>(numberAt(file, 10, 2))};
}

Bitmap decodeAseprite(std::string_view file)
{
    const PictureSize size = asepriteSize(file);
    const std::uint32_t depth = numberAt(file, 12, 2);
    if (std::int64_t{size.width} * size.height > limits::picturePixels ||
        (depth != 8 && depth != 16 && depth != 32)) {
        return {};
    }
    try {
        return AsepriteFrame(file).take();
    } catch (const std::out_of_range&) {
        return {};
    }
}

} // namespace tileweld
