#pragma once

#include "editor/features/export/EdgeOverlay.h"
#include "editor/features/play/world/PlayWorld.h"

#include <QCoreApplication>

namespace tileweld {

class Canvas;

/// Draws the character, the balls and what the character has met, for as long as it lives.
class PlayOverlay : public Overlay {
    Q_DECLARE_TR_FUNCTIONS(PlayOverlay)

public:
    PlayOverlay(Canvas& canvas, const PlayWorld& world);
    ~PlayOverlay() override;
    PlayOverlay(const PlayOverlay&) = delete;
    PlayOverlay& operator=(const PlayOverlay&) = delete;

    /// The edges to show around the character, where they are not those that the canvas draws.
    void setSeams(std::optional<EdgeOverlay> seams);
    /// Repaints what has moved.
    void refresh();
    /// What stands above the character; often empty.
    QString caption() const;

    void paint(QPainter& painter, const CanvasView& view) override;

private:
    struct Mark {
        Bounds bounds;
        QString caption;
        float turn = 0;

        bool operator==(const Mark&) const = default;
    };

    std::vector<Mark> marks() const;
    Bounds seamArea() const;
    /// In the viewport.
    QRectF captionBox(const QString& text) const;
    void paintCharacter(QPainter& painter) const;
    void paintCaption(QPainter& painter) const;

    Canvas& m_canvas;
    const PlayWorld& m_world;
    std::optional<EdgeOverlay> m_seams;
    std::vector<Mark> m_shown;
};

} // namespace tileweld
