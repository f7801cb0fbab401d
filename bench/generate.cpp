#include "generate/generate.hpp"

#include "pieces/catalog.hpp"

#include <benchmark/benchmark.h>

#include <string>

namespace lintel {
namespace {

/// Generates, stocks, compiles and proves a new seed each round.
void deal_dungeon(benchmark::State& state, int floors, generate::Size size, const char* layout) {
    generate::Request request{.floors = floors, .size = size, .layout = layout};
    cards::built_in_deck(); // read once for the whole program
    int seed = 0;
    for ([[maybe_unused]] auto round : state) {
        request.seed = std::to_string(++seed);
        benchmark::DoNotOptimize(generate::generate(request, pieces::catalog()));
    }
}

BENCHMARK_CAPTURE(deal_dungeon, one_floor, 1, {48, 48}, "")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(deal_dungeon, one_floor_of_halls, 1, {48, 48}, "halls")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(deal_dungeon, one_cavern, 1, {48, 48}, "cavern")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(deal_dungeon, default, 3, {48, 48}, "")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(deal_dungeon, 10_floors, 10, {48, 48}, "")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(deal_dungeon, 100_floors, 100, {48, 48}, "")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(deal_dungeon, halls_10_times_the_area, 1, {152, 152}, "halls")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(deal_dungeon, halls_100_times_the_area, 1, {480, 480}, "halls")->Unit(benchmark::kMillisecond);

} // namespace
} // namespace lintel
