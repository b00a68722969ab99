#pragma once

#include "editor/features/properties/PanelField.h"

namespace tileweld {

/// The widget that edits a field, and the way to make it show a value.
struct FieldControl {
    QWidget* widget = nullptr;
    /// It overwrites what is being typed, and commits nothing.
    std::function<void(const PanelField&)> show;
};

/// `commit` is called when the user has finished giving a value. A heading has no control.
FieldControl createControl(const PanelField& field, const std::function<void(const QVariant&)>& commit);

} // namespace tileweld
