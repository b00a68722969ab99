#include "tileweld/formats/cells/Compression.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

namespace tileweld::io {
namespace {

constexpr int gzipHeader = 16; ///< Added to zlib's window bits.
constexpr int eitherHeader = 32;
using PackBuffer = std::array<char, 1 << 14>;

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

class PlainPacker final : public Packer {
public:
    void write(std::string_view bytes, bool /*isLast*/) override { packed += bytes; }
};

class ZlibPacker final : public Packer {
public:
    ZlibPacker(int level, int windowBits)
    {
        constexpr int defaultMemoryLevel = 8;
        if (deflateInit2(&m_stream, std::clamp(level, Z_DEFAULT_COMPRESSION, Z_BEST_COMPRESSION), Z_DEFLATED,
                         windowBits, defaultMemoryLevel, Z_DEFAULT_STRATEGY) != Z_OK) {
            throw std::bad_alloc();
        }
    }
    ZlibPacker(const ZlibPacker&) = delete;
    ~ZlibPacker() override { deflateEnd(&m_stream); }

    void write(std::string_view bytes, bool isLast) override
    {
        m_stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
        m_stream.avail_in = static_cast<uInt>(bytes.size());
        do {
            m_stream.next_out = reinterpret_cast<Bytef*>(m_buffer.data());
            m_stream.avail_out = static_cast<uInt>(m_buffer.size());
            deflate(&m_stream, isLast ? Z_FINISH : Z_NO_FLUSH);
            packed.append(m_buffer.data(), m_buffer.size() - m_stream.avail_out);
        } while (m_stream.avail_out == 0);
    }

private:
    z_stream m_stream{};
    PackBuffer m_buffer{};
};

class ZstdPacker final : public Packer {
public:
    ZstdPacker(int level, size_t size)
    {
        if (!m_context) {
            throw std::bad_alloc();
        }
        ZSTD_CCtx_setParameter(m_context.get(), ZSTD_c_compressionLevel, std::max(level, 0));
        // Some loaders need the size in the header.
        ZSTD_CCtx_setPledgedSrcSize(m_context.get(), size);
    }

    void write(std::string_view bytes, bool isLast) override
    {
        ZSTD_inBuffer input{bytes.data(), bytes.size(), 0};
        for (size_t left = 1; isLast ? left != 0 : input.pos < input.size;) {
            ZSTD_outBuffer output{m_buffer.data(), m_buffer.size(), 0};
            left =
                ZSTD_compressStream2(m_context.get(), &output, &input, isLast ? ZSTD_e_end : ZSTD_e_continue);
            if (ZSTD_isError(left) != 0) {
                throw std::bad_alloc();
            }
            packed.append(m_buffer.data(), output.pos);
        }
    }

private:
    std::unique_ptr<ZSTD_CCtx, size_t (*)(ZSTD_CCtx*)> m_context{ZSTD_createCCtx(), ZSTD_freeCCtx};
    PackBuffer m_buffer{};
};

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

std::unique_ptr<Packer> Packer::create(CellEncoding encoding, int level, size_t size)
{
    if (encoding == CellEncoding::Base64) {
        return std::make_unique<PlainPacker>();
    }
    if (encoding == CellEncoding::Base64Zstd) {
        return std::make_unique<ZstdPacker>(level, size);
    }
    return std::make_unique<ZlibPacker>(level,
                                        MAX_WBITS + (encoding == CellEncoding::Base64Gzip ? gzipHeader : 0));
}

} // namespace tileweld::io
