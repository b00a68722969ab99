#pragma once

#include "tileweld/World.h"
#include "tileweld/base/Files.h"

namespace tileweld {

/// The length of a start such as `res://`, or 0.
std::size_t schemeLengthOf(std::string_view path);

/// The game's FileSystem as the readers see it. They take absolute paths, and no schemes. Use it from one
/// thread.
class GameFiles final : public Files {
public:
    /// It points to `game`. The game's paths are `scheme` and then relative to `base`, unless that is empty.
    GameFiles(const FileSystem& game, std::string scheme, std::filesystem::path base)
        : m_game(&game), m_scheme(std::move(scheme)), m_base(std::move(base))
    {
    }

    std::unique_ptr<std::istream> open(const std::filesystem::path& file) const override;
    bool exists(const std::filesystem::path& path) const override;
    std::vector<std::filesystem::path> list(const std::filesystem::path& folder) const override;
    std::filesystem::path realPath(const std::filesystem::path& path) const override { return path; }

private:
    std::string nameOf(const std::filesystem::path& path) const;
    const std::optional<std::string>& contentOf(const std::filesystem::path& file) const;

    const FileSystem* m_game;
    std::string m_scheme;
    std::filesystem::path m_base;
    /// So that asking whether a file is there does not read it twice.
    mutable std::map<std::filesystem::path, std::optional<std::string>> m_contents;
};

} // namespace tileweld
