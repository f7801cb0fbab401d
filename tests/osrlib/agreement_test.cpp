#include "guide/guide.hpp"
#include "osrlib/adventures.hpp"
#include "run/game.hpp"
#include "run/mechanisms/doors.hpp"
#include "support/trials.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

// The proof reads an adventure as primitives, and the runtime reads it as osrlib's scripts. These must agree.
namespace lintel::support {
namespace {

constexpr int gallery_length = 4;

class RandomGallery {
public:
    explicit RandomGallery(int seed) : random_(Random::stream("gallery", "", seed)), gallery_(gallery_length, 2) {}

    Gallery deal() {
        for (int level = 1; level <= 2; ++level) {
            for (int x = 1; x < gallery_length; ++x) {
                if (random_.chance(1, 3)) {
                    const bool starts_open = random_.chance(1, 3);
                    gallery_.door(x, condition(), {{"starts_open", starts_open}}, level);
                    doors_.emplace_back(x, level);
                }
            }
            const int from = cell();
            gallery_.chute(from, level, cell(), 3 - level);
            const int box = cell();
            gallery_.cache(box, {random_.chance(1, 2) ? "key" : "coin"}, level);
        }
        // This never fires, but makes the flags the adventure's own.
        gallery_.trigger({{"pattern_type", "item_acquired"}, {"item_id", "nothing"}}, {set_flag("f"), set_flag("g")});
        for (int count = random_.between(2, 5); count > 0; --count) {
            const bool repeatable = random_.chance(1, 2);
            Table when = pattern();
            List conditions = random_.chance(1, 4) ? List{condition()} : List{};
            gallery_.trigger(std::move(when), consequences(repeatable), std::move(conditions), repeatable);
        }
        Table errand{{"completion", random_.chance(1, 2) ? "any" : "all"},
                     {"activation", Table{{"pattern", pattern()}}}};
        errand.set("rewards", consequences(false));
        gallery_.quest({pattern(), pattern()}, errand);
        return gallery_.quest({entered(cell(), 2), pattern()});
    }

private:
    int cell() { return random_.below(gallery_length); }
    const char* key() { return random_.chance(1, 2) ? "f" : "g"; }

    Table condition() {
        const int kind = random_.below(4);
        const char* const flag = key();
        return kind == 0 ? has_item("key") : kind == 1 ? has_item("coin", true) : flag_equals(flag, random_.below(2));
    }

    Table pattern() {
        const int level = random_.between(1, 2);
        switch (random_.below(9)) {
        case 0:
            return {{"pattern_type", "town_entered"}};
        case 1:
            return {{"pattern_type", "dungeon_entered"}, {"dungeon_id", "d"}};
        case 2:
            return {{"pattern_type", "level_entered"}, {"dungeon_id", "d"}, {"level_number", level}};
        case 3:
            return {{"pattern_type", "item_acquired"}, {"item_id", level == 1 ? "key" : "coin"}};
        case 4:
            return flag_set(key());
        case 5:
            return flag_set(key(), level - 1);
        default:
            return entered(cell(), level);
        }
    }

    List consequences(bool repeatable) {
        List commands;
        for (int count = random_.between(1, 3); count > 0; --count) {
            const int kind = random_.below(8);
            const int bit = random_.below(2);
            if (kind == 0) {
                commands.emplace_back(place_party(cell(), bit + 1));
            } else if (kind == 1) {
                commands.emplace_back(grant(repeatable || bit == 0 ? "key" : "coin"));
            } else if (kind <= 4 && !doors_.empty()) {
                const auto [x, level] = random_.pick(doors_);
                commands.emplace_back(set_door(x, bit == 0, level));
            } else {
                commands.emplace_back(set_flag(key(), bit));
            }
        }
        return commands;
    }

    Random random_;
    Gallery gallery_;
    std::vector<std::pair<int, int>> doors_;
};

/// Plays every move from every state, in the runtime.
class Exhaustion {
public:
    explicit Exhaustion(rules::Rules rules) : rules_(std::move(rules)) {}

    std::string_view verdict() {
        std::vector<std::vector<int>> plays{{}};
        std::map<std::string, int> numbers{{fingerprint(run::Game({rules_})), 0}};
        std::vector<std::pair<int, int>> steps;
        std::set<int> winning;
        for (int from = 0; from < std::ssize(plays); ++from) {
            std::optional<run::Game> game;
            for (int move = 0; move < move_count && !winning.contains(from); ++move) {
                if (!game) {
                    game = after(plays[from]);
                }
                if (!make(*game, move)) {
                    continue;
                }
                const auto [known, is_new] = numbers.try_emplace(fingerprint(*game), plays.size());
                if (is_new) {
                    plays.push_back(plays[from]);
                    plays.back().push_back(move);
                }
                if (game->world().state().mode == run::Mode::victory) {
                    winning.insert(known->second);
                }
                steps.emplace_back(from, known->second);
                game.reset();
            }
        }
        for (std::size_t before = 0; std::exchange(before, winning.size()) != winning.size();) {
            for (const auto& [from, to] : steps) {
                if (winning.contains(to)) {
                    winning.insert(from);
                }
            }
        }
        return winning.empty() ? "unfinishable" : winning.size() == plays.size() ? "proven" : "softlock";
    }

private:
    static constexpr int move_count = 6;

    run::Game after(const std::vector<int>& play) const {
        run::Game game({rules_}, {osrlib::extension()});
        for (const int move : play) {
            make(game, move);
        }
        return game;
    }

    bool make(run::Game& game, int move) const {
        static const std::array<Table, move_count> moves{
            Table{{"command_type", "move_party"}, {"direction", "east"}},
            Table{{"command_type", "move_party"}, {"direction", "west"}},
            Table{{"command_type", "use_stairs"}},
            Table{{"command_type", "take_treasure"}, {"feature_id", "box0"}},
            Table{{"command_type", "travel_to_town"}},
            Table{{"command_type", "enter_dungeon"}, {"dungeon_id", "d"}}};
        if (moves[move].contains("direction")) {
            game.send(Table{{"command_type", "open_door"}, {"direction", moves[move]["direction"]}});
        }
        const bool accepted = game.send(moves[move]).accepted();
        // The proof takes a door to shut as soon as the party is through it.
        for (const rules::GateId gate : rules_.gates.ids()) {
            if (game.world().doors().will_shut(gate)) {
                game.send(set_door(rules_.gates[gate].at.square.x, false, rules_.gates[gate].at.floor));
            }
        }
        return accepted;
    }

    std::string fingerprint(const run::Game& game) const {
        const run::State& state = game.world().state();
        std::string text = describe(state.at);
        for (const rules::VariableId id : rules_.variables.ids()) {
            text += std::to_string(rules_.variables[id].name() == "item:key" ? std::min(state.values[id], 1)
                                                                             : state.values[id]);
        }
        for (const rules::GateId gate : rules_.gates.ids()) {
            text += game.world().doors()[gate].open ? 'o' : 's';
        }
        return text;
    }

    rules::Rules rules_;
};

TEST(OsrlibAgreement, TheProofGivesTheVerdictOfPlayingEveryMove) {
    std::set<std::string_view> verdicts;
    for (int seed = 0; seed < trials(300); ++seed) {
        const Value document = RandomGallery(seed).deal().document();
        const rules::Rules rules = rules_of(imported(document));
        const std::string_view played = Exhaustion(rules).verdict();
        ASSERT_EQ(name_of(prove::prove(rules).verdict), played) << seed << document::print_json(document);
        verdicts.insert(played);
    }
    EXPECT_GT(verdicts.size(), 1U);
}

TEST(OsrlibAgreement, TheBotWinsWhatCanBeWon) {
    for (int seed = 0; seed < trials(600); ++seed) {
        const Value document = RandomGallery(seed).deal().document();
        const rules::Rules rules = rules_of(imported(document));
        if (prove::prove(rules).verdict != prove::Verdict::unfinishable) {
            run::Game game({rules}, {osrlib::extension(), guide::extension()});
            const guide::Playthrough playthrough = guide::solve(game);
            ASSERT_TRUE(playthrough.won) << seed << playthrough.failure << document::print_json(document);
        }
    }
}

TEST(OsrlibAgreement, TheBotPlaysPassagesFightsAndTheRefereesPart) {
    Gallery gallery(6);
    gallery.wall(1)
        .chute(0, 1, 1, 1)
        .door(2, has_item("rope", true))
        .door(3, has_item("key"))
        .door(4, has_item("coin"));
    Table& passage = gallery.part(1, "transitions").edit_list().front().edit_table();
    passage.set("kind", "passage");
    passage.set("side", "north");
    gallery.trigger(flag_set("lever"), {set_door(3, true)})
        .trigger(entered(3), {Table{{"command_type", "spawn_monsters"}, {"template_id", "ogre"}}})
        .trigger({{"pattern_type", "monster_defeated"}, {"template_id", "ogre"}}, {grant("coin", "@party")})
        .quest({entered(5)});
    run::Game game({rules_of(imported(gallery.document()))}, {osrlib::extension(), guide::extension()});
    EXPECT_EQ(guide::solve(game).failure, "");
    EXPECT_EQ(game.world().state().mode, run::Mode::victory);
}

} // namespace
} // namespace lintel::support
