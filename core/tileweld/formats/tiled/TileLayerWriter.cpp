#include "tileweld/base/Text.h"
#include "tileweld/formats/cells/CellEncoder.h"
#include "tileweld/formats/syntax/Json.h"
#include "tileweld/formats/syntax/Xml.h"
#include "tileweld/formats/tiled/Format.h"
#include "tileweld/formats/tiled/TiledWriter.h"

namespace tileweld::io {
namespace {

/// The node that holds an element's cells, if there is just one.
const Node* cellNodeOf(const Draft& holder)
{
    if (holder.isJson()) {
        return holder.member("data");
    }
    const auto isContent = [](const Node* node) { return !node->isScalar(); };
    const std::vector<const Node*>& children = holder.node()->children;
    return std::ranges::count_if(children, isContent) == 1 ? children.back() : nullptr;
}

class TileLayerWriter {
public:
    TileLayerWriter(const TileLayer& layer, CellEncoding encoding, const FileForm::Cells* asRead,
                    const CellSettings& settings)
        : m_cells(layer.cells), m_encoding(encoding), m_asRead(asRead), m_settings(settings)
    {
    }

    /// `data` is the layer itself in JSON.
    void writeFinite(Draft& layer, Draft& data) const
    {
        const CellRect mapArea = m_settings.grid.cells();
        const bool keepsArea =
            m_asRead != nullptr && m_asRead->mapArea == mapArea && !m_asRead->area.isEmpty();
        const CellRect usual = keepsArea ? m_asRead->area : mapArea;
        const CellRect used = m_cells.usedCells();
        const CellRect area = usual.united(used) == usual ? usual : mapArea.united(used);
        // A finite map may hold chunks far outside itself, and the space between must cost nothing.
        const auto sizeOf = [](const CellRect& cells) {
            return std::int64_t{cells.width()} * cells.height();
        };
        if (area != usual && sizeOf(area) > 4 * (sizeOf(usual) + m_cells.tileCount())) {
            writeChunks(layer, data);
            return;
        }
        layer.field("x", Whole{}, area.left, 0, Written::InJson);
        layer.field("y", Whole{}, area.top, 0, Written::InJson);
        layer.requiredField("width", Whole{}, area.width());
        layer.requiredField("height", Whole{}, area.height());
        data.setList(lists::chunks, {});
        if (layer.isJson()) {
            layer.remove("startx");
            layer.remove("starty");
        }
        writeCells(data, area, hasSameEncoding(data) && m_asRead->area == area);
    }

    void writeChunks(Draft& layer, Draft& data) const
    {
        Cell size = m_settings.chunkSize;
        const std::map<Cell, Element> origins = regularChunks(layer, data, size);
        std::vector<const Node*> items;
        CellRect bounds;
        for (const Cell corner : cornersOfUsedChunks(size)) {
            const CellRect area{corner.x, corner.y, corner.x + size.x, corner.y + size.y};
            const auto origin = origins.find(corner);
            const bool wasThere = origin != origins.end();
            Draft chunk = data.item(lists::chunks, wasThere ? origin->second : Element());
            chunk.requiredField("x", Whole{}, area.left);
            chunk.requiredField("y", Whole{}, area.top);
            chunk.requiredField("width", Whole{}, size.x);
            chunk.requiredField("height", Whole{}, size.y);
            if (!wasThere || differsIn(area)) {
                writeCells(chunk, area, wasThere);
            }
            items.push_back(chunk.node());
            bounds = bounds.united(area);
        }
        layer.field("x", Whole{}, 0, 0, Written::InJson);
        layer.field("y", Whole{}, 0, 0, Written::InJson);
        if (layer.isJson()) {
            layer.remove("data");
            layer.requiredField("startx", Whole{}, bounds.left);
            layer.requiredField("starty", Whole{}, bounds.top);
            layer.requiredField("width", Whole{}, bounds.width());
            layer.requiredField("height", Whole{}, bounds.height());
        } else {
            data.setContent(nullptr);
            // In XML these mean nothing on an infinite map.
            if (!layer.original()) {
                layer.requiredField("width", Whole{}, m_settings.grid.width);
                layer.requiredField("height", Whole{}, m_settings.grid.height);
            }
        }
        data.setList(lists::chunks, items, Written::InJson);
    }

private:
    bool hasSameEncoding(const Draft& data) const
    {
        return m_asRead != nullptr && data.original() && m_asRead->layer.encoding == m_encoding;
    }

    /// The chunks that were read, by corner, if they lie on a grid and can be kept. Then `size` becomes
    /// theirs.
    std::map<Cell, Element> regularChunks(const Draft& layer, const Draft& data, Cell& size) const
    {
        constexpr int largest = 256;
        std::map<Cell, Element> chunks;
        if (!hasSameEncoding(data) || layer.origin().get("x", Whole{}, 0) != 0 ||
            layer.origin().get("y", Whole{}, 0) != 0) {
            return {};
        }
        std::optional<Cell> common;
        for (const Element& chunk : data.origin().list(lists::chunks)) {
            const Cell corner{chunk.get("x", Whole{}, 0), chunk.get("y", Whole{}, 0)};
            const Cell own{chunk.get("width", Whole{}, 0), chunk.get("height", Whole{}, 0)};
            common = common.value_or(own);
            if (own != *common || std::min(own.x, own.y) < 1 || std::max(own.x, own.y) > largest ||
                corner.x % own.x != 0 || corner.y % own.y != 0 || !chunks.emplace(corner, chunk).second) {
                return {};
            }
        }
        size = common.value_or(size);
        return chunks;
    }

    std::set<Cell> cornersOfUsedChunks(Cell size) const
    {
        std::set<Cell> corners;
        std::optional<Cell> last;
        m_cells.forEachTile([&](Cell cell, Gid /*gid*/) {
            const Cell corner{floorDiv(cell.x, size.x) * size.x, floorDiv(cell.y, size.y) * size.y};
            if (corner != last) {
                corners.insert(last.emplace(corner));
            }
        });
        return corners;
    }

    bool differsIn(const CellRect& area) const
    {
        std::vector<Gid> now(static_cast<size_t>(area.width()));
        std::vector<Gid> before = now;
        for (int y = area.top; y < area.bottom && now == before; ++y) {
            m_cells.readRow({area.left, y}, now);
            m_asRead->layer.cells.readRow({area.left, y}, before);
        }
        return now != before;
    }

    /// `hasLayout` says that the holder has cells of this area in this encoding, whose layout can be kept.
    void writeCells(Draft& holder, const CellRect& area, bool hasLayout) const
    {
        const CellSource source{m_cells, area, m_settings.progress};
        const Node* old = hasLayout ? cellNodeOf(holder) : nullptr;
        const bool json = holder.isJson();
        Node node{.kind = json ? Node::Kind::Cells : Node::Kind::Text, .name = json ? "data" : ""};
        std::string text;
        if (m_encoding == CellEncoding::Xml) {
            node = {.kind = Node::Kind::Cells,
                    .depth = old != nullptr ? old->depth : -1,
                    .lead = old != nullptr ? old->lead : ""};
            const bool keepsLead = node.depth == holder.depth() + 1;
            text = encodeTileElements(
                source, keepsLead ? std::string(node.lead) : xmlLineAt(holder.depth() + 1),
                old != nullptr && old->spelling.find("gid=\"0\"") != std::string_view::npos);
        } else if (m_encoding == CellEncoding::Csv && old != nullptr && old->kind == node.kind) {
            text = replaceNumbers(source, old->value);
        } else if (m_encoding == CellEncoding::Csv) {
            text = json ? encodeCommaSeparated(source, ", ", ',' + jsonLineAt(holder.depth() + 1))
                        : '\n' + encodeCommaSeparated(source, ",", ",\n") + '\n';
        } else if (json) {
            holder.set("data", {encodePacked(source, m_encoding, m_settings.compressionLevel)});
            return;
        } else {
            const std::string packed = encodePacked(source, m_encoding, m_settings.compressionLevel);
            if (old != nullptr && old->kind == Node::Kind::Text) {
                const std::string_view was = trimmed(old->value);
                text = std::string(old->value)
                           .replace(static_cast<size_t>(was.data() - old->value.data()), was.size(), packed);
            } else {
                text = xmlLineAt(holder.depth() + 1) + packed + xmlLineAt(holder.depth());
            }
        }
        SyntaxTree& tree = holder.output().tree;
        node.spelling = tree.keep(std::move(text));
        if (json) {
            holder.put(std::move(node));
        } else {
            holder.setContent(&tree.add(std::move(node)));
        }
    }

    const TileGrid& m_cells;
    CellEncoding m_encoding;
    const FileForm::Cells* m_asRead;
    const CellSettings& m_settings;
};

void writeEncoding(Draft& data, CellEncoding encoding)
{
    const int compression = static_cast<int>(encoding) - static_cast<int>(CellEncoding::Base64);
    data.field("encoding", Choice{names::encodings}, std::min(encoding, CellEncoding::Base64),
               data.isJson() ? CellEncoding::Csv : CellEncoding::Xml);
    data.field("compression", Choice{names::compressions}, std::max(compression, 0), 0,
               compression == 0 ? Written::InJson : Written::IfSet);
}

} // namespace

void writeTileLayer(Draft& draft, const Layer& layer, const CellSettings& settings)
{
    const TileLayer& content = *layer.as<TileLayer>();
    const FileForm::Cells* asRead = layer.preserved.form ? layer.preserved.form->cells.get() : nullptr;
    const CellRect mapArea = settings.grid.infinite ? CellRect() : settings.grid.cells();
    if (asRead != nullptr && draft.original() && asRead->mapArea == mapArea && asRead->layer == content) {
        return;
    }
    CellEncoding encoding = content.encoding;
    if (encoding == CellEncoding::Xml && draft.isJson()) {
        encoding = CellEncoding::Csv;
        draft.output().warn("JSON cannot hold the old XML encoding of the layer " + inQuotes(layer.name) +
                            ", so its cells are written as an array");
    }
    const TileLayerWriter writer(content, encoding, asRead, settings);
    const auto write = [&](Draft& data) {
        writeEncoding(data, encoding);
        if (settings.grid.infinite) {
            writer.writeChunks(draft, data);
        } else {
            writer.writeFinite(draft, data);
        }
    };
    if (draft.isJson()) {
        write(draft);
    } else {
        Draft data = draft.child("data");
        write(data);
    }
}

} // namespace tileweld::io
