#include "pictures/pictures.hpp"
#include "print/print.hpp"
#include "support/scenes.hpp"

#include <benchmark/benchmark.h>

namespace lintel {
namespace {

template <typename Write>
void draw_every_piece(benchmark::State& state, Write write) {
    const scene::Scene scene = support::every_piece_scene();
    for ([[maybe_unused]] auto round : state) {
        benchmark::DoNotOptimize(write(scene, pictures::View{}));
    }
}

std::string a4_pdf(const scene::Scene& scene, const pictures::View& view) {
    return print::pdf(scene, view);
}

print::Bundle uvtt_files(const scene::Scene& scene, const pictures::View& view) {
    return print::uvtt(scene, view);
}

BENCHMARK_CAPTURE(draw_every_piece, text, pictures::text)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(draw_every_piece, markdown, pictures::markdown)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(draw_every_piece, svg, pictures::svg)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(draw_every_piece, png, print::png)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(draw_every_piece, pdf, a4_pdf)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(draw_every_piece, uvtt, uvtt_files)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace lintel
