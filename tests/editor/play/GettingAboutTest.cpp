#include "editor/canvas/ToolSet.h"
#include "editor/features/navigation/MeshView.h"
#include "editor/features/play/PlaySession.h"
#include "editor/features/problems/ProblemWatch.h"
#include "editor/features/reach/JumpRuler.h"
#include "editor/features/reach/ReachView.h"
#include "tests/editor/EditorFixture.h"
#include "tests/support/MapBuilding.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/base/Files.h"
#include "tileweld/formats/files/Replacing.h"

#include <QDoubleSpinBox>
#include <QLabel>
#include <QUndoStack>

using namespace tileweld;
using namespace tileweld::test;

class GettingAboutTest : public QObject {
    Q_OBJECT

    std::unique_ptr<EditorFixture> m_fixture;

    template <typename Part>
    Part& part() const
    {
        return *m_fixture->editor().findChild<Part*>();
    }
    QString summary(const QString& overlay) const
    {
        return m_fixture->find<QLabel>(overlay + ".show.summary")->text();
    }
    QDoubleSpinBox& box(const QString& name) const { return *m_fixture->find<QDoubleSpinBox>(name); }

    /// A floor along row 10, and from column 12 on a ledge four tiles above it, with a goal at its far end.
    void openLevel() const
    {
        Map map = smallMap(*m_fixture);
        for (int row = 6; row <= 10; ++row) {
            const int first = row == 10 ? 0 : 12;
            map.layers[0].as<TileLayer>()->cells.setRow({first, row}, std::vector<Gid>(20 - first, 1));
        }
        MapObject goal = rectangleShape(300, 80, 8, 8);
        goal.properties = oneProperty("must_reach", "true");
        addObjectLayer(map, {{.name = "start", .shape = ObjectShape::Point, .position = {40, 160}}, goal},
                       "things");
        std::swap(map.layers[0], map.layers[1]);
        m_fixture->open(map);
    }

private slots:
    void init() { m_fixture = std::make_unique<EditorFixture>(); }
    void cleanup() { m_fixture.reset(); }

    void raisingALedgeShowsAndIsAProblem()
    {
        openLevel();
        m_fixture->trigger("reach.show");
        QTRY_COMPARE(summary("reach"), "Every goal is in reach.");
        const QColor reachable = m_fixture->colorAt({250, 96});
        QVERIFY(reachable.green() > 200 && reachable.red() < 100);

        m_fixture->paint(1, {12, 5}, {13, 5});
        QTRY_COMPARE(summary("reach"), "Goals out of reach: 1 of 1");
        QTRY_VERIFY(part<ReachView>().answer());
        QCOMPARE(part<ReachView>().answer()->text.back(), "The ledge is 12.8 px too high.");
        QVERIFY(m_fixture->colorAt({280, 96}).red() > 200);
        const auto isListed = [this] {
            return std::ranges::count(m_fixture->find<ProblemWatch>()->problems(), ProblemKind::OutOfReach,
                                      &Problem::kind) == 1;
        };
        QTRY_VERIFY(isListed());

        m_fixture->key(Qt::Key_Z, Qt::ControlModifier);
        QTRY_COMPARE(summary("reach"), "Every goal is in reach.");
        m_fixture->open(smallMap(*m_fixture));
        QTRY_VERIFY(summary("reach").startsWith("There is no start"));
    }

    void aClickShowsTheRouteAndOneKeyRunsIt()
    {
        openLevel();
        m_fixture->hover({100, 100});
        m_fixture->key(Qt::Key_J);
        m_fixture->click({250, 94});
        QTRY_VERIFY(part<ReachView>().answer());
        QCOMPARE(part<ReachView>().answer()->text.back(), "walks: 2, jumps: 1");
        m_fixture->key(Qt::Key_F5, Qt::ControlModifier);
        QTRY_VERIFY(m_fixture->editor().findChild<PlaySession*>() != nullptr &&
                    !part<PlaySession>().isLoading());
        part<PlaySession>().advance(5 * playStepsPerSecond);
        QCOMPARE(part<PlaySession>().world().arrivalCount(), 1);
        QCOMPARE(part<PlaySession>().world().lastArrival(), Vec2(250, 96));
    }

    void theRulerFollowsThePointerAndStopsAtWalls()
    {
        openLevel();
        m_fixture->hover({150, 158});
        m_fixture->key(Qt::Key_U);
        QTRY_COMPARE(part<JumpRuler>().arcs().size(), 2U);
        QVERIFY(std::abs(part<JumpRuler>().arcs().front().back().x - (150 - 91)) < 2);
        m_fixture->paint(1, {3, 1}, {3, 9});
        m_fixture->hover({100, 158});
        QTRY_VERIFY(std::abs(part<JumpRuler>().arcs().front().back().x - 69.6) < 0.1);
    }

    void playStartsAtTheStartAndFollowsThePanel()
    {
        openLevel();
        m_fixture->hover({150, 40});
        m_fixture->key(Qt::Key_F5);
        const Character& character = part<PlaySession>().world().character();
        QTRY_VERIFY(character.isGrounded());
        QCOMPARE(character.position().x, 40);
        box("character.height").setValue(40);
        QTRY_VERIFY(std::abs(character.position().y - 140) < 0.01);
        QCOMPARE(m_fixture->document().undoStack().count(), 0);
    }

    void theCharacterIsSavedInTheProject()
    {
        const std::filesystem::path settings = m_fixture->scratchFile("tileweld.json");
        writeFileAtomically(settings, R"({"character": {"speed": 99, "lives": 3}})");
        m_fixture->open("tests/maps/cases/block.tmx");
        QCOMPARE(box("character.speed").value(), 99);
        box("character.jumpHeight").setValue(56);
        m_fixture->trigger("file.save");
        QTRY_VERIFY(diskFiles().read(settings).find(R"({"speed": 99, "lives": 3, "jumpHeight": 56})") !=
                    std::string::npos);
    }

    void aDragGivesAPathThatFollowsTheBrush()
    {
        openLevel();
        m_fixture->hover({100, 100});
        m_fixture->key(Qt::Key_G);
        QTRY_COMPARE(summary("navigation"), "Islands cut off: 1");
        m_fixture->drag({24, 40}, {280, 40});
        const std::optional<NavPath>& path = part<MeshView>().path();
        QTRY_VERIFY(path && std::abs(path->length - 256) < 1);
        m_fixture->paint(1, {14, 0}, {14, 4});
        QTRY_VERIFY(path->length > 265);
        box("navigation.radius").setValue(9);
        QTRY_COMPARE(path->outcome, NavPath::Outcome::CutOff);
        box("navigation.radius").setValue(900);
        QTRY_VERIFY(summary("navigation").contains("does not fit the map"));
    }
};

TILEWELD_TEST(GettingAboutTest)
#include "GettingAboutTest.moc"
