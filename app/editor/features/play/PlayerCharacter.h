#pragma once

#include "tileweld/analysis/reach/Routes.h"

#include <QObject>

#include <map>

namespace tileweld {

class Document;
class Editor;

/// The character that the current map is played and judged with. It is the project's. Until a map has a
/// `tileweld.json`, changes to it are only tried out, and last as long as the tab.
class PlayerCharacter : public QObject {
    Q_OBJECT

public:
    static PlayerCharacter& of(Editor& editor);

    /// What beats the project's figures.
    CharacterSettings trial() const;
    reach::Figures figures() const;
    void set(std::optional<double> CharacterSettings::* figure, double value, const QString& mergeKey);
    void reset();
    /// Asks where to make a `tileweld.json` if there is none, and moves the trial there. False if there still
    /// is none.
    bool keep();

signals:
    /// The map's own changes are not announced.
    void trialChanged();
    /// For the play test to run.
    void routeRequested(const std::shared_ptr<const tileweld::reach::Route>& route);

private:
    explicit PlayerCharacter(Editor& editor);

    Editor& m_editor;
    std::map<const Document*, CharacterSettings> m_trials;
};

} // namespace tileweld
