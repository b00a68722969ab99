#pragma once

#include "tileweld/collision/query/Sources.h"
#include "tileweld/export/ExportJob.h"

#include <map>

namespace tileweld {

/// For the JSON export: numbers what lies behind the edges, and writes which number lies where.
class SourceTable {
public:
    explicit SourceTable(const ExportJob& job);

    /// For each edge of a ring or a line, a list of [from, to, number].
    void writeStretches(TextWriter& out, std::string_view group, std::span<const Point> points,
                        Surface surface);
    /// What those numbers stand for.
    void writeEntries(TextWriter& out) const;

private:
    std::size_t numberOf(const Source& source);
    std::string entryOf(const Source& source) const;

    SourceIndex m_index;
    Progress* m_progress;
    double m_progressPerEdge = 0;
    double m_fraction = 0;
    /// Cells with the same tile share an entry, whatever their flips.
    std::map<std::pair<std::int64_t, Gid>, std::size_t> m_numbers;
    std::vector<Source> m_entries;
};

} // namespace tileweld
