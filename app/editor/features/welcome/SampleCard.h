#pragma once

#include "editor/session/LatestWork.h"

#include <QImage>
#include <QPushButton>

namespace tileweld {

struct Sample;

/// A button that shows a sample's picture, title and summary.
class SampleCard : public QPushButton {
    Q_OBJECT

public:
    explicit SampleCard(const Sample& sample);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

    bool hasPicture() const { return m_picture && !m_picture->isNull(); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QSize sizeAtWidth(int width) const;
    int heightForWidth(int width) const override { return sizeAtWidth(width).height(); }

    QString m_sampleName;
    std::optional<QImage> m_picture; ///< Null if it could not be drawn.
    LatestWork<QImage> m_drawing;
};

} // namespace tileweld
