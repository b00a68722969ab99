#include "tileweld/api/GameFiles.h"
#include "tileweld/api/Loading.h"
#include "tileweld/api/WorldState.h"
#include "tileweld/base/Parallel.h"
#include "tileweld/base/Text.h"
#include "tileweld/runtime/RuntimeFile.h"

#ifndef TILEWELD_SLIM
#include "tileweld/formats/PreparedMap.h"
#include "tileweld/formats/WorldReading.h"
#include "tileweld/formats/files/References.h"
#endif

namespace tileweld {
namespace {

using Warnings = std::vector<std::string>;

/// Unlike toUtf8(), this keeps both slashes of a scheme.
std::string spellingOf(const std::filesystem::path& file)
{
    const std::u8string text = file.u8string();
    const std::string spelling(text.begin(), text.end());
    return schemeLengthOf(spelling) > 0 ? spelling : toUtf8(file);
}

#ifdef TILEWELD_SLIM

Map readEditorFile(const std::filesystem::path& file, std::string_view /*bytes*/,
                   const LoadOptions& /*options*/, bool /*mayUseDisk*/, Warnings& /*warnings*/)
{
    throw Error({file, "",
                 "this build of the library reads only the format runtime; make such a file with: "
                 "tileweld-cli export MAP -o level.tileweld"});
}

#else

/// Tiled's or LDtk's, with those bytes.
Map readEditorFile(const std::filesystem::path& named, std::string_view bytes, const LoadOptions& options,
                   bool mayUseDisk, Warnings& warnings)
{
    const std::string name = spellingOf(named);
    const std::string scheme = name.substr(0, options.files.read ? schemeLengthOf(name) : 0);
    const std::filesystem::path base = io::absolutePath(scheme.empty() ? "." : "/");
    const std::filesystem::path file =
        scheme.empty() ? named : base / pathFromUtf8(name.substr(scheme.size()));
    const GameFiles game(options.files, scheme, scheme.empty() && named.is_absolute() ? "" : base);
    std::optional<WorkingAlone> alone;
    if (options.files.read) {
        alone.emplace();
    }
    MemoryFiles files(options.files.read ? &game : mayUseDisk ? &diskFiles() : nullptr);
    files.contents[io::absolutePath(file)] = bytes;
    LoadedMap loaded = readMapOrWorld(
        file,
        {.level = options.level,
         .usesProject = options.usesProject,
         .tiledProject = options.tiledProject,
         .files = &files,
         .names = {"the option level", "the option world", "the option depth", "the option tiledProject"}},
        {options.world, options.depth});
    applyBorder(loaded.map, options);
    std::ranges::for_each(loaded.levels, [&](LoadedMap& level) { applyBorder(level.map, options); });
    return preparedMap(loaded, overridesOf(options),
                       [&](const Message& warning) { warnings.push_back(warning.text()); });
}

#endif

void checkFileSystem(const FileSystem& files)
{
    if (static_cast<bool>(files.read) != static_cast<bool>(files.list)) {
        throw WorldError("files: it needs both functions, to read a file and to list a folder");
    }
}

Map readAnyFile(const std::filesystem::path& file, std::string_view bytes, const LoadOptions& options,
                bool mayUseDisk, Warnings& warnings)
{
    checkFileSystem(options.files);
    std::optional<Map> map = readRuntimeFile(bytes, file);
    return map ? withOptions(std::move(*map), options)
               : readEditorFile(file, bytes, options, mayUseDisk, warnings);
}

std::string bytesOf(const std::filesystem::path& file, const FileSystem& files)
{
    if (!files.read) {
        return diskFiles().read(file);
    }
    std::optional<std::string> bytes = files.read(spellingOf(file));
    return bytes ? std::move(*bytes) : throw Error({file, "", "there is no such file"});
}

} // namespace

World::World(const std::filesystem::path& file, const LoadOptions& options)
    : m_state(withPublicErrors([&] {
          Warnings warnings;
          Map map = readAnyFile(file, bytesOf(file, options.files), options, true, warnings);
          return std::make_unique<State>(std::move(map), options.startsEmpty, std::move(warnings));
      }))
{
}

World World::fromMemory(std::string_view bytes, const LoadOptions& options, const std::string& name)
{
    return World(withPublicErrors([&] {
        Warnings warnings;
        Map map = readAnyFile(pathFromUtf8(name), bytes, options, false, warnings);
        return std::make_unique<State>(std::move(map), options.startsEmpty, std::move(warnings));
    }));
}

World::World(std::unique_ptr<State> state) : m_state(std::move(state)) {}
World::~World() = default;
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;

std::vector<std::string> World::warnings() const
{
    return m_state->warnings;
}

} // namespace tileweld
