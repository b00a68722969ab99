#include "tileweld/collision/query/ExactNumber.h"

namespace tileweld {
namespace {

constexpr int mantissaBits = std::numeric_limits<double>::digits;

} // namespace

ExactNumber::ExactNumber(double value)
{
    m_whole = static_cast<std::int64_t>(std::ldexp(std::frexp(value, &m_shift), mantissaBits));
    m_shift -= mantissaBits;
}

ExactNumber ExactNumber::operator+(const ExactNumber& other) const
{
    const int shift = std::min(m_shift, other.m_shift);
    return {(m_whole << (m_shift - shift)) + (other.m_whole << (other.m_shift - shift)), shift};
}

double ExactNumber::dividedBy(const ExactNumber& divisor) const
{
    // Either may lie beyond the range of a double, so only their leading bits are converted.
    const auto split = [](const ExactNumber& number) {
        const Integer size = abs(number.m_whole);
        const int dropped = size.is_zero() ? 0 : std::max(0, static_cast<int>(msb(size)) - mantissaBits);
        return std::pair(number.sign() * static_cast<double>((size >> dropped).convert_to<std::int64_t>()),
                         number.m_shift + dropped);
    };
    const auto [ours, ourShift] = split(*this);
    const auto [theirs, theirShift] = split(divisor);
    return std::ldexp(ours / theirs, ourShift - theirShift);
}

} // namespace tileweld
