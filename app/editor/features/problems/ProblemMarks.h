#pragma once

#include "editor/canvas/Overlay.h"
#include "tileweld/analysis/problems/Problems.h"

namespace tileweld {

class Canvas;

/// Rings the places of one problem on the canvas, and the current one boldly.
class ProblemMarks : public Overlay {
public:
    explicit ProblemMarks(Canvas& canvas);
    ~ProblemMarks() override;
    ProblemMarks(const ProblemMarks&) = delete;
    ProblemMarks& operator=(const ProblemMarks&) = delete;

    void show(std::vector<ProblemPlace> places, std::size_t current);
    void paint(QPainter& painter, const CanvasView& view) override;

private:
    Canvas& m_canvas;
    std::vector<ProblemPlace> m_places;
    std::size_t m_current = 0;
};

} // namespace tileweld
