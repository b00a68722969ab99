#include "tileweld/base/Error.h"
#include "tileweld/base/Listing.h"
#include "tileweld/base/Text.h"
#include "tileweld/runtime/RuntimeFile.h"
#include "tileweld/runtime/Schema.h"

#include <nlohmann/json.hpp>

namespace tileweld {
namespace runtime {
namespace {

using ReadJson = nlohmann::json;

struct Reading {
    std::filesystem::path file;
    std::int64_t storedCells = 0;  ///< In whole chunks.
    std::int64_t writtenCells = 0; ///< Rows may overlap.
};

/// One value of the file, or one that is absent.
class Reader {
public:
    Reader(const ReadJson& root, Reading& reading) : m_json(&root), m_reading(&reading) {}

    template <typename Value, typename... Kind>
    void field(const char* key, Value& value, Kind... kind) const
    {
        require(m_json == nullptr || m_json->is_object(), "it must be an object");
        Reader inner = below();
        inner.m_key = key;
        inner.m_json = m_json != nullptr && m_json->contains(key) ? &(*m_json)[key] : nullptr;
        inner.read(value, kind...);
    }

    void items(Range range, auto&... values) { (itemAt(m_nextItem++).read(values, range), ...); }

    void require(bool holds, std::string_view cause) const
    {
        if (!holds) {
            throw Error({m_reading->file, place(), std::string(cause)});
        }
    }

private:
    Reader below() const
    {
        // A layer or a property takes two steps: its list and itself.
        if (m_depth > 3 * limits::nesting) {
            throw Error({m_reading->file, "",
                         "the content is nested too deeply; the limit is " + std::to_string(limits::nesting) +
                             " levels"});
        }
        Reader inner = *this;
        inner.m_outer = this;
        inner.m_key = nullptr;
        inner.m_nextItem = 0;
        ++inner.m_depth;
        return inner;
    }

    std::size_t itemCount() const
    {
        require(m_json == nullptr || m_json->is_array(), "it must be an array");
        return m_json != nullptr ? m_json->size() : 0;
    }

    Reader itemAt(std::size_t index) const
    {
        Reader inner = below();
        inner.m_index = index;
        inner.m_json = index < itemCount() ? &(*m_json)[index] : nullptr;
        require(m_json == nullptr || inner.m_json != nullptr, "it has too few numbers");
        return inner;
    }

    /// As in `levels[0].grid.width`.
    std::string place() const
    {
        if (m_outer == nullptr) {
            return "";
        }
        const std::string outer = m_outer->place();
        return m_key == nullptr ? outer + '[' + std::to_string(m_index) + ']'
                                : outer + (outer.empty() ? "" : ".") + m_key;
    }

    std::string text() const
    {
        require(m_json == nullptr || m_json->is_string(), "it must be text");
        return m_json != nullptr ? m_json->get<std::string>() : "";
    }

    double number(Range range, bool isWhole) const
    {
        require(m_json == nullptr || m_json->is_number(), "it must be a number");
        const double value = m_json != nullptr ? m_json->get<double>() : 0;
        require(!isWhole || value == std::trunc(value), "it must be a whole number");
        if (value < range.least || value > range.most) {
            require(false, "it is " + formatNumber(value) + "; the limit is " + formatNumber(range.least) +
                               " to " + formatNumber(range.most));
        }
        return value;
    }

    template <typename Number>
        requires std::is_arithmetic_v<Number>
    void read(Number& value, Range range = {}) const
    {
        using Limits = std::numeric_limits<Number>;
        value = static_cast<Number>(number(
            {std::max<double>(range.least, Limits::lowest()), std::min<double>(range.most, Limits::max())},
            Limits::is_integer));
    }

    void read(bool& value) const
    {
        require(m_json == nullptr || m_json->is_boolean(), "it must be true or false");
        value = m_json != nullptr && m_json->get<bool>();
    }

    void read(std::string& value) const { value = text(); }

    void read(std::filesystem::path& path) const
    {
        path = pathFromUtf8(text());
        path = path.empty() ? path : (m_reading->file.parent_path() / path).lexically_normal();
    }

    std::ptrdiff_t choice(Names names) const
    {
        const auto* const found = m_json != nullptr ? std::ranges::find(names, text()) : names.begin();
        require(found != names.end(), found != names.end() ? "" : "it must be one of " + listed(names));
        return found - names.begin();
    }

    void read(TileGrid& grid) const
    {
        constexpr int farthest = 4 * limits::coordinatePx;
        for (std::size_t index = 0; index < itemCount(); ++index) {
            Reader row = itemAt(index);
            Cell cell;
            row.items({-farthest, farthest}, cell.x, cell.y);
            while (row.m_nextItem < row.itemCount()) {
                int count = 0;
                Gid gid = 0;
                row.items({1, 1.0 * farthest - cell.x}, count);
                row.items({}, gid);
                if (withoutFlags(gid) != 0) {
                    row.reserve(grid, {cell.x, cell.y, cell.x + count, cell.y + 1});
                    grid.setRow(cell, std::vector(count, gid));
                }
                cell.x += count;
            }
        }
    }

    void reserve(const TileGrid& grid, const CellRect& run) const
    {
        const CellRect chunks = chunksOf(run);
        for (int x = chunks.left; x < chunks.right; ++x) {
            m_reading->storedCells += grid.chunk({x, chunks.top}) == nullptr ? chunkSize * chunkSize : 0;
        }
        m_reading->writtenCells += run.width();
        if (std::max(m_reading->storedCells, m_reading->writtenCells) > limits::storedCells) {
            require(false, "there are too many cells; the limit is " + std::to_string(limits::storedCells));
        }
    }

    template <typename Value, typename... Kind>
        requires(!std::is_arithmetic_v<Value>)
    void read(Value& value, Kind... kind) const
    {
        if constexpr (std::is_enum_v<Value>) {
            value = static_cast<Value>(choice(kind...));
        } else if constexpr (isInstanceOf<Value, std::optional>) {
            value.reset();
            if (m_json != nullptr) {
                read(value.emplace(), kind...);
            }
        } else if constexpr (isInstanceOf<Value, std::vector>) {
            value.clear();
            for (std::size_t index = 0; index < itemCount(); ++index) {
                itemAt(index).read(value.emplace_back(), kind...);
            }
        } else {
            Reader own = *this;
            fields(own, value, kind...);
        }
    }

    const ReadJson* m_json;
    Reading* m_reading;
    const Reader* m_outer = nullptr;
    const char* m_key = nullptr; ///< Null for an item of an array.
    std::size_t m_index = 0;
    std::size_t m_nextItem = 0;
    int m_depth = 0;
};

} // namespace

} // namespace runtime

std::optional<Map> readRuntimeFile(std::string_view bytes, const std::filesystem::path& file)
{
    using runtime::ReadJson;
    // This spares the other formats a second parse.
    if (bytes.find('"' + std::string(runtimeFormatName) + '"') == std::string_view::npos) {
        return std::nullopt;
    }
    ReadJson root;
    try {
        root = ReadJson::parse(bytes);
    } catch (const ReadJson::exception& error) {
        if (bytes.find('{') > bytes.find('<')) {
            return std::nullopt;
        }
        // The library's text starts with a number of its own, and may quote a token of any length.
        std::string_view cause = error.what();
        cause = cause.substr(0, cause.find("; last read")).substr(cause.find("] ") + 2);
        throw Error({file, "", "the JSON is cut short or malformed: " + std::string(cause)});
    }
    if (!root.contains("format") || root["format"] != runtimeFormatName) {
        return std::nullopt;
    }
    runtime::Reading reading{file};
    runtime::Reader reader(root, reading);
    int version = 0;
    reader.field("version", version, runtime::Range{1});
    reader.require(version <= runtime::formatVersion,
                   "a later release of Tileweld wrote this file; update the library, or export it again");
    runtime::Content content;
    runtime::fields(reader, content);
    return runtime::unpacked(std::move(content), file);
}

} // namespace tileweld
