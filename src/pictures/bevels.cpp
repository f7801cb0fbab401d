#include "pictures/bevels.hpp"

#include <algorithm>
#include <cstdlib>

namespace lintel::pictures {
namespace {

/// The rock that juts into a room at a corner of a loop, if it is a small step with solid rock behind it.
std::optional<Rect> step_at(const scene::Plan& plan, const Loop& loop, std::size_t index) {
    const Square before = loop[(index + loop.size() - 1) % loop.size()];
    const Square after = loop[(index + 1) % loop.size()];
    const Rect rock{std::min(before.x, after.x), std::min(before.y, after.y), std::abs(before.x - after.x),
                    std::abs(before.y - after.y)};
    if (rock.width * rock.height > (plan.floor().has_heights ? 3 : 2)) {
        return std::nullopt;
    }
    const Square corner = loop[index];
    const Square facing{corner.x == rock.x ? corner.x - 1 : corner.x, corner.y == rock.y ? corner.y - 1 : corner.y};
    const Rect with_floor{std::min(rock.x, facing.x), std::min(rock.y, facing.y), rock.width + 1, rock.height + 1};
    const int room = plan.tile(facing).room;
    for (const Square square : squares_of(grown(rock, 1))) {
        const auto is_bare = [&](Direction side) { return plan.between(square, side) == nullptr; };
        const bool is_floor = with_floor.contains(square) && !rock.contains(square);
        if (plan.is_open(square) != is_floor || (is_floor && (room == 0 || plan.tile(square).room != room ||
                                                              !std::ranges::all_of(all_directions, is_bare)))) {
            return std::nullopt;
        }
    }
    return rock;
}

} // namespace

std::set<Square> bevelled_rock(const scene::Plan& plan, const std::vector<Loop>& loops) {
    std::set<Square> cut;
    for (const Loop& loop : loops) {
        for (std::size_t index = 0; index < loop.size(); ++index) {
            for (const Square square : squares_of(step_at(plan, loop, index).value_or(Rect{}))) {
                cut.insert(square);
            }
        }
    }
    return cut;
}

std::vector<Loop> bevelled(const scene::Plan& plan, std::vector<Loop> loops) {
    for (Loop& loop : loops) {
        Loop kept;
        for (std::size_t index = 0; index < loop.size(); ++index) {
            if (!step_at(plan, loop, index)) {
                kept.push_back(loop[index]);
            }
        }
        loop = std::move(kept);
    }
    return loops;
}

} // namespace lintel::pictures
