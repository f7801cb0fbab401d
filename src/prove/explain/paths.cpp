#include "prove/explain/paths.hpp"

#include "rules/barriers.hpp"

#include <algorithm>
#include <unordered_map>

namespace lintel::prove {
namespace {

bool may_step(const Model& model, const Values& values, Place from, Direction toward,
              std::span<const rules::Move* const> crossings) {
    const NodeId here = model.regions.at(from);
    const NodeId there = model.regions.at(step(from, toward));
    if (!here || !there) {
        return false;
    }
    if (here == there && rules::is_joined(model.index, from, toward)) {
        return true;
    }
    // A border with no gate may be crossed anywhere.
    const bool has_gate = model.rules.gate_on_edge(from, toward) || model.rules.cell(step(from, toward)).gate;
    return std::ranges::any_of(crossings, [&](const rules::Move* move) {
        return (move->from == from && move->toward == toward) ||
               (!has_gate && !move->gate && model.regions.at(move->from) == here &&
                model.regions.at(move->to) == there && rules::can_walk(model.rules, values, from, toward));
    });
}

} // namespace

std::vector<Square> find_path(const Model& model, const Values& values, Place from, Place to,
                              std::span<const rules::Move* const> crossings) {
    if (rules::area_at(to)) {
        return {};
    }
    const int width = model.rules.floors[to.floor - 1].width();
    const auto offset = [&](Square square) { return square.y * width + square.x; };
    // Searching back from the end leaves each square pointing the way on.
    std::unordered_map<int, Direction> onward{{offset(to.square), {}}};
    std::vector<Square> queue{to.square};
    for (std::size_t next = 0; next < queue.size() && !onward.contains(offset(from.square)); ++next) {
        for (const Direction toward : all_directions) {
            const Place before{to.floor, step(queue[next], opposite(toward))};
            if (!onward.contains(offset(before.square)) && may_step(model, values, before, toward, crossings)) {
                onward.emplace(offset(before.square), toward);
                queue.push_back(before.square);
            }
        }
    }
    if (from.floor != to.floor || !onward.contains(offset(from.square))) {
        return {to.square};
    }
    std::vector<Square> path{from.square};
    while (path.back() != to.square) {
        path.push_back(step(path.back(), onward.at(offset(path.back()))));
    }
    return path;
}

} // namespace lintel::prove
