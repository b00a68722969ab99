#pragma once

#include "editor/features/play/world/PlayInput.h"

#include <QObject>

#include <functional>
#include <set>

class QKeyEvent;

namespace tileweld {

class Editor;

/// While it lives, the bare arrow keys and Escape are the play test's. Like Space, they count while the
/// canvas has the focus or the pointer, unless text is being typed. Every other key stays the editor's.
class PlayKeys : public QObject {
public:
    PlayKeys(Editor& editor, std::function<void()> escape);

    /// The keys that are held, and those that were tapped since the last call.
    PlayInput take();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool wants(const QKeyEvent& event) const;

    Editor& m_editor;
    std::function<void()> m_escape;
    std::set<int> m_held;
    std::set<int> m_tapped;
};

} // namespace tileweld
