#include "tileweld/base/Text.h"
#include "tileweld/formats/files/References.h"
#include "tileweld/formats/tiled/AutomapTiles.h"
#include "tileweld/formats/tiled/Format.h"
#include "tileweld/formats/tiled/TiledReader.h"
#include "tileweld/formats/tiled/TiledWriter.h"

namespace tileweld::io {
namespace {

const Node* findNamed(const Node* owner, std::string_view name)
{
    if (owner == nullptr) {
        return nullptr;
    }
    const auto found = std::ranges::find(owner->children, name, &Node::name);
    return found == owner->children.end() ? nullptr : *found;
}

int settingIn(const Node* owner, std::string_view name, Whole range, int fallback)
{
    const Node* node = findNamed(owner, name);
    return node != nullptr ? static_cast<int>(range.parse(node->value).value_or(fallback)) : fallback;
}

CellSettings cellSettingsOf(const Draft& root, const Map& map, Progress* progress)
{
    CellSettings settings{.grid = map.grid, .progress = progress};
    settings.compressionLevel = settingIn(root.node(), "compressionlevel", {}, settings.compressionLevel);
    const Node* chunk = findNamed(root.content("editorsettings"), "chunksize");
    constexpr Whole sensible{4, 256};
    settings.chunkSize = {settingIn(chunk, "width", sensible, settings.chunkSize.x),
                          settingIn(chunk, "height", sensible, settings.chunkSize.y)};
    return settings;
}

class MapWriter {
public:
    MapWriter(const Map& map, const CellSettings& settings) : m_map(map), m_settings(settings) {}

    std::vector<const Node*> writeLayers(const Draft& owner, const std::vector<Layer>& layers)
    {
        std::vector<const Node*> items;
        items.reserve(layers.size());
        for (const Layer& layer : layers) {
            items.push_back(writeLayer(owner, layer));
        }
        return items;
    }

    /// After the layers, which show whether a tileset that a template brought in must now be listed.
    std::vector<const Node*> writeTilesets(const Draft& root) const
    {
        std::vector<const Node*> items;
        for (const MapTileset& entry : m_map.tilesets) {
            if (!entry.onlyForTemplates || entry.tileset->path.empty() ||
                m_namedTilesets.contains(&*entry.tileset)) {
                items.push_back(writeTilesetEntry(root, entry));
            }
        }
        return items;
    }

private:
    static const Node* writeTilesetEntry(const Draft& root, const MapTileset& entry)
    {
        const Tileset& tileset = *entry.tileset;
        const bool embedded = tileset.path.empty();
        const Element listed = originOf(entry.preserved);
        const Element reference = listed.words("source").empty() ? Element() : listed;
        Draft draft = root.item(lists::tilesets, embedded ? originOf(tileset.preserved) : reference);
        draft.requiredField("firstgid", firstGidRange, entry.firstGid);
        if (!embedded) {
            draft.setReference("source", tileset.path, reference.member("source"));
            if (const std::string path = toUtf8(tileset.path);
                isAutomapTilesPath(path) && tileset != automapTiles(path)) {
                root.output().warn("the special rule tiles are built in, so changes to them are not saved");
            }
            return draft.node();
        }
        if (draft.origin() && &draft.origin().node() == draft.origin().tree()->root) {
            for (const std::string_view fileOnly : {"version", "tiledversion", "type"}) {
                draft.remove(fileOnly);
            }
        }
        writeTileset(draft, tileset);
        return draft.node();
    }

    const Node* writeLayer(const Draft& owner, const Layer& layer)
    {
        Draft draft = owner.item(lists::layers, originOf(layer.preserved), layer.content.index());
        draft.useAssumedIds(layer.preserved);
        if (draft.isJson()) {
            draft.set("type", {std::string(names::layerTypes[layer.content.index()])});
            if (!draft.original()) {
                pointFields(draft, static_cast<const Vec2&>(Vec2()));
            }
        }
        if (const auto* objects = layer.as<ObjectLayer>()) {
            objectLayerFields(draft, *objects);
        }
        layerNameFields(draft, layer);
        writeLook(draft, layer);
        if (const auto* picture = layer.as<ImageLayer>()) {
            imageLayerFields(draft, *picture);
            writeImage(draft, picture->image);
        }
        writeProperties(draft, layer.properties);
        if (const auto* tiles = layer.as<TileLayer>()) {
            writeTileLayer(draft, layer, m_settings);
            if (std::ranges::any_of(m_map.tilesets, &MapTileset::onlyForTemplates)) {
                tiles->cells.forEachTile([&](Cell /*cell*/, Gid gid) { noteTilesetOf(gid); });
            }
        } else if (const auto* objects = layer.as<ObjectLayer>()) {
            writeObjects(draft, *objects);
        } else if (const auto* group = layer.as<GroupLayer>()) {
            draft.setList(lists::layers, writeLayers(draft, group->layers), Written::InJson);
        }
        return draft.node();
    }

    static void writeLook(Draft& draft, const Layer& layer)
    {
        if (layer.as<TileLayer>() != nullptr && !draft.isJson()) {
            // The cells decide these later; this keeps their place among the attributes.
            for (const std::string_view name : {"width", "height"}) {
                if (!draft.original()) {
                    draft.set(name, {"0"});
                }
                draft.skipPastAttribute(name);
            }
        }
        const Element original = draft.original();
        if (layer.as<ImageLayer>() == nullptr || !original || !hasOldImageOffset(original)) {
            layerLookFields(draft, layer);
            return;
        }
        Layer positioned = layer;
        positioned.offset = {};
        layerLookFields(draft, positioned);
        pointFields(draft, layer.offset);
    }

    void writeObjects(Draft& draft, const ObjectLayer& layer)
    {
        std::vector<const Node*> items;
        for (const Shared<MapObject>& object : *layer.objects) {
            items.push_back(writeObject(draft, *object,
                                        object->objectTemplate ? m_map.gidOf(*object->objectTemplate) : 0));
            if (findNamed(items.back(), "gid") != nullptr) {
                noteTilesetOf(object->gid);
            }
        }
        draft.setList(lists::objects, items, Written::InJson);
    }

    void noteTilesetOf(Gid gid) { m_namedTilesets.insert(m_map.tileOf(gid).tileset); }

    const Map& m_map;
    CellSettings m_settings;
    std::set<const Tileset*> m_namedTilesets;
};

} // namespace

void writeEditorSettings(Draft& draft)
{
    const Node* target = findNamed(findNamed(draft.content("editorsettings"), "export"), "target");
    if (target != nullptr && target->isScalar() && draft.origin()) {
        const std::string rebased = rebaseReference(
            std::string(target->value), draft.origin().tree()->path.parent_path(), draft.output().folder());
        draft.child("editorsettings").child("export").set("target", {rebased});
    }
    draft.skipPast("editorsettings");
}

void writeFileHeader(Draft& root, std::string_view kind)
{
    if (root.original() && &root.origin().node() == root.origin().tree()->root) {
        root.skipPastAttribute("version");
        root.skipPastAttribute("tiledversion");
        return;
    }
    // What is written here needs the forms of Tiled 1.5 at least. Loaders pick by `version`, and some
    // insist on `tiledversion`.
    const Node* version = root.member("version");
    const bool isRecent =
        version != nullptr && version->value.starts_with("1.") && Whole{5}.parse(version->value.substr(2));
    const Node* program = root.member("tiledversion");
    root.remove("version");
    root.remove("tiledversion");
    root.set("version", {isRecent ? std::string(version->value) : "1.10"});
    root.set("tiledversion", {isRecent && program != nullptr ? std::string(program->value) : "1.10.2"});
    if (root.isJson()) {
        root.set("type", {std::string(kind)});
    }
}

void writeMap(Draft& root, const Map& map, Progress* progress)
{
    root.output().keepsAssumedIds = map.preserved.form && map.preserved.form->ids == idsOf(map);
    root.output().types = map.types();
    root.useAssumedIds(map.preserved);
    const CellSettings settings = cellSettingsOf(root, map, progress);
    if (!root.original() && settings.compressionLevel == -1) {
        root.remove("compressionlevel");
        root.field("compressionlevel", Whole{}, -1, -1, Written::InJson);
    }
    writeFileHeader(root, "map");
    mapFields(root, map);
    writeEditorSettings(root);
    writeProperties(root, map.properties);
    MapWriter writer(map, settings);
    const std::vector<const Node*> layers = writer.writeLayers(root, map.layers);
    root.setList(lists::tilesets, writer.writeTilesets(root), Written::InJson);
    root.setList(lists::layers, layers, Written::InJson);
}

} // namespace tileweld::io
