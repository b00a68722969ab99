#pragma once

#include "editor/canvas/Overlay.h"
#include "editor/session/LatestWork.h"
#include "tileweld/rules/automap/RuleMap.h"

#include <QObject>

namespace tileweld {

class Editor;

/// While the current map is a rule map, finds its rules and mistakes after each edit, and outlines them.
class RuleOutlines : public QObject, private Overlay {
    Q_OBJECT

public:
    RuleOutlines(Editor& editor, QObject* parent);

    /// Null unless the current map is a rule map that has been looked at.
    const automap::RuleMap* ruleMap() const { return m_ruleMap.get(); }

signals:
    void changed();
    /// The user has come to a rule map, or has made the current map one.
    void appeared();

private:
    void examine();
    void show(std::shared_ptr<const automap::RuleMap> ruleMap);
    void paint(QPainter& painter, const CanvasView& view) override;

    Editor& m_editor;
    std::shared_ptr<const automap::RuleMap> m_ruleMap;
    LatestWork<std::shared_ptr<const automap::RuleMap>> m_work;
};

} // namespace tileweld
