#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>

namespace tileweld {

/// Something wrong with a file or a request, in words for the user.
struct Message {
    std::filesystem::path file; ///< May be empty.
    std::string place;          ///< Such as `line 12` or `layer "Ground", cell (3, 4)`. May be empty.
    std::string cause;

    /// "file: place: cause", in UTF-8.
    std::string text() const;
    bool operator==(const Message&) const = default;
};

/// What the core throws for bad input, a passed limit or a failed write.
class Error : public std::runtime_error {
public:
    explicit Error(Message message) : std::runtime_error(message.text()), m_message(std::move(message)) {}
    const Message& message() const { return m_message; }

private:
    Message m_message;
};

/// Call it in a handler. Throws again, but an Error or a lack of memory as an Error about `file`.
[[noreturn]] void rethrowAbout(const std::filesystem::path& file);

} // namespace tileweld
