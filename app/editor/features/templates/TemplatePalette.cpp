#include "editor/features/templates/TemplatePalette.h"

#include "editor/features/Editor.h"
#include "editor/widgets/Icons.h"
#include "editor/widgets/PanelParts.h"
#include "editor/widgets/PlainText.h"
#include "render/ImageCache.h"
#include "render/MapRenderer.h"
#include "render/QtTypes.h"
#include "render/Thumbnail.h"
#include "tileweld/edit/objects/PlacedObject.h"
#include "tileweld/edit/objects/Templates.h"
#include "tileweld/formats/MapFile.h"
#include "tileweld/formats/TilesetUsers.h"

#include <QPainter>

namespace tileweld {

namespace {

constexpr int templatePreviewSize = 48;

} // namespace

TemplatePalette::TemplatePalette(Editor& editor)
    : m_editor(editor), m_work(
                            [this](Found found) {
                                m_found = std::move(found);
                                fill();
                            },
                            [&editor](const QString& error) { editor.showStatus(error); })
{
    setObjectName("templatePalette");
    setAccessibleName(tr("Templates"));
    setViewMode(IconMode);
    setMovement(Static);
    setResizeMode(Adjust);
    setUniformItemSizes(true);
    setIconSize({templatePreviewSize, templatePreviewSize});
    connect(&editor, &Editor::documentSwitched, this, &TemplatePalette::search);
    connect(&editor, &Editor::documentSaved, this, &TemplatePalette::search);
    connect(&editor, &Editor::imagesChanged, this, &TemplatePalette::fill);
    connect(&editor.project(), &OpenProject::changed, this, [this](const ProjectDiff& changes) {
        if (isVisible() && !changes.templates.empty()) {
            fill();
        }
    });
    connect(&editor, &Editor::mapChanged, this, [this](const MapDiff& changes) {
        if (isVisible() && changes.before()->projectFiles != changes.after()->projectFiles) {
            fill();
        }
    });
}

std::filesystem::path TemplatePalette::chosenFile() const
{
    return currentItem() != nullptr && currentItem()->isSelected()
               ? toPath(currentItem()->data(Qt::UserRole).toString())
               : std::filesystem::path();
}

TemplateRef TemplatePalette::takeChosen()
{
    const std::filesystem::path file = chosenFile();
    OpenProject& project = m_editor.project();
    if (file.empty()) {
        return {};
    }
    try {
        if (!project.current().templates.contains(file)) {
            project.addTemplate(readTemplate(file, project.readOptions()));
        }
        TemplateRef content = project.current().templates.at(file);
        if (!content->tileset.empty() && !project.current().tilesets.contains(content->tileset)) {
            project.addTileset(readTileset(content->tileset, project.readOptions()));
        }
        return content;
    } catch (const Error& error) {
        clearSelection();
        m_editor.showError(tr("%1 cannot be used.").arg(toQt(file.filename())), toQt(error));
        return {};
    }
}

void TemplatePalette::choose(const std::filesystem::path& file)
{
    m_found.parts.templates.try_emplace(file); // The search may not have got to it.
    fill();
    for (int row = 0; row < count(); ++row) {
        if (toPath(item(row)->data(Qt::UserRole).toString()) == file) {
            setCurrentRow(row);
        }
    }
}

void TemplatePalette::search()
{
    const Document* document = m_editor.document();
    const std::filesystem::path map = document != nullptr ? document->map().place() : std::filesystem::path();
    if (map.empty() || !isInFolder(map, m_found.folder)) {
        m_work.cancel();
        m_found = {};
    }
    // Not behind another panel's tab: a project may be thousands of files.
    m_isOutdated = visibleRegion().isEmpty();
    if (!m_isOutdated && !map.empty()) {
        m_work.runNext([map, options = m_editor.project().readOptions(),
                        &images = m_editor.images()](Progress& progress) mutable {
            options.progress = &progress;
            const ProjectPlace place = findProject(map, options);
            TilesetUsers users = findUsers(
                {.wantsTemplate = [](const ObjectTemplate&) { return true; }}, place,
                [](const std::filesystem::path&) { return false; }, options);
            Found found{place.folder, {}, std::move(users.unreadable)};
            for (const ObjectTemplate& content : users.templates) {
                try {
                    if (!content.tileset.empty()) {
                        auto& tilesets = found.parts.tilesets;
                        if (!tilesets.contains(content.tileset)) {
                            tilesets.emplace(content.tileset, readTileset(content.tileset, options));
                        }
                        images.image(tilesets.at(content.tileset)
                                         ->imageOf(static_cast<int>(withoutFlags(content.object.gid)) - 1));
                    }
                    found.parts.templates.emplace(content.path, content);
                } catch (const Error& error) {
                    found.unreadable.push_back({content.path, "", error.what()});
                }
            }
            return found;
        });
    }
    if (isVisible() || document == nullptr) {
        fill();
    }
}

void TemplatePalette::fill()
{
    const std::filesystem::path chosen = chosenFile();
    const Document* document = m_editor.document();
    std::map<std::filesystem::path, TemplateRef> templates;
    if (document != nullptr) {
        templates = m_found.parts.templates;
        const std::set<std::filesystem::path> used = m_editor.project().sharedFilesOf(document->id());
        for (const auto& [file, content] : m_editor.project().current().templates) {
            if (templates.contains(file) || used.contains(file)) {
                templates[file] = content;
            }
        }
        for (const Message& problem : m_found.unreadable) {
            templates.try_emplace(problem.file);
        }
    }
    {
        const QSignalBlocker quiet(this);
        clear();
        for (const auto& [file, content] : templates) {
            auto* entry = new QListWidgetItem(content ? previewOf(*content) : themedIcon("warning"),
                                              toQt(file.stem()), this);
            entry->setData(Qt::UserRole, toQt(file));
            entry->setSizeHint({templatePreviewSize + 26, templatePreviewSize + fontMetrics().height() + 10});
            entry->setToolTip(
                plainToolTip(toQt(m_found.folder.empty() ? file : file.lexically_proximate(m_found.folder))));
            if (file == chosen) {
                setCurrentItem(entry);
            }
        }
    }
    if (chosenFile() != chosen) {
        emit itemSelectionChanged();
    }
}

QIcon TemplatePalette::previewOf(const ObjectTemplate& content) const
{
    const Shared<Tileset>* tileset = nullptr;
    for (const Project* parts : {&m_found.parts, &m_editor.project().current()}) {
        tileset = parts->tilesets.contains(content.tileset) ? &parts->tilesets.at(content.tileset) : tileset;
    }
    Map holder = mapOfTemplate(content, tileset);
    holder.grid = m_editor.document()->map().grid;
    holder.projectFiles = m_editor.document()->map().projectFiles;
    const ObjectLayer& layer = *holder.layers.front().as<ObjectLayer>();
    const Shared<MapObject>& object = layer.objects->front();
    Bounds bounds = PlacedObject::onMap(holder, object, {}).bounds();
    if (bounds.width() == 0 && bounds.height() == 0) {
        // Around its marker.
        bounds = moved(grown(bounds, 20), {0, object->shape == ObjectShape::Point ? -15.0 : 0.0});
    }
    const double room = templatePreviewSize - 6;
    const double fit = room / std::max(bounds.width(), bounds.height());
    const double scale = fit > 1 ? std::floor(fit) : fit;

    QImage picture =
        thumbnailOf(grown(Bounds::at(centreOf(bounds)), templatePreviewSize / scale / 2),
                    iconSize() * devicePixelRatioF(), [&](QPainter& painter) {
                        MapRenderer(holder, m_editor.images()).drawObject(painter, *object, layer);
                    });
    picture.setDevicePixelRatio(devicePixelRatioF());
    return pictureIcon(QPixmap::fromImage(picture));
}

void TemplatePalette::paintEvent(QPaintEvent* event)
{
    QListWidget::paintEvent(event);
    if (std::exchange(m_isOutdated, false)) {
        QMetaObject::invokeMethod(this, &TemplatePalette::search, Qt::QueuedConnection);
    }
    if (count() == 0) {
        paintPlaceholder(*viewport(),
                         m_work.isBusy()
                             ? tr("Looking for templates…")
                             : tr("No templates yet. Select an object, and choose Save as Template."));
    }
}

} // namespace tileweld
