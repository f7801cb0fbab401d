#include "compile/breath.hpp"

#include "rules/puzzle.hpp"

#include <algorithm>
#include <map>
#include <vector>

namespace lintel::compile {
namespace {

Milliseconds grace_of(const rules::Ground& ground) {
    Milliseconds longest = 0;
    for (const rules::Hazard& hazard : ground.hazards) {
        longest = std::max(longest, hazard.grace);
    }
    return longest;
}

/// Counts *hops* through the smoke of one floor. A hop leads to any square that can be reached by going round one
/// corner of the grid. A player may cut corners, but a run that is shorter than one square is never more than one hop.
class Smoke {
public:
    Smoke(rules::Rules& rules, int floor, const Pool<rules::Ground, std::uint8_t>& is_smoky)
        : rules_(rules), floor_(floor), cells_(rules.floors[floor - 1]), is_smoky_(is_smoky) {}

    bool mark(std::vector<Square> entries, std::vector<Square> things, int most_hops, bool acts_anywhere) {
        std::vector<Square> smoky;
        for (const Square square : cells_.squares()) {
            if (holds(square)) {
                smoky.push_back(square);
                add_fresh_air_beside(square, entries);
            }
        }
        if (smoky.empty()) {
            return false;
        }
        things.insert(things.end(), entries.begin(), entries.end());
        const Grid<int> hops_in = hops_from(entries, most_hops);
        const Grid<int> hops_on = hops_from(things, most_hops);
        bool has_marked = false;
        for (const Square square : smoky) {
            cells_[square].is_within_breath =
                hops_in[square] + (acts_anywhere ? 0 : hops_on[square]) <= most_hops || is_in_puzzle(square);
            has_marked = has_marked || cells_[square].is_within_breath;
        }
        return has_marked;
    }

private:
    bool holds(Square square) const {
        const rules::GroundId ground = cells_.get(square).ground;
        return ground && is_smoky_[ground] != 0;
    }

    /// A puzzle is solved from anywhere in its room, however far off its stone is.
    bool is_in_puzzle(Square square) const {
        return rules_.puzzles && rules_.puzzles->by_room.contains(cells_[square].room);
    }

    void add_fresh_air_beside(Square square, std::vector<Square>& entries) const {
        for (const Direction side : all_directions) {
            if (rules_.adjoins({floor_, square}, side) && !holds(step(square, side))) {
                entries.push_back(step(square, side));
            }
        }
    }

    template <typename Visit>
    void for_each_hop(Square from, const Visit& visit) const {
        for (const Direction first : all_directions) {
            for (const bool turns_right : {true, false}) {
                Square at = from;
                Direction way = first;
                for (int steps = 0; steps < 3 && rules_.adjoins({floor_, at}, way); ++steps) {
                    at = step(at, way);
                    way = turns_right ? clockwise(way) : opposite(clockwise(way));
                    visit(at);
                }
            }
        }
    }

    /// One more than `most`, for a square that is farther.
    Grid<int> hops_from(std::vector<Square> queue, int most) const {
        Grid<int> hops(cells_.width(), cells_.height(), most + 1);
        for (const Square source : queue) {
            hops[source] = 0;
        }
        for (std::size_t next = 0; next < queue.size(); ++next) {
            const int count = hops[queue[next]] + 1;
            for_each_hop(queue[next], [&](Square square) {
                if (holds(square) && count < hops[square]) {
                    hops[square] = count;
                    queue.push_back(square);
                }
            });
        }
        return hops;
    }

    const rules::Rules& rules_;
    int floor_;
    Grid<rules::Cell>& cells_;
    const Pool<rules::Ground, std::uint8_t>& is_smoky_;
};

/// The squares of each floor.
using Squares = std::map<int, std::vector<Square>>;

/// Where the party can come into smoke with a whole breath, other than by a step.
Squares arrivals_of(const rules::Rules& rules) {
    Squares arrivals{{rules.start.floor, {rules.start.square}}};
    for (const rules::Action& action : rules.actions) {
        if (action.leads_to && action.verb != rules::Verb::drop) {
            arrivals[action.leads_to->floor].push_back(action.leads_to->square);
        }
    }
    for (const rules::Lift& lift : rules.lifts) {
        for (const rules::Lift::Stop& stop : lift.stops) {
            arrivals[stop.at.floor].push_back(stop.at.square);
        }
    }
    return arrivals;
}

/// Where the party can do something, or something can happen to it.
Squares things_of(const rules::Rules& rules) {
    Squares things;
    const auto add = [&](Place place) { things[place.floor].push_back(place.square); };
    for (const rules::Action& action : rules.actions) {
        add(action.at);
    }
    for (const rules::Goal& goal : rules.goals) {
        add(goal.at);
    }
    for (const rules::Trigger& trigger : rules.triggers) {
        std::ranges::for_each(trigger.on_entering, add);
    }
    for (const rules::GateId gate : rules.gates.ids()) {
        for (const rules::Approach approach : rules.approaches(gate)) {
            add(approach.at);
        }
    }
    return things;
}

/// Whether the party may shoot, push, pay, leap or pass a point of no return on any square at all.
bool has_mechanisms(const rules::Rules& rules) {
    const auto is_lively = [](const rules::Ground& ground) {
        return std::ranges::any_of(ground.hazards,
                                   [](const rules::Hazard& each) { return !each.is_steady() || !each.leaps.empty(); });
    };
    const auto has_lively_cell = [](const Grid<rules::Cell>& cells) {
        return std::ranges::any_of(
            cells.cells(), [](const rules::Cell& cell) { return cell.crate || cell.is_ice || cell.one_way != 0; });
    };
    return !rules.sensors.empty() || std::ranges::any_of(rules.rooms, &rules::Room::has_threshold) ||
           std::ranges::any_of(rules.actions, [](const rules::Action& action) { return action.range.has_value(); }) ||
           std::ranges::any_of(rules.grounds, is_lively) || std::ranges::any_of(rules.floors, has_lively_cell);
}

} // namespace

bool mark_within_breath(rules::Rules& rules) {
    Milliseconds grace = 0;
    Pool<rules::Ground, std::uint8_t> is_smoky;
    for (const rules::Ground& ground : rules.grounds) {
        grace = std::max(grace, grace_of(ground));
        is_smoky.add(grace_of(ground) > 0 ? 1 : 0);
    }
    if (grace == 0) {
        return false;
    }
    const std::int64_t run_mm = grace * std::max(rules.pace.run_mm_per_s, rules.pace.walk_mm_per_s) / 1000;
    // The part of a run before a square and the part after it may each end with a hop that is cut short.
    const int most_hops = static_cast<int>(run_mm / rules.pace.square_mm) + 2;

    Squares arrivals = arrivals_of(rules);
    Squares things = things_of(rules);
    const bool acts_anywhere = has_mechanisms(rules);
    bool has_marked = false;
    for (int floor = 1; floor <= std::ssize(rules.floors); ++floor) {
        has_marked |= Smoke(rules, floor, is_smoky)
                          .mark(std::move(arrivals[floor]), std::move(things[floor]), most_hops, acts_anywhere);
    }
    return has_marked;
}

} // namespace lintel::compile
