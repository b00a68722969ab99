#include "tileweld/collision/query/ExactNumber.h"

#include "tileweld/geometry/Point.h"

namespace tileweld {
namespace {

constexpr int digitBits = 24;
constexpr std::int64_t digitBase = std::int64_t{1} << digitBits;
constexpr int digitsOfDouble = 4; ///< 53 bits, wherever they start.

} // namespace

ExactNumber::ExactNumber(double value)
{
    if (value == 0) {
        return;
    }
    const int topPlace = floorDiv(std::ilogb(value), digitBits);
    m_firstPlace = topPlace + 1 - digitsOfDouble;
    m_digits.resize(digitsOfDouble);
    double rest = std::ldexp(value, -topPlace * digitBits);
    for (int place = digitsOfDouble - 1; place >= 0; --place) {
        m_digits[place] = static_cast<std::int64_t>(rest);
        rest = (rest - static_cast<double>(m_digits[place])) * digitBase;
    }
}

ExactNumber::ExactNumber(int firstPlace, int endPlace)
    : m_firstPlace(firstPlace), m_digits(endPlace - firstPlace)
{
}

ExactNumber ExactNumber::plus(const ExactNumber& other, int factor) const
{
    ExactNumber sum(std::min(m_firstPlace, other.m_firstPlace), std::max(endPlace(), other.endPlace()) + 1);
    std::ranges::copy(m_digits, sum.m_digits.begin() + (m_firstPlace - sum.m_firstPlace));
    for (std::size_t index = 0; index < other.m_digits.size(); ++index) {
        sum.m_digits[index + (other.m_firstPlace - sum.m_firstPlace)] += factor * other.m_digits[index];
    }
    sum.carry();
    return sum;
}

ExactNumber ExactNumber::operator*(const ExactNumber& other) const
{
    ExactNumber product(m_firstPlace + other.m_firstPlace, endPlace() + other.endPlace());
    for (std::size_t ours = 0; ours < m_digits.size(); ++ours) {
        for (std::size_t theirs = 0; theirs < other.m_digits.size(); ++theirs) {
            product.m_digits[ours + theirs] += m_digits[ours] * other.m_digits[theirs];
        }
    }
    product.carry();
    return product;
}

void ExactNumber::carry()
{
    const auto trim = [this] {
        while (!m_digits.empty() && m_digits.back() == 0) {
            m_digits.pop_back();
        }
    };
    for (std::size_t index = 1; index < m_digits.size(); ++index) {
        m_digits[index] += m_digits[index - 1] / digitBase;
        m_digits[index - 1] %= digitBase;
    }
    trim();
    // The highest digit now outweighs all others, so those of the other sign can borrow.
    const int ownSign = sign();
    for (std::size_t index = 1; index < m_digits.size(); ++index) {
        if (m_digits[index - 1] * ownSign < 0) {
            m_digits[index - 1] += ownSign * digitBase;
            m_digits[index] -= ownSign;
        }
    }
    trim();
}

int ExactNumber::sign() const
{
    if (m_digits.empty()) {
        return 0;
    }
    return m_digits.back() > 0 ? 1 : -1;
}

double ExactNumber::fraction() const
{
    double sum = 0;
    for (const std::int64_t digit : m_digits) {
        sum = (sum + static_cast<double>(digit)) / digitBase;
    }
    return sum;
}

double ExactNumber::dividedBy(const ExactNumber& divisor) const
{
    return std::ldexp(fraction() / divisor.fraction(), (endPlace() - divisor.endPlace()) * digitBits);
}

} // namespace tileweld
