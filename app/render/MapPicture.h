#pragma once

#include "tileweld/base/Progress.h"
#include "tileweld/collision/Collision.h"
#include "tileweld/model/Map.h"

#include <QImage>

namespace tileweld {

/// A whole map as one image, covering what Tiled's own picture of it would. The map outlives it.
class MapPicture {
public:
    /// `scale` is the image's pixels per map pixel. Throws Error if the image would be too large.
    MapPicture(const Map& map, double scale);

    QSize size() const { return m_area.size(); }

    /// Null if there is not enough memory. Text objects need a QGuiApplication.
    QImage draw(const Collision& collision, Progress* progress = nullptr) const;
    /// As a PNG, which replaces the file whole or not at all. Throws Error or Cancelled.
    void save(const std::filesystem::path& file, const Collision& collision,
              Progress* progress = nullptr) const;

private:
    const Map& m_map;
    double m_scale;
    QRect m_area;
};

} // namespace tileweld
