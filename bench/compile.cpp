#include "generate/generate.hpp"
#include "puzzles/solver.hpp"
#include "support/sheets.hpp"

#include <benchmark/benchmark.h>

namespace lintel {
namespace {

/// Rooms of 8 x 8 in rows, each with a door to the east. Of every two, one holds a key that the other's door needs;
/// they also have a trap, a monster and a pool.
model::Floor stocked_floor(int side, int number) {
    constexpr int pitch = 12;
    model::Floor floor{.tiles = {side, side}};
    int count = 0;
    for (const Square cell : squares_of({0, 0, side / pitch, side / pitch})) {
        const Square corner{cell.x * pitch + 1, cell.y * pitch + 1};
        for (const Rect dug : {Rect{corner.x, corner.y, 8, 8}, Rect{corner.x, corner.y + 4, pitch - 1, 1}}) {
            for (const Square square : squares_of(dug)) {
                floor.tiles[square].shape = model::Shape::floor;
            }
        }
        const auto place = [&](std::string piece, int x, int y, Table fields = {}) {
            floor.things.push_back(
                {.piece = std::move(piece), .at = {corner.x + x, corner.y + y}, .fields = std::move(fields)});
        };
        const std::string key = std::to_string(number) + "_" + std::to_string(count / 2);
        if (count++ % 2 == 0) {
            place("key", 1, 1, {{"id", key}});
            place("door", 8, 4);
            place("spikes", 4, 4);
        } else {
            place("door", 8, 4, {{"needs", key}});
            place("monster", 2, 2, {{"kind", "goblin"}});
            floor.paint({corner.x + 6, corner.y + 6}, {.piece = "water"});
        }
    }
    return floor;
}

model::Dungeon stocked_dungeon(int side, int floors) {
    model::Dungeon dungeon;
    for (int number = 1; number <= floors; ++number) {
        dungeon.floors.push_back(stocked_floor(side, number));
    }
    dungeon.floor(1).things.push_back({.piece = "start", .at = {1, 1}});
    dungeon.floor(1).things.push_back({.piece = "goal", .at = {8, 8}});
    return dungeon;
}

void compile_floors(benchmark::State& state) {
    const model::Dungeon dungeon = stocked_dungeon(static_cast<int>(state.range(0)), static_cast<int>(state.range(1)));
    for ([[maybe_unused]] auto round : state) {
        if (!compile::compile(dungeon, support::catalog()).rules) {
            state.SkipWithError("The dungeon breaks a rule.");
        }
    }
    state.counters["things"] = static_cast<double>(dungeon.floor(1).things.size() * dungeon.floors.size());
}

void check_one_floor(benchmark::State& state) {
    const model::Floor floor = stocked_floor(48, 1);
    for ([[maybe_unused]] auto round : state) {
        benchmark::DoNotOptimize(compile::check_floor(floor, 1, support::catalog()));
    }
}

std::vector<generate::Generated> dealt_dungeons() {
    std::vector<generate::Generated> dealt;
    for (int seed = 1; seed <= 50; ++seed) {
        dealt.push_back(generate::generate({.seed = std::to_string(seed)}, support::catalog()));
    }
    return dealt;
}

/// Each round is one default dungeon, with the solving of its puzzles.
void compile_generated(benchmark::State& state) {
    const std::vector<generate::Generated> dealt = dealt_dungeons();
    std::size_t next = 0;
    for ([[maybe_unused]] auto round : state) {
        benchmark::DoNotOptimize(compile::compile(dealt[next++ % dealt.size()].dungeon, support::catalog()));
    }
}

/// Each round is one puzzle of the built-in deck, from every entrance.
void judge_puzzle(benchmark::State& state) {
    std::vector<rules::Board> boards;
    for (const generate::Generated& dealt : dealt_dungeons()) {
        if (dealt.rules->puzzles) {
            for (const auto& [room, puzzle] : dealt.rules->puzzles->by_room) {
                boards.push_back(puzzle.board);
            }
        }
    }
    std::size_t next = 0;
    for ([[maybe_unused]] auto round : state) {
        std::int64_t budget = puzzles::usual_budget;
        benchmark::DoNotOptimize(puzzles::judge(boards.at(next++ % boards.size()), budget));
    }
}

BENCHMARK(compile_floors)
    ->ArgNames({"side", "floors"})
    ->Args({48, 1})
    ->Args({1024, 1})
    ->Args({1024, 5})
    ->Unit(benchmark::kMicrosecond);
BENCHMARK(check_one_floor)->Unit(benchmark::kMicrosecond);
BENCHMARK(compile_generated)->Unit(benchmark::kMicrosecond);
BENCHMARK(judge_puzzle)->Unit(benchmark::kMicrosecond);

} // namespace
} // namespace lintel
