#include "tileweld/formats/ldtk/LdtkReader.h"

#include "tileweld/base/Listing.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/ldtk/Parts.h"
#include "tileweld/formats/ldtk/LdtkNotes.h"
#include "tileweld/formats/ldtk/LdtkSpelling.h"
#include "tileweld/model/ldtk/Levels.h"

#include <set>

namespace tileweld::io {

bool isLdtkFile(const Element& root)
{
    return root.isJson() && !root.peek("layers") && (root.peek("defs") || root.peek("layerInstances"));
}

LdtkReader::LdtkReader(std::shared_ptr<const SyntaxTree> tree, const ReadOptions& options,
                       const ProjectFile* settings)
    : m_tree(std::move(tree))
{
    const Element project = root();
    if (!project.child("defs")) {
        project.fail("this is one level of an LDtk project; open the project's .ldtk file");
    }
    ProjectFile file{.path = m_tree->path, .types = ldtk::readTypes(project.child("defs"))};
    file.ldtk = {.iid = project.words("iid"),
                 .nameCase = ldtk::wordOr(project, "identifierStyle", ldtk::nameCases,
                                          LdtkProject::NameCase::Capitalized),
                 .firstFreeUid = ldtk::valueOr(project, "nextUid", ldtk::uid, 0),
                 .defaultCellSize = ldtk::valueOr(project, "defaultGridSize", ldtk::length, 16),
                 .defaultBackground = project.get("defaultLevelBgColor", Color{}, std::string())};
    Loader loader(options);
    loader.referenceBase = file.path;
    ldtk::readDefinitions(project.child("defs"), *file.ldtk, loader);
    m_findings = std::move(loader.result);
    readWorlds(file);
    if (settings != nullptr) {
        std::ranges::copy_if(settings->ldtkNotes, std::back_inserter(m_notes),
                             [&](const LdtkNote& note) { return note.project == file.ldtk->iid; });
    }
    applyNotes(m_notes, *file.ldtk);
    m_project = std::move(file);
}

void LdtkReader::readWorlds(ProjectFile& file)
{
    std::vector<Element> worlds = root().array("worlds");
    worlds.insert(worlds.begin(), root());
    std::map<std::string, int> uses;
    std::set<std::string> iids;
    for (const Element& world : worlds) {
        const std::vector<Element> levels = world.array("levels");
        LdtkWorld own{world.words(file.ldtk->worlds.empty() ? "dummyWorldIid" : "iid"),
                      world.words("identifier"),
                      ldtk::wordOr(world, "worldLayout", ldtk::worldLayouts, LdtkWorld::Layout::Free),
                      {ldtk::valueOr(world, "worldGridWidth", ldtk::length, 256.0),
                       ldtk::valueOr(world, "worldGridHeight", ldtk::length, 256.0)}};
        for (const Element& level : levels) {
            if (m_entries.size() == limits::worldLevels) {
                level.fail("there are too many levels; the limit is " + std::to_string(limits::worldLevels));
            }
            own.layout = level.has("worldX") || own.isLinear() ? own.layout : LdtkWorld::Layout::Horizontal;
            WorldLevel entry{.file = file.path,
                             .level = level.required("identifier").as(Words{}),
                             .origin = ldtk::axesOf(level, "world"),
                             .size = {level.get("pxWid", Pixels{}, 0.0), level.get("pxHei", Pixels{}, 0.0)},
                             .iid = level.words("iid"),
                             .uid =
                                 ldtk::valueOr(level, "uid", ldtk::uid, static_cast<int>(m_entries.size())),
                             .world = static_cast<int>(file.ldtk->worlds.size()),
                             .depth = level.get("worldDepth", Whole{}, 0)};
            if (entry.iid.empty() || !iids.insert(entry.iid).second) {
                entry.iid = assumedIid(m_entries.size());
            }
            ++uses[entry.level];
            file.levels.push_back(std::move(entry));
            m_entries.push_back(level);
        }
        file.ldtk->worlds.push_back(std::move(own));
    }
    for (WorldLevel& level : file.levels) {
        if (const std::string& world = file.ldtk->worlds[level.world].name;
            uses[level.level] > 1 && !world.empty()) {
            level.level = world + '/' + level.level;
        }
    }
    lineUpLevels(file);
}

std::size_t LdtkReader::levelCalled(const std::string& name) const
{
    const WorldLayout& levels = m_project->levels;
    if (levels.empty()) {
        root().fail("the project has no levels");
    }
    for (std::size_t index = 0; index < levels.size(); ++index) {
        const WorldLevel& level = levels[index];
        if (name.empty() ? levels.size() == 1
                         : name == level.level ||
                               name == m_project->ldtk->worlds[level.world].name + '/' + level.level) {
            return index;
        }
    }
    const std::string names = listed(levels, [](const WorldLevel& level) { return inQuotes(level.level); });
    const std::string cause = name.empty() ? "the project has several levels; choose one with --level: "
                                           : "there is no level " + inQuotes(name) + "; the levels are ";
    throw Error({m_tree->path, "", cause + names});
}

void LdtkReader::readLevel(std::size_t level, Loader& loader) const
{
    const Element& entry = m_entries[level];
    Map& map = loader.result.map;
    loader.referenceBase = m_tree->path;
    map.level = m_project->levels[level].level;
    map.levelIid = m_project->levels[level].iid;
    map.projectFiles.push_back(m_project);
    entry.required("pxWid").as(ldtk::length);
    entry.required("pxHei").as(ldtk::length);
    if (entry.child("layerInstances") || entry.words("externalRelPath").empty()) {
        ldtk::readLevelContent(entry, loader);
    } else {
        const std::shared_ptr<const SyntaxTree> tree =
            loader.read(loader.locateNeeded(entry.member("externalRelPath"), "level file"));
        const Element own(tree);
        if (!own.isJson()) {
            own.fail("this is not an LDtk level");
        }
        ldtk::readLevelContent(own, loader);
    }
    applyNotes(m_notes, map);
    updateLdtkLevel(map);

    std::ranges::copy(m_findings.warnings, std::back_inserter(loader.result.warnings));
    std::ranges::copy_if(
        m_findings.missing, std::back_inserter(loader.result.missing), [&](const MissingFile& picture) {
            return std::ranges::any_of(map.layers, [&](const Layer& layer) {
                const LdtkTileset* tileset = layer.ldtk ? tilesetOf(map, *layer.ldtk) : nullptr;
                return tileset != nullptr && tileset->tiles->image.path == picture.path;
            });
        });
}

} // namespace tileweld::io
