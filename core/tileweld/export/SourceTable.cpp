#include "tileweld/export/SourceTable.h"

#include "tileweld/export/Quoting.h"

namespace tileweld {

SourceTable::SourceTable(const ExportJob& job) : m_index(job.map, job.progress), m_progress(job.progress)
{
    std::size_t edgeCount = 1;
    for (const ExportGroup& group : job.groups) {
        edgeCount += group.polygons.pointCount() + group.lines.size() + group.oneWayLines.size();
    }
    m_progressPerEdge = 1 / static_cast<double>(edgeCount);
}

void SourceTable::writeStretches(TextWriter& out, std::string_view group, std::span<const Point> points,
                                 Surface surface)
{
    const std::size_t edgeCount = surface == Surface::Outline ? points.size() : points.size() - 1;
    out << "[";
    for (std::size_t index = 0; index < edgeCount; ++index) {
        m_fraction = std::min(1.0, m_fraction + m_progressPerEdge);
        Progress::report(m_progress, m_fraction);
        const Segment edge{points[index], points[(index + 1) % points.size()]};
        const std::vector<Stretch> parts = topmostStretches(m_index.stretchesOf(group, edge, surface));
        out << (index == 0 ? "[" : ",[");
        Separator nextStretch(",");
        for (auto part = parts.begin(); part != parts.end();) {
            const std::size_t number = numberOf(part->source);
            const auto next = std::find_if(part + 1, parts.end(), [&](const Stretch& other) {
                return numberOf(other.source) != number;
            });
            (out << nextStretch() << "[").units(part->from) << ",";
            out.units(std::prev(next)->to) << "," << number << "]";
            part = next;
        }
        out << "]";
    }
    out << "]";
}

void SourceTable::writeEntries(TextWriter& out) const
{
    Separator nextEntry(",\n             ");
    out << "[";
    for (const Source& source : m_entries) {
        out << nextEntry() << entryOf(source);
    }
    out << "]";
}

std::size_t SourceTable::numberOf(const Source& source)
{
    const auto [entry, isNew] =
        m_numbers.try_emplace({source.depth, withoutFlags(source.gid)}, m_entries.size());
    if (isNew) {
        m_entries.push_back(source);
    }
    return entry->second;
}

std::string SourceTable::entryOf(const Source& source) const
{
    if (source.layer == nullptr) {
        return R"({"kind": "border", "class": ""})";
    }
    std::string text = source.object != nullptr ? R"({"kind": "object")" : R"({"kind": "tile")";
    text += m_index.map().isWorld() ? ", \"level\": " + jsonString(source.map->name()) : "";
    text += ", \"layer\": " + jsonString(source.layer->name);
    text += ", \"layerId\": " + std::to_string(source.layer->id);
    std::string_view className;
    if (source.object != nullptr) {
        text += ", \"object\": " + std::to_string(source.object->id);
        text += ", \"name\": " + jsonString(source.object->name);
        className = source.object->className;
    }
    if (const TileRef tile = source.map->tileOf(source.gid); tile.tileset != nullptr) {
        text += ", \"tileset\": " + jsonString(tile.tileset->name);
        text += ", \"tile\": " + std::to_string(tile.id);
        if (const Tile* entry = tile.tileset->findTile(tile.id); entry != nullptr && className.empty()) {
            className = entry->className;
        }
    }
    return text + ", \"class\": " + jsonString(className) + "}";
}

} // namespace tileweld
