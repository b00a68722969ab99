#include "tests/engines/EngineRun.h"

#include "tests/support/TestFiles.h"

#include <QFile>
#include <QProcess>
#include <QRegularExpression>

namespace tileweld::test {
namespace {

QByteArray contentOfProjectFile(const QString& path)
{
    QFile file(projectFile(path.toStdString()));
    if (!file.open(QIODevice::ReadOnly)) {
        throw std::runtime_error("cannot read " + path.toStdString());
    }
    return file.readAll();
}

} // namespace

EngineRun::EngineRun(ExportOptions options, QString extension)
    : m_options(std::move(options)), m_extension(std::move(extension))
{
}

void EngineRun::addLevel(const Level& level, double marginPx)
{
    const QString stem = "level" + QString::number(m_levels.size());
    ExportOptions options = m_options;
    options.title = stem.toStdString();
    const ExportGeometry geometry = exportGeometry(level.map, level.outlines, options);
    write(stem + m_extension, QByteArray::fromStdString(formatGeometry(level.map, geometry, options).bytes));

    QByteArray rows;
    for (const PointQuery& query :
         m_levels.emplace_back(level.name, queriesFor(level, marginPx, geometry)).second) {
        rows += QByteArray::number(query.point.x, 'f', 5) + ' ' + QByteArray::number(query.point.y, 'f', 5) +
                '\n';
    }
    write(stem + ".txt", rows);
}

void EngineRun::addManyLevels(double marginPx)
{
    for (const Level& level : manyLevels()) {
        addLevel(level, marginPx);
    }
}

void EngineRun::write(const QString& name, const QByteArray& content) const
{
    QFile file(m_folder.filePath(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size()) {
        throw std::runtime_error("cannot write " + name.toStdString());
    }
}

void EngineRun::copyHarness(const QString& harness, const QString& name) const
{
    write(name, contentOfProjectFile("tests/engines/harness/" + harness));
}

void EngineRun::writeSnippet(const QString& heading, const QString& name, Manual manual) const
{
    const QRegularExpression firstCode("\n## " + QRegularExpression::escape(heading) +
                                           "\n.*?```[a-z]+\n(.*?)```",
                                       QRegularExpression::DotMatchesEverythingOption);
    const char* page =
        manual == Manual::Current ? "resources/manual/engines.md" : "tests/released/snippets.md";
    write(name, firstCode.match(contentOfProjectFile(page)).captured(1).toUtf8());
}

QString EngineRun::run(const QStringList& command) const
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* variable :
         {"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"}) {
        environment.insert(variable, m_folder.path());
    }
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(m_folder.path());
    process.start(command.front(), command.mid(1));
    constexpr int patienceMs = 240000;
    const bool hasEnded = process.waitForFinished(patienceMs);
    QString output = process.readAllStandardOutput() + '\n' + process.readAllStandardError();
    // Godot reports these and carries on.
    const bool complains = output.contains(QRegularExpression("Parse Error|decomposing failed|SCRIPT ERROR"));
    if (!hasEnded || process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0 || complains) {
        throw std::runtime_error(
            (command.front() + " failed: " + output.remove(QRegularExpression("answer .*\n")).left(1500))
                .toStdString());
    }
    return output;
}

std::vector<std::int64_t> EngineRun::answers(const QString& task) const
{
    std::vector<std::int64_t> numbers;
    for (const QString& line : run(m_command + QStringList{task}).split('\n')) {
        if (line.startsWith("answer ")) {
            numbers.push_back(line.section(' ', 1).toLongLong());
        }
    }
    return numbers;
}

QString EngineRun::firstWrongQuery() const
{
    const std::vector<std::int64_t> given = answers("queries");
    std::size_t count = 0;
    std::size_t hits = 0;
    for (const auto& [name, queries] : m_levels) {
        for (const PointQuery& query : queries) {
            if (given.at(count) != query.categories) {
                return QString("%5 at (%1, %2) is in %3, not %4")
                    .arg(query.point.x)
                    .arg(query.point.y)
                    .arg(query.categories)
                    .arg(given[count])
                    .arg(QString::fromStdString(name));
            }
            ++count;
            hits += query.categories != 0 ? 1 : 0;
        }
    }
    const bool isTelling = count == given.size() && hits > count / 10 && hits < count * 9 / 10;
    return isTelling ? QString() : QString("%1 of %2 queries hit").arg(hits).arg(given.size());
}

std::vector<Vec2> EngineRun::landings(const std::vector<Throw>& throws) const
{
    QString rows;
    for (const auto& [position, velocity, level] : throws) {
        rows += QString("%1 %2 %3 %4 %5\n")
                    .arg(level)
                    .arg(position.x)
                    .arg(position.y)
                    .arg(velocity.x)
                    .arg(velocity.y);
    }
    write("throws.txt", rows.toUtf8());
    const std::vector<std::int64_t> numbers = answers("throws");
    std::vector<Vec2> places(throws.size());
    for (std::size_t index = 0; index < places.size(); ++index) {
        places[index] = {static_cast<double>(numbers.at(2 * index)),
                         static_cast<double>(numbers.at(2 * index + 1))};
    }
    return places;
}

QByteArray EngineRun::spelledNames() const
{
    QByteArray names;
    for (const std::int64_t byte : answers("names")) {
        names += static_cast<char>(byte);
    }
    return names;
}

QByteArray namesRunTogether(const Level& level)
{
    QByteArray names;
    for (const GroupOutline& group : level.outlines) {
        names += QByteArray::fromStdString(group.name);
    }
    return names;
}

QString firstMisbehavingBody(const EngineRun& engine, bool hasOneWayPlatforms)
{
    struct Trial {
        const char* what;
        Throw start;
        Bounds end;
    };
    const auto restingAt = [](double x, double floor) { return Bounds{x - 2, floor - 8, x + 2, floor - 5}; };
    const Bounds cave{21, 21, 139, 107};
    const std::vector<Trial> trials{
        {"stays in the cave", {{80, 60}, {300, -300}}, cave},
        {"stays in the cave", {{80, 60}, {-300, 100}}, cave},
        {"lands on the platform", {{232, 85}, {}}, restingAt(232, 100)},
        {"jumps at the platform", {{232, 130}, {0, -360}}, restingAt(232, hasOneWayPlatforms ? 100 : 160)},
        {"lands on the line", {{332, 85}, {}}, restingAt(332, 100)},
        {"is stopped from below by the line", {{332, 130}, {0, -360}}, restingAt(332, 160)},
        {"sinks through the water", {{432, 40}, {}}, restingAt(432, 160)}};

    std::vector<Throw> throws;
    std::ranges::transform(trials, std::back_inserter(throws), &Trial::start);
    const std::vector<Vec2> ends = engine.landings(throws);
    for (std::size_t index = 0; index < trials.size(); ++index) {
        const auto [x, y] = ends[index];
        if (!trials[index].end.touches({x, y, x, y})) {
            return QString("the box that %1 ends at (%2, %3)").arg(trials[index].what).arg(x).arg(y);
        }
    }
    return {};
}

void addJointedFloors(EngineRun& engine)
{
    for (const Level& level : jointedFloors()) {
        engine.addLevel(level);
    }
}

QStringList floorsThatSnag(const EngineRun& engine)
{
    constexpr double tile = 32;
    constexpr double restingY = 2 * tile - 0.45 * tile;
    struct Slide {
        std::size_t level;
        double speed;
    };
    std::vector<Slide> slides;
    QString rows;
    for (std::size_t level = 0; level < jointedFloors().size(); ++level) {
        for (int run = 0; run < 100; ++run) {
            const int tilesPerSecond = 1 + run / 10;
            const int direction = run % 2 == 0 ? 1 : -1;
            const double x = 6 - direction * (3 + 0.037 * (run % 5));
            slides.push_back({level, direction * tilesPerSecond * tile});
            rows += QString("%1 %2 %3 %4 %5\n")
                        .arg(level)
                        .arg(x * tile)
                        .arg(restingY)
                        .arg(slides.back().speed)
                        .arg(6 * 60 / tilesPerSecond);
        }
    }
    engine.write("slides.txt", rows.toUtf8());
    const std::vector<std::int64_t> given = engine.answers("slides");
    std::map<std::size_t, int> snags;
    for (std::size_t index = 0; index < slides.size(); ++index) {
        const auto slowest = static_cast<double>(given.at(2 * index));
        const auto lastY = static_cast<double>(given.at(2 * index + 1));
        if (slowest < std::abs(slides[index].speed) / 2 || std::abs(lastY - restingY) > 3) {
            ++snags[slides[index].level];
        }
    }
    QStringList floors;
    for (const auto& [level, count] : snags) {
        floors << QString::fromStdString(jointedFloors()[level].name);
        qInfo("%s: %d of 100", jointedFloors()[level].name.c_str(), count);
    }
    return floors;
}

QString firstWrongFurnishing(const EngineRun& engine)
{
    struct Probe {
        Vec2 point;
        int object;
        bool isOverIce;
    };
    const std::vector<Probe> probes{{{20, 40}, 0, false},  {{66, 40}, 0, true},  {{94, 40}, 0, true},
                                    {{98, 40}, 0, false},  {{62, 40}, 0, false}, {{270, 40}, 3, false},
                                    {{300, 40}, 4, false}, {{140, 80}, 2, false}};
    QString rows;
    for (const Probe& probe : probes) {
        rows += QString("%1 %2\n").arg(probe.point.x).arg(probe.point.y);
    }
    engine.write("probes.txt", rows.toUtf8());
    const std::vector<std::int64_t> given = engine.answers("probes");
    for (std::size_t index = 0; index < probes.size(); ++index) {
        const auto& [point, object, isOverIce] = probes[index];
        if (given.at(2 * index) != object || (given.at(2 * index + 1) == 20) != isOverIce) {
            return QString("(%1, %2) is in object %3, over a friction of %4/1000")
                .arg(point.x)
                .arg(point.y)
                .arg(given[2 * index])
                .arg(given[2 * index + 1]);
        }
    }
    return {};
}

} // namespace tileweld::test
