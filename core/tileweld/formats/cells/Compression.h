#pragma once

#include "tileweld/model/Layer.h"

#include <memory>
#include <span>

namespace tileweld::io {

/// Unpacks only as much as is asked for, so that over-long data costs nothing.
class Unpacker {
public:
    /// `packed` must outlive it. For plain Base64 it hands the bytes on.
    static std::unique_ptr<Unpacker> create(CellEncoding encoding, std::string_view packed);
    virtual ~Unpacker() = default;

    /// How many bytes were written: fewer than fit only at the end. Nothing if the data is damaged or cut.
    virtual std::optional<std::size_t> read(std::span<char> output) = 0;
};

/// Packs piece by piece, so that a layer's bytes are never all in memory.
class Packer {
public:
    /// `level` is the map's compression level, where -1 is the default. `size` is that of all the pieces.
    static std::unique_ptr<Packer> create(CellEncoding encoding, int level, std::size_t size);
    virtual ~Packer() = default;

    virtual void write(std::string_view bytes, bool isLast) = 0;

    std::string packed;
};

} // namespace tileweld::io
