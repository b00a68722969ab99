#include "tests/bench/merge/PeerTimings.h"

#include "tests/bench/merge/OwnTimings.h"
#include "tests/bench/merge/Peers.h"
#include "tests/bench/merge/Timing.h"
#include "tileweld/base/Error.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/rules/Shapes.h"

#include <QCoreApplication>
#include <QProcess>

#include <iostream>

namespace tileweld::bench {
namespace {

const std::map<QString, PeerUnion>& peerUnions()
{
    static const std::map<QString, PeerUnion> peers{{"boost", uniteWithBoost},
                                                    {"clipper", uniteWithClipper},
                                                    {"geos", uniteWithGeos},
                                                    {"geosCoverage", uniteWithGeosCoverage}};
    return peers;
}

/// As much as rounding every edge to the lattice could change the area.
double areaTolerance(const Outlines& outlines)
{
    double perimeter = 0;
    for (const GroupOutline& group : outlines) {
        for (const Polygon polygon : group.polygons) {
            for (std::size_t index = 0; index < polygon.ringCount(); ++index) {
                const Ring ring = polygon.ring(index);
                for (std::size_t point = 0; point < ring.size(); ++point) {
                    const Vec2 step = toPixels(ring[(point + 1) % ring.size()]) - toPixels(ring[point]);
                    perimeter += std::hypot(step.x, step.y);
                }
            }
        }
    }
    return perimeter * toPixels(1);
}

} // namespace

void runPeer(const QString& name, const Map& map, int runs)
{
    std::map<std::string, std::vector<Line>> groups;
    forEachShape(map, [&](const Shape& shape) {
        if (shape.kind == ShapeKind::Area) {
            Line& ring = groups[shape.group].emplace_back(shape.points);
            if (doubledArea(ring) < 0) {
                std::ranges::reverse(ring);
            }
        }
    });
    constexpr double enoughMs = 2000;
    double spentMs = 0;
    for (int run = 0; run < runs && spentMs < enoughMs; ++run) {
        PeerRun total;
        for (const auto& [group, rings] : groups) {
            const std::optional<PeerRun> part = peerUnions().at(name)(rings);
            if (!part) {
                return;
            }
            total = {total.milliseconds + part->milliseconds, total.area + part->area};
        }
        std::cout << formatNumber(total.milliseconds) << ' ' << formatNumber(total.area) << '\n'
                  << std::flush;
        spentMs += total.milliseconds;
    }
}

QJsonObject timePeers(const QStringList& arguments, const Collision& collision, const Outlines& outlines,
                      int limitSeconds)
{
    QJsonObject times;
    QJsonObject notes;
    const double ownArea = totalsOf(outlines).area;
    for (const auto& [name, unite] : peerUnions()) {
        QProcess process;
        process.start(QCoreApplication::applicationFilePath(), arguments + QStringList{"--only-peer", name});
        const bool isInTime = process.waitForFinished(limitSeconds * 1000);
        process.kill();
        process.waitForFinished();

        std::vector<double> samples;
        while (process.canReadLine()) {
            const QList<QByteArray> fields = process.readLine().trimmed().split(' ');
            samples.push_back(fields.value(0).toDouble());
            if (const double area = fields.value(1).toDouble();
                std::abs(area - ownArea) > areaTolerance(outlines)) {
                throw Error({{},
                             "",
                             name.toStdString() + " finds an area of " + formatNumber(area) + ", and we of " +
                                 formatNumber(ownArea)});
            }
        }
        if (!samples.empty()) {
            times[name] = percentile(samples, 0.5);
        } else if (!isInTime) {
            notes[name] = QString("stopped after %1 s").arg(limitSeconds);
        } else {
            notes[name] = process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0
                              ? "does not apply"
                              : "failed";
        }
    }

    const std::vector<Vec2> points = randomPoints(outlines, 20'000);
    const auto [geosNs, geosHits] = hitWithGeos(outlines, points);
    if (!std::equal(points.begin(), points.end(), geosHits.begin(),
                    [&](Vec2 point, bool isHit) { return collision.contains(point) == isHit; })) {
        throw Error({{}, "", "GEOS hits other points than we do"});
    }
    return {{"peerBuildMs", times}, {"peerNotes", notes}, {"peerHitNs", QJsonObject{{"geos", geosNs}}}};
}

} // namespace tileweld::bench
