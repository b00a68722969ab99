#include "tileweld/formats/files/Unicode.h"

#include <functional>
#include <memory>
#include <numeric>
#include <utf8proc.h>

namespace tileweld {

std::string foldedCase(std::string_view text)
{
    utf8proc_uint8_t* folded = nullptr;
    const auto length =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &folded,
                     static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD));
    const std::unique_ptr<void, decltype(&std::free)> owner(folded, &std::free);
    return length < 0 ? std::string(text) : std::string(folded, folded + length);
}

CodePoint takeCodePoint(std::string_view& text)
{
    utf8proc_int32_t code = 0;
    const auto length =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
    const CodePoint character = length < 0 ? CodePoint{0xFFFD, replacementCharacter}
                                           : CodePoint{static_cast<char32_t>(code), text.substr(0, length)};
    text.remove_prefix(length < 0 ? 1 : length);
    return character;
}

std::size_t findInvalidUtf8(std::string_view text)
{
    // Maps are nearly all ASCII, which is passed over a block at a time.
    constexpr std::size_t block = 256;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view next = rest.substr(0, block);
        if ((std::accumulate(next.begin(), next.end(), char{0}, std::bit_or<char>()) & 0x80) != 0) {
            while (rest.data() < next.data() + next.size()) {
                const char* start = rest.data();
                if (takeCodePoint(rest).bytes.data() != start) {
                    return start - text.data();
                }
            }
        } else {
            rest.remove_prefix(next.size());
        }
    }
    return std::string_view::npos;
}

} // namespace tileweld
