#include "base/random.hpp"
#include "support/drawing.hpp"
#include "support/scenes.hpp"
#include "support/trials.hpp"

#include <gmock/gmock.h>

#include <deque>

namespace lintel {
namespace {

using support::floor_of;
using support::rules_from;

/// The first values, with these variables set too.
rules::Values values_with(const rules::Rules& rules, std::initializer_list<std::string_view> names) {
    rules::Values values = rules::initial_values(rules.variables);
    for (const rules::VariableId id : rules.variables.ids()) {
        values[id] += static_cast<int>(std::ranges::count(names, rules.variables[id].name()));
    }
    return values;
}

bool is_safe_with(const rules::Rules& rules, Square square, std::initializer_list<std::string_view> names) {
    const rules::GroundId ground = rules.cell({1, square}).ground;
    return !ground || rules.grounds[ground].safe().holds(values_with(rules, names));
}

void make_changes(const rules::Changes& changes, rules::Values& values) {
    for (const rules::Change& change : changes) {
        values[change.variable] = change.applied_to(values[change.variable]);
    }
}

TEST(Lowering, ASmallKeyIsSpentOnItsDoor) {
    const rules::Rules rules = rules_from(floor_of("@%=!"));
    const rules::Action& take = rules.actions[{0}];
    const rules::Gate& gate = rules.gates[{0}];
    rules::Values values = values_with(rules, {});
    EXPECT_EQ(take.text, "Take the small key.");
    EXPECT_FALSE(gate.latches.at(0).needs.holds(values));
    make_changes(take.changes, values);
    EXPECT_TRUE(gate.latches[0].needs.holds(values));
    make_changes(gate.latches[0].changes, values);
    EXPECT_FALSE(gate.latches[0].needs.holds(values));
    EXPECT_EQ(values[gate.unlocked], 1);
}

TEST(Lowering, OnlyTheLatchOfAWordIsSpokenTo) {
    const rules::Rules rules = rules_from(floor_of("@awD!", "w = { piece = 'word', id = 'motto', text = 'EMBER' }\n"
                                                            "D = { piece = 'door', needs_any = ['a', 'motto', 'a'] }"));
    const std::vector<rules::Latch>& latches = rules.gates[{0}].latches;
    ASSERT_EQ(latches.size(), 2U);
    EXPECT_EQ(latches[0].password, "");
    EXPECT_EQ(latches[1].password, "EMBER");
}

TEST(Lowering, APoolInASmokyRoomTakesBothPowers) {
    const rules::Rules rules = rules_from(floor_of("@+v~+~! ##.v###", "v = { piece = 'vent', gas = 'smoke' }"));
    EXPECT_TRUE(is_safe_with(rules, {1, 0}, {}));
    EXPECT_FALSE(is_safe_with(rules, {2, 1}, {}));
    EXPECT_TRUE(is_safe_with(rules, {2, 1}, {"power:apnea"}));
    EXPECT_FALSE(is_safe_with(rules, {3, 0}, {"power:apnea"}));
    EXPECT_FALSE(is_safe_with(rules, {3, 0}, {"power:swim"}));
    EXPECT_TRUE(is_safe_with(rules, {3, 0}, {"power:apnea", "power:flight"}));
    EXPECT_TRUE(is_safe_with(rules, {5, 0}, {"power:swim"}));
    EXPECT_EQ(rules.grounds[rules.cell({1, {2, 1}}).ground].hazards.at(0).vents.size(), 2U);
}

TEST(Lowering, APartCountsAsAPower) {
    const rules::Rules rules = rules_from(floor_of("@s:!", "s = { piece = 'tool', id = 'shovel' }"));
    EXPECT_FALSE(is_safe_with(rules, {2, 0}, {}));
    EXPECT_TRUE(is_safe_with(rules, {2, 0}, {"part:shovel"}));
}

TEST(Lowering, AToolThatThePartyBringsCanStillBeTakenForItsPower) {
    const rules::Rules rules = rules_from("starts_with = ['spade']\n" +
                                          floor_of("@s:!", "s = { piece = 'tool', id = 'spade', grants = 'shovel' }"));
    EXPECT_EQ(rules.variables[rules.actions[{0}].once].initial, 0);
}

TEST(Lowering, AChestGivesAllThatItCarries) {
    const rules::Rules rules =
        rules_from(floor_of("@C!", "C = { piece = 'chest', carries = ['a', { piece = 'small_key', kind = 'iron' }] }"));
    rules::Values values = values_with(rules, {});
    make_changes(rules.actions[{0}].changes, values);
    EXPECT_EQ(values, values_with(rules, {"part:a", "keys:iron"}));
    EXPECT_EQ(rules.actions[{0}].text, "Take the key a and the iron key from the chest.");
}

TEST(Lowering, StairsMeetInReadingOrderHoweverTheyAreWritten) {
    const rules::Rules rules =
        rules_from(floor_of("@.>!", "[[floor.thing]]\npiece = 'stairs_down'\nat = [1, 0]") + floor_of("#< <#"));
    for (const rules::Action& climb : rules.actions) {
        if (climb.at.floor == 1) {
            EXPECT_EQ(climb.leads_to->square, (climb.at.square.x == 1 ? Square{1, 0} : Square{0, 1}));
        }
    }
    EXPECT_EQ(rules.actions.size(), 4);
}

TEST(Lowering, ATimedDoorOnAnEdgeIsNearOnTheSideOfItsLever) {
    const rules::Rules rules = rules_from(floor_of("!..L@", "L = { piece = 'lever', id = 'l' }\n[[floor.thing]]\n"
                                                            "piece = 'door'\nat = [1, 0]\nside = 'east'\n"
                                                            "opened_by = 'l'\ncloses_after = 4"));
    const rules::Gate& gate = rules.gates[{0}];
    EXPECT_EQ(gate.countdown->near, Direction::east);
    EXPECT_EQ(gate.latches.at(0).from, Direction::west);
}

/// From the lever, and never through the doorway; -1 where there is no way.
Grid<int> steps_from(const model::Floor& floor, Square lever, Square doorway) {
    Grid<int> steps(floor.tiles.width(), floor.tiles.height(), -1);
    steps[lever] = 0;
    for (std::deque<Square> queue{lever}; !queue.empty(); queue.pop_front()) {
        for (const Direction way : all_directions) {
            const Square next = step(queue.front(), way);
            if (floor.is_open(next) && next != doorway && steps[next] < 0) {
                steps[next] = steps[queue.front()] + 1;
                queue.push_back(next);
            }
        }
    }
    return steps;
}

TEST(Lowering, TheTimedWalkIsTheShortestAndATieGoesToTheWest) {
    const model::Dungeon open = support::dungeon_from(
        floor_of("@.......! ......... ....#.... ....T.... ....#.... ......... L........",
                 "L = { piece = 'lever', id = 'l' }\nT = { piece = 'door', opened_by = 'l', closes_after = 6 }"));
    Random random(3);
    for (int trial = 0; trial < support::trials(1500); ++trial) {
        model::Dungeon dungeon = open;
        model::Floor& floor = dungeon.floor(1);
        const Square lever{random.between(1, 7), random.chance(1, 2) ? random.below(2) : 5 + random.below(2)};
        floor.things.back().at = lever;
        for (int count = 0; count < 14; ++count) {
            const Square rock{random.below(9), random.between(1, 6)};
            if (rock != lever && steps_between(rock, {4, 3}) > 1) {
                floor.tiles[rock] = {};
            }
        }
        const Grid<int> steps = steps_from(floor, lever, {4, 3});
        // As unsigned numbers, so that no way is the longest way.
        const auto west = static_cast<unsigned>(steps[{3, 3}]);
        const auto east = static_cast<unsigned>(steps[{5, 3}]);
        const compile::Compiled compiled = compile::compile(dungeon, support::catalog());
        ASSERT_EQ(compiled.rules.has_value(), std::min(west, east) < 6) << "trial " << trial;
        if (compiled.rules) {
            ASSERT_EQ(compiled.rules->gates[{0}].countdown->near, west <= east ? Direction::west : Direction::east);
        }
    }
}

std::vector<std::string> badges_of(const scene::Sprite& sprite) {
    std::vector<std::string> labels;
    labels.reserve(sprite.look.badges.size());
    for (const scene::Badge& badge : sprite.look.badges) {
        labels.push_back(badge.label + "/" + std::to_string(badge.colour));
    }
    return labels;
}

TEST(Staging, ALockWearsTheBadgesOfWhatOpensIt) {
    const scene::Scene scene = support::scene_from(floor_of(
        "@mL%=NA!", "m = { piece = 'monster', kind = 'goblin', carries = 'a' }\n"
                    "L = { piece = 'lever', id = 'sluice' }\nN = { piece = 'door', needs_all = ['sluice', 'a'] }"));
    const std::vector<scene::Sprite>& sprites = scene.floors.at(0).sprites;
    using testing::ElementsAre;
    EXPECT_THAT(badges_of(sprites.at(1)), ElementsAre("A/0"));
    EXPECT_THAT(badges_of(sprites.at(2)), ElementsAre("L1/1"));
    EXPECT_THAT(badges_of(sprites.at(3)), ElementsAre("S1/2"));
    EXPECT_THAT(badges_of(sprites.at(4)), ElementsAre("S1/2"));
    EXPECT_THAT(badges_of(sprites.at(5)), ElementsAre("L1/1", "A/0"));
    EXPECT_EQ(
        scene::account_of(sprites[1].look),
        "Goblin. 10 hit points, damage 3. Carries the key A. It opens the door at (5, 0) and the door at (6, 0).");
    EXPECT_EQ(scene::account_of(sprites.at(6).look), "Locked door. Needs the key A (at (1, 0)).");
}

TEST(Staging, ABadgeHasTheNumberInItsPartsName) {
    const scene::Scene scene = support::scene_from(
        floor_of("@123!", "1 = { piece = 'lever', id = 'sluice' }\n2 = { piece = 'lever', id = 'l7' }\n"
                          "3 = { piece = 'lever', id = 'lever_1' }"));
    const std::vector<scene::Sprite>& sprites = scene.floors.at(0).sprites;
    EXPECT_EQ(sprites.at(1).look.badges.at(0).label, "L2");
    EXPECT_EQ(sprites.at(2).look.badges.at(0).label, "L7");
    EXPECT_EQ(sprites.at(3).look.badges.at(0).label, "L1");
}

TEST(Staging, TrapsAreHiddenAndHaveTells) {
    const scene::Scene scene =
        support::scene_from(floor_of("@^BG!", "B = { piece = 'bolt_gun' }\nG = { piece = 'gas_trap' }"));
    for (int index = 1; index <= 3; ++index) {
        const scene::Look& look = scene.floors.at(0).sprites.at(index).look;
        EXPECT_TRUE(look.hidden && !look.tell.empty()) << look.symbol;
    }
}

TEST(Staging, MarksAndVentsChangeTheirRoom) {
    const scene::Scene scene = support::scene_from(floor_of(
        "@* v!", "v = { piece = 'vent', gas = 'frost' }\n[[floor.room]]\nat = [0, 0]\nname = 'Cellar'\nlight = 3"));
    const scene::Room& room = scene.floors.at(0).rooms.at(0);
    EXPECT_EQ(std::tie(room.name, room.light, room.air), std::tuple("Cellar", 0, "frost"));
}

} // namespace
} // namespace lintel
