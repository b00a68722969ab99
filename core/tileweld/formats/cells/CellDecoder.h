#pragma once

#include "tileweld/formats/syntax/Element.h"
#include "tileweld/model/Layer.h"

namespace tileweld::io {

/// Takes each row in turn, counted from 0.
using RowSink = std::function<void(int row, std::span<const Gid> gids)>;

/// Decodes exactly `width` by `height` cells from `holder`: an XML element, or a JSON array or string. It
/// holds one row at a time. Errors start with `subject`, such as `layer "Ground"`.
/// With `mayBeShort`, cells that the data lacks are empty; it returns how many.
size_t decodeCells(const Element& holder, CellEncoding encoding, int width, int height,
                   const std::string& subject, const RowSink& sink, bool mayBeShort = false);

std::optional<std::string> decodeBase64(std::string_view text);

} // namespace tileweld::io
