#include "generate/generate.hpp"
#include "guide/guide.hpp"
#include "kit/opened.hpp"
#include "kit/play.hpp"
#include "pieces/catalog.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <sys/resource.h>

namespace lintel {
namespace {

constexpr const char* gallery = R"([[floor]]
map = '''
#...######
#@..+.B.T!
#...######
'''
[floor.legend]
B = { piece = "bolt_gun" }
T = { piece = "door", needs = "flag:never" }
)";

run::Game gallery_game() {
    return kit::start_game(kit::read(gallery));
}

/// A round trip through a door, with a rejection and a referee's command on the way.
const std::vector<std::string>& round_trip() {
    static const std::vector<std::string> lines{
        R"({"command_type": "move_party", "direction": "east"})",
        R"({"command_type": "move_party", "direction": "east", "gait": "run"})",
        R"({"command_type": "move_party", "direction": "east"})",
        R"({"command_type": "open_door", "direction": "east"})",
        R"({"command_type": "stride", "toward": [1, 0], "ms": 600})",
        R"({"command_type": "move_party", "direction": "west"})",
        R"({"command_type": "set_door_state", "dungeon_id": "dungeon", "level_number": 1, "x": 3, "y": 1, "direction": "east", "open": false})",
        R"({"command_type": "move_party", "direction": "west"})",
        R"({"command_type": "move_party", "direction": "west"})",
        R"({"command_type": "set_flag", "key": "lap", "value": true, "source": "quest:7"})"};
    return lines;
}

void answer_commands(benchmark::State& state) {
    run::Game game = gallery_game();
    for ([[maybe_unused]] auto round : state) {
        for (const std::string& line : round_trip()) {
            benchmark::DoNotOptimize(game.send_line(line).to_json());
        }
    }
    state.SetItemsProcessed(state.iterations() * std::ssize(round_trip()));
}

void answer_one(benchmark::State& state, const char* line) {
    run::Game game = gallery_game();
    for ([[maybe_unused]] auto round : state) {
        benchmark::DoNotOptimize(game.send_line(line).to_json());
    }
    state.SetItemsProcessed(state.iterations());
}

/// No two are alike, which is the worst case for the log. The peak is the whole program's, so run this one alone.
void log_and_save_a_million_commands(benchmark::State& state) {
    constexpr int commands = 1'000'000;
    for ([[maybe_unused]] auto round : state) {
        run::Game game = gallery_game();
        for (int count = 0; count < commands; ++count) {
            game.send_line(fmt::format(R"({{"command_type": "stride", "toward": [-1, {}], "ms": 16}})", count));
        }
        state.counters["save_MB"] = static_cast<double>(game.save().size()) / 1e6;
    }
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    state.counters["peak_MB"] = static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
}

kit::Reading default_dungeon() {
    kit::Reading reading;
    reading.dungeon = generate::generate({.seed = "1"}, pieces::catalog()).dungeon;
    return reading;
}

void hint_in_a_default_dungeon(benchmark::State& state) {
    run::Game game = kit::start_game(default_dungeon());
    for ([[maybe_unused]] auto round : state) {
        benchmark::DoNotOptimize(game.send_line(R"({"command_type": "get_hint"})").to_json());
    }
}

/// The whole of the library's call, report and all, at each moment of the bot's play at which something has changed.
void check_from_a_progress(benchmark::State& state) {
    std::vector<std::pair<kit::Opened, Value>> questions;
    for (int seed = 1; seed <= 10; ++seed) {
        const kit::Opened opened = kit::Opened::generated({.seed = std::to_string(seed)});
        run::Game solved = kit::start_game(opened.reading);
        run::Game game = kit::start_game(opened.reading);
        Value done;
        for (const std::string& command : guide::solve(solved).commands) {
            const Value progress = game.send_line(R"({"command_type": "get_state"})").replies["state"]["progress"];
            if (std::exchange(done, progress["done"]) != progress["done"]) {
                questions.emplace_back(opened, progress);
            }
            game.send_line(command);
        }
        opened.check({}, Table{}); // the first call compiles the dungeon
    }
    std::size_t next = 0;
    for ([[maybe_unused]] auto round : state) {
        const auto& [opened, progress] = questions[next++ % questions.size()];
        const kit::Checked checked = opened.check({}, progress);
        benchmark::DoNotOptimize(kit::to_table(checked));
        benchmark::DoNotOptimize(kit::describe(checked, opened.name, opened.reading.text));
    }
}

/// The slowest progress, since it has the longest walkthrough.
void check_from_the_first_progress(benchmark::State& state) {
    const kit::Opened opened = kit::Opened::generated({.seed = "1"});
    for ([[maybe_unused]] auto round : state) {
        const kit::Checked checked = opened.check({}, Table{});
        benchmark::DoNotOptimize(kit::to_table(checked));
        benchmark::DoNotOptimize(kit::describe(checked, opened.name, opened.reading.text));
    }
}

void solve_a_default_dungeon(benchmark::State& state) {
    const kit::Reading reading = default_dungeon();
    for ([[maybe_unused]] auto round : state) {
        run::Game game = kit::start_game(reading);
        if (!guide::solve(game).won) {
            state.SkipWithError("The bot did not win.");
        }
    }
}

BENCHMARK(answer_commands);
BENCHMARK_CAPTURE(answer_one, get_state, R"({"command_type": "get_state"})");
BENCHMARK_CAPTURE(answer_one, quiet_second, R"({"command_type": "advance_time", "n": 1, "unit": "second"})");
BENCHMARK_CAPTURE(answer_one, quiet_day, R"({"command_type": "advance_time", "n": 1, "unit": "day"})");
BENCHMARK(log_and_save_a_million_commands)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(hint_in_a_default_dungeon)->Unit(benchmark::kMillisecond);
BENCHMARK(check_from_a_progress)->Unit(benchmark::kMillisecond);
BENCHMARK(check_from_the_first_progress)->Unit(benchmark::kMillisecond);
BENCHMARK(solve_a_default_dungeon)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace lintel
