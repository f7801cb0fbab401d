#include "base/random.hpp"
#include "support/drawing.hpp"
#include "support/sheets.hpp"
#include "support/trials.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace lintel {
namespace {

using support::floor_of;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Diagnostics faults_of(const std::string& sheet) {
    return compile::compile(support::dungeon_from(sheet), support::catalog()).diagnostics;
}

std::string placed(std::string_view piece, int x, int y, std::string_view more = "") {
    return fmt::format("[[floor.thing]]\npiece = '{}'\nat = [{}, {}]\n{}\n", piece, x, y, more);
}

struct RuleCase {
    std::string name;
    std::string sheet;
    std::vector<std::string> codes;
};

void PrintTo(const RuleCase& tried, std::ostream* out) {
    *out << tried.name;
}

std::vector<RuleCase> rule_cases() {
    const std::string lever = "L = { piece = 'lever', id = 'l' }\n";
    const std::string timed = lever + "T = { piece = 'door', opened_by = 'l', closes_after = 5 }\n";
    const auto door = [&](std::string_view fields) {
        return floor_of("@aLD!", fmt::format("{}D = {{ piece = 'door', {} }}", lever, fields));
    };
    const auto thing = [](std::string_view fields) { return floor_of("@..X..!", fmt::format("X = {{ {} }}", fields)); };
    const auto chute = [](std::string_view to) {
        return floor_of("@c+!#", fmt::format("c = {{ piece = 'chute', to = {} }}", to));
    };
    const std::string gun = "B = { piece = 'bolt_gun' }";
    const std::string linked = "S = { piece = 'stairs_down', link = 'x' }\n";
    return {
        {"NoStartOrGoal", floor_of("..."), {"start.missing", "goal.missing"}},
        {"TwoStarts", floor_of("@@!"), {"start.duplicate"}},
        {"StairsWithNoFloorBelow", floor_of("@>!"), {"stairs.unpaired"}},
        {"StairsUpOnTheFirstFloor", floor_of("@<!"), {"stairs.unpaired"}},
        {"OneStairsTooMany", floor_of("@>!") + floor_of("<<"), {"stairs.unpaired"}},
        {"LinkedStairsOnOneFloor", floor_of("@S#S!", linked), {}},
        {"ALinkUsedOnce", floor_of("@S!", linked) + floor_of("<"), {"stairs.unpaired", "stairs.unpaired"}},
        {"ALinkUsedThrice", floor_of("@SSS!", linked), {"stairs.unpaired", "stairs.unpaired", "stairs.unpaired"}},
        {"TwoLocks", door("needs = 'a', spends = 'small'"), {"field.invalid"}},
        {"EmptyListOfParts", door("needs_all = []"), {"field.invalid"}},
        {"OnePartForAList", door("needs_any = 'a'"), {"field.invalid"}},
        {"OpenedByAKey", door("opened_by = 'a'"), {"field.invalid"}},
        {"OpenedByAFlag", door("opened_by = 'flag:f'"), {"field.invalid"}},
        {"ShutByAFlag", door("shut_by = 'flag:f'"), {"field.invalid"}},
        {"AFlagWithNoName", door("needs = 'flag:'"), {"field.invalid"}},
        {"TextForABoolean", door("secret = 'yes'"), {"field.invalid"}},
        {"ADecimalTimer", door("opened_by = 'l', closes_after = 3.5"), {"field.invalid"}},
        {"UnknownSide", door("opens_from = 'left'"), {"field.invalid"}},
        {"OpensFromTheRock", door("opens_from = 'north'"), {"door.no_frame"}},
        {"UnknownPartAmongOthers", door("needs_any = ['a', 'z', 'flag:f']"), {"id.unknown"}},
        {"TimerWithAKey", door("needs = 'a', closes_after = 5"), {"door.timer_lever"}},
        {"APartThatThePartyBrings", "starts_with = ['b']\n" + door("needs = 'b'"), {}},
        {"APowerIsNoPart",
         floor_of("@FD!", "F = { piece = 'fountain', grants = 'swim' }\nD = { piece = 'door', needs = 'swim' }"),
         {"id.unknown"}},
        {"TimedLeverServesAnotherDoor",
         floor_of("@LT.D!", timed + "D = { piece = 'door', needs_all = ['l'] }"),
         {"door.timer_lever"}},
        {"TimedLeverWalledOff", floor_of("@L#.T!", timed), {"door.timer_lever"}},
        {"TimedLeverOnAnotherFloor", floor_of("@>T!", timed) + floor_of("<L", lever), {"door.timer_lever"}},
        {"TimedLeverOnlyBrought", "starts_with = ['l']\n" + floor_of("@T!", timed), {"door.timer_lever"}},
        {"TimedWalkOverWaterAndThroughLocks", floor_of("@L~=T!", timed), {}},
        {"TimedWalkStopsAtAThinWall",
         floor_of("@L.T!", timed + placed("wall", 2, 0, "side = 'west'")),
         {"door.timer_lever"}},
        {"TimerFollowsTheSettings",
         "[settings]\nwalk_mm_per_s = 1000\n" + floor_of("@LT!", timed),
         {"door.timer_too_short"}},
        {"ChuteIntoRock", chute("[1, 4, 0]"), {"field.invalid"}},
        {"ChuteIntoADoorway", chute("[1, 2, 0]"), {"field.invalid"}},
        {"ChuteToNoFloor", chute("[2, 0, 0]"), {"field.invalid"}},
        {"ChuteWithTwoNumbers", chute("[0, 0]"), {"field.invalid"}},
        {"ChuteFarAway", chute("[1, 99999999999, -99999999999]"), {"field.invalid"}},
        {"CarriedKeyStandsTwice",
         floor_of("@am!", "m = { piece = 'monster', kind = 'rat', carries = 'a' }"),
         {"id.duplicate"}},
        {"CarriedLever", thing("piece = 'chest', carries = { piece = 'lever', id = 'l' }"), {"field.invalid"}},
        {"CarriedUnknownPiece", thing("piece = 'chest', carries = { piece = 'tol' }"), {"piece.unknown"}},
        {"CarriedToolWithNoId", thing("piece = 'chest', carries = [{ piece = 'Tool' }]"), {"field.missing"}},
        {"CarriedNumber", thing("piece = 'chest', carries = 3"), {"field.invalid"}},
        {"AnIdThatIsAFlag", thing("piece = 'key', id = 'flag:f'"), {"field.invalid"}},
        {"ABlankWord", thing("piece = 'word', id = 'w', text = ' '"), {"field.invalid"}},
        {"VentInACorridor", thing("piece = 'vent', gas = 'smoke'"), {"vent.in_corridor"}},
        {"GroundThatNothingCrosses",
         thing("piece = 'ground', name = 'pit', crossed_with = ['rope']"),
         {"power.ungranted"}},
        {"GroundThatAKeyCrosses", floor_of("@ap!", "p = { piece = 'ground', name = 'pit', crossed_with = ['a'] }"), {}},
        {"ThingOnAThing", floor_of("@a!", placed("rest_station", 1, 0)), {"thing.bad_ground"}},
        {"ThingOnRubble", floor_of("@:!", placed("rest_station", 1, 0)), {"thing.bad_ground"}},
        {"WaterUnderAThing", floor_of("@a!", placed("water", 1, 0)), {"thing.bad_ground"}},
        {"ThingOffTheMap", floor_of("@!", placed("rest_station", 40, 40)), {"thing.bad_ground"}},
        {"DarkSharesItsSquare", floor_of("@~ .!", placed("dark", 1, 0)), {}},
        {"WallWithNoSide", floor_of("@.!", placed("wall", 1, 0)), {"field.missing"}},
        {"KeyWithASide", floor_of("@.!", placed("key", 1, 0, "id = 'k'\nside = 'east'")), {"field.invalid"}},
        {"OneDoorNamedFromBothSides",
         floor_of("@.!", placed("door", 0, 0, "side = 'east'") + placed("door", 1, 0, "side = 'west'")),
         {}},
        {"AWallAndADoorOnOneEdge",
         floor_of("@.!", placed("door", 0, 0, "side = 'east'") + placed("wall", 1, 0, "side = 'west'")),
         {"thing.bad_ground"}},
        {"TrapRoundACorner", floor_of("@..# ##.^ ###. ###. ###!"), {"trap.tell_unseen"}},
        {"TrapTwoStepsFromADoor", floor_of("@+.^..!"), {}},
        {"TrapBesideADeadEnd", floor_of("@!.^."), {}},
        {"GunInADeadEnd", floor_of("@!.B", gun), {}},
        {"GunAtABend", floor_of("@..B ###. ###. ###!", gun), {"bolt_gun.no_backstop"}},
        {"RoomContentInACorridor", floor_of("@.!", "[[floor.room]]\nat = [1, 0]"), {"room.misplaced"}},
        {"RoomContentTwice",
         floor_of("@. .!", "[[floor.room]]\nat = [1, 0]\n[[floor.room]]\nat = [0, 1]"),
         {"room.duplicate"}},
        {"AMisspeltLeverKeepsItsId",
         floor_of("@LD!", "L = { piece = 'levr', id = 'l' }\nD = { piece = 'door', opened_by = 'l' }"),
         {"piece.unknown"}},
        {"AFaultyLegendEntryIsOneFault", floor_of("@DDD!", "D = { piece = 'door', secrt = true }"), {"field.unknown"}},
    };
}

class Rule : public testing::TestWithParam<RuleCase> {};

TEST_P(Rule, GivesJustItsCodesEachWithAdviceAndAPosition) {
    const Diagnostics faults = faults_of(GetParam().sheet);
    EXPECT_EQ(support::codes_of(faults), GetParam().codes);
    const std::string manual = support::file_text("docs/rules.md");
    for (const Diagnostic& fault : faults) {
        EXPECT_FALSE(fault.advice.empty());
        EXPECT_TRUE((fault.source && fault.place) || fault.code == "start.missing" || fault.code == "goal.missing");
        EXPECT_NE(manual.find("`" + fault.code + "`"), std::string::npos);
    }
}

INSTANTIATE_TEST_SUITE_P(Check, Rule, testing::ValuesIn(rule_cases()), testing::PrintToStringParamName());

TEST(Check, ReportsEveryFaultInTheOrderOfTheFile) {
    const Diagnostics faults =
        faults_of(floor_of("@LT.*aa!", "L = { piece = 'lever', id = 'sluice' }\n"
                                       "T = { piece = 'door', opend_by = 'x', needs = 'sluce' }"));
    ASSERT_THAT(support::codes_of(faults),
                ElementsAre("dark.in_corridor", "id.duplicate", "field.unknown", "id.unknown"));
    EXPECT_EQ(faults[1].place, (Place{1, {6, 0}}));
    EXPECT_EQ(std::pair(faults[1].source.line, faults[1].source.column), std::pair(3, 7));
    EXPECT_EQ(std::pair(faults[2].source.line, faults[2].source.column), std::pair(7, 23));
    EXPECT_EQ(faults[2].advice, "Did you mean \"opened_by\"?");
    EXPECT_EQ(faults[3].advice, "Did you mean \"sluice\"?");
}

TEST(Check, AShortTimerIsToldTheLeastThatWorks) {
    const auto sheet = [](int seconds) {
        return floor_of("@L.............T!", fmt::format("L = {{ piece = 'lever', id = 'l' }}\n"
                                                         "T = {{ piece = 'door', opened_by = 'l', closes_after = {} }}",
                                                         seconds));
    };
    EXPECT_THAT(faults_of(sheet(10)).at(0).message, HasSubstr("14 steps and needs a timer of at least 11 s"));
    EXPECT_THAT(faults_of(sheet(11)), IsEmpty());
}

TEST(CheckFloor, LeavesOutWhatOtherFloorsDecide) {
    const model::Dungeon dungeon = support::dungeon_from(floor_of(">A^..c", "c = { piece = 'chute', to = [9, 0, 0] }"));
    const Diagnostics faults = compile::check_floor(dungeon.floor(1), 4, support::catalog());
    ASSERT_THAT(support::codes_of(faults), ElementsAre("trap.tell_unseen"));
    EXPECT_EQ(faults[0].place, (Place{4, {2, 0}}));
}

Value any_value(Random& random) {
    const List values{true,
                      0,
                      2,
                      5,
                      -1,
                      "",
                      "a",
                      "b",
                      "flag:f",
                      "east",
                      "smoke",
                      "blocks",
                      "ice",
                      "switches",
                      List{},
                      List{"a"},
                      List{1, 1, 1},
                      Table{},
                      1.5,
                      Table{{"piece", "tool"}, {"id", "t"}}};
    return random.pick(values);
}

model::Thing any_thing(Random& random) {
    const compile::Piece& piece = random.pick(support::catalog().pieces());
    model::Thing thing{std::string(piece.name), {random.between(-1, 4), random.between(-1, 4)}};
    if (random.chance(1, 8)) {
        thing.side = random.pick(all_directions);
    }
    for (const compile::Field& field : piece.fields) {
        if (field.required || random.chance(1, 4)) {
            thing.fields.set(field.name, any_value(random));
        }
    }
    return thing;
}

TEST(Check, AnyPieceWithAnyFieldsAnywhereIsCompiledOrRefusedAndCanBeDrawn) {
    const model::Dungeon plain = support::dungeon_from(floor_of("@... ...# .#.. ...!"));
    Random random(2);
    int compiled_count = 0;
    for (int trial = 0; trial < support::trials(6000); ++trial) {
        model::Dungeon dungeon = plain;
        for (int count = random.between(1, 3); count > 0; --count) {
            const model::Thing thing = any_thing(random);
            if (random.chance(1, 10)) {
                dungeon.floor(1).paint({1, 1}, thing);
            } else {
                (random.chance(1, 10) ? dungeon.definitions : dungeon.floor(1).things).push_back(thing);
            }
        }
        const compile::Compiled compiled = compile::compile(dungeon, support::catalog());
        ASSERT_NE(compiled.rules.has_value(), has_errors(compiled.diagnostics)) << "trial " << trial;
        ASSERT_GE(compile::stage(dungeon, support::catalog()).floors.at(0).sprites.size(), 2U);
        compiled_count += compiled.rules ? 1 : 0;
    }
    EXPECT_GT(compiled_count, 0);
}

} // namespace
} // namespace lintel
