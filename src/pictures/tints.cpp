#include "pictures/tints.hpp"

#include <charconv>

namespace lintel::pictures {
namespace {

/// So many hundredths of a "#rrggbb" over `base`. Without such a text, `fallback`.
Colour mixed(const Value& written, unsigned percent, Colour base, Colour fallback) {
    const std::string& text = written.text();
    const char* const end = text.data() + text.size();
    std::uint32_t rgb = 0;
    if (text.size() != 7 || std::from_chars(text.data() + 1, end, rgb, 16).ptr != end) {
        return fallback;
    }
    Colour mix;
    for (const unsigned shift : {0U, 8U, 16U}) {
        mix.rgb |= ((rgb >> shift & 0xFFU) * percent + (base.rgb >> shift & 0xFFU) * (100 - percent)) / 100 << shift;
    }
    return mix;
}

} // namespace

Tints tints_of(const scene::Scene& scene) {
    const Tints plain;
    return {.floor = mixed(scene.palette["floor"], 12, colours::paper, plain.floor),
            .stone = mixed(scene.palette["floor"], 60, colours::paper, plain.stone),
            .hatching = mixed(scene.palette["rock"], 85, colours::ink, plain.hatching),
            .accent = mixed(scene.palette["accent"], 70, colours::ink, plain.accent),
            .heading = mixed(scene.palette["accent"], 38, colours::ink, plain.heading)};
}

} // namespace lintel::pictures
