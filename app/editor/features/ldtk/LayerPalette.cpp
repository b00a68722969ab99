#include "editor/features/ldtk/LayerPalette.h"

#include "editor/canvas/ToolSet.h"
#include "editor/features/Editor.h"
#include "editor/session/Document.h"
#include "editor/widgets/Icons.h"
#include "editor/widgets/PanelParts.h"
#include "render/ImageCache.h"
#include "render/QtTypes.h"
#include "tileweld/edit/ldtk/Entities.h"
#include "tileweld/model/ldtk/Fields.h"
#include "tileweld/model/ldtk/Levels.h"

namespace tileweld {

LayerPalette::LayerPalette(Editor& editor) : m_editor(editor)
{
    setObjectName("layerPalette");
    setAccessibleName(tr("Values and entities"));
    setIconSize({22, 22});
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    const auto take = [this] {
        if (m_showsEntities) {
            m_editor.tools().activate("entity");
        } else if (const Layer* layer = valueLayer()) {
            m_editor.document()->select([id = layer->id](Selection& selection) { selection.layerId = id; });
            takeChosen();
            const ToolSpec* tool = m_editor.tools().activeSpec();
            if (tool == nullptr || !QStringList{"stamp", "bucket", "shape-fill"}.contains(tool->id)) {
                m_editor.tools().activate("stamp");
            }
        }
    };
    connect(this, &QListWidget::itemClicked, this, take);
    connect(this, &QListWidget::itemActivated, this, take);
    connect(this, &QListWidget::itemDoubleClicked, this, [this] {
        if (!m_showsEntities) {
            m_editor.actions().find("shapes.edit")->trigger();
        }
    });
}

const Layer* LayerPalette::valueLayer() const
{
    const Layer* layer = m_editor.document() != nullptr ? m_editor.document()->currentLayer() : nullptr;
    if (layer == nullptr || !layer->ldtk || !layer->ldtk->definition->hasRules()) {
        return nullptr;
    }
    return layer->ldtk->kind() == LayerDefinition::Kind::IntGrid
               ? layer
               : findLdtkLayer(m_editor.document()->map(), layer->ldtk->definition->source);
}

const PropertyType* LayerPalette::chosenEntity() const
{
    return m_showsEntities && currentRow() >= 0
               ? findType(m_editor.document()->map().types(), m_entries[currentRow()].key)
               : nullptr;
}

bool LayerPalette::follow()
{
    const Layer* current = m_editor.document() != nullptr ? m_editor.document()->currentLayer() : nullptr;
    const Layer* values = valueLayer();
    const bool showsEntities = current != nullptr && current->ldtk && current->as<ObjectLayer>() != nullptr;
    std::vector<Entry> entries;
    for (const PropertyType& type : showsEntities ? m_editor.document()->map().types() : PropertyTypes()) {
        if (type.entity && type.id != noUid && acceptsEntity(*current->ldtk->definition, *type.entity)) {
            entries.push_back({type.id, toQt(type.name), toQt(type.color)});
        }
    }
    if (values != nullptr) {
        const std::vector<ValueGroup>& groups = values->ldtk->definition->valueGroups;
        for (const IntGridValue& value : values->ldtk->definition->values) {
            const auto group = std::ranges::find(groups, value.group, &ValueGroup::uid);
            const QString text = QString("%1   %2").arg(value.number).arg(toQt(value.name));
            entries.push_back({value.number,
                               group != groups.end() && !group->name.empty()
                                   ? tr("%1 (%2)").arg(text, toQt(group->name))
                                   : text,
                               toQt(value.color)});
        }
    }
    if (std::exchange(m_showsEntities, showsEntities) != showsEntities || entries != m_entries) {
        const int key = currentRow() >= 0 ? m_entries[currentRow()].key : 0;
        m_entries = std::move(entries);
        clear();
        for (const Entry& entry : m_entries) {
            new QListWidgetItem(iconOf(entry), entry.text, this);
        }
        const auto kept = std::ranges::find(m_entries, key, &Entry::key);
        setCurrentRow(kept != m_entries.end() ? static_cast<int>(kept - m_entries.begin()) : 0);
    }
    return showsEntities || values != nullptr;
}

void LayerPalette::takeChosen()
{
    const Layer* layer = valueLayer();
    if (layer == nullptr || currentRow() < 0) {
        return;
    }
    const Map& map = m_editor.document()->map();
    const Gid gid = layer->ldtk->parts.firstValueGid + static_cast<Gid>(currentRow());
    Stamp stamp{1, 1, {}, map.tilesets};
    stamp.cells.set({}, gid);
    // So that the shape editor draws this value's slope.
    m_editor.document()->select([tile = map.tileOf(gid)](Selection& selection) {
        selection.tilesetIndex = tile.tilesetIndex;
        selection.tileIds = {tile.id};
        selection.shapeIndices.clear();
    });
    m_editor.renewStamp(std::move(stamp));
}

QIcon LayerPalette::iconOf(const Entry& entry) const
{
    const Map& map = m_editor.document()->map();
    const PropertyType* type = m_showsEntities ? findType(map.types(), entry.key) : nullptr;
    const LdtkTileset* tileset = type != nullptr && type->entity->picture
                                     ? map.ldtkFile()->ldtk->findTileset(type->entity->picture->tileset)
                                     : nullptr;
    if (tileset == nullptr || !tileset->hasPicture()) {
        return colorSwatch(QColor(entry.color));
    }
    const ImageRect rect = type->entity->picture->rect;
    const QImage sheet = m_editor.images().image(tileset->tiles->image);
    return pictureIcon(
        QPixmap::fromImage(sheet.copy(QRect(rect.x, rect.y, rect.width, rect.height) & sheet.rect())
                               .scaled(iconSize() * 2, Qt::KeepAspectRatio)));
}

void LayerPalette::paintEvent(QPaintEvent* event)
{
    QListWidget::paintEvent(event);
    if (count() == 0) {
        paintPlaceholder(*viewport(), m_showsEntities
                                          ? tr("No entities yet. Define them in Classes and Enums.")
                                          : tr("Choose an IntGrid or entity layer."));
    }
}

} // namespace tileweld
