#pragma once

#include <QString>

#include <vector>

namespace tileweld {

class Document;
class Editor;

struct Sample {
    QString name; ///< Of :/samples/NAME.tmx and :/thumbnails/NAME.png.
    QString title;
    QString summary;
};

std::vector<Sample> bundledSamples();

/// Opens a copy that has no file yet. Null on failure, which is shown to the user.
Document* openSample(Editor& editor, const QString& name);

} // namespace tileweld
