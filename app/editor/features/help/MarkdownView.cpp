#include "editor/features/help/MarkdownView.h"

#include "editor/features/help/Manual.h"

#include <QAbstractTextDocumentLayout>
#include <QDesktopServices>
#include <QDir>
#include <QFontDatabase>
#include <QImageReader>
#include <QScrollBar>
#include <QTextTable>

namespace tileweld {

namespace {

constexpr int roomAboveBlock = 8;

/// Selects each run of one format.
std::vector<QTextCursor> formatRuns(QTextDocument& document)
{
    std::vector<QTextCursor> runs;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        for (auto run = block.begin(); !run.atEnd(); ++run) {
            QTextCursor& cursor = runs.emplace_back(&document);
            cursor.setPosition(run.fragment().position());
            cursor.setPosition(run.fragment().position() + run.fragment().length(), QTextCursor::KeepAnchor);
        }
    }
    return runs;
}

QColor faintInk(const QPalette& palette, int alpha)
{
    QColor color = palette.text().color();
    color.setAlpha(alpha);
    return color;
}

bool isCodeBlock(const QTextBlock& block)
{
    return block.isValid() && block.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
}

void typesetBlock(const QTextBlock& block, const QPalette& palette)
{
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    if (isCodeBlock(block)) {
        format.setBackground(faintInk(palette, 18));
        format.setNonBreakableLines(false);
        format.setTopMargin(isCodeBlock(block.previous()) ? 0 : 10);
        format.setBottomMargin(isCodeBlock(block.next()) ? 0 : 10);
    } else if (format.headingLevel() > 0) {
        format.setTopMargin(block.previous().isValid() ? 22 : 0);
        format.setBottomMargin(8);
    } else if (cursor.currentTable() == nullptr) {
        format.setTopMargin(block.textList() != nullptr ? 3 : 9);
        format.setBottomMargin(format.topMargin());
        format.setLineHeight(2, QTextBlockFormat::LineDistanceHeight);
    }
    cursor.setBlockFormat(format);
}

void typesetTable(QTextTable& table, const QPalette& palette)
{
    QTextTableFormat format = table.format();
    format.setBorderCollapse(true);
    format.setBorder(1);
    format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
    format.setBorderBrush(palette.mid());
    format.setCellSpacing(0);
    format.setCellPadding(5);
    format.setTopMargin(8);
    format.setBottomMargin(8);
    table.setFormat(format);
    for (int column = 0; column < table.columns(); ++column) {
        QTextTableCell cell = table.cellAt(0, column);
        QTextCharFormat heading = cell.format();
        heading.setBackground(faintInk(palette, 18));
        cell.setFormat(heading);
    }
}

} // namespace

MarkdownView::MarkdownView()
{
    setOpenLinks(false);
    document()->setDocumentMargin(18);
    document()->setIndentWidth(24);
    m_resizePause.setSingleShot(true);
    m_resizePause.setInterval(std::chrono::milliseconds(60));
    connect(&m_resizePause, &QTimer::timeout, this, [this] {
        fitPictures();
        scrollTo(document()->findBlockByNumber(m_topBlock));
    });
    connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
        if (!link.isRelative()) {
            QDesktopServices::openUrl(link);
        } else {
            emit linkFollowed((link.path().isEmpty() ? QFileInfo(m_file).fileName() : QString()) +
                              link.toString());
        }
    });
}

void MarkdownView::showFile(const QString& file, const QString& anchor)
{
    if (std::exchange(m_file, file) != file) {
        typeset();
    }
    QTextBlock target = document()->begin();
    while (target.isValid() && headingAnchor(target) != anchor) {
        target = target.next();
    }
    const bool isFound = !anchor.isEmpty() && target.isValid();
    target = isFound ? target : document()->begin();
    m_topBlock = target.blockNumber();
    setTextCursor(QTextCursor(target));
    scrollTo(target);
}

void MarkdownView::scrollTo(const QTextBlock& block)
{
    // Asking for the size finishes the layout, and so sets the scroll bar's range.
    document()->documentLayout()->documentSize();
    const int top = qRound(document()->documentLayout()->blockBoundingRect(block).top());
    verticalScrollBar()->setValue(block.blockNumber() > 0 ? top - roomAboveBlock : 0);
}

void MarkdownView::highlight(const QStringList& words)
{
    QTextCharFormat marked;
    marked.setBackground(QColor(255, 200, 40, 110));
    marked.setFontUnderline(true);
    QList<ExtraSelection> marks;
    std::optional<QTextCursor> next;
    for (const QString& word : words) {
        for (QTextCursor at = document()->find(word); !at.isNull(); at = document()->find(word, at)) {
            marks.append({at, marked});
            if (at >= textCursor() && (!next || at < *next)) {
                next = at;
            }
        }
    }
    setExtraSelections(marks);
    if (next && cursorRect(*next).bottom() > viewport()->height()) {
        verticalScrollBar()->setValue(verticalScrollBar()->value() + cursorRect(*next).top() -
                                      viewport()->height() / 2);
    }
}

void MarkdownView::typeset()
{
    readMarkdown(m_file, *document());
    QTextCursor whole(document());
    whole.beginEditBlock();
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        typesetBlock(block, palette());
    }
    for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            typesetTable(*table, palette());
        }
    }
    const QString codeFamily = QFontDatabase::systemFont(QFontDatabase::FixedFont).family();
    for (QTextCursor& run : formatRuns(*document())) {
        QTextCharFormat format = run.charFormat();
        if (format.isAnchor()) {
            format.setForeground(palette().link());
            format.setFontUnderline(true);
        }
        if (isCodeBlock(run.block()) || format.fontFixedPitch() || format.font().family() == codeFamily) {
            format.setFontFamilies({codeFamily, "monospace"});
            format.clearProperty(QTextFormat::FontPixelSize);
            format.setFontPointSize(QFontInfo(font()).pointSizeF() * 0.95);
        }
        run.setCharFormat(format);
    }
    whole.endEditBlock();
    fitPictures();
}

void MarkdownView::fitPictures()
{
    // Whether or not the scroll bar shows, which the pictures' height decides in turn.
    const double room = maximumViewportSize().width() - verticalScrollBar()->sizeHint().width() -
                        2 * document()->documentMargin() - 4;
    for (QTextCursor& run : formatRuns(*document())) {
        if (QTextImageFormat format = run.charFormat().toImageFormat(); format.isValid()) {
            const QSizeF size = QImageReader(besideFile(format.name())).size();
            const QSizeF fitted = size * std::clamp(room / size.width(), 0.1, 1.0);
            format.setWidth(fitted.width());
            format.setHeight(fitted.height());
            // The layout would scale without smoothing, which breaks the text in screenshots up.
            document()->addResource(QTextDocument::ImageResource, format.name(),
                                    QImage(besideFile(format.name()))
                                        .scaled((fitted * devicePixelRatio()).toSize(), Qt::IgnoreAspectRatio,
                                                Qt::SmoothTransformation));
            run.setCharFormat(format);
        }
    }
}

QString MarkdownView::besideFile(const QString& name) const
{
    return QFileInfo(m_file).dir().filePath(name);
}

QVariant MarkdownView::loadResource(int /*type*/, const QUrl& name)
{
    return QImage(besideFile(name.path()));
}

void MarkdownView::changeEvent(QEvent* event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && !m_file.isEmpty()) {
        const int position = verticalScrollBar()->value();
        typeset();
        verticalScrollBar()->setValue(position);
    }
}

void MarkdownView::resizeEvent(QResizeEvent* event)
{
    // The event is the viewport's, which also changes with the scroll bar, in the middle of typesetting.
    if (std::exchange(m_lastWidth, width()) != width()) {
        if (!m_resizePause.isActive()) {
            m_topBlock = cursorForPosition({0, 2 * roomAboveBlock}).blockNumber();
        }
        m_resizePause.start();
    }
    QTextBrowser::resizeEvent(event);
}

} // namespace tileweld
