#include "base/random.hpp"
#include "formats/dot/mission.hpp"
#include "prove/model/model.hpp"
#include "prove/solve.hpp"
#include "support/sheets.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <filesystem>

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

TEST(TwoKindsOfKey, AreProven) {
    const std::string sheet = hall_of_closets(60, "i.I.i.I.=!\n{0}#I\n{0}#i",
                                              "i = { piece = 'small_key', kind = 'iron' }\n"
                                              "I = { piece = 'door', spends = 'iron' }");
    EXPECT_EQ(verdict_of(support::rules_from(sheet)), "proven");
}

} // namespace
} // namespace lintel::prove
