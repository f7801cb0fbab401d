#include "formats/formats.hpp"
#include "formats/dot/dot.hpp"
#include "formats/json/json.hpp"
#include "formats/ldtk/ldtk.hpp"
#include "formats/tiled/tiled.hpp"
#include "generate/generate.hpp"
#include "support/sheets.hpp"

#include <benchmark/benchmark.h>

namespace lintel {
namespace {

using Exporter = std::string (*)(const generate::Generated& dealt);

std::string exported_sheet(const generate::Generated& dealt) {
    return sheet::write_sheet(dealt.dungeon, support::catalog());
}

/// With the proof, which gives it its lock order.
std::string exported_json(const generate::Generated& dealt) {
    Diagnostics losses;
    const prove::Proof proof = prove::prove(*dealt.rules, {.detail = prove::Detail::paths});
    return formats::json::write(dealt.dungeon, support::catalog(), *dealt.rules, proof, losses);
}

std::string exported_tiled(const generate::Generated& dealt) {
    Diagnostics losses;
    return formats::tiled::write(dealt.dungeon, support::catalog(), "tiles.png", losses).map;
}

std::string exported_ldtk(const generate::Generated& dealt) {
    Diagnostics losses;
    return formats::ldtk::write(dealt.dungeon, support::catalog(), losses);
}

std::string exported_dot(const generate::Generated& dealt) {
    Diagnostics losses;
    return formats::write_dot(*dealt.rules, losses);
}

void export_default_dungeon(benchmark::State& state, Exporter write) {
    const generate::Generated dealt = generate::generate({.seed = "1"}, support::catalog());
    for ([[maybe_unused]] auto round : state) {
        benchmark::DoNotOptimize(write(dealt));
    }
}

void time_import(benchmark::State& state, const std::string& bytes) {
    for ([[maybe_unused]] auto round : state) {
        benchmark::DoNotOptimize(formats::read(bytes, support::catalog()));
    }
}

void import_default_dungeon(benchmark::State& state, Exporter write) {
    time_import(state, write(generate::generate({.seed = "1"}, support::catalog())));
}

/// Other people's files are not in the repository.
void import_real_file(benchmark::State& state, const std::string& name) {
    const std::string path = "../shared/data/" + name;
    if (!std::ifstream(path)) {
        state.SkipWithError(("There is no " + path).c_str());
        return;
    }
    time_import(state, support::file_text(path));
}

BENCHMARK_CAPTURE(export_default_dungeon, sheet, exported_sheet)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(export_default_dungeon, json, exported_json)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(export_default_dungeon, tiled, exported_tiled)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(export_default_dungeon, ldtk, exported_ldtk)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(export_default_dungeon, dot, exported_dot)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(import_default_dungeon, sheet, exported_sheet)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(import_default_dungeon, json, exported_json)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(import_default_dungeon, tiled, exported_tiled)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(import_default_dungeon, ldtk, exported_ldtk)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(import_default_dungeon, dot, exported_dot)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(import_real_file, watabou, "watabou/bloodfire_palace.json")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(import_real_file, donjon, "donjon/the_pit_of_woeful_ruin.json")->Unit(benchmark::kMillisecond);

} // namespace
} // namespace lintel
