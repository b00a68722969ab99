#include "Compression.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

namespace tileweld::io {
namespace {

constexpr int gzipHeader = 16; ///< Added to zlib's window bits.
constexpr int eitherHeader = 32;

class PlainUnpacker final : public Unpacker {
public:
    explicit PlainUnpacker(std::string_view bytes) : m_bytes(bytes) {}

    std::optional<size_t> read(std::span<char> output) override
    {
        const size_t count = m_bytes.copy(output.data(), output.size());
        m_bytes.remove_prefix(count);
        return count;
    }

private:
    std::string_view m_bytes;
};

class ZlibUnpacker final : public Unpacker {
public:
    explicit ZlibUnpacker(std::string_view packed)
    {
        m_stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
        m_stream.avail_in = static_cast<uInt>(packed.size());
        if (inflateInit2(&m_stream, MAX_WBITS + eitherHeader) != Z_OK) {
            throw std::bad_alloc();
        }
    }
    ZlibUnpacker(const ZlibUnpacker&) = delete;
    ~ZlibUnpacker() override { inflateEnd(&m_stream); }

    std::optional<size_t> read(std::span<char> output) override
    {
        m_stream.next_out = reinterpret_cast<Bytef*>(output.data());
        m_stream.avail_out = static_cast<uInt>(output.size());
        while (m_status == Z_OK && m_stream.avail_out > 0) {
            m_status = inflate(&m_stream, Z_NO_FLUSH);
        }
        const bool sound = m_status == Z_OK || (m_status == Z_STREAM_END && m_stream.avail_in == 0);
        return sound ? std::optional(output.size() - m_stream.avail_out) : std::nullopt;
    }

private:
    z_stream m_stream{};
    int m_status = Z_OK;
};

class ZstdUnpacker final : public Unpacker {
public:
    explicit ZstdUnpacker(std::string_view packed) : m_input{packed.data(), packed.size(), 0}
    {
        if (!m_context) {
            throw std::bad_alloc();
        }
    }

    std::optional<size_t> read(std::span<char> output) override
    {
        ZSTD_outBuffer buffer{output.data(), output.size(), 0};
        while (buffer.pos < buffer.size && (m_inFrame || m_input.pos < m_input.size)) {
            const size_t progress = buffer.pos + m_input.pos;
            const size_t hint = ZSTD_decompressStream(m_context.get(), &buffer, &m_input);
            if (ZSTD_isError(hint) != 0 || (hint != 0 && buffer.pos + m_input.pos == progress)) {
                return std::nullopt;
            }
            m_inFrame = hint != 0;
        }
        return buffer.pos;
    }

private:
    std::unique_ptr<ZSTD_DCtx, size_t (*)(ZSTD_DCtx*)> m_context{ZSTD_createDCtx(), ZSTD_freeDCtx};
    ZSTD_inBuffer m_input;
    bool m_inFrame = true;
};

std::string packWithZlib(std::string_view bytes, int level, int windowBits)
{
    constexpr int defaultMemoryLevel = 8;
    z_stream stream{};
    if (deflateInit2(&stream, std::clamp(level, Z_DEFAULT_COMPRESSION, Z_BEST_COMPRESSION), Z_DEFLATED,
                     windowBits, defaultMemoryLevel, Z_DEFAULT_STRATEGY) != Z_OK) {
        throw std::bad_alloc();
    }
    const std::unique_ptr<z_stream, int (*)(z_streamp)> closer(&stream, deflateEnd);
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    std::string packed;
    std::array<char, 1 << 14> buffer{};
    for (int status = Z_OK; status == Z_OK;) {
        stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
        stream.avail_out = buffer.size();
        status = deflate(&stream, Z_FINISH);
        packed.append(buffer.data(), buffer.size() - stream.avail_out);
    }
    return packed;
}

std::string packWithZstd(std::string_view bytes, int level)
{
    std::string packed(ZSTD_compressBound(bytes.size()), '\0');
    const size_t size = ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(),
                                      level < 1 ? ZSTD_CLEVEL_DEFAULT : std::min(level, ZSTD_maxCLevel()));
    if (ZSTD_isError(size) != 0) {
        throw std::bad_alloc();
    }
    packed.resize(size);
    return packed;
}

} // namespace

std::unique_ptr<Unpacker> Unpacker::create(CellEncoding encoding, std::string_view packed)
{
    if (encoding == CellEncoding::Base64) {
        return std::make_unique<PlainUnpacker>(packed);
    }
    if (encoding == CellEncoding::Base64Zstd) {
        return std::make_unique<ZstdUnpacker>(packed);
    }
    return std::make_unique<ZlibUnpacker>(packed);
}

std::string pack(CellEncoding encoding, std::string bytes, int level)
{
    if (encoding == CellEncoding::Base64) {
        return bytes;
    }
    if (encoding == CellEncoding::Base64Zstd) {
        return packWithZstd(bytes, level);
    }
    return packWithZlib(bytes, level, MAX_WBITS + (encoding == CellEncoding::Base64Gzip ? gzipHeader : 0));
}

} // namespace tileweld::io
