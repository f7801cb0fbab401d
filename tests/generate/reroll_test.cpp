#include "cards/regions.hpp"
#include "compile/floor_plan.hpp"
#include "dealing.hpp"
#include "generate/reroll/reroll.hpp"
#include "sheet/tables.hpp"
#include "support/trials.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace lintel::generate {
namespace {

using testing::AllOf;

model::Dungeon read_back(const std::string& sheet) {
    Diagnostics faults;
    return sheet::read_sheet(sheet, catalog(), faults);
}

Generated rerolled(const model::Dungeon& dungeon, std::string_view room, int seed = 1) {
    return reroll({.seed = std::to_string(seed), .from = &dungeon}, room, catalog());
}

/// Each thing that lies outside a room, as a sheet has it.
List things_outside(const model::Floor& floor, int room) {
    const compile::FloorPlan plan(floor, catalog());
    List things;
    for (const model::Thing& thing : floor.things) {
        const bool is_inner_door = plan.is_doorway(thing.at) && plan.rooms()[room - 1].bounds.contains(thing.at);
        if (plan.spot(thing.at).room != room && !is_inner_door) {
            things.emplace_back(sheet::table_of(thing, true));
        }
    }
    return things;
}

/// For each room, the lowest-numbered one that is joined to it with no door between.
std::vector<int> wards_of(const model::Floor& floor) {
    const compile::FloorPlan plan(floor, catalog());
    Grid<std::uint8_t> seen(floor.tiles.width(), floor.tiles.height());
    std::vector<int> wards(plan.rooms().size() + 1);
    for (const Square first : seen.squares()) {
        const auto is_floor = [&](Square square) { return plan.is_open(square) && !plan.is_doorway(square); };
        if (seen[first] != 0 || !is_floor(first)) {
            continue;
        }
        std::set<int> rooms;
        for (const Square square : cards::spread(first, seen, is_floor)) {
            rooms.insert(plan.spot(square).room);
        }
        rooms.erase(0);
        for (const int room : rooms) {
            wards[room] = wards[room] == 0 ? *rooms.begin() : std::min(wards[room], *rooms.begin());
        }
    }
    return wards;
}

/// How many there are of each thing that opens a lock or leads somewhere.
std::map<std::string, int> essentials_of(const model::Dungeon& dungeon) {
    std::map<std::string, int> counts;
    for (const model::Floor& floor : dungeon.floors) {
        for (const model::Thing& thing : floor.things) {
            const TraitSet traits = catalog().traits_of(thing);
            if (traits.is_link()) {
                ++counts[fmt::format("{} at {} {}", thing.piece, thing.at.x, thing.at.y)];
            } else if (traits.has_any({Trait::held, Trait::goal, Trait::rest}) || thing.fields.contains("carries")) {
                ++counts[thing.piece + thing.fields["id"].text()];
            }
        }
    }
    return counts;
}

TEST(Reroll, AnyRoomOfADealtDungeonChangesAndAllElseStays) {
    int rooms = 0;
    int new_maps = 0;
    for (int seed = 0; seed < support::trials(4); ++seed) {
        const model::Dungeon old = read_back(sheet_of(dealt({.floors = 2}, seed)));
        const int floor = 1 + seed % 2;
        const auto count = std::ssize(compile::FloorPlan(old.floor(floor), catalog()).rooms());
        for (int room = 1; room <= count; ++room, ++rooms) {
            SCOPED_TRACE(fmt::format("seed {}, room {}:{}", seed, floor, room));
            Generated now;
            const std::string refusal = refusal_of([&] { now = rerolled(old, fmt::format("{}:{}", floor, room)); });
            if (refusal != "not refused") {
                EXPECT_THAT(refusal, HasSubstr("no monsters or treasure that could change"));
                continue;
            }
            EXPECT_TRUE(now.is_sound());
            EXPECT_NE(sheet_of(now.dungeon), sheet_of(old));
            EXPECT_EQ(things_outside(now.dungeon.floor(floor), room), things_outside(old.floor(floor), room));
            EXPECT_EQ(wards_of(now.dungeon.floor(floor)), wards_of(old.floor(floor)));
            EXPECT_EQ(essentials_of(now.dungeon), essentials_of(old));
            new_maps += now.card_warnings.empty() ? 1 : 0;
        }
    }
    EXPECT_GT(new_maps, rooms / 2);
}

TEST(Reroll, ARoomOnAGridKeepsToItsScreenAndItsThingsGetIds) {
    const model::Dungeon old = read_back(sheet_of(dealt(with({.floors = 1}, {"cell=11x7", "cards_only=true"}), 1)));
    for (int room = 1; room <= 6; ++room) {
        model::Dungeon now = old;
        refusal_of([&] { now = rerolled(old, std::to_string(room)).dungeon; });
        for (const model::RoomContent& content : now.floor(1).rooms) {
            const Rect rect = content.rects.front();
            EXPECT_LE((rect.x - 1) % 12 + rect.width, 11);
            EXPECT_LE((rect.y - 1) % 8 + rect.height, 7);
        }
        EXPECT_EQ(count_in(now, "monster", "id") + count_in(now, "chest", "id"),
                  count_in(now, "monster") + count_in(now, "chest"));
        EXPECT_TRUE(room > 1 || sheet_of(now) != sheet_of(old));
    }
}

constexpr std::string_view three_rooms = R"(
[[floor]]
map = '''
###########################
#.....###.......####.......
#..@..###...a...####.......
#.......+.......A......!...
#.....###...$...####.......
#.....###.......####.......
###########################
'''
room = [{ at = [2, 2], name = "Porch", pinned = true }, { at = [10, 2], id = "hall", name = "Hall", props = { song = 4 } }]

[[rumour]]
text = "A key lies in the Hall."
about = [1, 12, 2]

[[rumour]]
text = "A chest stands in the Hall."
about = [1, 12, 4]
)";

TEST(Reroll, ARoomKeepsItsIdItsDataAndTheRumoursThatStayTrue) {
    const model::Dungeon now = rerolled(read_back(std::string(three_rooms)), "hall").dungeon;
    const model::RoomContent& room = now.floor(1).rooms.back();
    ASSERT_TRUE(room.card);
    EXPECT_EQ(room.id, "hall");
    EXPECT_EQ(room.props["song"], Value(4));
    const std::vector<const model::Thing*> rumours = now.definitions_of("rumour");
    ASSERT_EQ(rumours.size(), 1U);
    const Square key = things_on(now.floor(1), "key").front().at;
    EXPECT_EQ(rumours.front()->fields,
              (Table{{"text", "A key lies in the " + room.name + "."}, {"about", List{1, key.x, key.y}}}));
}

TEST(Reroll, ARoomWhoseGroundBarsTheWayKeepsIt) {
    const model::Dungeon old = read_back(R"(
[[floor]]
map = '''
#################
#...###...~...###
#.@T......~.....!
#...###.$.~...###
#################
'''
legend = { T = { piece = "tool", id = "fins", grants = "swim" } }
)");
    const Generated now = rerolled(old, "2");
    EXPECT_EQ(now.dungeon.floor(1).tiles, old.floor(1).tiles);
    ASSERT_EQ(now.card_warnings.size(), 1U);
    EXPECT_THAT(now.card_warnings.front().message, HasSubstr("only its monsters and treasure are new"));
}

TEST(Reroll, WhatCannotBeDoneIsRefusedWithTheReason) {
    const model::Dungeon small = read_back(std::string(three_rooms));
    EXPECT_THAT(refusal_of([&] { rerolled(small, "porch"); }), HasSubstr("is pinned"));
    EXPECT_THAT(refusal_of([&] { rerolled(small, "hal"); }), HasSubstr("Did you mean"));
    model::Dungeon dungeon = dealt({}, 1);
    EXPECT_THAT(refusal_of([&] { rerolled(dungeon, "2"); }), HasSubstr("1:2, 2:2 or 3:2"));
    dungeon.generated.set("deck", "Mine");
    EXPECT_THAT(refusal_of([&] { rerolled(dungeon, "1:2"); }), AllOf(HasSubstr("\"Mine\""), HasSubstr("--deck")));
}

} // namespace
} // namespace lintel::generate
