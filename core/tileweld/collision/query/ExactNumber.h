#pragma once

#include "tileweld/geometry/Point.h"
#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>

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

    ExactNumber operator+(const ExactNumber& other) const;
    ExactNumber operator-(const ExactNumber& other) const
    {
        return *this + ExactNumber(-other.m_whole, other.m_shift);
    }
    ExactNumber operator*(const ExactNumber& other) const
    {
        return {m_whole * other.m_whole, m_shift + other.m_shift};
    }

    int sign() const { return m_whole.sign(); }
    double dividedBy(const ExactNumber& divisor) const;

private:
    using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                                  boost::multiprecision::et_off>;
    ExactNumber(Integer whole, int shift) : m_whole(std::move(whole)), m_shift(shift) {}

    // The number is m_whole × 2^m_shift.
    Integer m_whole;
    int m_shift = 0;
};

template <typename Number>
struct NumberOf {
    Number operator()(double value) const { return Number{value}; }
};

/// The way from one point to another, in a formula's number type.
template <typename Number>
struct Displacement {
    Displacement(NumberOf<Number> number, Vec2 from, Vec2 to)
        : x(number(to.x) - number(from.x)), y(number(to.y) - number(from.y))
    {
    }

    Number cross(const Displacement& other) const { return x * other.y - y * other.x; }
    Number dot(const Displacement& other) const { return x * other.x + y * other.y; }

    Number x;
    Number y;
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
