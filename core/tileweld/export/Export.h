#pragma once

#include "tileweld/export/ExportGeometry.h"
#include "tileweld/model/Map.h"

// The editor and the command both export through here, so they write the same bytes.
namespace tileweld {

struct ExportResult {
    std::string bytes;
    std::vector<Message> warnings; ///< What the target cannot hold, and where.
};

/// `outlines` are those of `map`. Throws Error for options that the format cannot take, or Cancelled.
ExportResult exportCollision(const Map& map, const Outlines& outlines, const ExportOptions& options,
                             Progress* progress = nullptr);

/// The second half of that, for a caller that wants to see what exportGeometry() gives for these options.
ExportResult formatGeometry(const Map& map, const ExportGeometry& geometry, const ExportOptions& options,
                            Progress* progress = nullptr);

/// Throws Error if `file` is the map's own file, one that it refers to, or one of `otherInputs`.
void refuseToOverwriteInput(const std::filesystem::path& file, const Map& map,
                            const std::vector<std::filesystem::path>& otherInputs = {});

} // namespace tileweld
