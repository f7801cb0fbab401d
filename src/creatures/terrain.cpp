#include "creatures/terrain.hpp"

#include "run/mechanisms/doors.hpp"
#include "run/world/movement.hpp"

#include <algorithm>

namespace lintel::creatures {
namespace {

bool is_clear(const run::World& world, Place from, Direction direction) {
    const auto is_open = [&](rules::GateId gate) {
        return !gate || (world.doors()[gate].open && !world.doors().is_hidden(gate));
    };
    return world.rules().adjoins(from, direction) &&
           std::ranges::all_of(world.doors().toward(from, direction), is_open);
}

bool is_smoky(const run::World& world, Place place) {
    return std::ranges::any_of(world.rules().hazards_at(place), &rules::Hazard::blocks_sight);
}

bool is_crossed_with(const rules::Hazard& hazard, rules::VariableId power) {
    return hazard.safe.holds_if([&](rules::Test test) { return test.variable == power; });
}

} // namespace

bool sees(const run::World& world, Place from, Place to, int range) {
    const int distance = steps_between(from.square, to.square);
    if (from.floor != to.floor || distance > range || !world.rules().cell(to).open) {
        return false;
    }
    const Direction across = to.square.x > from.square.x ? Direction::east : Direction::west;
    const Direction along = to.square.y > from.square.y ? Direction::south : Direction::north;
    const int width = std::abs(to.square.x - from.square.x);
    const int height = std::abs(to.square.y - from.square.y);
    const auto turns = [&](Place at, Direction first, Direction second) {
        return is_clear(world, at, first) && is_clear(world, step(at, first), second);
    };
    for (Place at = from; at != to;) {
        // Below 0, the line leaves this square by a side; above, by its top or bottom; at 0, by a corner.
        const int lead = (2 * std::abs(at.square.x - from.square.x) + 1) * height -
                         (2 * std::abs(at.square.y - from.square.y) + 1) * width;
        const Direction way = lead < 0 ? across : along;
        if (lead == 0 ? !turns(at, across, along) || !turns(at, along, across) : !is_clear(world, at, way)) {
            return false;
        }
        const Place next = step(lead == 0 ? step(at, across) : at, way);
        if (distance > 1 && (is_smoky(world, at) || is_smoky(world, next))) {
            return false;
        }
        at = next;
    }
    return true;
}

bool is_in_reach(const run::World& world, Place from, Place to) {
    return sees(world, from, to, 1);
}

bool suits(const run::World& world, rules::Species::Movement movement, Place place) {
    using Kind = rules::Variable::Kind;
    using Movement = rules::Species::Movement;
    bool is_liquid = false;
    for (const rules::Hazard& hazard : world.rules().hazards_at(place)) {
        if (!hazard.vents.empty() || !hazard.is_present.holds(world.state().values)) {
            continue; // monsters are at home in their own air
        }
        const bool is_swum =
            movement == Movement::swims &&
            (hazard.harm.amount > 0 || is_crossed_with(hazard, world.index().variable(Kind::power, "swim")));
        const bool is_flown =
            movement == Movement::flies && is_crossed_with(hazard, world.index().variable(Kind::power, "flight"));
        if (!is_swum && !is_flown && !(hazard.is_cleared && world.state().cleared.contains(place))) {
            return false;
        }
        is_liquid = is_liquid || is_swum;
    }
    return is_liquid || movement != Movement::swims;
}

std::optional<Direction> first_step(Place from, Square centre, int radius, const std::function<bool(Place)>& is_goal,
                                    const std::function<bool(Place, Direction)>& can_step) {
    Grid<std::uint8_t> seen(2 * radius + 1, 2 * radius + 1);
    const auto is_new = [&](Square square) {
        return steps_between(square, centre) <= radius &&
               std::exchange(seen[{square.x - centre.x + radius, square.y - centre.y + radius}], 1) == 0;
    };
    std::vector<std::pair<Place, std::optional<Direction>>> queue{{from, std::nullopt}};
    is_new(from.square);
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const auto [here, first] = queue[next];
        if (is_goal(here)) {
            return first;
        }
        for (const Direction direction : all_directions) {
            if (can_step(here, direction) && is_new(step(here.square, direction))) {
                queue.emplace_back(step(here, direction), first.value_or(direction));
            }
        }
    }
    return std::nullopt;
}

bool Stretches::are_joined(Place one, Place other) const {
    return one.floor == other.floor && numbers(one.floor).get(one.square) == numbers(one.floor).get(other.square);
}

const Grid<int>& Stretches::numbers(int floor) const {
    if (std::exchange(changed_cells_, world_.changed_cells().size()) != world_.changed_cells().size()) {
        numbers_.clear();
    }
    const rules::Rules& rules = world_.rules();
    const Grid<rules::Cell>& cells = rules.floors[floor - 1];
    const auto [known, is_new] = numbers_.try_emplace(floor, cells.width(), cells.height(), 0);
    Grid<int>& numbers = known->second;
    if (!is_new) {
        return numbers;
    }
    const auto joins = [&](Square from, Direction direction) {
        return rules::is_joined(world_.index(), {floor, from}, direction) && !cells[from].gate &&
               world_.doors().toward({floor, from}, direction) == std::array<rules::GateId, 2>{};
    };
    int count = 0;
    std::vector<Square> stack;
    for (const Square seed : cells.squares()) {
        if (cells[seed].open && numbers[seed] == 0) {
            numbers[seed] = ++count;
            stack.push_back(seed);
        }
        while (!stack.empty()) {
            const Square here = stack.back();
            stack.pop_back();
            for (const Direction direction : all_directions) {
                if (joins(here, direction) && std::exchange(numbers[step(here, direction)], count) == 0) {
                    stack.push_back(step(here, direction));
                }
            }
        }
    }
    return numbers;
}

} // namespace lintel::creatures
