#pragma once

#include <QPushButton>

namespace tileweld {

struct Sample;

/// A button that shows a sample's picture, title and summary.
class SampleCard : public QPushButton {
public:
    explicit SampleCard(const Sample& sample);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QSize sizeAtWidth(int width) const;
    int heightForWidth(int width) const override { return sizeAtWidth(width).height(); }

    QPixmap m_picture;
};

} // namespace tileweld
