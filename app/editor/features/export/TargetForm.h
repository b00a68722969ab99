#pragma once

#include "tileweld/export/ExportOptions.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QLineEdit;
class QSpinBox;

namespace tileweld {

/// The controls for one export target.
class TargetForm : public QWidget {
    Q_OBJECT

public:
    /// Files are shown and typed relative to `folder`.
    explicit TargetForm(std::filesystem::path folder);

    void setTarget(const ExportOptions& target);

signals:
    void edited(const tileweld::ExportOptions& target);

private:
    void connectControls();
    void edit(const std::function<void(ExportOptions&)>& change);
    void chooseFile(const std::filesystem::path& file);
    void browse();
    void showTarget();

    std::filesystem::path m_folder;
    ExportOptions m_target;
    QComboBox* m_format;
    QLineEdit* m_file;
    QComboBox* m_shape;
    QSpinBox* m_maxVertices;
    QDoubleSpinBox* m_simplify;
    QDoubleSpinBox* m_pixelsPerUnit;
    QDoubleSpinBox* m_radius;
    QLineEdit* m_name;
    QCheckBox* m_sources;
    QCheckBox* m_tiles;
    QCheckBox* m_occluders;
};

} // namespace tileweld
