#include "pictures/figures.hpp"

#include <algorithm>
#include <array>

namespace lintel::pictures {
namespace {

Shape pen(std::string_view path, int width = 6, Colour colour = colours::ink) {
    return {Path::parse(path), colours::none, colour, width};
}

Shape solid(std::string_view path, Colour colour = colours::ink) {
    return {Path::parse(path), colour};
}

Shape inked(std::string_view path, Colour fill = colours::paper, int width = 5) {
    return {Path::parse(path), fill, colours::ink, width};
}

/// The way through runs north and south.
std::vector<Figure> door_figures() {
    using namespace colours;
    const Shape jambs = solid("R -52 -24 14 48 R 38 -24 14 48");
    const Shape leaf = inked("R -38 -16 76 32", tint);
    const std::string_view letter_s = "M 16 -22 Q 10 -33 -3 -32 Q -18 -30 -17 -17 Q -16 -7 0 -1 Q 17 5 17 17 "
                                      "Q 17 31 1 32 Q -12 32 -18 21";
    return {
        {"door", {jambs, inked("R -38 -14 76 28")}},
        {"door_locked", {jambs, leaf, solid("O 0 0 9", paper)}},
        {"door_small", {jambs, leaf, solid("M -13 0 0 -11 13 0 0 11 Z", paper)}},
        {"door_all", {jambs, leaf, solid("O -21 0 7 O 0 0 7 O 21 0 7", paper)}},
        {"door_word", {jambs, leaf, pen("M -26 0 Q -18 -13 -9 0 Q 0 13 9 0 Q 18 -13 26 0", 5, paper)}},
        {"door_lever", {jambs, pen("M -38 0 38 0", 4), inked("O -24 0 9 O 0 0 9 O 24 0 9", tint, 4)}},
        {"door_timed", {jambs, leaf, inked("O 0 0 25"), pen("M 0 -16 0 0 11 8", 5)}},
        {"door_one_way", {jambs, inked("R -38 -14 76 28"), solid("M -5 -40 5 -40 5 10 19 10 0 42 -19 10 -5 10 Z")}},
        {"door_shutting", {jambs, inked("M -38 -16 -10 0 -38 16 Z M 38 -16 10 0 38 16 Z", tint)}},
        {"door_state",
         {jambs, inked("R -38 -14 76 28"), pen("M -23 -21 -23 21 M 0 -21 0 21 M 23 -21 23 21", 10, tint)}},
        {"door_toll", {jambs, leaf, inked("O 0 0 22", gold), pen("M 0 -10 0 10", 5)}},
        {"door_secret", {pen("M -50 0 50 0", 12), pen(letter_s, 20, paper), pen(letter_s, 9, tint)}},
    };
}

std::vector<Figure> part_figures() {
    using namespace colours;
    const std::string_view key = "M -9 9 28 -28 M 25 -25 36 -14 M 12 -12 21 -3";
    const std::string_view small_key = "M -7 0 28 0 28 12 M 16 0 16 9";
    return {
        {"key", {pen(key, 14), inked("O -19 19 17", tint, 4), pen(key, 7, tint), inked("O -19 19 6", paper, 3)}},
        {"small_key", {pen(small_key, 7), inked("M -36 0 -20 -16 -4 0 -20 16 Z", tint), solid("O -20 0 4", paper)}},
        {"lever",
         {pen("M 0 20 -19 -20", 7), inked("O -21 -24 11", tint), inked("M -26 32 Q -24 8 0 8 Q 24 8 26 32 Z", stone)}},
        {"word",
         {inked("M -27 34 -27 -14 Q -27 -36 0 -36 Q 27 -36 27 -14 L 27 34 Z", stone),
          pen("M -12 -14 12 -14 M -15 1 15 1 M -15 16 6 16", 6, tint)}},
        {"tool", {pen("M -27 30 10 -10", 9), inked("M -12 -24 2 -38 36 -6 22 9 Z", tint)}},
        {"fountain",
         {inked("O 0 0 37", stone), inked("O 0 0 27", {0xA9D3EA}, 3), solid("O 0 0 7"),
          pen("M 0 -13 0 -19 M 0 13 0 19 M -13 0 -19 0 M 13 0 19 0", 4, paper)}},
        {"puzzle",
         {inked("M -20 -36 20 -36 38 0 20 36 -20 36 -38 0 Z", stone),
          pen("M -11 -11 Q -10 -22 1 -22 Q 13 -21 12 -10 Q 11 -4 1 1 L 1 7 M 1 20 1 21", 8, tint)}},
        {"switch", {inked("R -24 18 48 14", stone), inked("M 0 -34 20 -8 0 18 -20 -8 Z", tint)}},
        {"plate", {inked("R -34 -34 68 68", paper, 4), inked("O 0 0 19", stone, 4), solid("O 0 0 7", tint)}},
        {"block",
         {inked("R -38 -38 76 76", {0xB9B1A3}), inked("R -22 -22 44 44", stone, 3),
          pen("M -38 -38 -22 -22 M 38 -38 22 -22 M 38 38 22 22 M -38 38 -22 22", 3)}},
        {"control",
         {pen("M 0 -40 0 40 M -35 -20 35 20 M -35 20 35 -20", 7), pen("O 0 0 27", 15), pen("O 0 0 27", 8, tint),
          inked("O 0 0 9", tint, 4)}},
        {"pressure_plate", {inked("R -37 -37 74 74", stone, 4), inked("R -22 -22 44 44", tint, 4)}},
        {"crate",
         {inked("R -37 -37 74 74", {0xC8955A}), inked("R -25 -25 50 50", {0xDDB582}, 3),
          pen("M -25 -25 25 25 M 25 -25 -25 25", 5)}},
        {"chest",
         {inked("M -34 26 -34 -8 Q -34 -26 -16 -26 L 16 -26 Q 34 -26 34 -8 L 34 26 Z", {0xC8955A}),
          pen("M -34 -3 34 -3 M -20 -25 -20 26 M 20 -25 20 26", 4), inked("R -7 -9 14 18", gold, 3)}},
        {"treasure", {inked("O -16 14 14", gold, 4), inked("O 16 14 14", gold, 4), inked("O 0 -11 14", gold, 4)}},
    };
}

std::vector<Figure> way_figures() {
    using namespace colours;
    return {
        {"start", {inked("O 0 0 36", {0x2E7D4F}), solid("M -12 -20 22 0 -12 20 Z", paper)}},
        {"goal", {inked("M 0 -42 11 -14 41 -13 18 6 26 36 0 19 -26 36 -18 6 -41 -13 -11 -14 Z", gold)}},
        {"stairs_down", {pen("M -38 36 38 36 M -31 18 31 18 M -23 0 23 0 M -15 -18 15 -18 M -7 -36 7 -36", 8)}},
        {"stairs_up",
         {inked("R -38 -42 76 84", paper, 4),
          pen("M -38 -25 38 -25 M -38 -8 38 -8 M -38 9 38 9 M -38 26 38 26", 4),
          {Path::parse("M 0 -24 22 18 -22 18 Z"), ink, paper, 5}}},
        {"chute", {inked("O 0 0 36", stone), solid("O 0 0 27"), pen("M -13 -7 0 9 13 -7", 7, paper)}},
        {"teleporter",
         {inked("O 0 0 37", tint),
          pen("M 0 0 Q 10 -2 8 8 Q 0 18 -11 8 Q -18 -6 -5 -15 Q 12 -21 21 -5 Q 26 14 8 24", 6, paper)}},
        {"landing", {{Path::parse("O 0 0 40"), none, tint, 6, 14}, pen("M -9 0 9 0 M 0 -9 0 9", 5, tint)}},
        {"lift", {inked("R -35 -38 70 76", stone), solid("M 0 -29 18 -5 -18 -5 Z M 0 29 18 5 -18 5 Z")}},
        {"rest_station",
         {pen("M -28 34 28 20 M 28 34 -28 20", 8),
          inked("M 2 -38 Q 4 -22 17 -10 Q 30 14 0 17 Q -28 14 -17 -12 L -9 -4 Q -12 -24 2 -38 Z", {0xF2994A}, 4)}},
        {"pillar", {inked("O 0 0 28", stone, 8)}},
        {"statue", {inked("O 0 0 34"), solid("M 0 -27 6 -9 26 -8 10 4 16 22 0 11 -16 22 -10 4 -26 -8 -6 -9 Z")}},
        {"altar", {inked("R -38 -24 76 48", stone), solid("O -22 0 5 O 22 0 5"), pen("O 0 0 9", 4)}},
        {"torch", {pen("M 0 0 0 32", 9), inked("M 0 -36 Q 26 -2 0 2 Q -26 -2 0 -36 Z", gold, 4)}},
        {"unknown", {inked("O 0 0 33")}},
    };
}

/// A bolt gun fires north, from the south wall.
std::vector<Figure> danger_figures() {
    using namespace colours;
    const std::string_view skull =
        "M -15 32 -15 18 Q -31 12 -30 -6 Q -28 -33 0 -33 Q 28 -33 30 -6 Q 31 12 15 18 L 15 32 Z";
    const std::string_view face = "O -12 -4 8 O 12 -4 8 M 0 6 5 15 -5 15 Z R -8 23 4 9 R 4 23 4 9";
    const std::string_view cloud = "M -20 18 Q -38 16 -35 1 Q -32 -10 -20 -9 Q -18 -28 1 -27 Q 17 -26 19 -12 "
                                   "Q 36 -12 36 3 Q 35 18 20 18 Z";
    return {
        {"spikes",
         {pen("R -38 -38 76 76", 4, danger),
          solid("M -30 16 -20 -18 -10 16 Z M -11 16 0 -30 11 16 Z M 10 16 20 -18 30 16 Z", danger),
          solid("O -20 27 4 O 0 27 4 O 20 27 4")}},
        {"bolt_gun",
         {inked("R -20 34 40 16", gold, 4), pen("M 0 32 0 -16 M -11 28 0 17 11 28", 6, danger),
          solid("M 0 -40 14 -12 -14 -12 Z", danger)}},
        {"scorch", {solid("M -30 -50 -20 -34 -12 -42 0 -27 12 -42 20 -34 30 -50 Z", ink.faded(60))}},
        {"gas_trap",
         {pen("R -42 -42 84 84", 4, danger), inked(cloud, {0xC5D64B}, 4),
          solid("O -14 29 4 O 0 29 4 O 14 29 4", danger)}},
        {"trigger", {pen("M 0 -36 36 0 0 36 -36 0 Z", 5, danger), pen("M 0 -16 0 3 M 0 16 0 17", 7, danger)}},
        {"vent", {inked("O 0 0 30", stone), pen("M -18 -13 18 -13 M -23 0 23 0 M -18 13 18 13")}},
        {"monster", {inked(skull), solid(face)}},
        {"boss",
         {inked("M -24 -22 Q -48 -26 -42 -50 Q -32 -36 -12 -32 Z M 24 -22 Q 48 -26 42 -50 Q 32 -36 12 -32 Z", danger,
                4),
          inked(skull, danger), solid(face, paper)}},
        {"npc", {inked("M -26 33 Q -26 0 0 0 Q 26 0 26 33 Z", stone), inked("O 0 -17 16")}},
    };
}

/// These are strewn over ground and through air.
std::vector<Figure> texture_figures() {
    using namespace colours;
    return {
        {"water", {pen("M -28 0 Q -21 10 -14 0 Q -7 -10 0 0 Q 7 10 14 0 Q 21 -10 28 0", 4, tint)}},
        {"acid", {pen("O -14 10 10 O 14 -12 7 O 17 17 4", 4, tint)}},
        {"magma", {pen("M -30 12 -12 -2 2 8 16 -10 30 -4 M -12 -2 -14 -20 M 2 8 6 24", 5, tint)}},
        {"ice", {pen("M -24 10 0 -14 M -8 18 22 -12 M 14 18 24 8", 4, tint)}},
        {"one_way", {pen("M -24 -4 0 -26 24 -4 M -24 24 0 2 24 24", 7, tint)}},
        {"pit", {}},
        {"ground", {pen("M -24 -8 -8 -24 M -24 24 24 -24 M 8 24 24 8 M -10 -10 10 10", 4, tint)}},
        {"rubble",
         {inked("M -38 -12 -26 -34 -4 -30 2 -10 -16 2 Z M 6 10 26 0 39 16 30 36 10 33 Z "
                "M -32 18 -16 14 -10 30 -27 35 Z M 16 -30 32 -32 35 -16 20 -14 Z",
                stone, 4)}},
        {"smoke", {pen("M -26 8 Q -6 14 8 4 Q 20 -8 8 -15 Q -4 -16 -2 -5 M -10 22 Q 12 26 26 12", 4, tint)}},
        {"frost", {pen("M 0 -18 0 18 M -16 -9 16 9 M -16 9 16 -9", 4, tint)}},
        {"cliff",
         {pen("M -50 -10 50 -10 M -40 -10 -40 3 M -20 -10 -20 14 M 0 -10 0 3 M 20 -10 20 14 M 40 -10 40 3", 5)}},
        {"arrow", {pen("M -13 8 0 -8 13 8", 8, tint)}},
    };
}

std::vector<Figure> all_figures() {
    std::vector<Figure> figures;
    for (const auto family : {door_figures, part_figures, way_figures, danger_figures, texture_figures}) {
        for (Figure& figure : family()) {
            figures.push_back(std::move(figure));
        }
    }
    return figures;
}

} // namespace

const Figure* find_figure(std::string_view name) {
    static const std::vector<Figure> figures = all_figures();
    const auto found =
        std::find_if(figures.begin(), figures.end(), [name](const Figure& figure) { return figure.name == name; });
    return found == figures.end() ? nullptr : &*found;
}

Colour colour_of(const scene::Badge& badge) {
    constexpr std::array<std::uint32_t, 10> palette{0xC62828, 0x1E6FB8, 0x2E7D32, 0xC76A00, 0x7B3FA0,
                                                    0x00838F, 0xC2377F, 0x7A5230, 0x3F4A9E, 0x6F7410};
    return {palette[static_cast<unsigned>(badge.colour) % palette.size()]};
}

} // namespace lintel::pictures
