#pragma once

#include "tileweld/base/Error.h"
#include "tileweld/base/Text.h"
#include "tileweld/model/Layer.h"

#include <algorithm>
#include <vector>

namespace tileweld::automap {

/// Something in a rule map that its author cannot have meant.
struct Mistake {
    Message message;
    bool isError = false; ///< Then the rule map does nothing.
    int layerId = 0;      ///< 0 unless it is about one layer.
    CellRect cells;       ///< Empty unless it is about some place.
};

/// Those of one rule map.
class Mistakes {
public:
    explicit Mistakes(std::filesystem::path file) : m_file(std::move(file)) {}

    const std::vector<Mistake>& all() const { return m_all; }
    bool hasError() const { return std::ranges::any_of(m_all, &Mistake::isError); }

    void add(Mistake mistake) { m_all.push_back(std::move(mistake)); }
    void warn(std::string cause, const Layer* layer = nullptr, const CellRect& cells = {})
    {
        std::string place = layer != nullptr ? "layer " + inQuotes(layer->name) : "";
        if (!cells.isEmpty()) {
            place += (place.empty() ? "cell (" : ", cell (") + std::to_string(cells.left) + ", " +
                     std::to_string(cells.top) + ')';
        }
        add({{m_file, std::move(place), std::move(cause)}, false, layer != nullptr ? layer->id : 0, cells});
    }
    void fail(std::string cause, const Layer* layer = nullptr, const CellRect& cells = {})
    {
        warn(std::move(cause), layer, cells);
        m_all.back().isError = true;
    }

private:
    std::filesystem::path m_file;
    std::vector<Mistake> m_all;
};

} // namespace tileweld::automap
