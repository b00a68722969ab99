#pragma once

#include "tests/support/TestFiles.h"
#include "tileweld/World.h"

#include <QTest>

#define VERIFY_REFUSED(call, part)                                                                           \
    do {                                                                                                     \
        const QString message = errorOf([&] { call; });                                                      \
        QVERIFY2(message.contains(part), qPrintable(message));                                               \
    } while (false)

namespace tileweld::test {

inline QString errorOf(const std::function<void()>& call)
{
    try {
        call();
        return "no error";
    } catch (const WorldError& error) {
        return error.what();
    }
}

inline QString textOf(const std::vector<Vector>& points)
{
    QStringList words;
    for (const Vector point : points) {
        words.append(QString("%1,%2").arg(point.x).arg(point.y));
    }
    return words.join(' ');
}

/// A polygon that fills a tile of 16 px.
inline TileShape squareTile(const std::string& group = {})
{
    return {{{0, 0}, {16, 0}, {16, 16}, {0, 16}}, OutlineKind::Boundary, group};
}

/// A digit is a tile: 1 a block, 2 a one-way platform, 3 a block of the group "ice", and 4 a slope that rises
/// to the right.
inline WorldPlan planOf(const std::vector<std::string>& rows)
{
    WorldPlan plan{.width = static_cast<int>(rows[0].size()),
                   .height = static_cast<int>(rows.size()),
                   .tiles = {{squareTile()},
                             {{{{0, 0}, {16, 0}}, OutlineKind::OneWay}},
                             {squareTile("ice")},
                             {{{{0, 16}, {16, 0}, {16, 16}}}}},
                   .layers = {{"Ground"}}};
    for (const std::string& row : rows) {
        for (const char digit : row) {
            plan.layers[0].cells.push_back(digit == '.' ? 0 : digit - '0');
        }
    }
    return plan;
}

} // namespace tileweld::test
