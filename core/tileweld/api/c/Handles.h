#pragma once

#include "tileweld/World.h"
#include "tileweld/tileweld.h"

#include <deque>
#include <mutex>
#include <set>

// What stands behind the C header: its ids, its errors, and the memory that it lends.
namespace tileweld::c {

/// A list, with the properties that its items point to.
template <typename Item>
struct Lent {
    std::vector<Item> items;
    std::deque<std::vector<twProperty>> properties;
};

class Handle {
public:
    explicit Handle(World loaded) : world(std::move(loaded)) {}

    /// A copy that lasts as long as the world. Any thread may ask.
    const char* keep(const std::string& text);

    World world;
    std::vector<const char*> warnings;
    Lent<twLevel> levels;
    Lent<twObject> objects;
    Lent<twTile> tile;
    std::vector<twLayer> layers;
    std::vector<twDrawnTile> drawn;
    std::vector<twVec2> path;
    struct Update {
        twChanges changes;
        std::vector<std::uint64_t> removed;
        std::vector<twOutline> added;
        std::vector<twVec2> points;
        std::vector<twCellArea> redrawn;
    } update{};

private:
    std::mutex m_mutex;
    std::set<std::string> m_texts;
};

twWorldId addHandle(World world);
/// Both throw WorldError if there is no such world.
Handle& handleOf(twWorldId id);
void removeHandle(twWorldId id);

void clearError();
/// Call it in a handler.
void noteError();

/// The result of `work`, or `failure` if that throws.
template <typename Work, typename Result = std::invoke_result_t<Work>>
Result guarded(const Work& work, Result failure = {}) noexcept
{
    try {
        clearError();
        return work();
    } catch (...) {
        noteError();
        return failure;
    }
}

/// Throws WorldError for a null pointer.
template <typename Value>
Value& required(Value* pointer, const char* name)
{
    return pointer != nullptr ? *pointer : throw WorldError(std::string(name) + " is NULL");
}

inline std::string_view orEmpty(const char* text)
{
    return text != nullptr ? text : "";
}

inline Vector fromC(twVec2 point)
{
    return {point.x, point.y};
}

inline twVec2 toC(Vector point)
{
    return {point.x, point.y};
}

inline CellPosition fromC(twCell cell)
{
    return {cell.x, cell.y};
}

inline twCell toC(CellPosition cell)
{
    return {cell.x, cell.y};
}

inline twArea toC(const Area& area)
{
    return {toC(area.topLeft), toC(area.bottomRight)};
}

template <typename Item>
std::int32_t countOf(const std::vector<Item>& items)
{
    return static_cast<std::int32_t>(items.size());
}

/// Makes `kept` the converted items, and points `target` at them.
template <typename Item>
std::int32_t lend(const auto& items, const auto& convert, std::vector<Item>& kept, const Item** target)
{
    kept.clear();
    for (const auto& item : items) {
        kept.push_back(convert(item));
    }
    required(target, "the place for the list") = kept.data();
    return countOf(kept);
}

} // namespace tileweld::c
