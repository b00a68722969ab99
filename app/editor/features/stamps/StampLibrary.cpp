#include "editor/features/stamps/StampLibrary.h"

#include "editor/features/stamps/StampFiles.h"
#include "editor/widgets/Background.h"
#include "editor/workbench/Workbench.h"
#include "render/Extents.h"
#include "render/ImageCache.h"
#include "render/MapRenderer.h"
#include "render/QtTypes.h"
#include "render/Thumbnail.h"
#include "tileweld/edit/cells/StampMap.h"
#include "tileweld/edit/cells/StampShapes.h"

#include <QCollator>
#include <QMainWindow>
#include <QPainter>
#include <QSettings>
#include <QUuid>

namespace tileweld {
namespace {

QString settingOfStampKey(int key)
{
    return QString("stamps/key%1").arg(key);
}

void requireTilesetsOfStamp(const Map& stored)
{
    for (const MapTileset& entry : stored.tilesets) {
        if (entry.tileset->missing) {
            throw Error({.file = entry.tileset->path, .cause = "the stamp's tileset is not there"});
        }
    }
}

QImage pictureOfVariation(Map stored, const Stamp& variation, ImageCache& images)
{
    constexpr int side = 96;
    stored.grid = gridOfStamp(variation, stored.grid);
    stored.tilesets = variation.tilesets;
    stored.layers.clear();
    for (const StampLayer& layer :
         variation.layers.empty() ? std::vector<StampLayer>{{{}, variation.cells}} : variation.layers) {
        stored.layers.push_back({.content = TileLayer{layer.cells}});
    }
    const Bounds area =
        drawnBounds(stored.grid, {0, 0, variation.width, variation.height}, tileReach(stored));
    return thumbnailOf(area, {side, side},
                       [&](QPainter& painter) { MapRenderer(stored, images).drawMap(painter, area); });
}

std::vector<StampLibrary::Entry> readStampEntries(const StampFiles& files, Progress& progress)
{
    ImageCache images;
    std::vector<StampLibrary::Entry> entries;
    for (const QString& id : files.ids()) {
        Progress::report(&progress, 0);
        StampLibrary::Entry& entry = entries.emplace_back(StampLibrary::Entry{.id = id, .name = id});
        try {
            const Map stored = files.read(id);
            entry.name = nameOfStamp(stored);
            requireTilesetsOfStamp(stored);
            for (const Stamp& variation : variationsIn(stored)) {
                entry.variations.push_back({pictureOfVariation(stored, variation, images),
                                            {variation.width, variation.height},
                                            std::max(static_cast<int>(variation.layers.size()), 1),
                                            variation.probability});
            }
        } catch (const Error& error) {
            entry.problem = toQt(error);
        }
    }
    QCollator collator;
    collator.setNumericMode(true);
    std::ranges::stable_sort(entries, collator, &StampLibrary::Entry::name);
    return entries;
}

bool areSameStamps(const Map& first, const Map& second)
{
    const auto isSameTileset = [](const MapTileset& ours, const MapTileset& theirs) {
        return ours.firstGid == theirs.firstGid && ours.tileset->path == theirs.tileset->path &&
               ours.tileset->name == theirs.tileset->name &&
               ours.tileset->image.path == theirs.tileset->image.path;
    };
    const auto isSameLayer = [](const StampLayer& ours, const StampLayer& theirs) {
        return ours.name == theirs.name && ours.cells == theirs.cells;
    };
    const auto isSameVariation = [&](const Stamp& ours, const Stamp& theirs) {
        return ours.width == theirs.width && ours.height == theirs.height && ours.cells == theirs.cells &&
               std::ranges::equal(ours.layers, theirs.layers, isSameLayer);
    };
    return std::ranges::equal(first.tilesets, second.tilesets, isSameTileset) &&
           std::ranges::equal(variationsIn(first), variationsIn(second), isSameVariation);
}

} // namespace

StampLibrary::StampLibrary(Workbench& workbench)
    : QObject(&workbench), m_workbench(workbench),
      m_reading(
          [this](std::vector<Entry> entries) {
              m_entries = std::move(entries);
              emit changed();
          },
          [&workbench](const QString& error) {
              workbench.showStatus(tr("Cannot read the saved stamps: %1").arg(error));
          })
{
}

void StampLibrary::reload()
{
    m_reading.cancel();
    m_reading.runNext([files = StampFiles(m_workbench.project())](Progress& progress) {
        return readStampEntries(files, progress);
    });
}

bool StampLibrary::attempt(const QString& failure, const std::function<void()>& work)
{
    try {
        return runWithProgress(m_workbench.window(), tr("Working on the stamps…"),
                               [&](Progress&) { work(); });
    } catch (const Error& error) {
        m_workbench.showError(failure, toQt(error));
        return false;
    }
}

QString StampLibrary::add()
{
    const StampFiles files(m_workbench.project());
    const Stamp stamp = m_workbench.stamp();
    Map stored = emptyStampMap(m_workbench.document()->map());
    QString id = QUuid::createUuid().toString(QUuid::Id128) + ".tmx";
    const bool isSaved = attempt(tr("The stamp could not be saved."), [&] {
        addVariations(stored, stamp);
        QStringList names;
        for (const QString& otherId : files.ids()) {
            try {
                const Map other = files.read(otherId);
                if (areSameStamps(stored, other)) {
                    id = otherId;
                    return;
                }
                names.append(nameOfStamp(other));
            } catch (const Error&) {
                continue; // The list says what is wrong with it.
            }
        }
        int number = 1;
        while (names.contains(tr("Stamp %1").arg(number))) {
            ++number;
        }
        setNameOfStamp(stored, tr("Stamp %1").arg(number));
        files.write(id, stored);
    });
    reload();
    return isSaved ? id : QString();
}

void StampLibrary::change(const QString& id, const std::function<void(Map&)>& edit)
{
    const StampFiles files(m_workbench.project());
    attempt(tr("The stamp could not be changed."), [&] {
        Map stored = files.read(id);
        edit(stored);
        files.write(id, stored);
    });
    reload();
}

void StampLibrary::addVariation(const QString& id)
{
    change(id, [stamp = m_workbench.stamp()](Map& stored) { addVariations(stored, stamp); });
}

void StampLibrary::rename(const QString& id, const QString& name)
{
    change(id, [&](Map& stored) { setNameOfStamp(stored, name); });
}

void StampLibrary::setProbability(const QString& id, std::size_t variation, double probability)
{
    change(id, [&](Map& stored) {
        if (variation < stored.layers.size()) {
            setVariationProbability(stored, variation, probability);
        }
    });
}

void StampLibrary::removeVariation(const QString& id, std::size_t variation)
{
    change(id, [&](Map& stored) {
        if (variation < stored.layers.size()) {
            stored.layers.erase(stored.layers.begin() + static_cast<std::ptrdiff_t>(variation));
        }
    });
}

void StampLibrary::remove(const QString& id)
{
    const StampFiles files(m_workbench.project());
    if (attempt(tr("The stamp could not be removed."), [&] { files.remove(id); })) {
        setKey(id, 0);
    }
    reload();
}

void StampLibrary::use(const QString& id, std::optional<std::size_t> variation)
{
    const StampFiles files(m_workbench.project());
    Stamp stamp;
    const bool isRead = attempt(tr("The stamp cannot be used."), [&] {
        const Map stored = files.read(id);
        requireTilesetsOfStamp(stored);
        std::vector<Stamp> variations = variationsIn(stored);
        if (variation && *variation < variations.size()) {
            variations = {Stamp(variations[*variation])};
        }
        stamp = stampOfVariations(std::move(variations));
        if (stamp.isEmpty()) {
            throw Error({.file = stored.path, .cause = "the stamp has no tiles"});
        }
    });
    if (isRead) {
        m_workbench.setStamp(std::move(stamp));
    }
}

QString StampLibrary::idOfKey(int key)
{
    return QSettings().value(settingOfStampKey(key)).toString();
}

int StampLibrary::keyOf(const QString& id)
{
    for (int key = 1; key <= lastKey; ++key) {
        if (idOfKey(key) == id) {
            return key;
        }
    }
    return 0;
}

void StampLibrary::setKey(const QString& id, int key)
{
    if (const int old = keyOf(id); old != 0) {
        QSettings().remove(settingOfStampKey(old));
    }
    if (key != 0) {
        QSettings().setValue(settingOfStampKey(key), id);
    }
    emit changed();
}

} // namespace tileweld
