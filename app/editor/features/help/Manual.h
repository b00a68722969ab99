#pragma once

#include <QTextBlock>

#include <vector>

namespace tileweld {

/// A heading and the text up to the next one.
struct ManualSection {
    QString link; ///< Such as "editor.md#keys".
    QString title;
    QString text;

    /// Whether each is in the title or the text, in any case.
    bool mentions(const QStringList& words) const;
};

struct ManualPage {
    QString file;
    std::vector<ManualSection> sections; ///< The first has the page's title.
};

/// The files that the README's table links to, in its order.
QStringList listedManualFiles();
/// Every page of :/manual, the listed ones first.
std::vector<ManualPage> readManual();

/// Replaces the document's content with that Markdown file's. False if it cannot be read.
bool readMarkdown(const QString& file, QTextDocument& document);
/// What links call a heading, by GitHub's rule. Empty for any other block.
QString headingAnchor(const QTextBlock& block);

} // namespace tileweld
