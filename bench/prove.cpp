#include "kit/read.hpp"
#include "prove/mission_network.hpp"
#include "prove/solve.hpp"
#include "support/sheets.hpp"

#include <benchmark/benchmark.h>

namespace lintel {
namespace {

rules::Mission mission_named(const std::string& name) {
    return kit::read(support::file_text("tests/cases/scale/" + name + ".dot")).mission.value();
}

/// All that `check` reports: the verdict, the walkthrough in words, and the warnings.
void prove_graph(benchmark::State& state, const std::string& name) {
    const rules::Mission mission = mission_named(name);
    for ([[maybe_unused]] auto round : state) {
        benchmark::DoNotOptimize(prove::prove(mission));
    }
}

/// The work that a model checker times: from a model that is ready, to the verdict.
void search_graph(benchmark::State& state, const std::string& name) {
    const rules::Mission mission = mission_named(name);
    const prove::MissionNetwork graph(mission);
    for ([[maybe_unused]] auto round : state) {
        benchmark::DoNotOptimize(prove::solve(prove::Analysis(graph.network), {.detail = prove::Detail::verdict}));
    }
}

BENCHMARK_CAPTURE(prove_graph, hub_20, "hub-20")->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(prove_graph, tree_20, "tree-20")->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(prove_graph, tree_200_short, "tree-200-short")->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(search_graph, hub_20, "hub-20")->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(search_graph, tree_20, "tree-20")->Unit(benchmark::kMicrosecond);

} // namespace
} // namespace lintel
