#pragma once

#include "tileweld/weld/bucket/Sketch.h"
#include "tileweld/weld/trace/InnerJoints.h"

namespace tileweld {

/// Works out what is drawn of parcels. It keeps its buffers from call to call.
class Sketcher {
public:
    /// Of a parcel that keeps none, it is good until the next call.
    const Sketch& sketchOf(const Parcel& parcel);
    /// The solid part of a parcel, in pixels from its corner. It is good until the next call.
    const std::vector<Trapezoid>& fillOf(const Parcel& parcel);

private:
    /// An edge that is not level, running downwards, in pixels from the bucket's corner.
    struct Slope {
        Vec2 top;
        double bottom;
        double run; ///< For each pixel down.
        bool rises; ///< Then the solid is east of it.

        double xAt(double y) const { return top.x + (y - top.y) * run; }
    };
    /// Where a slope, or a side of the bucket, lies in a slab.
    struct Cut {
        double top;
        double bottom;
        int slope;
    };
    /// A trapezoid that the next slab may extend.
    struct OpenPart {
        int leftSlope;
        int rightSlope;
        std::size_t index;
    };

    void findSlopes(const Parcel& parcel);
    void fillSlab(double top, double bottom);
    void findInnerVertices(const Parcel& parcel, std::vector<Point>& vertices);

    Sketch m_own;
    InnerJoints m_joints;
    std::vector<Slope> m_slopes;
    std::vector<int> m_active; ///< The slopes that span the slab.
    std::vector<double> m_heights;
    std::vector<Cut> m_cuts;
    std::vector<OpenPart> m_above;
    std::vector<OpenPart> m_open;
};

} // namespace tileweld
