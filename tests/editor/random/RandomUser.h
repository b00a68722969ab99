#pragma once

#include "tests/editor/EditorFixture.h"

#include <QTimer>

#include <QPointer>
#include <random>

namespace tileweld::test {

/// Uses the window at random: any action of the registry, any tool, and any control of any panel or dialog.
class RandomUser {
public:
    enum class Reach {
        OneDocument, ///< It never leaves the current document, and writes no file.
        Everything,  ///< Anything but quitting. It names only files in the scratch folder.
    };

    /// Half of its actions have an id that starts with one of `favourites`, if there are any.
    RandomUser(EditorFixture& window, unsigned seed, Reach reach, QStringList favourites = {});

    void act();

private:
    int below(qsizetype count) { return static_cast<int>(m_random() % count); }

    template <typename List>
    auto oneOf(const List& list)
    {
        return list[below(std::ssize(list))];
    }

    bool hasMap() const { return m_window.editor().document() != nullptr; }
    Vec2 anyPixel();
    Qt::KeyboardModifiers anyModifiers();
    Qt::Key anyKey();

    void runAction();
    void pickTool();
    void makeGesture();
    void pickTilesAndLayer();
    void usePanel();
    void useControlOf(const QWidget& parent);
    void answerPopups();
    void answerDialog();

    EditorFixture& m_window;
    std::mt19937 m_random;
    Reach m_reach;
    QStringList m_favourites;
    QPointer<QWidget> m_panel; ///< It stays there for a few actions.
    QTimer m_answerer;
};

} // namespace tileweld::test
