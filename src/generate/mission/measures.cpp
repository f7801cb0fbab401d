#include "generate/mission/measures.hpp"

#include "compile/compile.hpp"

#include <algorithm>
#include <map>

namespace lintel::generate {
namespace {

/// What can be done in a graph if nothing is ever used up or changed back: the delete relaxation.
class Relaxation {
public:
    struct Outcome {
        std::vector<bool> passed; ///< for each of the graph's passages
        bool wins = false;
    };

    Relaxation(const rules::Rules& rules, const cards::Graph& graph)
        : rules_(rules), graph_(graph), at_area_(rules.areas.size()), readers_(rules.variables.size()) {
        for (const rules::ActionId id : rules.actions.ids()) {
            at_area_[rules::area_at(rules.actions[id].at)].push_back(id);
            rules.actions[id].needs.for_each_test([&](rules::Test test) { readers_[test.variable].push_back(id); });
        }
    }

    /// Without the passages that `is_shut` names.
    template <typename IsShut>
    Outcome run(IsShut is_shut) const {
        Outcome outcome{std::vector<bool>(graph_.passages.size())};
        Pool<rules::Variable, std::uint64_t> values; // a bit for each that it may have
        for (const rules::Variable& variable : rules_.variables) {
            values.add(bit_for(variable.initial));
        }
        const auto may_hold = [&](const rules::Condition& condition) {
            return condition.holds_if([&](rules::Test test) {
                return (values[test.variable] & ~(bit_for(test.least) - 1) & (2 * bit_for(test.most) - 1)) != 0;
            });
        };
        Pool<rules::Area, std::uint8_t> reached(rules_.areas.size());
        std::vector<rules::ActionId> waiting;
        const auto enter = [&](Place place) {
            if (std::exchange(reached[rules::area_at(place)], 1) == 0) {
                std::ranges::copy(at_area_[rules::area_at(place)], std::back_inserter(waiting));
            }
        };
        for (enter(rules_.start); !waiting.empty();) {
            const rules::Action& action = rules_.actions[waiting.back()];
            waiting.pop_back();
            const int passage = action.origin.thing - static_cast<int>(graph_.areas.size());
            if (reached[rules::area_at(action.at)] == 0 || (passage >= 0 && is_shut(passage)) ||
                !may_hold(action.needs)) {
                continue;
            }
            if (action.leads_to) {
                outcome.passed[passage] = true;
                enter(*action.leads_to);
            }
            for (const rules::Change& change : action.changes) {
                if (widen(values[change.variable], change)) {
                    std::ranges::copy(readers_[change.variable], std::back_inserter(waiting));
                }
            }
            if (action.once && widen(values[action.once], rules::Change::set(action.once))) {
                std::ranges::copy(readers_[action.once], std::back_inserter(waiting));
            }
        }
        outcome.wins = std::ranges::any_of(rules_.goals, [&](const rules::Goal& goal) {
            return reached[rules::area_at(goal.at)] != 0 && may_hold(goal.needs);
        });
        return outcome;
    }

private:
    static std::uint64_t bit_for(int value) { return std::uint64_t{1} << static_cast<unsigned>(std::min(value, 63)); }

    /// Adds the values that making the change over and over gives. False if there are no new ones.
    static bool widen(std::uint64_t& values, const rules::Change& change) {
        const std::uint64_t before = values;
        for (std::uint64_t last = 0; last != values;) {
            last = values;
            for (int value = 0; value < 64 && bit_for(value) <= values; ++value) {
                values |= (values & bit_for(value)) != 0 ? bit_for(change.applied_to(value)) : 0;
            }
        }
        return values != before;
    }

    const rules::Rules& rules_;
    const cards::Graph& graph_;
    Pool<rules::Area, std::vector<rules::ActionId>> at_area_;
    Pool<rules::Variable, std::vector<rules::ActionId>> readers_;
};

void measure_mission(const Generated& dealt, const compile::Catalog& catalog, Measures& measures) {
    const Mission& mission = dealt.mission;
    const compile::Compiled compiled = compile::compile(sheet_of(mission, dealt.dungeon), catalog);
    if (!compiled.rules) {
        return;
    }
    const Relaxation relaxation(*compiled.rules, mission.graph);
    const std::vector<cards::Graph::Passage>& passages = mission.graph.passages;
    const auto floor_of = [&](int passage) { return mission.spots[passages[passage].to].floor; };
    std::vector<std::string_view> tools;
    for (const cards::Graph::Area& area : mission.graph.areas) {
        for (const model::Thing& thing : area.things) {
            if (catalog.traits_of(thing).has_all(tool_traits)) {
                tools.push_back(thing.fields["id"].text());
            }
        }
    }
    std::map<int, std::vector<bool>> needed_locks; // each with what can be passed while it stays shut
    for (int index = 0; index < std::ssize(passages); ++index) {
        const Table& fields = passages[index].fields;
        const bool takes_tool = std::ranges::count(tools, fields["when"].text()) +
                                    std::ranges::count(tools, fields["door"]["needs"].text()) >
                                0;
        measures.tool_obstacles += takes_tool ? 1 : 0;
        if (passages[index].is_free() || passages[index].is_one_way() ||
            !passages[index].leads_from(passages[index].to)) {
            continue;
        }
        Relaxation::Outcome without = relaxation.run([&](int passage) { return passage == index; });
        if (without.wins) {
            continue;
        }
        if (measures.returns == 0 &&
            !relaxation.run([&](int passage) { return floor_of(passage) > floor_of(index); }).passed[index]) {
            measures.returns = 1;
        }
        // Terrain and switches are no locks, so they count for neither of the two.
        if (measures.either_order == 0 && fields.contains("door")) {
            const auto is_independent = [&](const auto& other) {
                return without.passed[other.first] && other.second[index];
            };
            measures.either_order = std::ranges::any_of(needed_locks, is_independent) ? 1 : 0;
            needed_locks.emplace(index, std::move(without.passed));
        }
    }
}

rules::Condition opener_of(const rules::Gate& gate) {
    if (gate.is_lock && gate.unlocked) {
        return gate.latches.front().needs;
    }
    return gate.is_shut_by_state ? gate.stands_open : gate.parts;
}

/// A lock is seen along a straight corridor.
rules::RoomId room_that_sees(const rules::Rules& rules, rules::Approach approach) {
    Place from = approach.at;
    while (rules.cell(from).open && !rules.cell(from).room && !rules.cell(from).gate) {
        from = step(from, opposite(approach.toward));
    }
    return rules.cell(from).room;
}

/// Follows the walkthrough, and notes for each lock whether it was still shut when the party first came to its room.
void measure_walkthrough(const rules::Rules& rules, Measures& measures) {
    std::map<rules::RoomId, std::vector<rules::GateId>> locks_of_room;
    Pool<rules::Gate, rules::Condition> openers(rules.gates.size());
    for (const rules::GateId id : rules.gates.ids()) {
        openers[id] = opener_of(rules.gates[id]);
        for (const rules::Approach approach :
             openers[id].is_monotone() ? rules.approaches(id) : std::vector<rules::Approach>{}) {
            locks_of_room[room_that_sees(rules, approach)].push_back(id);
        }
    }
    locks_of_room.erase(rules::RoomId{});
    enum class Stage : std::uint8_t { unseen, seen_shut, passed };
    Pool<rules::Gate, Stage> stages(rules.gates.size());
    rules::Values values = rules::initial_values(rules.variables);
    for (const prove::Step& step :
         prove::prove(rules, {.detail = prove::Detail::paths, .warnings = false}).walkthrough) {
        for (const Square square : step.path) {
            const rules::Cell cell = rules.cell({step.at.floor, square});
            for (const rules::GateId id : locks_of_room[cell.room]) {
                stages[id] = stages[id] == Stage::unseen && !openers[id].holds(values) ? Stage::seen_shut : stages[id];
            }
            const bool is_lock = cell.gate && !openers[cell.gate].is_always() && openers[cell.gate].is_monotone();
            if (is_lock && stages[cell.gate] != Stage::passed) {
                ++measures.locks;
                measures.locks_seen_first +=
                    std::exchange(stages[cell.gate], Stage::passed) == Stage::seen_shut ? 1 : 0;
            }
        }
        for (const rules::Change& change : step.changes) {
            values[change.variable] = change.applied_to(values[change.variable]);
        }
    }
}

int ways_into(const rules::Rules& rules, rules::RoomId id) {
    const Grid<rules::Cell>& cells = rules.floors[rules.rooms[id].floor - 1];
    int ways = 0;
    for (const Square square : squares_of(rules.rooms[id].bounds)) {
        for (const Direction side : all_directions) {
            const rules::Cell next = cells.get(step(square, side));
            ways += cells[square].room == id && next.open && next.room != id ? 1 : 0;
        }
    }
    return ways;
}

void measure_rooms(const Generated& dealt, const compile::Catalog& catalog, Measures& measures) {
    const rules::Rules& rules = *dealt.rules;
    Pool<rules::Room, std::uint8_t> rewards(rules.rooms.size());
    for (int floor = 1; floor <= dealt.dungeon.floor_count(); ++floor) {
        for (const model::Thing& thing : dealt.dungeon.floor(floor).things) {
            const TraitSet traits = catalog.traits_of(thing);
            const bool is_usable =
                traits.has(Trait::squareless) && (!traits.has(Trait::creature) || thing.fields.contains("carries"));
            if (const rules::RoomId room = rules.cell({floor, thing.at}).room;
                room && (is_usable || traits.is_link())) {
                rewards[room] = 1;
            }
        }
    }
    for (const rules::RoomId id : rules.rooms.ids()) {
        const int ways = ways_into(rules, id);
        measures.dead_ends += ways == 1 ? 1 : 0;
        measures.bare_dead_ends += ways == 1 && rewards[id] == 0 ? 1 : 0;
    }
    for (const rules::Action& action : rules.actions) {
        if (action.verb == rules::Verb::climb && action.leads_to && action.at.floor > 0 &&
            action.at < *action.leads_to) {
            ++measures.stairs;
            measures.stairs_in_line += action.at.square == action.leads_to->square ? 1 : 0;
        }
    }
}

} // namespace

Measures measure(const Generated& dealt, const compile::Catalog& catalog) {
    Measures measures;
    if (!dealt.mission.graph.areas.empty()) {
        measure_mission(dealt, catalog, measures);
    }
    if (dealt.rules) {
        measure_walkthrough(*dealt.rules, measures);
        measure_rooms(dealt, catalog, measures);
    }
    return measures;
}

} // namespace lintel::generate
