#include "cards/trial.hpp"
#include "compile/compile.hpp"
#include "generate/dealing.hpp"
#include "generate/furnish/demands.hpp"
#include "generate/mission/conformity.hpp"
#include "generate/survey.hpp"
#include "support/trials.hpp"

#include <gmock/gmock.h>

#include <set>

namespace lintel::generate {
namespace {

using testing::Contains;
using testing::IsEmpty;

/// Dealt once, for the tests of faults that dungeons of one floor used to have.
const std::vector<Generated>& one_floor_dungeons() {
    static const std::vector<Generated> dungeons = [] {
        std::vector<Generated> dealt;
        for (int seed = 1; seed <= support::trials(60); ++seed) {
            dealt.push_back(generate(seeded(with({.floors = 1}, {"needs_all_door=1"}), seed), catalog()));
        }
        return dealt;
    }();
    return dungeons;
}

const model::Thing* guardian_in(const model::Dungeon& dungeon) {
    for (const model::Floor& floor : dungeon.floors) {
        for (const model::Thing& thing : floor.things) {
            if (thing.fields["carries"]["piece"].text() == "tool") {
                return &thing;
            }
        }
    }
    return nullptr;
}

const model::Thing& thing_called(const model::Floor& floor, std::string_view id) {
    return *std::ranges::find_if(floor.things,
                                 [&](const model::Thing& thing) { return thing.fields["id"].text() == id; });
}

TEST(Mission, DefaultDungeonsMeetTheTargets) {
    const int seeds = support::trials(120);
    Measures sum;
    std::vector<int> obstacles;
    std::set<std::string> cards;
    int rooms = 0;
    int loops = 0;
    for (int seed = 1; seed <= seeds; ++seed) {
        const SurveyRow row = survey(seeded({}, seed), catalog());
        std::ranges::for_each(all_measures, [&](const Measure& each) { sum.*each.value += row.measures.*each.value; });
        obstacles.push_back(row.measures.tool_obstacles);
        cards.insert(row.missions.begin(), row.missions.end());
        for (const SurveyRow::Floor& floor : row.floors) {
            rooms += floor.rooms;
            loops += floor.loops;
        }
    }
    EXPECT_EQ(sum.bare_dead_ends, 0);
    EXPECT_EQ(sum.stairs, 2 * seeds);
    EXPECT_EQ(sum.stairs_in_line, sum.stairs);
    if (!support::is_sampled) {
        std::ranges::sort(obstacles);
        EXPECT_GE(obstacles[seeds / 2], 3);
        EXPECT_GE(100 * sum.either_order, 50 * seeds);
        EXPECT_GE(100 * sum.returns, 35 * seeds);
        EXPECT_GE(100 * sum.locks_seen_first, 60 * sum.locks);
        EXPECT_GE(100 * loops, 11 * rooms);
        EXPECT_GE(cards.size(), 20U);
    }
}

TEST(Mission, TheToolIsNotTheFirstThingFoundAndOpensMoreThanADoor) {
    std::size_t tools = 0;
    for (const Generated& dealt : one_floor_dungeons()) {
        const model::Thing* guardian = guardian_in(dealt.dungeon);
        if (guardian == nullptr) {
            continue;
        }
        ++tools;
        const std::string& tool = guardian->fields["carries"]["id"].text();
        EXPECT_NE(prove::prove(*dealt.rules).walkthrough.at(0).at.square, guardian->at) << dealt.dungeon.name;
        EXPECT_GE(measure(dealt, catalog()).tool_obstacles, 2);
        EXPECT_EQ(thing_called(dealt.dungeon.floor(1), "boss").fields["needs"].text(), tool);
    }
    EXPECT_GE(10 * tools, (support::is_sampled ? 5 : 9) * one_floor_dungeons().size());
}

TEST(Mission, StairsIntoADrawnLayoutLeaveRoomForTheBosssKey) {
    for (const int seed : {109, 196, 624, 648, 709}) {
        const Generated result = generate(seeded({}, seed), catalog());
        EXPECT_THAT(result.mission.cards, Contains(testing::AnyOf("key_to_the_lair", "final_test", "final_trial")))
            << seed;
    }
}

TEST(Mission, TheShovelMeetsRubble) {
    const Request request = unstocked({.floors = 1, .layout = "halls", .have = {"grapple", "sickle"}});
    const model::Floor floor = dealt(with(request, {"room_cards=0", "puzzles=0"}), 1).floor(1);
    EXPECT_THAT(floor.terrains, Contains(testing::Field(&model::Thing::piece, "rubble")));
}

TEST(Mission, TheBossStandsBetweenItsDoorAndTheGoal) {
    for (const Generated& dealt : one_floor_dungeons()) {
        const model::Floor& floor = dealt.dungeon.floor(1);
        const Square boss = thing_called(floor, "boss").at;
        const Square goal = things_on(floor, "goal").at(0).at;
        for (const model::Thing& door : things_on(floor, "door", "needs")) {
            if (door.fields["needs"].text() == "boss_key") {
                EXPECT_LT(steps_between(door.at, boss), steps_between(door.at, goal)) << sheet_of(dealt.dungeon);
            }
        }
    }
}

TEST(Mission, EveryFloorHasACommonMonster) {
    for (int seed = 1; seed <= support::trials(20); ++seed) {
        const model::Floor floor =
            dealt(with(unstocked({.floors = 1}), {"monsters=0.001", "puzzles=0"}), seed).floor(1);
        const auto is_common = [](const model::Thing& monster) {
            return monster.fields["id"].text().starts_with("monster_") && !monster.fields.contains("carries");
        };
        EXPECT_THAT(things_on(floor, "monster"), Contains(testing::Truly(is_common))) << seed;
    }
}

TEST(Mission, EachLeverOfADoorHasARoomOfItsOwn) {
    int doors = 0;
    for (const Generated& dealt : one_floor_dungeons()) {
        const model::Floor& floor = dealt.dungeon.floor(1);
        for (const model::Thing& door : things_on(floor, "door", "needs_all")) {
            std::set<rules::RoomId> rooms;
            for (const Value& id : door.fields["needs_all"].list()) {
                const bool is_stocked = id.text().starts_with("seal_"); // a room card may do as it likes
                EXPECT_TRUE(rooms.insert(dealt.rules->cell({1, thing_called(floor, id.text()).at}).room).second ||
                            !is_stocked);
            }
            ++doors;
        }
    }
    EXPECT_GT(doors, 0);
}

TEST(Mission, AllThatHasStateHasAnIdAndTheOrderIsExpected) {
    for (const Generated& dealt : one_floor_dungeons()) {
        for (const char* piece : {"small_key", "chest", "monster", "fountain", "control", "rest_station"}) {
            EXPECT_EQ(count_in(dealt.dungeon, piece, "id"), count_in(dealt.dungeon, piece)) << piece;
        }
        for (const model::Thing& door : things_on(dealt.dungeon.floor(1), "door")) {
            EXPECT_EQ(door.fields.contains("id"), !door.fields.empty());
        }
    }
    model::Dungeon dungeon = dealt(with(unstocked({}), {"beats=boss_key"}), 1);
    std::erase_if(dungeon.floor(1).things,
                  [](const model::Thing& thing) { return thing.fields["needs"] == Value("boss_key"); });
    EXPECT_EQ(prove::prove(*compile::compile(dungeon, catalog()).rules).verdict, prove::Verdict::sequence_break);
}

TEST(Mission, NoSwitchIsHiddenAndNoShortcutSparesThePartyASecondUseOfIt) {
    const Request request =
        with(unstocked({.layout = "halls"}), {"beats=water_level", "rooms=16", "shortcuts=1", "secret_doors=1"});
    for (int seed = 1; seed <= support::trials(30); ++seed) {
        const prove::Proof proof = prove::prove(*generate(seeded(request, seed), catalog()).rules);
        const auto turns_the_wheel = [](const prove::Step& step) { return step.text.starts_with("Turn the sluice"); };
        EXPECT_EQ(std::ranges::count_if(proof.walkthrough, turns_the_wheel), 2) << seed;
        EXPECT_EQ(std::ranges::count(proof.assumes, rules::Assumption::Kind::secret_door, &rules::Assumption::kind), 0)
            << seed;
    }
}

TEST(Mission, ItsGraphIsProvenAndNamesTheRooms) {
    for (const Generated& dealt : one_floor_dungeons()) {
        Generated graph;
        check(support::dungeon_from(sheet_of(sheet_of(dealt.mission, dealt.dungeon))), catalog(), graph);
        EXPECT_TRUE(graph.is_sound()) << testing::PrintToString(support::codes_of(graph.diagnostics));
        for (const cards::Graph::Area& area : dealt.mission.graph.areas) {
            EXPECT_EQ(std::ranges::count(dealt.rules->rooms, area.id, &rules::Room::id), 1) << area.id;
        }
    }
}

/// What is said of a map whose mission has a door at (3, 1) between the rooms of (1, 1) and (5, 1).
std::string faults_against_mission(const char* map) {
    const Request request;
    Plan plan{.request = request, .dungeon = support::dungeon_from(map)};
    FloorPlan& floor = plan.floors.emplace_back();
    plan.mission.graph.areas = {{.id = "hall"}, {.id = "vault"}};
    plan.mission.spots = {{1, floor.rooms.add({.focus = {1, 1}})}, {1, floor.rooms.add({.focus = {5, 1}})}};
    const Place door{1, {3, 1}};
    plan.mission.connections = {{0, 1, {{door, {.piece = "door", .fields = {{"needs", "a"}}}}}, {door}}};
    const Diagnostics faults = check_against_mission(plan, *compile::compile(plan.dungeon, catalog()).rules);
    return faults.empty() ? "" : faults.front().message;
}

TEST(Mission, AMapThatDiffersFromItIsCaught) {
    EXPECT_EQ(faults_against_mission("#######\n#@aA.!#\n#######"), "");
    EXPECT_THAT(faults_against_mission("#######\n#@aA.!#\n#.###.#\n#.....#\n#######"), HasSubstr("a way with no lock"));
    EXPECT_THAT(faults_against_mission("#######\n#@a+.!#\n#######"), HasSubstr("lacks a barrier"));
    EXPECT_THAT(faults_against_mission("#######\n#@aA#!#\n#######"), HasSubstr("has no way between hall and vault"));
}

TEST(MissionCard, EachBuiltInOnePassesItsTrialAndCanBeDealt) {
    for (const auto& card : cards::built_in_deck().missions) {
        EXPECT_THAT(cards::try_mission(*card), IsEmpty()) << card->id;
        const bool follows_tool = card->needs_tool && card->beat != cards::MissionCard::Beat::tool;
        const std::string beats = std::string("beats=2 rooms,stairs,") + (follows_tool ? "tool," : "") + card->id;
        const Generated result = generate(seeded(with({}, {beats.c_str()}), 1), catalog());
        EXPECT_THAT(result.mission.cards, Contains(card->id));
        EXPECT_EQ(result.undone, 0) << card->id;
    }
}

constexpr const char* bell_card = R"(card = "mission"
name = "Bell"
state = { rung = false }
area = [{ id = "entry" }, { id = "belfry", things = [{ piece = "control", does = "rung = true" }] }, { id = "exit" }]
passage = [{ from = "entry", to = "belfry", slot = true }, { from = "entry", to = "exit", when = "rung" }]
)";

cards::Deck deck_with_mission(const std::string& card, Diagnostics& faults) {
    const cards::Files files =
        cards::files_in_memory({{"deck.toml", R"(cards = ["builtin:starter", "mine.toml"])"}, {"mine.toml", card}});
    return cards::read_deck("deck.toml", files, faults);
}

TEST(MissionCard, AUsersOwnIsDealtWithStateOfItsOwnEachTime) {
    Diagnostics faults;
    const cards::Deck deck = deck_with_mission(bell_card, faults);
    ASSERT_THAT(faults, IsEmpty());
    const Generated result = generate({.seed = "1", .floors = 12, .deck = &deck}, catalog());
    EXPECT_GE(std::ranges::count(result.mission.cards, "bell"), 12);
    EXPECT_TRUE(result.dungeon.state.contains("rung") && result.dungeon.state.contains("rung_2"));
}

TEST(MissionCard, ASecondThingBesideAKeyStandsInNoPuzzle) {
    Diagnostics faults;
    const cards::Deck deck = deck_with_mission(R"(card = "mission"
name = "Key and Chest"
weight = 10000
area = [{ id = "entry" }, { id = "side", things = [{ piece = "key", id = "a" }, "chest"] }, { id = "exit" }]
passage = [{ from = "entry", to = "side" }, { from = "entry", to = "exit", door = { needs = "a" } }])",
                                               faults);
    ASSERT_THAT(faults, IsEmpty());
    for (int seed = 1; seed <= support::trials(40); ++seed) {
        EXPECT_TRUE(generate(seeded({.deck = &deck}, seed), catalog()).is_sound()) << seed;
    }
}

TEST(MissionCard, OneThatCannotBeDealtGetsAWarning) {
    Diagnostics faults;
    const cards::Deck deck = deck_with_mission(bell_card, faults);
    const auto why = [&](const Settings& settings) {
        const Diagnostics warnings = ruled_out(deck, settings);
        return warnings.empty() ? "" : warnings.front().message;
    };
    EXPECT_EQ(why({}), "");
    EXPECT_EQ(why({.beats = "tool,lock"}), "");
    EXPECT_EQ(why({.beats = "bell"}), "");
    EXPECT_THAT(why({.beats = "tool,boss_key"}), HasSubstr("`beats` has no place"));
    EXPECT_THAT(why({.rooms_per_lock = 0}), HasSubstr("`rooms_per_lock` is 0"));

    const auto warnings_for = [&](const char* rooms) {
        return generate(with({.seed = "1", .deck = &deck}, {rooms}), catalog()).card_warnings;
    };
    EXPECT_THAT(warnings_for("rooms=12"), IsEmpty());
    const Diagnostics warnings = warnings_for("rooms=2");
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_THAT(warnings.front().message, HasSubstr("no floor has more than 2 rooms"));
}

TEST(MissionCard, OneThatCouldSpoilADungeonIsRefusedWithTheReason) {
    const auto fault_with = [](std::string_view from, std::string_view to) {
        std::string card = bell_card;
        Diagnostics faults;
        deck_with_mission(card.replace(card.find(from), from.size(), to), faults);
        return faults.empty() ? "" : faults.front().message;
    };
    EXPECT_THAT(fault_with("slot = true", "one_way = true"), HasSubstr("cuts the party off from the area \"entry\""));
    EXPECT_THAT(fault_with("rung = true", "rung = false"), HasSubstr("No play reaches the area \"exit\""));
    EXPECT_THAT(fault_with("when = \"rung\"", "when = \"rang\""), HasSubstr("rang"));
    EXPECT_THAT(fault_with("to = \"belfry\"", "to = \"belfy\""), HasSubstr("belfy"));
    EXPECT_THAT(fault_with("id = \"exit\"", "id = \"end\""), HasSubstr("an area called \"exit\""));
    EXPECT_THAT(fault_with("when =", "slot = true, when ="), HasSubstr("A slot is"));
    EXPECT_THAT(fault_with("state =", "beat = \"tool\"\nstate ="), HasSubstr("holds the dungeon's tool"));
}

TEST(Beats, FixTheRoomsAndTheirOrder) {
    Request request = with(unstocked({}), {"room_cards=0", "puzzles=0"});
    request.settings.set("beats", List{"entrance", "2..4 rooms", "miniboss", "tool", "boss_key", "boss"});
    std::set<int> counts;
    for (int seed = 1; seed <= 12; ++seed) {
        const Generated result = generate(seeded(request, seed), catalog());
        const cards::Graph& graph = result.mission.graph;
        ASSERT_EQ(result.dungeon.floor_count(), 1);
        EXPECT_EQ(result.rules->rooms.size(), std::ssize(graph.areas));
        counts.insert(static_cast<int>(std::ranges::find(graph.areas, "guardian", &cards::Graph::Area::id) -
                                       graph.areas.begin()) -
                      1);
        EXPECT_EQ(graph.areas.back().id, "boss_room");
    }
    EXPECT_EQ(counts, (std::set{2, 3, 4}));
}

TEST(Beats, MayNameACardWithACommaInItsName) {
    Request listed = unstocked({});
    listed.settings.set("beats", List{"Seen Early, Opened Late", "boss"});
    for (const Request& request : {listed, with(unstocked({}), {R"(beats=["Seen Early, Opened Late", "boss"])"})}) {
        EXPECT_THAT(generate(seeded(request, 1), catalog()).mission.cards, Contains("seen_early_opened_late"));
    }
}

TEST(Beats, ThoseThatCannotBeAreRefusedWithTheReason) {
    const auto why = [](const char* beats, Request request = {}) {
        return refusal_of([&] { generate(with(request, {beats}), catalog()); });
    };
    EXPECT_THAT(why("beats=minibos"), HasSubstr("Did you mean \"miniboss\"?"));
    EXPECT_THAT(why("beats=4..2 rooms"), HasSubstr("cannot be read"));
    EXPECT_THAT(why("beats=boss,tool"), HasSubstr("which is its last"));
    EXPECT_THAT(why("beats=tool,tool"), HasSubstr("one tool"));
    EXPECT_THAT(why("beats=out_of_reach"), HasSubstr("needs the beat \"tool\" before it"));
    EXPECT_THAT(why("beats=far_key"), HasSubstr("needs a floor above"));
    EXPECT_THAT(why("beats=lock,stairs,lock", {.floors = 3}), HasSubstr("stairs for 2 floors"));
    EXPECT_THAT(why("beats=9 rooms", {.size = Size{9, 9}}), HasSubstr("do not fit"));
}

TEST(Cell, EachRoomFillsOneScreenAndItsDoorwaysAreAsWideAsAsked) {
    const Request request =
        with({.floors = 2}, {"cell=11x7", "door_width=3", "room_cards=0", "puzzles=0", "secret_doors=0"});
    for (int seed = 1; seed <= support::trials(10); ++seed) {
        const Generated result = generate(seeded(request, seed), catalog());
        int wide = 0;
        for (const rules::Room& room : result.rules->rooms) {
            const Rect screen{room.bounds.x / 12 * 12 + 1, room.bounds.y / 8 * 8 + 1, 11, 7};
            EXPECT_TRUE(room.bounds == screen || room.id == "boss_room") << seed;
            const auto is_open = [&](int x) {
                return result.rules->cell({room.floor, {screen.x + x, screen.y - 1}}).open;
            };
            wide += !is_open(3) && is_open(4) && is_open(5) && is_open(6) && !is_open(7) ? 1 : 0;
        }
        EXPECT_GE(wide, 4) << seed;
        EXPECT_THAT(support::codes_of(prove::prove(*result.rules).diagnostics), IsEmpty());
    }
    EXPECT_THAT(why_refused(with({.size = Size{20, 12}}, {"cell=11x7"})), HasSubstr("holds 1 x 1"));
    EXPECT_THAT(why_refused(with({}, {"cell=5x4", "door_width=3"})), HasSubstr("no room for a doorway"));
    EXPECT_THAT(refusal_of([] { with({}, {"cell=11"}); }), HasSubstr("such as \"11x7\""));
}

} // namespace
} // namespace lintel::generate
