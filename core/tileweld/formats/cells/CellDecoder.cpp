#include "tileweld/formats/cells/CellDecoder.h"

#include "tileweld/base/Text.h"
#include "tileweld/formats/cells/Compression.h"
#include <boost/beast/core/detail/base64.hpp>
#include <boost/endian/conversion.hpp>

namespace tileweld::io {
namespace {

constexpr Whole anyGid{0, std::numeric_limits<Gid>::max()};

bool isCellSpace(char letter)
{
    return letter == ' ' || letter == '\n' || letter == '\t' || letter == '\r';
}

/// Gathers cells into rows, and knows how many there must be.
class CellDecoder {
public:
    CellDecoder(const Element& holder, int width, int height, const std::string& subject, const RowSink& sink)
        : m_holder(holder), m_height(height), m_subject(subject), m_sink(sink),
          m_row(static_cast<size_t>(width))
    {
    }

    void readCommaSeparated(std::string_view text)
    {
        const char* next = text.data();
        const char* const end = next + text.size();
        const auto skipSpaces = [&] {
            while (next != end && isCellSpace(*next)) {
                ++next;
            }
        };
        for (skipSpaces(); next != end; skipSpaces()) {
            const char* const start = next;
            std::int64_t value = 0;
            for (; next != end && *next >= '0' && *next <= '9' && value <= anyGid.most; ++next) {
                value = value * 10 + (*next - '0');
            }
            skipSpaces();
            if (next == start || value > anyGid.most || (next != end && *next != ',')) {
                refuseEntry({start, end});
            }
            add(static_cast<Gid>(value));
            next += next != end ? 1 : 0;
        }
    }

    void readPacked(std::string_view text, CellEncoding encoding)
    {
        const std::optional<std::string> packed = decodeBase64(text);
        if (!packed) {
            fail("the cell data is not valid Base64");
        }
        if (packed->empty()) {
            return;
        }
        const std::unique_ptr<Unpacker> unpacker = Unpacker::create(encoding, *packed);
        const auto read = [&](std::span<char> bytes) {
            const std::optional<size_t> count = unpacker->read(bytes);
            if (!count) {
                fail("the compressed cell data is damaged or cut short");
            }
            return *count;
        };
        const std::span bytes(reinterpret_cast<char*>(m_row.data()), m_row.size() * sizeof(Gid));
        while (m_rows < m_height && !bytes.empty()) {
            if (const size_t count = read(bytes); count < bytes.size()) {
                m_column = count / sizeof(Gid);
                return;
            }
            std::ranges::for_each(m_row, [](Gid& gid) { boost::endian::little_to_native_inplace(gid); });
            m_sink(m_rows++, m_row);
        }
        if (char extra = 0; read({&extra, 1}) > 0) {
            fail("the cell data unpacks past the size of the layer; the limit is " + neededText());
        }
    }

    void add(Gid gid)
    {
        if (m_rows == m_height || m_row.empty()) {
            ++m_surplus;
            return;
        }
        m_row[m_column++] = gid;
        if (m_column == m_row.size()) {
            m_column = 0;
            m_sink(m_rows++, m_row);
        }
    }

    /// Returns how many it added.
    size_t fillWithEmptyCells()
    {
        size_t added = 0;
        for (; m_rows < m_height && !m_row.empty(); ++added) {
            add(0);
        }
        return added;
    }

    void finish() const
    {
        const size_t count = static_cast<size_t>(m_rows) * m_row.size() + m_column + m_surplus;
        if (count != needed()) {
            fail("the data has " + std::to_string(count) + " cells, but should have " + neededText());
        }
    }

private:
    size_t needed() const { return static_cast<size_t>(m_height) * m_row.size(); }
    std::string neededText() const
    {
        return std::to_string(m_row.size()) + " × " + std::to_string(m_height) + " = " +
               std::to_string(needed()) + " cells";
    }
    [[noreturn]] void fail(const std::string& cause) const { m_holder.fail(m_subject + ": " + cause); }

    [[noreturn]] void refuseEntry(std::string_view rest) const
    {
        const std::string cause =
            m_subject + ", cell (" + std::to_string(m_column) + ", " + std::to_string(m_rows) +
            "): " + excerpt(trimmed(rest.substr(0, rest.find(',')))) + " is not a tile number";
        const std::string& text = m_holder.tree()->text;
        const bool inFile = std::less_equal()(text.data(), rest.data()) &&
                            std::less()(rest.data(), text.data() + text.size());
        throw Error(inFile ? m_holder.tree()->messageAt(static_cast<size_t>(rest.data() - text.data()), cause)
                           : m_holder.message(cause));
    }

    const Element& m_holder;
    int m_height;
    const std::string& m_subject;
    const RowSink& m_sink;
    std::vector<Gid> m_row;
    int m_rows = 0;
    size_t m_column = 0;
    size_t m_surplus = 0;
};

/// The text of an element. It goes into `joined` only where comments split it, since it may be huge.
std::string_view cellTextOf(const Element& holder, std::string& joined)
{
    const std::vector<const Node*>& children = holder.node().children;
    const auto isText = [](const Node* node) { return node->kind == Node::Kind::Text; };
    if (std::ranges::count_if(children, isText) != 1) {
        return joined = holder.content();
    }
    const Node* text = *std::ranges::find_if(children, isText);
    text->understood = true;
    return text->value;
}

void decodeTileElements(const Element& holder, CellDecoder& decoder)
{
    for (const Node* node : holder.node().children) {
        if (node->kind == Node::Kind::Cells) {
            node->understood = true;
            decoder.readCommaSeparated(node->value);
        } else if (node->kind == Node::Kind::Object && node->name == "tile") {
            decoder.add(Element(holder.tree(), node).get("gid", anyGid, Gid{0}));
        }
    }
}

} // namespace

size_t decodeCells(const Element& holder, CellEncoding encoding, int width, int height,
                   const std::string& subject, const RowSink& sink, bool mayBeShort)
{
    CellDecoder decoder(holder, width, height, subject, sink);
    std::string joined;
    if (encoding == CellEncoding::Xml) {
        decodeTileElements(holder, decoder);
    } else if (encoding != CellEncoding::Csv) {
        const bool isString = holder.is(Node::Kind::String);
        if (holder.isJson() && !isString) {
            holder.refuse("in the encoding base64 it must be a string");
        }
        decoder.readPacked(isString ? holder.node().value : cellTextOf(holder, joined), encoding);
    } else if (!holder.isJson()) {
        decoder.readCommaSeparated(cellTextOf(holder, joined));
    } else if (holder.is(Node::Kind::Cells)) {
        decoder.readCommaSeparated(holder.node().value);
    } else if (holder.is(Node::Kind::Array)) {
        for (const Element& item : holder.items()) {
            decoder.add(static_cast<Gid>(item.as(anyGid)));
        }
    } else {
        holder.refuse("it must be an array of tile numbers");
    }
    const size_t lacking = mayBeShort ? decoder.fillWithEmptyCells() : 0;
    decoder.finish();
    return lacking;
}

std::optional<std::string> decodeBase64(std::string_view text)
{
    std::string letters(trimmed(text));
    std::erase_if(letters, isCellSpace);
    std::string bytes(letters.size() / 4 * 3 + 2, '\0');
    const auto [written, read] =
        boost::beast::detail::base64::decode(bytes.data(), letters.data(), letters.size());
    bytes.resize(written);
    return letters.find_first_not_of('=', read) == std::string::npos ? std::optional(std::move(bytes))
                                                                     : std::nullopt;
}

} // namespace tileweld::io
