#pragma once

#include <QTextBrowser>
#include <QTimer>

namespace tileweld {

/// Shows a bundled Markdown file in the palette's colours, with its pictures no wider than the view.
class MarkdownView : public QTextBrowser {
    Q_OBJECT

public:
    MarkdownView();

    /// From its top, or from the heading with that anchor.
    void showFile(const QString& file, const QString& anchor = {});
    /// Marks those words, and scrolls on to the next of them if none is in view.
    void highlight(const QStringList& words);

    QVariant loadResource(int type, const QUrl& name) override;

signals:
    /// A link within the bundle, such as "editor.md#keys". Others go to the desktop's browser.
    void linkFollowed(const QString& link);

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void scrollTo(const QTextBlock& block);
    void typeset();
    void fitPictures();
    QString besideFile(const QString& name) const;

    QString m_file;
    int m_lastWidth = 0;
    int m_topBlock = 0;   ///< When a resize began.
    QTimer m_resizePause; ///< Scaling the pictures at each step would make a resize lag.
};

} // namespace tileweld
