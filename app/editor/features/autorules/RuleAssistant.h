#pragma once

#include "tileweld/model/LdtkProject.h"

class QComboBox;
class QWidget;

namespace tileweld {

class Editor;

/// Asks where a terrain's 16 or 47 tiles lie in the sheet, and makes its rules. Nothing if the user cancels.
std::optional<RuleGroup> askForTerrainRules(Editor& editor, QWidget& parent, const Shared<Tileset>& sheet,
                                            const LayerDefinition& source);

/// Lists what a pattern can ask for, each with its entry as its data. What was chosen stays so.
void offerEntries(QComboBox& box, const LayerDefinition& source);

} // namespace tileweld
