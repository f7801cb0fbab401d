#include "prove/paths.hpp"

#include <algorithm>
#include <unordered_map>

namespace lintel::prove {
namespace {

bool may_step(const DungeonNetwork& dungeon, Place from, Direction toward, std::span<const Move* const> crossings) {
    const rules::Rules& rules = dungeon.rules;
    if (!rules.adjoins(from, toward)) {
        return false;
    }
    const NodeId here = dungeon.regions.at(from);
    const NodeId there = dungeon.regions.at(step(from, toward));
    if (here == there) {
        return !dungeon.regions.is_parted(from, toward);
    }
    return std::ranges::any_of(crossings, [&](const Move* move) {
        const Source& source = move->source;
        return move->from == here && move->to == there && (!source.gate || source.toward == toward) &&
               rules.gate_on_edge(from, toward) == rules.gate_on_edge(source.at, source.toward) &&
               (source.kind == Source::Kind::climb_cliff || !rules.is_cliff(from, toward));
    });
}

} // namespace

std::vector<Square> find_path(const DungeonNetwork& dungeon, Place from, Place to,
                              std::span<const Move* const> crossings) {
    const int width = dungeon.rules.floors[to.floor - 1].width();
    const auto offset = [&](Square square) { return square.y * width + square.x; };
    // Searching back from the end leaves each square pointing the way on.
    std::unordered_map<int, Direction> onward{{offset(to.square), {}}};
    std::vector<Square> queue{to.square};
    for (std::size_t next = 0; next < queue.size() && !onward.contains(offset(from.square)); ++next) {
        for (const Direction toward : all_directions) {
            const Place before{to.floor, step(queue[next], opposite(toward))};
            if (may_step(dungeon, before, toward, crossings) &&
                onward.try_emplace(offset(before.square), toward).second) {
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
