#pragma once

#include "editor/features/properties/FormDialog.h"

#include <filesystem>

namespace tileweld {

/// The fields of one template. Its instances follow each change.
class TemplateDialog : public FormDialog {
    Q_DECLARE_TR_FUNCTIONS(TemplateDialog)

public:
    explicit TemplateDialog(Editor& host);

    /// The open project has that template.
    void present(const std::filesystem::path& file);

protected:
    void follow() override;
    void edit(const QString& text, const FieldForm::Change& change, const QString& mergeKey) override;

private:
    Map holder() const;

    std::filesystem::path m_file;
};

} // namespace tileweld
