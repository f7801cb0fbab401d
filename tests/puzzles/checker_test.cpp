#include "base/random.hpp"
#include "puzzles/puzzle_sheets.hpp"
#include "puzzles/solver.hpp"
#include "support/trials.hpp"

#include <gmock/gmock.h>

#include <deque>
#include <set>

namespace lintel {
namespace {

using support::puzzle_sheet;
using testing::HasSubstr;

Diagnostics puzzle_faults(const std::string& sheet) {
    return compile::compile(support::dungeon_from(sheet), support::catalog()).diagnostics;
}

struct PuzzleCase {
    std::string name;
    std::string sheet;
    std::vector<std::string> codes;
};

void PrintTo(const PuzzleCase& tried, std::ostream* out) {
    *out << tried.name;
}

std::vector<PuzzleCase> puzzle_cases() {
    const std::string pit = "t = { piece = 'tool', id = 'rope', grants = 'climb' }\n"
                            "o = { piece = 'ground', name = 'pit', crossed_with = ['climb'] }\n";
    const std::string rat = "m = { piece = 'monster', kind = 'rat' }\n";
    const std::string shutter = "S = { piece = 'door', shut_by = 'a' }\n";
    const std::string labelled = "a = { piece = 'switch', label = 'a', flips = ['b'] }\n"
                                 "b = { piece = 'switch', label = 'b', flips = ['a'], lit = true }\n";
    return {
        {"OnePush", puzzle_sheet("blocks", "X@+.0_ ###P.."), {}},
        {"BlockInACorner", puzzle_sheet("blocks", "X@+._0 ###P.."), {"puzzle.unsolvable"}},
        {"ABlockToSpare", puzzle_sheet("blocks", "X@+.0_ ###P.0"), {}},
        {"BlockStopsAtAThing", puzzle_sheet("blocks", "X@+.0a_ ###P..."), {"puzzle.unsolvable"}},
        {"BlockSlidesOverIce", puzzle_sheet("blocks", "X@+.0--_ ###P...."), {}},
        {"BlockStopsAtAThinWall",
         puzzle_sheet("blocks", "X@+.0_ ###P..", "", "[[floor.thing]]\npiece = 'wall'\nat = [4, 0]\nside = 'east'"),
         {"puzzle.unsolvable"}},
        {"BlockOnTheThreshold", puzzle_sheet("blocks", "X@+0._ ###P.."), {"puzzle.entrance_blocked"}},
        {"ChuteOntoABlock",
         puzzle_sheet("blocks", "Xc@+.0_ ####P..", "", "c = { piece = 'chute', to = [1, 5, 0] }"),
         {"puzzle.entrance_blocked"}},
        {"SolvedOnlyFromOneEnd",
         puzzle_sheet("blocks", "@+P0_.+X", "", "[[floor.room]]\nrects = [[2, 0, 4, 1]]"),
         {"puzzle.unsolvable"}},
        {"MorePlatesThanBlocks", puzzle_sheet("blocks", "X@+.0_ ###P._"), {"puzzle.incomplete"}},
        {"ThirteenBlocks", puzzle_sheet("blocks", "X@+.0000000_ ###P000000.."), {"puzzle.bad_room"}},
        {"StoneInTheMiddleOfTheIce", puzzle_sheet("ice", "X@+--- ###-P- ###---"), {"puzzle.unsolvable"}},
        {"ARockToStopAt", puzzle_sheet("ice", "X@+--# ###-P- ###---"), {}},
        {"IceWithNoIce", puzzle_sheet("ice", "X@+.. ###.P"), {"puzzle.incomplete"}},
        {"MazeWithNoWayThrough",
         puzzle_sheet("maze", "X@+.#P", "", "[[floor.room]]\nrects = [[3, 0, 3, 1]]"),
         {"puzzle.unsolvable"}},
        {"APitThatTheNeededToolCrosses", puzzle_sheet("maze", "Xt@+.oP ####.o.", "needs = 'rope'", pit), {}},
        {"APitAndNoNeeds", puzzle_sheet("maze", "Xt@+.oP ####.o.", "", pit), {"puzzle.unsolvable"}},
        {"AToolThatIsBroughtWithoutItsPower",
         "starts_with = ['rope']\n" + puzzle_sheet("maze", "Xt@+.oP ####.o.", "needs = 'rope'", pit),
         {"puzzle.unsolvable"}},
        {"SwitchesInOrder", puzzle_sheet("switches", "X@+.21 ###P.3"), {}},
        {"TwoFirstSwitches", puzzle_sheet("switches", "X@+.11 ###P.."), {"field.invalid"}},
        {"OrderOnSomeSwitches", puzzle_sheet("switches", "X@+.1/ ###P.."), {"field.missing"}},
        {"FiveByFiveLights", puzzle_sheet("switches", "X@+.///// ###P///// ####///// ####///// ####/////"), {}},
        {"SwitchesThatNeverAgree", puzzle_sheet("switches", "X@+.ab ###P..", "", labelled), {"puzzle.unsolvable"}},
        {"ALabelThatNoSwitchHas", puzzle_sheet("switches", "X@+.a. ###P..", "", labelled), {"field.invalid"}},
        {"APlateInAMaze", puzzle_sheet("maze", "X@+._ ###P."), {"puzzle.bad_room"}},
        {"Monsters", puzzle_sheet("monsters", "X@+.m ###Pm", "", rat), {}},
        {"MonstersOnIce", puzzle_sheet("monsters", "X@+.m ###P-", "", rat), {"puzzle.bad_room"}},
        {"ADoorInTheRoom",
         puzzle_sheet("maze", "X@+.. ###.P", "", "[[floor.thing]]\npiece = 'door'\nat = [3, 0]\nside = 'east'"),
         {"puzzle.bad_room"}},
        {"APrizeThatShutsADoor", puzzle_sheet("maze", "X@S.. ###.P", "carries = 'a'", shutter), {"puzzle.shuts_door"}},
        {"TwoStones",
         puzzle_sheet("maze", "X@+.Q ###.P", "", "Q = { piece = 'puzzle', kind = 'maze' }"),
         {"puzzle.duplicate"}},
        {"AStoneInACorridor", puzzle_sheet("maze", "X@P"), {"puzzle.in_corridor"}},
        {"ABlockNeedsAPuzzleAndIceDoesNot", puzzle_sheet("maze", "X0--@+.. ######.P"), {"puzzle.missing"}},
    };
}

class PuzzleRule : public testing::TestWithParam<PuzzleCase> {};

TEST_P(PuzzleRule, GivesJustItsCodes) {
    const Diagnostics faults = puzzle_faults(GetParam().sheet);
    EXPECT_EQ(support::codes_of(faults), GetParam().codes);
    const std::string manual = support::file_text("docs/puzzles.md");
    for (const Diagnostic& fault : faults) {
        EXPECT_TRUE(fault.source && fault.place && !fault.advice.empty());
        EXPECT_TRUE(!fault.code.starts_with("puzzle.") || manual.find("`" + fault.code + "`") != std::string::npos);
    }
}

INSTANTIATE_TEST_SUITE_P(Checker, PuzzleRule, testing::ValuesIn(puzzle_cases()), testing::PrintToStringParamName());

TEST(Checker, NamesTheEntranceThatFails) {
    const Diagnostics faults =
        puzzle_faults(puzzle_sheet("blocks", "@+P0_.+X", "", "[[floor.room]]\nrects = [[2, 0, 4, 1]]"));
    EXPECT_THAT(faults.at(0).message, HasSubstr("comes in at (5, 0) cannot push a block onto every plate"));
}

TEST(Solver, ASearchThatRunsOutIsNeverCalledImpossible) {
    const rules::Rules rules = support::rules_from(puzzle_sheet("blocks", "X@+..... ###.00._ ###P..._"));
    std::int64_t budget = 30;
    EXPECT_EQ(puzzles::judge(rules.puzzles->by_room.begin()->second.board, budget).outcome, puzzles::Outcome::too_hard);
}

/// The rules of blocks and ice, written again on a plain grid of characters and searched one step at a time.
class PlainPuzzle {
public:
    explicit PlainPuzzle(Grid<char> map) : map_(std::move(map)) {}

    bool can_be_solved(bool by_plates) const {
        State first;
        for (const Square square : map_.squares()) {
            if (map_[square] == '0') {
                first.second.insert(square);
            }
        }
        std::set seen{first};
        for (std::deque queue{first}; !queue.empty(); queue.pop_front()) {
            if (by_plates ? are_plates_covered(queue.front()) : at(queue.front().first) == 'P') {
                return true;
            }
            for (const Direction way : all_directions) {
                if (const State next = after(queue.front(), way); seen.insert(next).second) {
                    queue.push_back(next);
                }
            }
        }
        return false;
    }

private:
    using State = std::pair<Square, std::set<Square>>;

    char at(Square square) const { return map_.get(square, '#'); }

    bool are_plates_covered(const State& state) const {
        return std::ranges::count_if(state.second, [&](Square block) { return at(block) == '_'; }) ==
               std::ranges::count(map_.cells(), '_');
    }

    State after(State state, Direction way) const {
        auto& [party, blocks] = state;
        const auto is_free = [&](Square square) { return at(square) != '#' && !state.second.contains(square); };
        const auto takes_block = [&](Square square) { return is_free(square) && at(square) != 'P'; };
        if (const Square next = step(party, way); blocks.contains(next) && takes_block(step(next, way))) {
            Square rest = step(next, way);
            while (at(rest) == '-' && takes_block(step(rest, way))) {
                rest = step(rest, way);
            }
            blocks.erase(next);
            blocks.insert(rest);
            party = next;
        } else if (is_free(next)) {
            party = next;
            while (at(party) == '-' && is_free(step(party, way))) {
                party = step(party, way);
            }
        }
        return state;
    }

    Grid<char> map_;
};

/// Its entrance is the first square.
Grid<char> random_board(Random& random, bool by_plates) {
    Grid<char> map(5, 4, '.');
    const int ice = random.between(by_plates ? 0 : 5, 8);
    for (char& square : map.cells()) {
        square = random.chance(1, 9) ? '#' : (random.chance(ice, 9) ? '-' : '.');
    }
    std::vector<Square> free;
    for (const Square square : squares_of({1, 0, 4, 4})) {
        free.push_back(square);
    }
    random.shuffle(free);
    const std::array<std::string_view, 3> with_plates{"P0_", "P00_", "P00__"};
    for (const char glyph : by_plates ? random.pick(with_plates) : "P0-") {
        map[free.back()] = glyph;
        free.pop_back();
    }
    map[{0, 0}] = '.';
    return map;
}

TEST(Solver, AgreesWithAPlainSearch) {
    Random random(4);
    std::array<int, 2> outcomes{};
    for (int trial = 0; trial < support::trials(600); ++trial) {
        const bool by_plates = random.chance(2, 3);
        const Grid<char> map = random_board(random, by_plates);
        std::string rows;
        for (const Square square : map.squares()) {
            rows += square.x > 0 ? "" : (square.y == 0 ? "X@+" : " ###");
            rows += map[square];
        }
        const Diagnostics faults = puzzle_faults(
            puzzle_sheet(by_plates ? "blocks" : "ice", rows, "", "[[floor.room]]\nrects = [[3, 0, 5, 4]]"));
        if (faults.empty() || !faults[0].message.ends_with("get to this puzzle's stone.")) {
            ASSERT_EQ(faults.empty(), PlainPuzzle(map).can_be_solved(by_plates)) << rows;
            ++outcomes.at(faults.size());
        }
    }
    EXPECT_GE(std::ranges::min(outcomes), support::trials(600) / 10);
}

} // namespace
} // namespace lintel
