#include "creatures/arena.hpp"
#include "generate/generate.hpp"
#include "prove/prove.hpp"
#include "support/random_play.hpp"
#include "support/trials.hpp"

namespace lintel::creatures {
namespace {

using support::RandomPlayer;

const std::vector<std::string> kit{
    "blink",      "telekinesis",    "phase_rock", "wand_of_digging", "potion_of_flight", "sleep_gas",
    "sleep_dart", "wand_of_sparks", "tame_hound", "lantern_sprite",  "healing_potion"};

/// Four rooms with water, doors and monsters of every sort.
std::string random_lair(Random& random) {
    std::string rows =
        "########### #....#....# #....?....# #....#....# ##?####?### #....#....# #....?....# #....#....# ###########";
    std::vector<std::size_t> floors;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        if (rows[index] == '.') {
            floors.push_back(index);
        } else if (rows[index] == '?') {
            rows[index] = random.pick(std::string_view("..++AS~"));
        }
    }
    random.shuffle(floors);
    const std::string_view things = "@GMKOOPCW~~~~~~~~";
    for (std::size_t index = 0; index < things.size(); ++index) {
        rows[floors[index]] = things[index];
    }
    const std::string legend = monster(random.chance(1, 2) ? "crow" : "orc", R"(carries = "a")") +
                               monster("king", R"(id = "boss", needs = "a")", 'K') + monster("orc", {}, 'O') +
                               monster("pike", {}, 'P') + monster("crow", {}, 'C') +
                               monster("orc", R"(carries = "w", peaceful = true)", 'W') +
                               R"(G = {piece = "goal", needs = "boss"}; S = {piece = "door", shut_by = "w"})";
    return arena_sheet(rows, legend,
                       fmt::format(R"(god_minds = "both"; gold = 20; items = {})",
                                   document::print_json(List(kit.begin(), kit.end()))));
}

Table random_deed(const run::World& world, Random& random, bool uses_items) {
    const int roll = random.below(uses_items ? 9 : 6);
    if (roll < 6) {
        return {{"command_type", std::array{"attack", "attack", "attack", "pay", "steal", "camp"}.at(roll)}};
    }
    Table command{{"command_type", "use_item"}, {"item_id", random.pick(kit)}};
    command.append("x", world.state().at.square.x + random.below(2));
    command.append("y", random.between(1, 7));
    command.append("direction", name_of(random.pick(all_directions)));
    return command;
}

std::string events_of(run::Game& game, const std::vector<Table>& commands) {
    run::Result all;
    for (const Table& command : commands) {
        std::ranges::copy_if(game.send(command).events, std::back_inserter(all.events),
                             [](const run::Event& event) { return event.code() != "session.time.advanced"; });
    }
    return all.to_json();
}

TEST(CreatureProperties, NeitherSavingNorSplittingTimeChangesAnything) {
    for (int seed = 0; seed < support::trials(25); ++seed) {
        Random random = Random::stream("lair", "save", seed);
        const std::string sheet = random_lair(random);
        const rules::Rules rules = compile_with_cards(sheet);
        const auto recompile = [&](const std::string& /*sheet*/) { return rules::Rules(rules); };
        run::Game straight({rules, sheet}, all_extensions());
        run::Game broken({rules, sheet}, all_extensions());
        RandomPlayer player(Random(random.next()), RandomPlayer::Manner::reckless);
        for (int count = 0; count < 200; ++count) {
            const Table command =
                random.chance(1, 3) ? random_deed(straight.world(), random, true) : player.next(straight.world());
            std::vector<Table> parts{command};
            if (command.contains("n")) {
                parts.push_back(command);
                parts[0].set("n", random.between(0, command["n"].small_integer()));
                parts[1].set("n", command["n"].integer() - parts[0]["n"].integer());
            }
            if (random.chance(1, 10)) {
                broken = run::Game::load(broken.save(), recompile, all_extensions());
            }
            ASSERT_EQ(events_of(straight, {command}), events_of(broken, parts))
                << sheet << document::print_json(command);
            if (count % 20 == 0) {
                ASSERT_TRUE(straight.send(Table{{"command_type", "get_hint"}}).accepted());
            }
        }
        const Table query{{"command_type", "get_state"}};
        EXPECT_EQ(straight.send(query).to_json(), broken.send(query).to_json());
        EXPECT_NO_THROW(broken.replay(recompile));
    }
}

TEST(CreatureProperties, TheBotWinsAProvenDungeonAfterAnyCarefulPlay) {
    for (int seed = 0, found = 0; found < support::trials(60); ++seed) {
        Random random = Random::stream("lair", "bot", seed);
        const std::string sheet = random_lair(random);
        const rules::Rules rules = compile_with_cards(sheet);
        if (prove::prove(rules, {.detail = prove::Detail::verdict, .warnings = false}).verdict !=
            prove::Verdict::proven) {
            continue;
        }
        ++found;
        run::Game game({rules, sheet}, all_extensions());
        RandomPlayer player(Random(random.next()), RandomPlayer::Manner::careful);
        for (int count = random.below(150); count > 0; --count) {
            game.send(random.chance(1, 3) ? random_deed(game.world(), random, false) : player.next(game.world()));
        }
        const guide::Playthrough playthrough = guide::solve(game);
        ASSERT_TRUE(playthrough.won) << playthrough.failure << seed << sheet;
    }
}

TEST(Bot, PaysIfItCanAndFightsIfItCannot) {
    for (const auto& [gold, stance] : {std::pair{"gold = 20", "idle"}, std::pair{"gold = 19", "dead"}}) {
        Play play = arena("!A@..M", monster("orc", R"(carries = "a", peaceful = true)"), gold);
        EXPECT_TRUE(guide::solve(play.game).won);
        EXPECT_EQ(monster_state(play)["stance"], Value(stance));
    }
}

TEST(Bot, WinsGeneratedDungeonsMostlyWithoutADeathAndWithinPar) {
    const int count = support::trials(100);
    int unscathed = 0;
    int quick = 0;
    for (int seed = 1; seed <= count; ++seed) {
        const std::string name = std::to_string(seed);
        Play play(
            run::Game({*generate::generate({.seed = name}, support::catalog()).rules, {}, name}, all_extensions()));
        ASSERT_EQ(guide::solve(play.game).failure, "") << seed;
        const Value tally = play.state()["tally"];
        unscathed += tally["deaths"] == Value(0) ? 1 : 0;
        quick += tally["beat_par"].boolean() ? 1 : 0;
    }
    EXPECT_GE(unscathed * 10, count * 9);
    EXPECT_GT(quick * 2, count);
}

TEST(God, IsASettingOfTheGenerator) {
    const generate::Request request{.seed = "1", .floors = 1, .settings = {{"god_minds_theft", 1}}};
    Play play(run::Game({*generate::generate(request, support::catalog()).rules}, all_extensions()));
    EXPECT_EQ(play.state()["god"]["minds_theft"], Value(true));
    EXPECT_EQ(play.state()["god"]["minds_killing"], Value(false));
}

TEST(Bot, WinsTheProofCasesThatHaveMonsters) {
    for (const char* name : {"key_master", "boss_needs_tool"}) {
        Play play = start(support::file_text(fmt::format("tests/cases/proof/{}.toml", name)));
        EXPECT_TRUE(guide::solve(play.game).won) << name;
    }
}

} // namespace
} // namespace lintel::creatures
