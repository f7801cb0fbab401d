#include "base/random.hpp"
#include "compile/floor_plan.hpp"
#include "support/drawing.hpp"
#include "support/sheets.hpp"
#include "support/trials.hpp"

#include <gtest/gtest.h>

namespace lintel {
namespace {

using compile::FloorPlan;
using support::floor_of;

FloorPlan plan_of(std::string_view rows, std::string_view rest = "") {
    return {support::dungeon_from(floor_of(rows, rest)).floor(1), support::catalog()};
}

/// The map, with each room square as its room's number.
std::string rooms_of(const FloorPlan& plan) {
    std::string rows;
    for (const Square square : plan.spots().squares()) {
        const FloorPlan::Spot spot = plan.spot(square);
        rows += square.x == 0 && square.y > 0 ? " " : "";
        rows += spot.room > 0 ? static_cast<char>('0' + spot.room) : (spot.open ? '.' : '#');
    }
    return rows;
}

TEST(FloorPlan, ARoomIsMadeOfBlocksOfFour) {
    EXPECT_EQ(rooms_of(plan_of("..##..# ....... ##.##..")), "11##22# 11..222 ##.##22");
}

TEST(FloorPlan, DoorsAndCommasAreNoPartOfABlock) {
    EXPECT_EQ(rooms_of(plan_of("..+..,, .....,,")), "11.22.. 11.22..");
}

TEST(FloorPlan, RoomsThatMeetAtACornerAreTwo) {
    EXPECT_EQ(rooms_of(plan_of("..## ..## ##.. ##..")), "11## 11## ##22 ##22");
}

TEST(FloorPlan, ThinWallsAndDoorsPartARoomOnlyFromEndToEnd) {
    const std::string wall = "[[floor.thing]]\npiece = 'wall'\nat = [1, 0]\nside = 'east'\n";
    const std::string door = "[[floor.thing]]\npiece = 'door'\nat = [2, 1]\nside = 'west'\n";
    EXPECT_EQ(rooms_of(plan_of(".... ....", wall)), "1111 1111");
    EXPECT_EQ(rooms_of(plan_of(".... ....", wall + door)), "1122 1122");
}

TEST(FloorPlan, RectsMakeARoomOfAnyShapeAndTheFirstKeepsASquare) {
    const FloorPlan plan = plan_of(".#... ..+..", "[[floor.room]]\nrects = [[0, 0, 3, 2]]\n"
                                                  "[[floor.room]]\nrects = [[1, 0, 3, 1], [3, 1, 1, 1]]");
    EXPECT_EQ(rooms_of(plan), "1#123 11.23");
    EXPECT_EQ(plan.rooms()[0].bounds, (Rect{0, 0, 3, 2}));
    EXPECT_EQ(plan.rooms()[0].squares, 4);
    EXPECT_EQ(plan.rooms()[1].content, 1);
}

TEST(FloorPlan, SightCrossesNoDoorButLeavesADoorway) {
    const FloorPlan plan = plan_of("..+..");
    EXPECT_FALSE(plan.sees({1, 0}, {3, 0}));
    EXPECT_TRUE(plan.sees({2, 0}, {4, 0}));
    EXPECT_TRUE(plan.sees({0, 0}, {2, 0}));
}

TEST(FloorPlan, SightStopsAtAThinWall) {
    const FloorPlan plan = plan_of("... ...", "[[floor.thing]]\npiece = 'wall'\nat = [0, 0]\nside = 'east'");
    EXPECT_FALSE(plan.sees({0, 0}, {2, 0}));
    EXPECT_FALSE(plan.sees({0, 0}, {1, 1}));
    EXPECT_TRUE(plan.sees({0, 1}, {2, 0}));
}

/// By the separating axes of the segment and the closed square, in half squares.
bool line_touches(Square from, Square to, Square square) {
    const bool in_box = square.x >= std::min(from.x, to.x) && square.x <= std::max(from.x, to.x) &&
                        square.y >= std::min(from.y, to.y) && square.y <= std::max(from.y, to.y);
    const int offset = (to.x - from.x) * (square.y - from.y) - (to.y - from.y) * (square.x - from.x);
    return in_box && 2 * std::abs(offset) <= steps_between(from, to);
}

TEST(FloorPlan, SightIsALineThatTouchesNoRock) {
    Random random(1);
    int seen = 0;
    for (int trial = 0; trial < support::trials(3000); ++trial) {
        model::Floor floor{.tiles = {9, 9}};
        for (model::Tile& tile : floor.tiles.cells()) {
            tile.shape = random.chance(1, 8) ? model::Shape::rock : model::Shape::floor;
        }
        const Square from{random.below(9), random.below(9)};
        const Square to{random.below(9), random.below(9)};
        bool is_clear = true;
        for (const Square square : floor.tiles.squares()) {
            is_clear = is_clear && (floor.is_open(square) || !line_touches(from, to, square));
        }
        ASSERT_EQ(FloorPlan(floor, support::catalog()).sees(from, to), is_clear) << "trial " << trial;
        seen += is_clear ? 1 : 0;
    }
    EXPECT_GT(seen, support::trials(3000) / 5);
}

} // namespace
} // namespace lintel
