#pragma once

#include "tests/engines/Levels.h"

#include <QTemporaryDir>

namespace tileweld::test {

/// A box 12 px wide, thrown under a gravity of 960 px/s² and found again four seconds later.
struct Throw {
    Vec2 position;
    Vec2 velocity;
    int level = 0;
};

enum class Manual { Current, Released };

/// A scratch folder with exported levels, in which one of the programs of harness/ runs an engine.
/// Harnesses print whole numbers, each on a line that starts with `answer`. Failures throw.
class EngineRun {
public:
    /// Levels become level0.EXTENSION and so on.
    EngineRun(ExportOptions options, QString extension);

    /// Also writes its queries, which keep `marginPx` from its edges, to level0.txt and so on.
    void addLevel(const Level& level, double marginPx = 1);
    void addManyLevels(double marginPx);
    int levelCount() const { return static_cast<int>(m_levels.size()); }
    /// For the levels that are added from now on.
    void setShape(PieceShape shape) { m_options.shape = shape; }

    void write(const QString& name, const QByteArray& content) const;
    void copyHarness(const QString& harness, const QString& name) const;
    /// The code of that section of the manual's page on engines, or of the released one.
    void writeSnippet(const QString& heading, const QString& name, Manual manual = Manual::Current) const;

    /// Sets what the tasks below run, with the task's name as a further argument.
    void setCommand(QStringList command) { m_command = std::move(command); }
    /// Gives all that the program printed.
    QString run(const QStringList& command) const;
    std::vector<std::int64_t> answers(const QString& task) const;

    /// Describes the first query that the engine answers otherwise than the hit test; else empty.
    QString firstWrongQuery() const;
    std::vector<Vec2> landings(const std::vector<Throw>& throws) const;
    /// The names of the first level's groups as the engine has them, run together.
    QByteArray spelledNames() const;

private:
    QTemporaryDir m_folder;
    ExportOptions m_options;
    QString m_extension;
    QStringList m_command;
    std::vector<std::pair<std::string, std::vector<PointQuery>>> m_levels;
};

QByteArray namesRunTogether(const Level& level);

/// Throws boxes in playground(), which must be the first level, and describes the first that misbehaves.
QString firstMisbehavingBody(const EngineRun& engine, bool hasOneWayPlatforms);

/// Adds jointedFloors(), which must be the first levels.
void addJointedFloors(EngineRun& engine);
/// Slides a box over each of those 100 times, and lists the floors that stop or drop it.
QStringList floorsThatSnag(const EngineRun& engine);

/// Looks for objects and materials in furnishedLevel(), which must be the first level, and describes the
/// first that is wrong.
QString firstWrongFurnishing(const EngineRun& engine);

} // namespace tileweld::test
