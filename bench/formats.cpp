#include "formats/formats.hpp"
#include "document/json.hpp"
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

/// Lintel writes neither of the next two formats, and each has one floor. This one has a rectangle for each square.
std::string as_one_page(const generate::Generated& dealt) {
    const model::Floor& floor = dealt.dungeon.floor(1);
    List rects;
    for (const Square square : floor.tiles.squares()) {
        if (floor.is_open(square)) {
            rects.emplace_back(Table{{"x", square.x}, {"y", square.y}, {"w", 1}, {"h", 1}});
        }
    }
    return document::print_json(Table{{"rects", rects}, {"doors", List{}}});
}

std::string as_donjon(const generate::Generated& dealt) {
    constexpr int corridor = 4;
    const model::Floor& floor = dealt.dungeon.floor(1);
    List rows(floor.tiles.height());
    for (const Square square : floor.tiles.squares()) {
        rows[square.y].edit_list().emplace_back(floor.is_open(square) ? corridor : 0);
    }
    return document::print_json(Table{{"cells", rows}});
}

void export_default_dungeon(benchmark::State& state, Exporter write) {
    const generate::Generated dealt = generate::generate({.seed = "1"}, support::catalog());
    for ([[maybe_unused]] auto round : state) {
        benchmark::DoNotOptimize(write(dealt));
    }
}

void import_default_dungeon(benchmark::State& state, Exporter write) {
    const std::string bytes = write(generate::generate({.seed = "1"}, support::catalog()));
    for ([[maybe_unused]] auto round : state) {
        benchmark::DoNotOptimize(formats::read(bytes, support::catalog()));
    }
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
BENCHMARK_CAPTURE(import_default_dungeon, watabou, as_one_page)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(import_default_dungeon, donjon, as_donjon)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace lintel
