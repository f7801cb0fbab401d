#include "generate/generate.hpp"

#include "pieces/catalog.hpp"

#include <benchmark/benchmark.h>

#include <string>
#include <utility>
#include <vector>

namespace lintel {
namespace {

/// Generates, stocks, compiles and proves a new seed each round.
void deal_dungeon(benchmark::State& state, int floors, generate::Size size, const char* layout,
                  std::vector<std::string> without = {}) {
    generate::Request request{.floors = floors, .size = size, .layout = layout, .without = std::move(without)};
    cards::built_in_deck(); // read once for the whole program
    int seed = 0;
    for ([[maybe_unused]] auto round : state) {
        request.seed = std::to_string(++seed);
        benchmark::DoNotOptimize(generate::generate(request, pieces::catalog()));
    }
}

/// A graph of 70 rooms: a tree of locks with each key before its door, and rings that cross each other.
void lay_out_graph(benchmark::State& state) {
    constexpr int rooms = 70;
    cards::Graph graph;
    Random random(1);
    for (int room = 0; room < rooms; ++room) {
        graph.areas.push_back({.id = "room_" + std::to_string(room)});
        if (room > 0) {
            graph.passages.push_back({random.between(std::max(0, room - 6), room - 1), room});
        }
        if (const std::string key = "key_" + std::to_string(room); room % 6 == 5) {
            graph.areas[random.below(room)].things.push_back({.piece = "key", .fields = {{"id", key}}});
            graph.passages.back().fields.set("door", Table{{"needs", key}});
        } else if (room % 6 == 2 && room > 10) {
            graph.passages.push_back({room, room - random.between(7, 10), {{"one_way", true}}});
        }
    }
    graph.areas.front().things.push_back({.piece = "start"});
    graph.areas.back().things.push_back({.piece = "goal"});
    model::Dungeon sheet;
    cards::add_graph(graph, sheet);
    generate::Request request{.from = &sheet};
    int seed = 0;
    for ([[maybe_unused]] auto round : state) {
        request.seed = std::to_string(++seed);
        benchmark::DoNotOptimize(generate::generate(request, pieces::catalog()));
    }
}
BENCHMARK(lay_out_graph)->Unit(benchmark::kMillisecond);

BENCHMARK_CAPTURE(deal_dungeon, one_floor, 1, {48, 48}, "")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(deal_dungeon, one_floor_without_story, 1, {48, 48}, "", {"story"})->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(deal_dungeon, one_floor_of_halls, 1, {48, 48}, "halls")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(deal_dungeon, one_cavern, 1, {48, 48}, "cavern")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(deal_dungeon, default, 3, {48, 48}, "")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(deal_dungeon, 10_floors, 10, {48, 48}, "")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(deal_dungeon, 100_floors, 100, {48, 48}, "")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(deal_dungeon, halls_10_times_the_area, 1, {152, 152}, "halls")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(deal_dungeon, halls_100_times_the_area, 1, {480, 480}, "halls")->Unit(benchmark::kMillisecond);

} // namespace
} // namespace lintel
