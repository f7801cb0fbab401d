#include "creatures/creatures.hpp"
#include "guide/guide.hpp"
#include "promise/crowded_sheets.hpp"
#include "promise/runtime_search.hpp"
#include "prove/prove.hpp"
#include "support/sheets.hpp"
#include "support/trials.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <cstdlib>

// The promise: in a proven dungeon no run of a player's commands strands the party, and the bot wins.
namespace lintel::promise {
namespace {

std::vector<run::Extension> extensions() {
    std::vector<run::Extension> all = creatures::extensions();
    all.push_back(guide::extension());
    return all;
}

std::string setting(const char* name, std::string_view otherwise) {
    const char* value = std::getenv(name); // NOLINT(concurrency-mt-unsafe): the tests have one thread
    return std::string(value != nullptr ? value : otherwise);
}

bool is_proven(const rules::Rules& rules) {
    return prove::prove(rules, {.detail = prove::Detail::verdict, .warnings = false}).verdict == prove::Verdict::proven;
}

TEST(Promise, HoldsInEveryStateOfCrowdedSheets) {
    const std::string seed = setting("LINTEL_SEED", "1");
    const int sheets = std::stoi(setting("LINTEL_SHEETS", std::to_string(support::trials(600))));
    std::int64_t states = 0;
    int failures = 0;
    int searched = 0;
    for (int number = 0; searched < sheets && failures < 5; ++number) {
        Random random = Random::stream(seed, "crowded sheet", number);
        const std::string sheet = crowded_sheet(random);
        const std::optional<rules::Rules> rules = support::compiled_from(sheet).rules;
        if (!rules || !is_proven(*rules)) {
            continue;
        }
        const Searched found = search_runtime(*rules, extensions(), ++searched % 4 == 0);
        states += found.states;
        EXPECT_FALSE(found.losing_play) << fmt::format("Sheet {} of seed {} is lost:\n{}{}", number, seed, sheet,
                                                       fmt::join(*found.losing_play, "\n"));
        run::Game game({*rules}, extensions());
        const guide::Playthrough bot = guide::solve(game);
        EXPECT_TRUE(bot.won) << fmt::format("Sheet {} of seed {}: {}\n{}", number, seed, bot.failure, sheet);
        failures += found.losing_play || !bot.won ? 1 : 0;
    }
    fmt::print("Seed {}: {} proven sheets, {} states.\n", seed, searched, states);
}

TEST(Promise, IsBrokenByASheetThatIsNotProven) {
    const rules::Rules rules = support::rules_from("[[floor]]\nmap = '#$=@%=!#'");
    EXPECT_TRUE(search_runtime(rules, extensions(), false).losing_play);
}

} // namespace
} // namespace lintel::promise
