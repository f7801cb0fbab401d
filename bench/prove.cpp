#include "kit/read.hpp"
#include "prove/model/model.hpp"
#include "prove/solve.hpp"
#include "support/sheets.hpp"

#include <benchmark/benchmark.h>

namespace lintel {
namespace {

rules::Rules graph_named(const std::string& name) {
    return formats::lower(kit::read(support::file_text("tests/cases/scale/" + name + ".dot")).mission.value());
}

/// All that `check` reports: the verdict, the walkthrough in words, and the warnings.
void time_proof(benchmark::State& state, const rules::Rules& rules) {
    for ([[maybe_unused]] auto round : state) {
        benchmark::DoNotOptimize(prove::prove(rules));
    }
}

void prove_graph(benchmark::State& state, const std::string& name) {
    time_proof(state, graph_named(name));
}

void prove_family(benchmark::State& state, const std::string& name) {
    time_proof(state, support::rules_from(support::file_text("tests/cases/families/" + name + ".toml")));
}

/// The work that a model checker times: from a model that is ready, to the verdict.
void search_graph(benchmark::State& state, const std::string& name) {
    const rules::Rules rules = graph_named(name);
    const prove::Model model(rules, rules::assumed_start(rules));
    for ([[maybe_unused]] auto round : state) {
        prove::Budget budget(prove::Options{}.budget);
        const prove::Analysis analysis(prove::reduce(model.network));
        benchmark::DoNotOptimize(prove::solve(model.network, analysis, {.wants_short_win = false}, budget));
    }
}

BENCHMARK_CAPTURE(prove_graph, hub_20, "hub-20")->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(prove_graph, tree_20, "tree-20")->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(prove_graph, tree_200_short, "tree-200-short")->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(search_graph, hub_20, "hub-20")->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(search_graph, tree_20, "tree-20")->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(prove_family, arenas, "arenas-100")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(prove_family, grid_two_kinds, "grid_two_kinds-6")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(prove_family, sixteen_rooms, "sixteen_rooms_one_chute")->Unit(benchmark::kMillisecond);

} // namespace
} // namespace lintel
