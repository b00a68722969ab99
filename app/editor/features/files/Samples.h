#pragma once

#include <QStringList>

#include <filesystem>
#include <vector>

namespace tileweld {

class Document;
class Editor;

struct Sample {
    QString name; ///< Of :/samples/NAME.tmx or, for a game, of :/samples/NAME/NAME.world.
    QString title;
    QString summary;
};

std::vector<Sample> bundledSamples();

/// Where the sample's map or world is, after it has been unpacked if need be. Any thread may ask.
std::filesystem::path sampleFile(const QString& name);

/// Opens a copy: of a map, one that has no file yet. Null on failure, which is shown to the user.
Document* openSample(Editor& editor, const QString& name);

/// Copies the samples' pictures that the map uses into `folder`, and points the map at the copies, so that it
/// can be moved and shared. It replaces no file. Returns the copies' names. Throws Error.
QStringList adoptSamplePictures(Document& document, const std::filesystem::path& folder);

} // namespace tileweld
