#include "base/random.hpp"
#include "formats/dot/mission.hpp"
#include "prove/model/model.hpp"
#include "prove/solve.hpp"
#include "support/sheets.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <functional>

/// Large dungeons are decided within a small budget. It is counted in states, so these tests do not read a clock.
namespace lintel::prove {
namespace {

using formats::Mission;

constexpr std::int64_t small_budget = 100'000;

std::string_view verdict_of(const rules::Rules& dungeon) {
    const Proof proof = prove(dungeon, {.budget = small_budget});
    EXPECT_EQ(std::ranges::count(proof.diagnostics, "proof.warnings_unchecked", &Diagnostic::code), 0);
    return name_of(proof.verdict);
}

std::string_view verdict_of(const Mission& mission) {
    return verdict_of(formats::lower(mission));
}

TEST(Families, AreProven) {
    int count = 0;
    for (const auto& file : std::filesystem::directory_iterator("tests/cases/families")) {
        EXPECT_EQ(verdict_of(support::rules_from(support::file_text(file.path().string()))), "proven") << file.path();
        ++count;
    }
    EXPECT_GT(count, 8);
}

/// A hall with a side passage for each of `count` keys, all of which its last door needs. `{0}` in the lists of things
/// is the passage's number, and `{1}`, `{2}` and so on are its columns.
struct Gallery {
    int count = 0;
    std::vector<std::string> rows; ///< of one side passage
    std::string things;
    std::string rooms;
    std::string head;

    std::string sheet() const {
        const auto width = static_cast<int>(rows.front().size());
        std::vector<std::string> map(rows.size(), "##");
        std::string placed;
        std::string all_rooms;
        std::vector<std::string> keys;
        for (int index = 0; index < count; ++index) {
            const int x = 2 + index * width;
            for (std::size_t row = 0; row < rows.size(); ++row) {
                map[row] += rows[row];
            }
            placed += fmt::format(fmt::runtime(things), index, x, x + 1, x + 2, x + 3);
            all_rooms += fmt::format(fmt::runtime(rooms), index, x);
            keys.push_back(fmt::format("'k{}'", index));
        }
        const int length = count * width;
        return fmt::format("{}\n[[floor]]\nmap = '''\n{}\n#@{}.!#\n{}###\n{}\n'''\n"
                           "thing = [{} {{ at = [{}, 1], piece = 'door', needs_all = [{}] }}]\n{}",
                           head, std::string(length + 5, '#'), std::string(length, '.'), fmt::join(map, "###\n"),
                           std::string(length + 5, '#'), placed, length + 2, fmt::join(keys, ", "), all_rooms);
    }
};

TEST(Teleporters, ThatLeadBackFromBelowLedgesTakeNoSearch) {
    const Gallery gallery{.count = 100, .rows = {".#", ".#", ".#"}, .things = R"(
        {{ at = [{1}, 2], piece = 'one_way', toward = 'south' }}, {{ at = [{1}, 3], piece = 'key', id = 'k{0}' }},
        {{ at = [{1}, 4], piece = 'teleporter', to = [1, 1, 1] }},)"};
    EXPECT_EQ(prove(support::rules_from(gallery.sheet()), {.budget = 1000}).verdict, Verdict::proven);
}

TEST(Arenas, WhoseExitsOpenOntoTheSameHallTakeLittleWork) {
    const Gallery gallery{.count = 100, .rows = {".#.#", "...#"}, .things = R"(
        {{ at = [{1}, 2], piece = 'door', shut_by = 'k{0}' }}, {{ at = [{2}, 3], piece = 'key', id = 'k{0}' }},
        {{ at = [{3}, 2], piece = 'door', needs = 'k{0}' }},)"};
    EXPECT_EQ(prove(support::rules_from(gallery.sheet()), {.budget = 100'000}).verdict, Verdict::proven);
}

/// Areas in a square grid. Each has a door to the west or the north, whose key lies in any earlier area. `other_way`
/// gives the fields of a passage by the other side, which a fifth of them have.
std::string grid_of_locks(int side, const std::function<std::string(Random&)>& other_way) {
    Random random(1);
    std::vector<std::string> things(static_cast<std::size_t>(side) * side);
    std::string sheet;
    const auto join = [&](int from, int to, const std::string& fields) {
        sheet += fmt::format("[[passage]]\nfrom = 'a{}'\nto = 'a{}'\n{}\n", from, to, fields);
    };
    for (int area = 1; area < side * side; ++area) {
        const bool has_both = area % side > 0 && area >= side;
        const bool is_west = has_both ? random.chance(1, 2) : area < side;
        join(is_west ? area - 1 : area - side, area, fmt::format("door = {{ needs = 'k{}' }}", area));
        things[random.below(area)] += fmt::format("{{ piece = 'key', id = 'k{}' }}, ", area);
        if (has_both && random.chance(1, 5)) {
            join(is_west ? area - side : area - 1, area, other_way(random));
        }
    }
    things.front() += "'start'";
    things.back() += "'goal'";
    for (std::size_t area = 0; area < things.size(); ++area) {
        sheet += fmt::format("[[area]]\nid = 'a{}'\nthings = [{}]\n", area, things[area]);
    }
    return sheet;
}

TEST(Grids, OfAHundredLocksWithLedgesOrDoorsThatShutAreSoonFoundToLose) {
    const auto ledge = [](Random& /*random*/) { return "one_way = true"; };
    const auto shutting = [](Random& random) {
        return fmt::format("door = {{ shut_by = 'k{}' }}", random.between(1, 99));
    };
    for (const std::string& sheet : {grid_of_locks(10, ledge), grid_of_locks(10, shutting)}) {
        const Proof proof = prove(support::rules_from(sheet), {.warnings = false});
        EXPECT_EQ(proof.verdict, Verdict::softlock);
        EXPECT_LT(proof.states, 50'000);
    }
}

TEST(Switches, EachWithADoorOfItsOwnAreProven) {
    Gallery gallery{.count = 40, .rows = {".#.#", "##.#"}, .head = "[state]\n"};
    gallery.things = R"({{ at = [{1}, 2], piece = 'control', does = 'cycle t{0}' }},
        {{ at = [{3}, 2], piece = 'door', open_while = 't{0}' }}, {{ at = [{3}, 3], piece = 'key', id = 'k{0}' }},)";
    for (int index = 0; index < gallery.count; ++index) {
        gallery.head += fmt::format("t{} = false\n", index);
    }
    EXPECT_EQ(verdict_of(support::rules_from(gallery.sheet())), "proven");
}

TEST(Crates, InManyRoomsThatResetAreProvenUnlessOneCanBlockItsDoor) {
    Gallery gallery{.count = 12,
                    .rows = {"+#####", ".....#", ".....#", ".....#", ".....#", ".#####", ".#####", ".#####"},
                    .things = R"(
        {{ at = [{3}, 4], piece = 'crate' }}, {{ at = [{4}, 5], piece = 'pressure_plate', id = 'p{0}' }},
        {{ at = [{1}, 7], piece = 'door', open_while = 'p{0}' }}, {{ at = [{1}, 8], piece = 'key', id = 'k{0}' }},
        {{ at = [{1}, 9], piece = 'chute', to = [1, 1, 1] }},)",
                    .rooms = "[[floor.room]]\nat = [{1}, 3]\nresets = true\n"};
    Gallery guarded = gallery;
    guarded.things += "{{ at = [{1}, 3], piece = 'rest_station' }},"; // no crate can be pushed onto it
    EXPECT_EQ(prove(support::rules_from(guarded.sheet()), {.budget = 2000}).verdict, Verdict::proven);
    gallery.count = 4;
    EXPECT_EQ(verdict_of(support::rules_from(gallery.sheet())), "softlock");
}

TEST(Counts, ThatAreFarmedUpToTheLimitAreProvenInASmallLevel) {
    EXPECT_EQ(prove(support::rules_from(R"(
[state]
coins = { start = 0, most = 9999 }
gems = { start = 0, most = 9999 }
[[floor]]
map = '#@cgD.!#'
[floor.legend]
c = { piece = "control", does = "coins += 1" }
g = { piece = "control", does = "gems += 1", costs = { coins = 2 } }
D = { piece = "door", costs = { gems = 40 } }
)"),
                    {.budget = small_budget})
                  .verdict,
              Verdict::proven);
}

/// Each floor has a key and a drop. The last has a vault for each key, with a spare small key in it.
std::string tower_with_vaults(int floors, std::string_view last_key) {
    std::string sheet;
    std::string vaults;
    std::string row = "#";
    for (int index = 0; index < floors; ++index) {
        sheet += fmt::format("[[floor]]\nmap = '#{}..#'\nthing = [{{ at = [2, 0], piece = 'key', id = 'k{}' }}, "
                             "{{ at = [3, 0], piece = 'chute', to = [{}, 1, 0] }}]\n",
                             index == 0 ? '@' : '.', index, index + 2);
        vaults += fmt::format("{{ at = [{0}, 1], piece = 'door', needs = 'k{1}' }}, "
                              "{{ at = [{0}, 2], piece = 'small_key' }},\n",
                              2 + 2 * index, index);
        row += "#.";
    }
    return sheet + fmt::format("[[floor]]\nmap = '''\n#{0}{1}=!#\n{2}####\n{2}####\n'''\nthing = [{3}]\n",
                               std::string(row.size() - 1, '.'), last_key, row, vaults);
}

TEST(Drops, PastKeysToVaultsOfSpareKeysLoseOnlyIfASpareIsNeeded) {
    EXPECT_EQ(verdict_of(support::rules_from(tower_with_vaults(100, "%"))), "proven");
    EXPECT_EQ(verdict_of(support::rules_from(tower_with_vaults(100, "."))), "softlock");
}

/// Each locked room holds a key, so no order of opening them loses.
struct LockedTree {
    explicit LockedTree(int seed) : random(seed) { add_room(1); }

    int add_room(int small_keys) {
        mission.rooms.push_back({.name = std::to_string(mission.rooms.size()), .small_keys = small_keys});
        return static_cast<int>(mission.rooms.size()) - 1;
    }

    void join(int from, int to, bool spends_key = true, const std::vector<std::string>& needs = {}) {
        mission.passages.push_back({.from = from, .to = to, .needs = needs, .spends_key = spends_key});
        mission.passages.push_back({.from = to, .to = from, .needs = needs, .spends_key = spends_key});
    }

    /// Grows from the last room, and gives a room far from it.
    int grow(int locks) {
        const int root = static_cast<int>(mission.rooms.size()) - 1;
        for (int count = 0; count < locks; ++count) {
            const int parent = random.between(root, root + count);
            join(parent, add_room(1));
        }
        return root + locks;
    }

    void add_goal(int beside, const std::vector<std::string>& needs = {}) {
        const int goal = add_room(0);
        mission.rooms[goal].goal = true;
        join(beside, goal, true, needs);
    }

    Random random;
    Mission mission;
};

TEST(ManyLocks, InATreeAreProvenAndOneEmptyRoomIsFound) {
    LockedTree tree(1);
    tree.add_goal(tree.grow(200));
    EXPECT_EQ(verdict_of(tree.mission), "proven");
    tree.join(150, tree.add_room(0));
    EXPECT_EQ(verdict_of(tree.mission), "softlock");
}

TEST(ManyLocks, WithLoopsAreProvenGivenAKeyForEachLoop) {
    for (int seed = 0; seed < 5; ++seed) {
        LockedTree tree(seed);
        tree.add_goal(tree.grow(60));
        for (int loop = 0; loop < 4; ++loop) {
            tree.join(tree.random.between(1, 20), 41 + loop * 5);
        }
        tree.mission.rooms[0].small_keys = 5;
        EXPECT_EQ(verdict_of(tree.mission), "proven") << seed;
        tree.mission.rooms[0].small_keys = 2;
        EXPECT_EQ(verdict_of(tree.mission), "softlock") << seed;
    }
}

TEST(ManyLocks, AreUnfinishableWhenTheLastDoorsTakeMoreKeysThanThereAre) {
    LockedTree tree(2);
    const int far = tree.grow(100);
    const int porch = tree.add_room(0);
    tree.join(far, porch);
    tree.add_goal(porch);
    EXPECT_EQ(verdict_of(tree.mission), "unfinishable");
}

TEST(OneWay, BackToTheStartChangesNothing) {
    LockedTree tree(3);
    tree.add_goal(tree.grow(200));
    tree.mission.passages.push_back({.from = 180, .to = 0});
    EXPECT_EQ(verdict_of(tree.mission), "proven");
}

TEST(OneWay, AcrossTheTreeChangesNothing) {
    LockedTree tree(7);
    tree.add_goal(tree.grow(200));
    tree.mission.passages.push_back({.from = 120, .to = 170});
    EXPECT_EQ(verdict_of(tree.mission), "proven");
}

TEST(OneWay, IntoAPitIsFound) {
    LockedTree tree(4);
    tree.add_goal(tree.grow(200));
    tree.mission.passages.push_back({.from = 180, .to = tree.add_room(0)});
    EXPECT_EQ(verdict_of(tree.mission), "softlock");
}

TEST(OneWay, FromEachWingToTheNextIsProven) {
    LockedTree tree(5);
    for (int wing = 0; wing < 5; ++wing) {
        const int far = tree.grow(40);
        tree.mission.passages.push_back({.from = far, .to = tree.add_room(1)});
    }
    tree.add_goal(tree.grow(40));
    EXPECT_EQ(verdict_of(tree.mission), "proven");
}

TEST(OneWay, BehindADoorThatTakesTheLastKeyIsProven) {
    LockedTree tree(8);
    const int far = tree.grow(200);
    const int porch = tree.add_room(0);
    tree.join(far, porch);
    tree.mission.passages.push_back({.from = porch, .to = tree.add_room(1)});
    tree.add_goal(tree.grow(10));
    EXPECT_EQ(verdict_of(tree.mission), "proven");
}

TEST(OneWay, ThatCanLeaveASwitchBehindIsFound) {
    LockedTree tree(6);
    const int far = tree.grow(100);
    tree.mission.rooms[far - 1].gives = {"S1"};
    tree.mission.passages.push_back({.from = far, .to = tree.add_room(1)});
    tree.add_goal(tree.grow(100), {"S1"});
    EXPECT_EQ(verdict_of(tree.mission), "softlock");
}

/// A hall with a row of closets, each of which takes a small key and holds one.
std::string hall_of_closets(int closets, std::string_view ending, std::string_view legend) {
    std::string keys;
    std::string doors;
    for (int count = 0; count < closets; ++count) {
        keys += "#%";
        doors += "#=";
    }
    const std::string hall(doors.size() - 2, '.');
    return fmt::format("[[floor]]\nmap = '''\n{}\n{}\n@%{}{}\n'''\n[floor.legend]\n{}\n", keys, doors, hall,
                       fmt::format(fmt::runtime(ending), std::string(doors.size(), '#')), legend);
}

TEST(ShuttingDoor, WithAWayRoundIsProven) {
    const std::string sheet = hall_of_closets(60, "..S.a.A=!\n{0}#.#.\n{0}#.O.",
                                              "S = { piece = 'door', shut_by = 'a' }\n"
                                              "O = { piece = 'door', opens_from = 'east' }");
    EXPECT_EQ(verdict_of(support::rules_from(sheet)), "proven");
}

TEST(TimedDoor, WithALockedDoorOnItsWalkCutsNothingOff) {
    const rules::Rules rules = support::rules_from(hall_of_closets(30, "aL.A.T.=!", R"(
        L = { piece = "lever", id = "l" }
        T = { piece = "door", opened_by = "l", closes_after = 9 })"));
    EXPECT_TRUE(Analysis(reduce(Model(rules, rules::assumed_start(rules)).network)).irreversible_moves().empty());
    EXPECT_EQ(verdict_of(rules), "proven");
}

int count_irreversible(std::string_view map) {
    const rules::Rules rules = support::rules_from(fmt::format(R"([[floor]]
map = '''
{}
'''
legend.v = {{ piece = "one_way", toward = "south" }}
legend.O = {{ piece = "door", opens_from = "south" }})",
                                                               map));
    const Analysis analysis(reduce(Model(rules, rules::assumed_start(rules)).network));
    return static_cast<int>(analysis.irreversible_moves().size());
}

TEST(Ledge, IsReversibleIfWhatOpensTheWayBackLiesBelowIt) {
    EXPECT_EQ(count_irreversible("@..A!\nv#O##\n.a.##"), 0);
    EXPECT_EQ(count_irreversible("@...!\nv#A##\n.a.##"), 0);
}

TEST(Ledge, IsIrreversibleIfWhatOpensTheWayBackLiesInADeadEnd) {
    EXPECT_EQ(count_irreversible("@...!\nv#A##\n...##\n#v###\n#a###"), 4);
}

TEST(TwoKindsOfKey, AreProven) {
    const std::string sheet = hall_of_closets(60, "i.I.i.I.=!\n{0}#I\n{0}#i",
                                              "i = { piece = 'small_key', kind = 'iron' }\n"
                                              "I = { piece = 'door', spends = 'iron' }");
    EXPECT_EQ(verdict_of(support::rules_from(sheet)), "proven");
}

} // namespace
} // namespace lintel::prove
