#include "base/random.hpp"
#include "document/json.hpp"
#include "guide/guide.hpp"
#include "prove/prove.hpp"
#include "puzzles/puzzle_sheets.hpp"
#include "run/world/world.hpp"
#include "support/sparring.hpp"
#include "support/trials.hpp"

#include <gmock/gmock.h>

namespace lintel {
namespace {

using support::puzzle_sheet;
using testing::Contains;
using testing::Not;

Table command_for(char letter) {
    if (const std::size_t way = std::string_view("nesw").find(letter); way != std::string_view::npos) {
        return {{"command_type", "move_party"}, {"direction", name_of(all_directions.at(way))}};
    }
    return {{"command_type", letter == 'r' ? "reset_puzzle" : (letter == 'a' ? "attack" : "use")}};
}

Table stride_east(int milliseconds) {
    return {{"command_type", "stride"}, {"toward", List{1, 0}}, {"ms", milliseconds}};
}

rules::Rules compile_saved(const std::string& sheet) {
    return support::rules_from(sheet);
}

class Attempt {
public:
    explicit Attempt(const std::string& sheet)
        : game({support::rules_from(sheet), sheet}, {guide::extension(), support::sparring()}) {}

    bool send(const Table& command) {
        const run::Result result = game.send(command);
        for (const run::Event& event : result.events) {
            heard.emplace_back(event.code().substr(event.code().find('.') + 1));
        }
        return result.accepted();
    }

    /// `nesw` move, `u` uses, `a` attacks and `r` resets. Returns whether each was accepted.
    bool play(std::string_view letters) {
        return std::ranges::all_of(letters, [&](char letter) { return send(command_for(letter)); });
    }

    Square at() const { return game.world().state().at.square; }
    Value state() { return game.send(Table{{"command_type", "get_state"}}).replies["state"]; }
    Value puzzle() { return state()["puzzles"].list().at(0); }
    bool is_solved() { return puzzle()["solved"].boolean(); }
    std::string blocks() { return document::print_json(puzzle()["blocks"]); }
    void save_and_load() {
        game = run::Game::load(game.save(), compile_saved, {guide::extension(), support::sparring()});
    }

    run::Game game;
    std::vector<std::string> heard;
};

std::string one_block() {
    return puzzle_sheet("blocks", "X@,.0._. ###P....", "carries = 'a'");
}

TEST(Blocks, ABlockOnEachPlateSolvesItAndYieldsThePrize) {
    Attempt attempt(one_block());
    ASSERT_TRUE(attempt.play("eee"));
    EXPECT_EQ(attempt.blocks(), R"([{"x":5,"y":0}])");
    EXPECT_FALSE(attempt.is_solved());
    ASSERT_TRUE(attempt.play("e"));
    EXPECT_TRUE(attempt.is_solved());
    EXPECT_THAT(attempt.heard, Contains("item.acquired"));
    EXPECT_TRUE(attempt.play("eewwwwwww")) << "the block has sunk";
    EXPECT_EQ(attempt.state()["mode"].text(), "victory");
}

TEST(Blocks, OneThatCannotMoveBarsTheWayAndNothingChanges) {
    Attempt attempt(one_block());
    ASSERT_TRUE(attempt.play("eese"));
    const Value before = attempt.state();
    EXPECT_FALSE(attempt.play("n"));
    EXPECT_EQ(attempt.state(), before);
}

TEST(Blocks, LeavingSetsThemBack) {
    Attempt attempt(one_block());
    ASSERT_TRUE(attempt.play("eeeww"));
    EXPECT_EQ(attempt.blocks(), R"([{"x":4,"y":0}])");
    EXPECT_THAT(attempt.heard, Contains("puzzle.reset"));
}

TEST(Blocks, AResetPutsThePartyWhereItCameIn) {
    Attempt attempt(one_block());
    EXPECT_FALSE(attempt.play("r"));
    ASSERT_TRUE(attempt.play("eeeseer"));
    EXPECT_EQ(attempt.at(), (Square{3, 0}));
    EXPECT_EQ(attempt.blocks(), R"([{"x":4,"y":0}])");
}

TEST(Blocks, AStridePushesThemToo) {
    Attempt attempt(one_block());
    ASSERT_TRUE(attempt.send(stride_east(2400)));
    EXPECT_TRUE(attempt.is_solved());
}

TEST(Blocks, TheyDoNotGiveUntilThePuzzlesNeedIsMet) {
    Attempt attempt(puzzle_sheet("blocks", "Xa@,.0_ ####P-.", "needs = 'a'"));
    ASSERT_TRUE(attempt.play("ee"));
    EXPECT_FALSE(attempt.play("e"));
    ASSERT_TRUE(attempt.play("s"));
    EXPECT_FALSE(attempt.play("e")) << "nor can the ice be entered";
    ASSERT_TRUE(attempt.play("nwwwueeee"));
    EXPECT_TRUE(attempt.is_solved());
}

std::string rink() {
    return puzzle_sheet("ice", "X@,-----,. ###----P##");
}

TEST(Ice, ThePartySlidesToTheEdgeOfTheRoomButNotOnItsWayIn) {
    Attempt attempt(rink());
    ASSERT_TRUE(attempt.play("ee"));
    EXPECT_EQ(attempt.at(), (Square{3, 0}));
    ASSERT_TRUE(attempt.play("e"));
    EXPECT_EQ(attempt.at(), (Square{7, 0}));
    ASSERT_TRUE(attempt.play("sw"));
    EXPECT_EQ(attempt.at(), (Square{6, 1})) << "it thaws once the stone is reached";
}

TEST(Ice, ASlideGoesOnAcrossASave) {
    Attempt whole(rink());
    Attempt split(rink());
    ASSERT_TRUE(whole.send(stride_east(2800)));
    for (int part = 0; part < 14; ++part) {
        ASSERT_TRUE(split.send(stride_east(200)));
        split.save_and_load();
    }
    EXPECT_EQ(whole.at(), (Square{7, 0}));
    EXPECT_EQ(split.state(), whole.state());
}

TEST(Switches, APressOutOfTurnPutsThemAllOut) {
    Attempt attempt(puzzle_sheet("switches", "X@,132 ###P.."));
    ASSERT_TRUE(attempt.play("eeueueuwu"));
    EXPECT_FALSE(attempt.is_solved());
    ASSERT_TRUE(attempt.play("wueeuwu"));
    EXPECT_TRUE(attempt.is_solved());
}

TEST(Switches, OneTogglesItselfAndThoseBesideIt) {
    Attempt attempt(puzzle_sheet("switches", "X@,/// ###P.."));
    ASSERT_TRUE(attempt.play("eeu"));
    EXPECT_EQ(document::print_json(attempt.puzzle()["switches"]),
              R"([{"x":3,"y":0,"lit":true},{"x":4,"y":0,"lit":true},{"x":5,"y":0,"lit":false}])");
    ASSERT_TRUE(attempt.play("ueu"));
    EXPECT_TRUE(attempt.is_solved());
}

TEST(Stone, UsingItReadsItAndSolvesNothing) {
    Attempt attempt(one_block());
    ASSERT_TRUE(attempt.play("eesu"));
    EXPECT_THAT(attempt.heard, Contains("puzzle.read"));
    EXPECT_FALSE(attempt.is_solved());
}

TEST(Monsters, TheLastOneSolvesIt) {
    Attempt attempt(puzzle_sheet("monsters", "X@,mm ###P.", "", "m = { piece = 'monster', kind = 'rat' }"));
    ASSERT_TRUE(attempt.play("eeae"));
    EXPECT_THAT(attempt.heard, Not(Contains("puzzle.solved")));
    ASSERT_TRUE(attempt.play("a"));
    EXPECT_TRUE(attempt.is_solved());
}

void expect_bot_wins(Attempt& attempt) {
    const guide::Playthrough played = guide::solve(attempt.game);
    EXPECT_TRUE(played.won) << played.failure << '\n' << attempt.game.sheet();
}

TEST(Bot, SetsBackAnAttemptThatHasFailed) {
    Attempt attempt(puzzle_sheet("blocks", "X@,.0_. ###.... ###P..."));
    ASSERT_TRUE(attempt.play("eeseeenw")) << "to behind the block, which is then pushed into the corner";
    ASSERT_TRUE(attempt.play("w"));
    const guide::Playthrough played = guide::solve(attempt.game);
    EXPECT_TRUE(played.won) << played.failure;
    EXPECT_THAT(played.commands, Contains(testing::HasSubstr("reset_puzzle")));
}

TEST(Bot, DigsWithTheToolThatAPuzzleNeeds) {
    Attempt attempt(puzzle_sheet("switches", "Xt@,.:1 ####P:2", "needs = 'spade'",
                                 "t = { piece = 'tool', id = 'spade', grants = 'shovel' }"));
    expect_bot_wins(attempt);
}

TEST(Bot, ThawsTheIceBeforeItRacesOverIt) {
    Attempt attempt(puzzle_sheet("ice", "@L,---### ###---,T! ###P--###", "",
                                 "L = { piece = 'lever', id = 'l' }\n"
                                 "T = { piece = 'door', opened_by = 'l', closes_after = 7 }"));
    expect_bot_wins(attempt);
}

TEST(Bot, WinsTheExample) {
    Attempt attempt(support::file_text("examples/puzzles.toml"));
    expect_bot_wins(attempt);
}

/// A room of 5 x 4 with a way out on each side. Beyond lie the tool, a key, a goal and a one-way chute back.
std::string random_puzzle_dungeon(Random& random) {
    const std::array<std::string_view, 4> kinds{"blocks", "ice", "switches", "maze"};
    const std::array<std::string_view, 4> pieces{"P0_", "P-0", "P12", "P00"};
    const int kind = random.below(4);
    std::string room(20, '.');
    const int ice = random.below(8);
    for (char& square : room) {
        square = random.chance(1, 7) ? random.pick(std::string_view("##~")) : (random.chance(ice, 9) ? '-' : '.');
    }
    room.replace(0, 3, pieces.at(kind));
    random.shuffle(room);
    const std::array<std::string_view, 4> west{"t@,", "a@,", "X@,", ".@,"};
    const std::array<std::string_view, 5> east{",AX", ",.!", ",ac", ",t.", ",A!"};
    const std::string_view start = random.pick(west);
    const std::string_view upper = random.pick(east);
    const std::string_view lower = random.pick(east);
    const std::string rows = fmt::format("{}{}### ###{}{} ###{}### ###{}{}", start, room.substr(0, 5),
                                         room.substr(5, 5), upper, room.substr(10, 5), room.substr(15, 5), lower);
    return puzzle_sheet(kinds.at(kind), rows, random.chance(1, 3) ? "needs = 'fins'" : "",
                        "t = { piece = 'tool', id = 'fins', grants = 'swim' }\n"
                        "c = { piece = 'chute', to = [1, 1, 0] }\n[[floor.room]]\nrects = [[3, 0, 5, 4]]");
}

TEST(Soundness, AfterAnyPlayAProvenDungeonIsStillWonAndAnUnfinishableOneNever) {
    Random random(5);
    std::map<prove::Verdict, int> verdicts;
    while (verdicts[prove::Verdict::proven] < support::trials(150)) {
        const std::string sheet = random_puzzle_dungeon(random);
        const compile::Compiled compiled = support::compiled_from(sheet);
        if (!compiled.rules) {
            continue;
        }
        const prove::Verdict verdict = prove::prove(*compiled.rules).verdict;
        ++verdicts[verdict];
        Attempt attempt(sheet);
        for (int count = random.below(verdict == prove::Verdict::proven ? 60 : 400); count > 0; --count) {
            attempt.send(command_for(random.pick(std::string_view("nnneeeeessswwwuu"))));
        }
        const Value state = attempt.state();
        attempt.save_and_load();
        ASSERT_EQ(attempt.state(), state) << sheet;
        if (verdict == prove::Verdict::unfinishable) {
            ASSERT_NE(state["mode"].text(), "victory") << sheet;
        } else if (verdict == prove::Verdict::proven) {
            expect_bot_wins(attempt);
            attempt.game.replay(compile_saved);
        }
    }
    EXPECT_GE(verdicts[prove::Verdict::unfinishable], support::trials(150) / 20);
}

} // namespace
} // namespace lintel
