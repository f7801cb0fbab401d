// Intended orders and progresses, held to the brute-force search.
#include "document/json.hpp"
#include "mechanisms/brute_force.hpp"
#include "prove/dealing.hpp"
#include "prove/prove.hpp"
#include "rules/progress.hpp"
#include "support/sheets.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <map>

namespace lintel::oracle {
namespace {

using Deal = void (*)(Level&, Random&);

int place_of_thing(const Level& level, int number) {
    return level.width > 0 ? number : level.things[number].area;
}

/// One about the tools and the key, which takes the prover's shortcut, or any other.
When deal_expected(Level& level, Random& random) {
    const std::array<std::pair<Kind, const char*>, 4> lasting{
        {{Kind::key, "a"}, {Kind::feather, "feather"}, {Kind::fins, "fins"}, {Kind::fins, "swim"}}};
    const auto one = [&]() -> When {
        const auto& had = random.pick(lasting);
        if (level.find(had.first) < 0) {
            return deal_condition(level, random);
        }
        return {had.second, [&level, kind = had.first](const Situation& now) { return level.has(now, kind); }};
    };
    When left = one();
    if (random.chance(1, 2)) {
        return left;
    }
    const When right = one();
    const bool is_both = random.chance(1, 2);
    return {fmt::format("({}) {} ({})", left.text, is_both ? "and" : "or", right.text), [=](const Situation& now) {
                return is_both ? left.holds(now) && right.holds(now) : left.holds(now) || right.holds(now);
            }};
}

struct Site {
    std::string id;
    std::string definition;
    std::function<bool(const Situation&)> holds_party;
};

Site deal_site(const Level& level, Random& random, int number) {
    const int goal = level.find(Kind::goal);
    const int at = random.below(level.width > 0 ? static_cast<int>(level.things.size()) : level.areas);
    const auto is_at = [at](const Situation& now) { return now.at == at; };
    if (random.chance(1, 4) || (level.width > 0 && level.things[at].kind == Kind::rock)) {
        return {"goal", "", [&level, goal](const Situation& now) {
                    return now.at == place_of_thing(level, goal) && level.things[goal].when.holds(now);
                }};
    }
    if (level.width == 0) {
        return {fmt::format("r{}", at), "", is_at};
    }
    if (level.room.width > 0 && random.chance(1, 2)) {
        return {"hall", "", [&level](const Situation& now) {
                    return now.at >= 0 && level.room.contains({now.at % level.width, now.at / level.width}) &&
                           level.things[now.at].kind < Kind::door;
                }};
    }
    return {fmt::format("spot{}", number),
            fmt::format("[[floor.thing]]\npiece = 'marker'\nid = 'spot{}'\nat = [{}, {}]\n", number, at % level.width,
                        at / level.width),
            is_at};
}

void hold_expectations(int count, Deal deal) {
    std::map<bool, int> outcomes;
    toy::for_each_case(count, [&](Random& random) {
        Level level;
        deal(level, random);
        const std::optional<Answer> answer = search(level);
        if (!answer || (answer->verdict != "proven" && !random.chance(1, 10))) {
            return;
        }
        std::string sheet = sheet_of(level) + (level.room.width > 0 ? "id = 'hall'\n" : "");
        std::string expectations;
        int broken = 0;
        for (int number = 0; number < 4; ++number) {
            const Site site = deal_site(level, random, number);
            const When needs = deal_expected(level, random);
            const bool is_broken = std::ranges::any_of(
                answer->situations, [&](const Situation& now) { return site.holds_party(now) && !needs.holds(now); });
            sheet += site.definition;
            expectations += fmt::format("[[expect]]\nreach = '{}'\nonly_with = '{}'\n", site.id, needs.text);
            broken += is_broken && answer->verdict == "proven" ? 1 : 0;
            ++outcomes[is_broken];
        }
        sheet += expectations;
        const compile::Compiled compiled = support::compiled_from(sheet);
        ASSERT_TRUE(compiled.rules) << compiled.diagnostics.front().message << '\n' << sheet;
        const prove::Proof proof = prove::prove(*compiled.rules, {.detail = prove::Detail::paths, .warnings = false});
        ASSERT_EQ(name_of(proof.verdict), broken > 0 ? "sequence_break" : answer->verdict) << sheet;
        EXPECT_EQ(std::ranges::count(proof.diagnostics, "proof.sequence_break", &Diagnostic::code), broken) << sheet;
    });
    EXPECT_EQ(outcomes.size(), 2U);
}

TEST(RandomExpectations, OnAMapAreBrokenWhereABruteForceSearchBreaksThem) {
    hold_expectations(3000, deal_map);
}

TEST(RandomExpectations, InAGraphAreBrokenWhereABruteForceSearchBreaksThem) {
    hold_expectations(1500, deal_graph);
}

bool has_state(const Thing& thing) {
    return (thing.kind >= Kind::key && thing.kind <= Kind::control) || (thing.kind == Kind::trigger && thing.once) ||
           thing.kind == Kind::small_door || thing.kind == Kind::toll_door;
}

/// Any situation at all, but for the crates: play need not reach it.
std::optional<Situation> scrambled(const Level& level, Situation now, Random& random) {
    now.alarm = random.below(2);
    now.water = random.below(3);
    now.coins = random.below(4);
    now.done = 0;
    now.small_keys = 0;
    for (int number = 0; number < std::ssize(level.things); ++number) {
        if (const Thing& thing = level.things[number]; has_state(thing) && random.chance(1, 2)) {
            now.done |= std::uint64_t{1} << number;
            now.small_keys += (thing.kind == Kind::small_key ? 1 : 0) - (thing.kind == Kind::small_door ? 1 : 0);
        }
    }
    const int at = random.below(level.width > 0 ? static_cast<int>(level.things.size()) : level.areas);
    now = placed(level, now, at);
    const bool is_taken = level.width > 0 && (level.things[at].kind == Kind::rock || (now.crates >> at & 1U) != 0);
    return is_taken || now.small_keys < 0 ? std::nullopt : std::optional(now);
}

Table progress_in(const Level& level, const Situation& now) {
    const auto place = [&](int at) {
        return level.width > 0 ? Value(List{1, at % level.width, at / level.width}) : Value(fmt::format("r{}", at));
    };
    List done;
    List crates;
    for (int number = 0; number < std::ssize(level.things); ++number) {
        if ((now.done >> number & 1U) != 0) {
            done.push_back(level.things[number].id.empty() ? place(number) : Value(level.things[number].id));
        }
        if ((now.crates >> number & 1U) != 0) {
            crates.push_back(place(number));
        }
    }
    const Table values{
        {"alarm", now.alarm > 0}, {"water", std::array{"low", "mid", "high"}.at(now.water)}, {"coins", now.coins}};
    return {{"at", place(now.at)},
            {"done", done},
            {"values", values},
            {"crates", crates},
            {"respawn_at", now.station >= 0 ? place(now.station) : Value()}};
}

void give_ids(Level& level, Random& random) {
    const std::map<Kind, const char*> own{{Kind::key, "a"}, {Kind::feather, "feather"}, {Kind::fins, "fins"}};
    for (int number = 0; number < std::ssize(level.things); ++number) {
        Thing& thing = level.things[number];
        if (has_state(thing) && (level.width == 0 || random.chance(1, 2))) {
            thing.id = own.contains(thing.kind) ? own.at(thing.kind) : fmt::format("thing{}", number);
        }
    }
}

void hold_progresses(int count, Deal deal) {
    std::map<std::string, int> verdicts;
    toy::for_each_case(count, [&](Random& random) {
        Level level;
        deal(level, random);
        std::ranges::for_each(level.things, [](Thing& thing) { thing.required = false; });
        give_ids(level, random);
        const std::optional<Answer> whole = search(level);
        if (!whole) {
            return;
        }
        const std::string sheet = sheet_of(level);
        const rules::Rules rules = support::rules_from(sheet);
        const rules::ProgressReader reader(rules);
        const prove::Prover prover(rules);
        for (int round = 0; round < 4; ++round) {
            const Situation& reached = random.pick(whole->situations);
            const std::optional<Situation> from = round % 2 == 0 ? reached : scrambled(level, reached, random);
            const std::optional<Answer> answer =
                from && from->at != Situation::dead ? search(level, from) : std::nullopt;
            if (answer) {
                const Value progress = progress_in(level, *from);
                const rules::State state = reader.read(progress).state;
                const prove::Proof proof =
                    prover.prove({.warnings = false, .from = prove::Situation{state.at, state.values}});
                ASSERT_EQ(name_of(proof.verdict), answer->verdict) << document::print_json(progress) << '\n' << sheet;
                ++verdicts[answer->verdict];
            }
        }
    });
    EXPECT_EQ(verdicts.size(), 3U);
}

TEST(RandomProgresses, OnAMapGetTheVerdictOfABruteForceSearch) {
    hold_progresses(1000, deal_map);
}

TEST(RandomProgresses, InAGraphGetTheVerdictOfABruteForceSearch) {
    hold_progresses(600, deal_graph);
}

} // namespace
} // namespace lintel::oracle
