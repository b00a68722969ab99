#include "editor/features/help/Manual.h"

#include <QDir>
#include <QRegularExpression>
#include <QTextDocument>

namespace tileweld {

namespace {

QString bundledText(const QString& file)
{
    QFile source(file);
    return source.open(QIODevice::ReadOnly) ? QString::fromUtf8(source.readAll()) : QString();
}

ManualPage readManualPage(const QString& file)
{
    QTextDocument document;
    readMarkdown(":/manual/" + file, document);
    ManualPage page{file, {{.link = file, .title = document.begin().text()}}};
    for (QTextBlock block = document.begin().next(); block.isValid(); block = block.next()) {
        if (const QString anchor = headingAnchor(block); !anchor.isEmpty()) {
            page.sections.push_back({.link = file + '#' + anchor, .title = block.text()});
        } else {
            page.sections.back().text += block.text() + '\n';
        }
    }
    return page;
}

} // namespace

bool ManualSection::mentions(const QStringList& words) const
{
    return std::ranges::all_of(words, [this](const QString& word) {
        return title.contains(word, Qt::CaseInsensitive) || text.contains(word, Qt::CaseInsensitive);
    });
}

QStringList listedManualFiles()
{
    const QRegularExpression row(R"(^\| \[[^\]]+\]\(resources/manual/([^)]+)\))",
                                 QRegularExpression::MultilineOption);
    QStringList files;
    for (auto rows = row.globalMatch(bundledText(":/README.md")); rows.hasNext();) {
        files.append(rows.next().captured(1));
    }
    return files;
}

std::vector<ManualPage> readManual()
{
    QStringList files = listedManualFiles() + QDir(":/manual").entryList({"*.md"});
    files.removeDuplicates();
    std::vector<ManualPage> pages;
    std::ranges::transform(files, std::back_inserter(pages), readManualPage);
    return pages;
}

bool readMarkdown(const QString& file, QTextDocument& document)
{
    const QString text = bundledText(file);
    document.setMarkdown(text, {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
    return !text.isEmpty();
}

QString headingAnchor(const QTextBlock& block)
{
    static const QRegularExpression punctuation(R"([^\w\- ])",
                                                QRegularExpression::UseUnicodePropertiesOption);
    return block.blockFormat().headingLevel() > 0
               ? block.text().toLower().remove(punctuation).replace(' ', '-')
               : QString();
}

} // namespace tileweld
