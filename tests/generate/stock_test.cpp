#include "compile/floor_plan.hpp"
#include "generate/dealing.hpp"
#include "support/trials.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <set>

namespace lintel::generate {
namespace {

using testing::Contains;
using testing::Not;

Request only(Request request, std::string_view step) {
    request = unstocked(with_everything(std::move(request)));
    std::erase(request.without, step);
    return request;
}

const model::Thing* thing_at(const model::Floor& floor, Square square) {
    const auto found = std::ranges::find_if(floor.things, [&](const model::Thing& thing) {
        return thing.at == square && !thing.side && thing.piece != "dark";
    });
    return found != floor.things.end() ? &*found : nullptr;
}

/// Ids that nothing refers to are handed out last, and so follow the count of all things.
Table without_numbered_id(const model::Thing& thing) {
    Table fields = thing.fields;
    if (fields["id"].text().starts_with(thing.piece + "_")) {
        fields.erase("id");
    }
    return fields;
}

bool has_same(const model::Floor& floor, const model::Thing& wanted) {
    return std::ranges::any_of(floor.things, [&](const model::Thing& thing) {
        return thing.at == wanted.at && thing.side == wanted.side && thing.piece == wanted.piece &&
               without_numbered_id(thing) == without_numbered_id(wanted);
    });
}

std::vector<std::string> findings_of(const model::Dungeon& dungeon) {
    return support::codes_of(prove::prove(*compile::compile(dungeon, catalog()).rules).diagnostics);
}

TEST(Stocking, LeavingOutBoltGunsAndGasRoomsMovesNothingElse) {
    int taken_out = 0;
    for (int seed = 1; seed <= 40; ++seed) {
        Request request = seed % 2 == 0 ? with_everything({}) : Request{};
        model::Dungeon whole = dealt(request, seed);
        request.without = {"bolt_gun", "gas_trap"};
        const model::Dungeon without = dealt(request, seed);
        taken_out += count_in(whole, "bolt_gun") + count_in(whole, "gas_trap");
        for (int number = 1; number <= whole.floor_count(); ++number) {
            const model::Floor& before = whole.floor(number);
            const model::Floor& after = without.floor(number);
            for (const Square square : before.tiles.squares()) {
                ASSERT_EQ(after.tiles[square], before.tiles[square]);
                const model::Thing* was = thing_at(before, square);
                const model::Thing* is = thing_at(after, square);
                if (was == nullptr || was->piece == "gas_trap") {
                    ASSERT_EQ(is, nullptr);
                    continue;
                }
                ASSERT_NE(is, nullptr);
                ASSERT_EQ(is->piece, was->piece == "bolt_gun" ? "spikes" : was->piece);
                ASSERT_EQ(is->fields, was->fields);
            }
        }
    }
    EXPECT_GT(taken_out, 100);
}

TEST(Stocking, NoGasFillsARoomThatThePartyArrivesOrRestsIn) {
    const std::set<std::string> stops{"start", "goal", "stairs_down", "stairs_up", "lift", "rest_station"};
    int gas_rooms = 0;
    for (int seed = 1; seed <= 10; ++seed) {
        for (const model::Floor& floor : dealt(with_everything({.floors = 6}), seed).floors) {
            const compile::FloorPlan plan(floor, catalog());
            for (const model::Thing& grating : things_on(floor, "gas_trap")) {
                ++gas_rooms;
                for (const model::Thing& thing : floor.things) {
                    EXPECT_FALSE(stops.contains(thing.piece) && plan.spot(thing.at).room == plan.spot(grating.at).room)
                        << thing.piece << " of seed " << seed;
                }
            }
        }
    }
    EXPECT_GT(gas_rooms, 40);
}

/// The steps that turn one thing into another.
bool may_be_replaced(const model::Thing& thing) {
    return (thing.piece == "door" && thing.fields.empty()) || thing.piece == "key" || thing.piece == "spikes";
}

void expect_kept(const model::Floor& earlier, const model::Floor& later) {
    for (const model::Thing& thing : earlier.things) {
        EXPECT_TRUE(may_be_replaced(thing) ? thing_at(later, thing.at) != nullptr : has_same(later, thing))
            << thing.piece;
    }
    for (const Square square : earlier.tiles.squares()) {
        const model::Tile tile = earlier.tiles[square];
        EXPECT_TRUE(!tile.is_open() || later.is_open(square));
        EXPECT_TRUE(tile.terrain == 0 || later.tiles[square] == tile);
    }
}

TEST(Stocking, LeavingOutAnyStepMovesNothingLaidBeforeIt) {
    // The story is the last step. It rewords things, and has a test of its own.
    const Request everything = with_everything({.floors = 6, .without = {std::string(story_step)}});
    const auto steps = stocking_steps().first(stocking_steps().size() - 1);
    for (std::size_t left_out = 0; left_out < steps.size(); ++left_out) {
        SCOPED_TRACE(steps[left_out]);
        Request earlier = everything;
        earlier.without.insert(earlier.without.end(), steps.begin() + left_out, steps.end());
        Request without = everything;
        without.without.emplace_back(steps[left_out]);
        const model::Dungeon base = dealt(earlier, 1);
        model::Dungeon less = dealt(without, 1);
        const model::Dungeon whole = dealt(everything, 1);
        for (int floor = 1; floor <= 6; ++floor) {
            expect_kept(base.floor(floor), less.floor(floor));
            expect_kept(base.floor(floor), whole.floor(floor));
        }
        less.generated = whole.generated;
        EXPECT_NE(sheet_of(less), sheet_of(whole));
    }
}

TEST(Stocking, AHazardCaveHoldsAVaultsKeyAndTheProofNeedsItsFountain) {
    const std::map<std::string, std::set<std::string>> powers{
        {"Smoke cave", {"apnea"}}, {"Frost cave", {"cold_resistance"}}, {"Magma cave", {"flight", "heat_immunity"}}};
    std::set<std::string> seen;
    int caves = 0;
    for (int seed = 1; seed <= 40; ++seed) {
        model::Dungeon dungeon =
            dealt(only(with({.floors = 1}, {"room_cards=0", "rooms_per_lock=0"}), "hazard_cave"), seed);
        model::Floor& floor = dungeon.floor(1);
        const model::RoomContent cave = floor.rooms.back();
        if (!powers.contains(cave.name)) {
            continue;
        }
        ++caves;
        const std::string power = things_on(floor, "fountain").at(0).fields["grants"].text();
        seen.insert(power);
        EXPECT_THAT(powers.at(cave.name), Contains(power));
        EXPECT_EQ(things_on(floor, "door", "needs").back().fields["needs"], thing_at(floor, *cave.at)->fields["id"]);
        EXPECT_EQ(cave.description.find("a blink to the key") == std::string::npos, cave.name == "Smoke cave");
        const bool is_by_rock =
            std::ranges::any_of(all_directions, [&](Direction side) { return !floor.is_open(step(*cave.at, side)); });
        EXPECT_TRUE(is_by_rock || cave.description.find("phasing") == std::string::npos);

        std::erase_if(floor.things, [](const model::Thing& thing) { return thing.piece == "fountain"; });
        EXPECT_THAT(findings_of(dungeon), Contains("door.part_unreachable"));
    }
    EXPECT_GE(caves, 36);
    EXPECT_EQ(seen.size(), 4U);
}

TEST(Stocking, ACavesNoteNamesOnlyTheTunnelsThatReach) {
    std::set<std::vector<bool>> seen;
    for (int seed = 1; seed <= 150; ++seed) {
        const model::Floor floor = dealt(only({.floors = 1}, "hazard_cave"), seed).floor(1);
        const model::RoomContent& cave = floor.rooms.back();
        const auto names = [&](const char* way) { return cave.description.find(way) != std::string::npos; };
        if (!names("potion")) {
            continue;
        }
        seen.insert({names("phasing"), names("wand of digging"), names("vaporizes")});
        const compile::FloorPlan plan(floor, catalog());
        bool has_ground_near = false;
        for (const Square square : floor.tiles.squares()) {
            has_ground_near = has_ground_near || (steps_between(square, *cave.at) <= 5 && plan.is_open(square) &&
                                                  plan.room_at(square) != plan.room_at(*cave.at));
        }
        EXPECT_TRUE(has_ground_near || !names("vaporizes")) << seed;
    }
    EXPECT_THAT(seen, testing::IsSupersetOf({std::vector{false, false, false}, std::vector{true, true, false},
                                             std::vector{true, true, true}}));
}

TEST(Stocking, ATimerLeavesALittleSlack) {
    for (int seed = 1; seed <= 30; ++seed) {
        model::Dungeon dungeon = dealt(only({.floors = 1}, "timed_door"), seed);
        const auto door = std::ranges::find_if(
            dungeon.floor(1).things, [](const model::Thing& thing) { return thing.fields.contains("closes_after"); });
        ASSERT_NE(door, dungeon.floor(1).things.end());
        const int seconds = door->fields["closes_after"].small_integer();
        door->fields.set("closes_after", seconds - 1);
        EXPECT_THAT(findings_of(dungeon), testing::IsEmpty());
        door->fields.set("closes_after", std::max(3, seconds - 6));
        EXPECT_THAT(support::codes_of(compile::compile(dungeon, catalog()).diagnostics),
                    Contains("door.timer_too_short"));
    }
}

TEST(Stocking, AGratingLiesTwoStepsFromAnEntranceAndTouchesNone) {
    int gratings = 0;
    for (int seed = 1; seed <= 40; ++seed) {
        const model::Floor floor = dealt(with_everything({.floors = 1}), seed).floor(1);
        const compile::FloorPlan plan(floor, catalog());
        for (const model::Thing& trap : things_on(floor, "gas_trap")) {
            ++gratings;
            const compile::FloorPlan::Room* room = plan.room_at(trap.at);
            EXPECT_GE(std::min(room->bounds.width, room->bounds.height), 3);
            EXPECT_NE(room, plan.room_at(things_on(floor, "start").at(0).at));
            EXPECT_NE(room, plan.room_at(things_on(floor, "goal").at(0).at));
            const auto is_outside = [&](Square square) { return plan.is_open(square) && plan.room_at(square) != room; };
            for (const Square near : squares_of({trap.at.x - 1, trap.at.y - 1, 3, 3})) {
                EXPECT_FALSE(is_outside(near));
            }
            EXPECT_TRUE(std::ranges::any_of(all_directions,
                                            [&](Direction side) { return is_outside(step(trap.at, side, 2)); }));
        }
    }
    EXPECT_GE(gratings, 38);
}

TEST(Stocking, SpikesKeepToTheBudgetAndBoltGunsTakeTheirPlaces) {
    const Request request =
        with({.floors = 2, .layout = "halls"}, {"spikes=4", "bolt_gun=1", "room_cards=0", "puzzles=0"});
    int guns = 0;
    for (int seed = 1; seed <= 20; ++seed) {
        const model::Floor floor = dealt(request, seed).floor(1);
        const std::size_t traps = things_on(floor, "spikes").size() + things_on(floor, "bolt_gun").size();
        EXPECT_THAT(traps, testing::AllOf(testing::Ge(2U), testing::Le(4U)));
        guns += static_cast<int>(things_on(floor, "bolt_gun").size());
    }
    EXPECT_GT(guns, 10);
}

TEST(Stocking, AKeyMasterTakesAKeyAndAPuzzleKeepsAPrize) {
    int masters = 0;
    for (int seed = 1; seed <= 20; ++seed) {
        const model::Dungeon before = dealt(unstocked({}), seed);
        const model::Dungeon after = dealt(only({}, "key_master"), seed);
        for (int floor = 1; floor <= 3; ++floor) {
            for (const model::Thing& key : things_on(before.floor(floor), "key")) {
                const model::Thing& now = *thing_at(after.floor(floor), key.at);
                const auto holders = std::ranges::count_if(after.floor(floor).things, [&](const model::Thing& thing) {
                    const Value& carried = thing.fields["carries"];
                    return thing.piece == "monster" &&
                           (carried.is_text() ? carried : carried["id"]) == key.fields["id"];
                });
                EXPECT_EQ(holders, now.piece == "key" ? 0 : 1);
                EXPECT_EQ(now.fields["needs"], key.fields["needs"]);
                masters += static_cast<int>(holders);
            }
        }
    }
    EXPECT_GT(masters, 25);
}

TEST(Stocking, OnlyADeepDungeonHasALift) {
    EXPECT_EQ(count_in(dealt(only({.floors = 5}, "lift"), 1), "lift"), 0);
    EXPECT_EQ(count_in(dealt(only({.floors = 6}, "lift"), 1), "lift"), 6);
    EXPECT_EQ(count_in(dealt(with({.floors = 6}, {"lift=0"}), 1), "lift"), 0);
}

constexpr const char* drawn_sheet = R"(
name = "Mine"
props = { author = "me" }

[[floor]]
map = '''
##############################
##############################
##############################
##############################
##############################
##############################
##############################
##############################
#########.......######.......#
#########...@...+..........a.#
#########.......######.......#
#########.......######.......#
############.############A####
############.############.####
#########.......######.......#
#########...L...######...!...#
#########.......######.......#
##############################
'''

[floor.legend]
L = { piece = "lever", id = "timer_1", props = { mine = true } }

[[floor.room]]
at = [9, 14]
pinned = true
)";

TEST(StockingASheet, LeavesPinnedRoomsAndAllThatTheUserPlaced) {
    const model::Dungeon drawn = support::dungeon_from(drawn_sheet);
    std::set<std::string> added;
    for (int seed = 1; seed <= 30; ++seed) {
        const model::Dungeon stocked = dealt(with_everything({.from = &drawn}), seed);
        const model::Floor& floor = stocked.floor(1);
        EXPECT_EQ(stocked.name, "Mine");
        EXPECT_EQ(stocked.props, drawn.props);
        for (const model::Thing& thing : drawn.floor(1).things) {
            EXPECT_TRUE(has_same(floor, thing)) << thing.piece;
        }
        for (const Square square : squares_of({8, 13, 9, 5})) {
            EXPECT_EQ(floor.tiles[square], drawn.floor(1).tiles[square]);
            EXPECT_EQ(thing_at(floor, square) != nullptr, thing_at(drawn.floor(1), square) != nullptr);
        }
        for (const model::Thing& thing : floor.things) {
            added.insert(thing.piece);
        }
    }
    EXPECT_THAT(added, testing::IsSupersetOf({"bolt_gun", "chest", "fountain", "gas_trap", "rest_station", "spikes"}));
}

TEST(StockingASheet, UndoesAStepThatOnlyTheWholeProofFaults) {
    // The timer allows the straight walk and not one step more, so any pool on it loses the game.
    const model::Dungeon drawn = support::dungeon_from(R"(
[[floor]]
map = '''
#################
#.#.......#######
#.#.......#######
#@L.........T.!##
###.......#######
###.......#######
#################
'''
[floor.legend]
L = { piece = "lever", id = "l" }
T = { piece = "door", opened_by = "l", closes_after = 9 }
)");
    const Generated result = generate(seeded(with_everything({.from = &drawn}), 1), catalog());
    EXPECT_EQ(result.undone, 1);
    EXPECT_THAT(sheet_of(result.dungeon), Not(HasSubstr("~")));
    EXPECT_EQ(count_in(result.dungeon, "rest_station"), 1);
}

TEST(StockingASheet, StocksEverySoundCaseAndRefusesTheOthers) {
    int stocked = 0;
    for (const auto& entry : std::filesystem::directory_iterator("tests/cases/proof")) {
        SCOPED_TRACE(entry.path().string());
        const model::Dungeon drawn = support::dungeon_from(support::file_text(entry.path().string()));
        const compile::Compiled compiled = compile::compile(drawn, catalog());
        const prove::Proof proof = prove::prove(*compiled.rules, {.detail = prove::Detail::verdict});
        const bool is_sound =
            proof.verdict == prove::Verdict::proven && proof.diagnostics.empty() && compiled.diagnostics.empty();
        EXPECT_THAT(why_refused(with_everything({.from = &drawn})),
                    HasSubstr(is_sound ? "not refused" : "Only a dungeon that is proven"));
        stocked += is_sound ? 1 : 0;
    }
    EXPECT_GT(stocked, 10);
}

TEST(StockingASheet, StocksAGeneratedSheetAgain) {
    for (int seed = 1; seed <= support::trials(15); ++seed) {
        const model::Dungeon drawn = support::dungeon_from(sheet_of(dealt({}, seed)));
        const model::Dungeon stocked = dealt(with_everything({.from = &drawn}), seed);
        EXPECT_GT(count_in(stocked, "lever"), count_in(drawn, "lever"));
        EXPECT_EQ(sheet_of(support::dungeon_from(sheet_of(stocked))), sheet_of(stocked));
    }
}

TEST(StockingASheet, TakesNoOptionThatWouldLayFloorsOut) {
    const model::Dungeon drawn = support::dungeon_from(drawn_sheet);
    EXPECT_THAT(why_refused({.floors = 2, .from = &drawn}), HasSubstr("keeps its own floors"));
}

} // namespace
} // namespace lintel::generate
