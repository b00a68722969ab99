#include "editor/features/play/PlayerCharacter.h"

#include "editor/features/Editor.h"
#include "editor/features/files/GameSettings.h"
#include "tileweld/edit/rules/Roles.h"
#include "tileweld/model/CharacterMeasures.h"

namespace tileweld {

PlayerCharacter::PlayerCharacter(Editor& editor) : QObject(&editor), m_editor(editor)
{
    connect(&editor, &Editor::documentRemoved, this,
            [this](Document* document) { m_trials.erase(document); });
}

PlayerCharacter& PlayerCharacter::of(Editor& editor)
{
    auto* existing = editor.findChild<PlayerCharacter*>({}, Qt::FindDirectChildrenOnly);
    return existing != nullptr ? *existing : *new PlayerCharacter(editor);
}

CharacterSettings PlayerCharacter::trial() const
{
    const auto found = m_trials.find(m_editor.document());
    return found != m_trials.end() ? found->second : CharacterSettings();
}

reach::Figures PlayerCharacter::figures() const
{
    return reach::figuresOf(m_editor.document()->map(), trial());
}

void PlayerCharacter::set(std::optional<double> CharacterSettings::* figure, double value,
                          const QString& mergeKey)
{
    Document& document = *m_editor.document();
    if (document.map().settingsFile() != nullptr && trial() == CharacterSettings()) {
        document.edit(
            tr("Change Character"), [&](Map& map) { editCharacter(map).*figure = value; }, mergeKey);
    } else {
        m_trials[&document].*figure = value;
        emit trialChanged();
    }
}

void PlayerCharacter::reset()
{
    Document& document = *m_editor.document();
    m_trials.erase(&document);
    if (document.map().settingsFile() != nullptr) {
        document.edit(tr("Reset Character"),
                      [](Map& map) { editCharacter(map) = {.preserved = editCharacter(map).preserved}; });
    }
    emit trialChanged();
}

bool PlayerCharacter::keep()
{
    if (!obtainSettingsFile(m_editor)) {
        return false;
    }
    const CharacterSettings tried = trial();
    m_trials.erase(m_editor.document());
    m_editor.document()->edit(tr("Change Character"), [&](Map& map) {
        for (const CharacterMeasure& measure : characterMeasures) {
            if (tried.*measure.member) {
                editCharacter(map).*measure.member = tried.*measure.member;
            }
        }
    });
    emit trialChanged();
    return true;
}

} // namespace tileweld
