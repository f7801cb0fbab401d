#include "backend/route.hpp"

#include "backend/scenery.hpp"
#include "rules/wording.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace lintel::backend {
namespace {

using Kind = rules::Variable::Kind;

List list_of(Place place) {
    return {place.floor, place.square.x, place.square.y};
}

List list_of(rules::Origin origin) {
    return {origin.floor, origin.thing};
}

/// Follows a route, and says how the dungeon stands.
class Follower {
public:
    explicit Follower(const rules::Rules& rules) : rules_(rules), values_(rules::initial_values(rules.variables)) {
        for (int floor = 1; floor <= std::ssize(rules.floors); ++floor) {
            for (const Square square : rules.floors[floor - 1].squares()) {
                const Place place{floor, square};
                if (rules.cell(place).crate) {
                    crate_squares_.push_back(place);
                } else if (std::ranges::any_of(rules.hazards_at(place), comes_and_goes)) {
                    shifting_squares_.push_back(place);
                }
            }
        }
    }

    void take(const prove::Step& step) {
        for (const rules::Change& change : step.changes) {
            values_[change.variable] = change.applied_to(values_[change.variable]);
        }
        if (step.gate && !rules_.gates[step.gate].shuts_again() && !rules_.gates[step.gate].has_mechanism) {
            opened_by_hand_.insert(step.gate);
        }
    }

    Table moment() const {
        return {{"values", declared_values()}, {"held", held()},       {"crates", crates()},
                {"absent", absent()},          {"open", open_doors()}, {"used", used_things()}};
    }

private:
    static bool comes_and_goes(const rules::Hazard& hazard) { return !hazard.is_present.is_always(); }

    Table declared_values() const {
        Table table;
        for (const rules::VariableId id : rules_.variables.ids()) {
            if (const rules::Variable& variable = rules_.variables[id]; variable.kind == Kind::state) {
                table.append(variable.id, rules::value_of(variable, values_[id]));
            }
        }
        return table;
    }

    /// The parts, powers and small keys, as [id, how many].
    List held() const {
        List list;
        for (const rules::VariableId id : rules_.variables.ids()) {
            const rules::Variable& variable = rules_.variables[id];
            if (values_[id] > 0 && !variable.is_silent &&
                (variable.kind == Kind::part || variable.kind == Kind::power)) {
                list.emplace_back(List{variable.id, 1});
            } else if (values_[id] > 0 && variable.kind == Kind::keys) {
                list.emplace_back(List{variable.id + " key", values_[id]});
            }
        }
        return list;
    }

    List crates() const {
        List list;
        for (const Place place : crate_squares_) {
            if (values_[rules_.cell(place).crate] > 0) {
                list.emplace_back(list_of(place));
            }
        }
        return list;
    }

    List absent() const {
        const auto is_absent = [&](const rules::Hazard& hazard) { return !hazard.is_present.holds(values_); };
        List list;
        for (const Place place : shifting_squares_) {
            if (std::ranges::any_of(rules_.hazards_at(place), is_absent)) {
                list.emplace_back(list_of(place));
            }
        }
        return list;
    }

    List open_doors() const {
        List list;
        for (const rules::GateId id : rules_.gates.ids()) {
            const rules::Gate& gate = rules_.gates[id];
            if (gate.stands_open.holds(values_) || (gate.unlocked && values_[gate.unlocked] > 0) ||
                opened_by_hand_.contains(id)) {
                list.emplace_back(list_of(gate.origin));
            }
        }
        return list;
    }

    List used_things() const {
        List list;
        const auto add_those_used = [&](const auto& pool) {
            for (const auto& each : pool) {
                if (each.once && values_[each.once] > 0) {
                    list.emplace_back(list_of(each.origin));
                }
            }
        };
        add_those_used(rules_.actions);
        add_those_used(rules_.triggers);
        return list;
    }

    const rules::Rules& rules_;
    rules::Values values_;
    std::vector<Place> crate_squares_;
    std::vector<Place> shifting_squares_;
    std::set<rules::GateId> opened_by_hand_;
};

Table table_of(const prove::Step& step) {
    List path;
    for (const Square square : step.path) {
        path.emplace_back(List{square.x, square.y});
    }
    Table table = coordinates_of(step.at);
    table.append("text", step.text);
    table.append("path", std::move(path));
    if (!step.room.empty()) {
        table.append("room", step.room);
    }
    if (step.arrives) {
        table.append("arrives", coordinates_of(*step.arrives));
    }
    return table;
}

Table differences(const Table& before, const Table& after) {
    Table changed;
    for (const Entry& entry : after) {
        if (before[entry.key] != entry.value) {
            changed.append(entry.key, entry.value);
        }
    }
    return changed;
}

} // namespace

Value opening_of(const rules::Rules& rules) {
    Table opening = Follower(rules).moment();
    opening.append("at", coordinates_of(rules.start));
    return opening;
}

Value route_of(std::span<const prove::Step> steps, const rules::Rules* rules) {
    std::optional<Follower> follower;
    Table moment;
    if (rules != nullptr && !steps.empty()) {
        moment = follower.emplace(*rules).moment();
    }
    List route;
    for (const prove::Step& step : steps) {
        Table table = table_of(step);
        if (follower && (step.gate || !step.changes.empty())) {
            follower->take(step);
            const Table before = std::exchange(moment, follower->moment());
            table.append("changes", differences(before, moment));
        }
        route.emplace_back(std::move(table));
    }
    return route;
}

} // namespace lintel::backend
