#pragma once

#include "tileweld/formats/files/Pictures.h"
#include "tileweld/formats/reading/LoadedMap.h"
#include "tileweld/formats/syntax/Element.h"

namespace tileweld::io {

/// What the readers share while one map loads: the files that it names, the messages and the limits.
class Loader {
public:
    explicit Loader(ReadOptions options);

    const Files& files() const { return *m_options.files; }

    LoadedMap result;
    /// If set, the file from which all references start, as even in a level's own file LDtk's do.
    std::filesystem::path referenceBase;

    void warn(const Element& place, std::string cause)
    {
        result.warnings.push_back(place.message(std::move(cause)));
    }

    std::shared_ptr<const SyntaxTree> read(const std::filesystem::path& file) const;

    struct Located {
        std::filesystem::path path;
        bool exists = false;
    };
    /// The file that a reference names. One that is not there is added to the missing files.
    Located locate(const Element& reference, FileKind kind);
    /// As locate(), for a file that the map cannot do without. Throws Error.
    std::filesystem::path locateNeeded(const Element& reference, const std::string& noun);

    /// Takes the size from the picture itself, as Tiled does, where that can be read.
    void measure(Image& image);

    /// Throws Error unless that many more cells, in that place, are within the limits.
    void reserveCells(const Element& place, const Grid& grid, Cell first, int width, int height);

    /// Reports that `share` of the text of `node` has been read. Throws Cancelled.
    void report(const Element& node, double share = 0) const;

private:
    Located search(const Element& reference, const std::string& noun);

    ReadOptions m_options;
    std::int64_t m_cells = 0;
    std::map<std::filesystem::path, Located> m_located;
    std::map<std::filesystem::path, PictureSize> m_imageSizes;
    std::map<std::filesystem::path, std::filesystem::path> m_knownFiles; ///< By their real paths.
};

/// Throws Error if cells in that place would lie past the limit on coordinates.
void checkCellsInRange(const Element& place, const Grid& grid, Cell first, int width, int height);

} // namespace tileweld::io
