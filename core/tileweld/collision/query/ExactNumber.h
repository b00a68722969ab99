#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

// A probe's numbers are any doubles, so its predicates do not fit an integer. Each is written once, as a
// formula over a number type: it runs on Estimate, and again on ExactNumber only if that leaves doubt.
namespace tileweld {

/// A double with a bound on its rounding error.
struct Estimate {
    double value = 0;
    double error = 0;

    friend Estimate operator+(Estimate a, Estimate b)
    {
        return rounded(a.value + b.value, a.error + b.error);
    }
    friend Estimate operator-(Estimate a, Estimate b)
    {
        return rounded(a.value - b.value, a.error + b.error);
    }
    friend Estimate operator*(Estimate a, Estimate b)
    {
        constexpr double underflow = 0x1p-500;
        return rounded(a.value * b.value, std::abs(a.value) * b.error + std::abs(b.value) * a.error +
                                              a.error * b.error + underflow);
    }

    /// Whether the error is less than that share of the value. False after an overflow.
    bool isWithin(double share) const { return error < std::abs(value) * share; }

private:
    static Estimate rounded(double result, double inherited)
    {
        return {result, inherited + std::abs(result) * std::numeric_limits<double>::epsilon()};
    }
};

/// Sums and products of finite doubles, without rounding or overflow.
class ExactNumber {
public:
    explicit ExactNumber(double value);

    ExactNumber operator+(const ExactNumber& other) const { return plus(other, 1); }
    ExactNumber operator-(const ExactNumber& other) const { return plus(other, -1); }
    ExactNumber operator*(const ExactNumber& other) const;

    int sign() const;
    double dividedBy(const ExactNumber& divisor) const;

private:
    ExactNumber(int firstPlace, int endPlace);

    ExactNumber plus(const ExactNumber& other, int factor) const;
    int endPlace() const { return m_firstPlace + static_cast<int>(m_digits.size()); }
    void carry();
    /// The number as a multiple of the place just above its digits.
    double fraction() const;

    int m_firstPlace = 0;
    /// In base 2^24, lowest first. They have the number's sign, and the last is not 0.
    std::vector<std::int64_t> m_digits;
};

template <typename Number>
struct NumberOf {
    Number operator()(double value) const { return Number{value}; }
};

/// The exact sign of `formula(number)`, where `number` turns a double into the type to compute with.
template <typename Formula>
int exactSign(const Formula& formula)
{
    if (const Estimate estimate = formula(NumberOf<Estimate>()); estimate.isWithin(0.5)) {
        return estimate.value > 0 ? 1 : -1;
    }
    return formula(NumberOf<ExactNumber>()).sign();
}

/// The same for a formula that gives a dividend and a divisor: their quotient, to twelve digits or more.
template <typename Formula>
double closeQuotient(const Formula& formula)
{
    constexpr double tolerance = 0x1p-42;
    if (const auto [dividend, divisor] = formula(NumberOf<Estimate>());
        dividend.isWithin(tolerance) && divisor.isWithin(tolerance)) {
        return dividend.value / divisor.value;
    }
    const auto [dividend, divisor] = formula(NumberOf<ExactNumber>());
    return dividend.dividedBy(divisor);
}

} // namespace tileweld
