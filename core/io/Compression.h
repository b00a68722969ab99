#pragma once

#include "Layer.h"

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

/// `level` is the map's compression level, where -1 is the default.
std::string pack(CellEncoding encoding, std::string bytes, int level);

} // namespace tileweld::io
