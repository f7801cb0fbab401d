#include "pictures/relief.hpp"

#include "pictures/bevels.hpp"
#include "pictures/figures.hpp"
#include "pictures/outline.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

namespace lintel::pictures {
namespace {

constexpr Colour earth{0x8A6F45};

int rise(const scene::Plan& plan, Square square, Direction side) {
    return plan.joins(square, side) ? plan.tile(step(square, side)).height - plan.tile(square).height : 0;
}

/// Gathers the level ground round a square, and marks it as seen.
std::vector<Square> terrace_from(const scene::Plan& plan, Rect window, Grid<std::uint8_t>& seen, Square first) {
    std::vector<Square> terrace;
    const auto visit = [&](Square square) {
        if (window.contains(square) && seen[{square.x - window.x, square.y - window.y}]++ == 0) {
            terrace.push_back(square);
        }
    };
    visit(first);
    for (std::size_t next = 0; next < terrace.size(); ++next) { // NOLINT(modernize-loop-convert): it grows
        for (const Direction side : all_directions) {
            if (plan.joins(terrace[next], side) && rise(plan, terrace[next], side) == 0) {
                visit(step(terrace[next], side));
            }
        }
    }
    return terrace;
}

/// A terrace is numbered once, on bare ground at its edge.
void number_terraces(Drawing& drawing, const scene::Plan& plan, Rect window) {
    constexpr std::size_t least_squares = 3;
    Grid<std::uint8_t> seen(window.width, window.height);
    for (const Square square : squares_of(window)) {
        std::vector<Square> terrace = terrace_from(plan, window, seen, square);
        if (terrace.size() < least_squares) {
            continue;
        }
        std::erase_if(terrace, [&](Square each) {
            const auto is_level = [&](Direction side) { return rise(plan, each, side) == 0; };
            return plan.on(each) != nullptr || plan.tile(each).terrain != 0 ||
                   std::all_of(all_directions.begin(), all_directions.end(), is_level);
        });
        if (const int height = plan.tile(square).height; !terrace.empty()) {
            drawing.add(Label{(height > 0 ? "+" : "") + std::to_string(height),
                              centre_of(terrace[terrace.size() / 2]) + Point{0, 13}, 36, Face::tag, Anchor::middle,
                              earth});
        }
    }
}

} // namespace

void shade_heights(Drawing& drawing, const scene::Plan& plan, Rect window) {
    std::map<int, int> areas;
    for (const scene::Tile& tile : plan.floor().tiles.cells()) {
        if (tile.open) {
            ++areas[tile.height];
        }
    }
    const auto commonest = std::max_element(
        areas.begin(), areas.end(), [](const auto& left, const auto& right) { return left.second < right.second; });
    for (const auto& area : areas) {
        const int level = area.first;
        const bool above = level > commonest->first;
        const auto coated = [&](Square square) {
            return plan.is_open(square) &&
                   (above ? plan.tile(square).height >= level : plan.tile(square).height <= level);
        };
        if (level != commonest->first) {
            drawing.add(
                {path_of(bevelled(plan, outline(window, coated))), above ? Colour{0xC9A25C, 13} : Colour{0x5F7488, 9}});
        }
    }
}

void mark_heights(Drawing& drawing, const scene::Plan& plan, Rect window, Finish finish) {
    const auto is_steep = [&](Square square, Direction side) { return is_cliff(rise(plan, square, side)); };
    const auto is_step = [&](Square square, Direction side) {
        return rise(plan, square, side) != 0 && !is_steep(square, side);
    };
    drawing.add({path_of(runs(window, is_step)), colours::none, earth.faded(70), 4});
    if (finish == Finish::plain) {
        drawing.add({path_of(runs(window, is_steep)), colours::none, colours::ink, 10});
        return;
    }
    const Figure* cliff = find_figure("cliff");
    for (const Square square : squares_of(window)) {
        for (const Direction side : all_directions) {
            if (rise(plan, square, side) > 0 && is_steep(square, side)) {
                drawing.add(Stamp{cliff, centre_of(square) + toward(side, 40), side});
            }
        }
    }
    number_terraces(drawing, plan, window);
}

} // namespace lintel::pictures
