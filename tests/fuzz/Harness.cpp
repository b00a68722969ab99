#include "tests/fuzz/Harness.h"

#include "tests/formats/ComparableMap.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/collision/Outlines.h"
#include "tileweld/formats/LdtkFile.h"
#include "tileweld/formats/MapFile.h"
#include "tileweld/formats/RuleSources.h"
#include "tileweld/formats/project/RuleList.h"
#include "tileweld/formats/syntax/SyntaxTree.h"
#include "tileweld/rules/autolayer/Follow.h"
#include "tileweld/rules/automap/Automap.h"

#include <fstream>
#include <iostream>
#include <random>

namespace tileweld::test {
namespace {

/// Work on more than this is slow by right, and would hide the inputs that are slow by mistake.
constexpr std::int64_t mostFuzzedCells = 1 << 14;

class FuzzFolder {
public:
    FuzzFolder() { std::filesystem::create_directory(m_path); }
    FuzzFolder(const FuzzFolder&) = delete;
    ~FuzzFolder()
    {
        std::error_code ignored;
        std::filesystem::remove_all(m_path, ignored);
    }

    std::filesystem::path path(std::string_view name) const { return m_path / name; }
    std::filesystem::path write(std::string_view name, std::string_view bytes) const
    {
        std::ofstream(path(name), std::ios::binary) << bytes;
        return path(name);
    }

private:
    std::filesystem::path m_path =
        std::filesystem::temp_directory_path() / ("tileweld-fuzz-" + std::to_string(std::random_device()()));
};

/// Returns the map's file.
std::filesystem::path unpackFuzzInput(std::string_view input, const FuzzFolder& folder)
{
    for (size_t start = input.find('\f'); start != std::string_view::npos;
         start = input.find('\f', start + 1)) {
        const std::string_view part = input.substr(start + 1, input.find('\f', start + 1) - start - 1);
        const size_t nameEnd = part.find_first_not_of("abcdefghijklmnopqrstuvwxyz.-");
        if (nameEnd != std::string_view::npos && part[nameEnd] == '\n') {
            folder.write(part.substr(0, nameEnd), part.substr(nameEnd + 1));
        }
    }
    return folder.write("MAP", input.substr(0, input.find('\f')));
}

bool isSmallEnoughToFuzz(const Map& map)
{
    return map.tileCount() <= mostFuzzedCells &&
           std::int64_t{map.grid.width} * map.grid.height <= mostFuzzedCells;
}

/// Empty if saving keeps the map, or warns that it does not.
std::string faultInSaving(const LoadedMap& loaded, const FuzzFolder& folder, const std::string& name)
{
    const SerializedFile saved = serializeMap(loaded.map, folder.path(name));
    try {
        const LoadedMap again = readMap(folder.write(name, saved.bytes));
        const bool sameSyntax = name == "MAP";
        return sameSyntax && saved.warnings.empty() && comparable(again.map) != comparable(loaded.map)
                   ? name + " reads back differently"
                   : "";
    } catch (const Error& error) {
        return saved.warnings.empty() ? error.what() : "";
    }
}

/// Empty if the project keeps its bytes, and what its rules draw is read back.
std::string faultInSavingLdtk(const std::filesystem::path& file)
{
    const LoadedLdtk loaded = readLdtk(file);
    LdtkContent content = loaded.content();
    if (!std::ranges::all_of(content.levels, isSmallEnoughToFuzz, &Shared<Map>::operator*)) {
        return {};
    }
    if (const FileContent saved = serializeLdtk(content, *loaded.sources, file).back();
        saved.bytes != printSyntaxTree(*io::parseSyntaxTree(file, loaded.sources->at(file)))) {
        return "the unedited project is saved differently";
    }
    std::ranges::for_each(content.levels, [](Shared<Map>& level) { redrawAutoLayers(level.edit()); });
    MemoryFiles files(&diskFiles());
    for (FileContent& saved : serializeLdtk(content, *loaded.sources, file)) {
        files.contents[saved.path] = std::move(saved.bytes);
    }
    try {
        readLdtk(file, {.files = &files});
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

/// Runs the rules that a list beside the map names. Throws Error.
void automapIfListed(Map& map, const FuzzFolder& folder)
{
    if (!exists(folder.path(ruleListName)) || areaOf(map.cellBounds()) > mostFuzzedCells) {
        return;
    }
    const RuleList list = readRuleList(folder.path(ruleListName), diskFiles());
    if (!list.errors.empty()) {
        throw Error(list.errors.front());
    }
    constexpr std::size_t mostRuleMaps = 4;
    constexpr int mostRadius = 16;
    std::vector<std::filesystem::path> files = list.ruleMapsFor(map.path);
    std::erase_if(files, [&](const auto& file) { return !isInFolder(file, map.path.parent_path()); });
    files.resize(std::min(files.size(), mostRuleMaps));
    std::vector<automap::RuleMap> ruleMaps = automap::ruleMapsOf(readRuleSources(files));
    for (automap::RuleMap& ruleMap : ruleMaps) {
        ruleMap.options.radius = std::min(ruleMap.options.radius, mostRadius);
    }
    automap::runRules(map, ruleMaps, {});
}

} // namespace

std::string exerciseReaders(std::string_view input)
{
    const FuzzFolder folder;
    const std::filesystem::path file = unpackFuzzInput(input, folder);
    try {
        std::vector<std::string> levels = MapSource(file).levelNames();
        levels.resize(std::clamp<size_t>(levels.size(), 1, 3));
        for (const std::string& level : levels) {
            LoadedMap loaded = readMap(file, {.level = level});
            if (!isSmallEnoughToFuzz(loaded.map)) {
                continue;
            }
            automapIfListed(loaded.map, folder);
            // The last replaces the map, which for LDtk is the whole project.
            for (const std::string name : {"COPY.tmx", "COPY.tmj", "MAP"}) {
                const std::string fault = loaded.map.ldtkFile() != nullptr && name == "MAP"
                                              ? ""
                                              : faultInSaving(loaded, folder, name);
                if (!fault.empty()) {
                    return "wrong: " + fault;
                }
            }
            traceOutlines(merge(loaded.map));
        }
        if (const std::string fault = MapSource(file).ldtk() != nullptr ? faultInSavingLdtk(file) : "";
            !fault.empty()) {
            return "wrong: " + fault;
        }
    } catch (const Error& error) {
        return std::string("refused: ") + error.what();
    }
    return "ok";
}

} // namespace tileweld::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    const std::string outcome = tileweld::test::exerciseReaders({reinterpret_cast<const char*>(data), size});
    if (outcome.starts_with("wrong")) {
        std::cerr << outcome << '\n';
        std::abort();
    }
    return 0;
}
