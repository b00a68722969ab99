#include "tileweld/api/c/Handles.h"

#include <array>
#include <map>
#include <shared_mutex>

namespace tileweld::c {
namespace {

struct Registry {
    std::shared_mutex mutex;
    std::map<twWorldId, Handle> handles;
    twWorldId lastId = 0;
};

/// Never destroyed: a garbage collector may destroy a world while the program ends.
Registry& registry()
{
    static auto* const instance = new Registry;
    return *instance;
}

/// It needs no memory to be set, and no destructor when a thread ends.
thread_local std::array<char, 4096> errorText{};

void setError(std::string_view text)
{
    std::size_t length = std::min(text.size(), errorText.size() - 1);
    while (length < text.size() && length > 0 && (text[length] & 0xC0) == 0x80) {
        --length; // To the start of a character.
    }
    errorText[text.copy(errorText.data(), length)] = '\0';
}

WorldError noSuchWorld(twWorldId id)
{
    return WorldError("there is no world " + std::to_string(id) + "; it failed to load, or was destroyed");
}

} // namespace

const char* Handle::keep(const std::string& text)
{
    const std::lock_guard lock(m_mutex);
    return m_texts.insert(text).first->c_str();
}

twWorldId addHandle(World world)
{
    Registry& all = registry();
    const std::lock_guard lock(all.mutex);
    if (all.lastId == UINT32_MAX) {
        throw WorldError("too many worlds have been made; the limit is " + std::to_string(UINT32_MAX));
    }
    return all.handles.try_emplace(++all.lastId, std::move(world)).first->first;
}

Handle& handleOf(twWorldId id)
{
    const std::shared_lock lock(registry().mutex);
    const auto found = registry().handles.find(id);
    return found != registry().handles.end() ? found->second : throw noSuchWorld(id);
}

void removeHandle(twWorldId id)
{
    std::unique_lock lock(registry().mutex);
    const auto removed = registry().handles.extract(id);
    lock.unlock();
    if (removed.empty()) {
        throw noSuchWorld(id);
    }
}

void clearError()
{
    errorText[0] = '\0';
}

void noteError()
{
    try {
        throw;
    } catch (const std::bad_alloc&) {
        setError("there is not enough memory");
    } catch (const std::exception& error) {
        setError(error.what());
    } catch (...) {
        setError("a callback has thrown");
    }
}

} // namespace tileweld::c

const char* tw_GetError()
{
    return tileweld::c::errorText[0] != '\0' ? tileweld::c::errorText.data() : nullptr;
}
