#include "tileweld/geometry/Predicates.h"

#include <array>

namespace tileweld {
namespace {

/// The sign of the exact sum. Each addition keeps its rounding error as a further term, so that the
/// terms end up ordered by size without overlapping, and the largest one decides.
int signOfExactSum(std::array<double, 6> terms)
{
    for (size_t added = 1; added < terms.size(); ++added) {
        double carry = terms[added];
        for (size_t index = 0; index < added; ++index) {
            const double sum = carry + terms[index];
            const double fromTerm = sum - carry;
            terms[index] = (carry - (sum - fromTerm)) + (terms[index] - fromTerm);
            carry = sum;
        }
        terms[added] = carry;
    }
    int sign = 0;
    for (const double term : terms) {
        if (term != 0) {
            sign = term > 0 ? 1 : -1;
        }
    }
    return sign;
}

} // namespace

int orientation(Point a, Point b, double x, double y)
{
    const double dx = static_cast<double>(b.x) - a.x;
    const double dy = static_cast<double>(b.y) - a.y;
    const double first = dx * (y - a.y);
    const double second = dy * (x - a.x);
    constexpr double relativeError = 4 * std::numeric_limits<double>::epsilon();
    if (std::abs(first - second) > relativeError * (std::abs(first) + std::abs(second))) {
        return first > second ? 1 : -1;
    }

    const std::int64_t constant = std::int64_t{a.x} * b.y - std::int64_t{a.y} * b.x;
    const auto constantHigh = static_cast<double>(constant);
    const auto constantLow = static_cast<double>(constant - static_cast<std::int64_t>(constantHigh));
    return signOfExactSum({dx * y, std::fma(dx, y, -(dx * y)), -(dy * x), -std::fma(dy, x, -(dy * x)),
                           constantHigh, constantLow});
}

} // namespace tileweld
