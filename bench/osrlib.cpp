#include "osrlib/osrlib.hpp"
#include "document/json.hpp"
#include "generate/generate.hpp"
#include "kit/catalog.hpp"
#include "kit/read.hpp"
#include "support/sheets.hpp"

#include <benchmark/benchmark.h>

namespace lintel {
namespace {

std::string as_adventure(const generate::Generated& dealt) {
    Diagnostics losses;
    const scene::Scene scene = compile::stage(dealt.dungeon, kit::catalog());
    return document::print_json(osrlib::write(dealt.dungeon, *dealt.rules, scene, losses));
}

void export_default_dungeon_to_osrlib(benchmark::State& state) {
    const generate::Generated dealt = generate::generate({.seed = "1"}, kit::catalog());
    for ([[maybe_unused]] auto round : state) {
        benchmark::DoNotOptimize(as_adventure(dealt));
    }
}

void import_default_dungeon_from_osrlib(benchmark::State& state) {
    const std::string bytes = as_adventure(generate::generate({.seed = "1"}, kit::catalog()));
    for ([[maybe_unused]] auto round : state) {
        benchmark::DoNotOptimize(kit::read(bytes));
    }
}

BENCHMARK(export_default_dungeon_to_osrlib)->Unit(benchmark::kMillisecond);
BENCHMARK(import_default_dungeon_from_osrlib)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace lintel
