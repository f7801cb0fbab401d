#include "prove/obstacles.hpp"

#include "base/words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace lintel::prove {
namespace {

/// What stands in a move's way, and where.
std::pair<std::string, Place> name_obstacle(const rules::Rules& rules, const Source& source, const Values& values) {
    if (source.gate) {
        const rules::Gate& gate = rules.gates[source.gate];
        return {gate.countdown ? "the timed door" : "the door", gate.at};
    }
    if (source.kind == Source::Kind::act) {
        const rules::Action& action = rules.actions[{source.index}];
        return {action.verb == rules::Verb::beat ? "the monster"
                : action.leads_to                ? "the way"
                                                 : "the thing",
                action.at};
    }
    const Place to = step(source.at, source.toward);
    if (const rules::GroundId ground = rules.cell(to).ground) {
        for (const rules::Hazard& hazard : rules.grounds[ground].hazards) {
            if (!hazard.safe.holds(values)) {
                return {"the " + hazard.name, to};
            }
        }
    }
    return {"the cliff", to};
}

std::string describe_needs(const rules::Rules& rules, const Condition& needs, const Values& values) {
    std::vector<std::string> missing;
    for (const Condition& clause : needs.conjuncts()) {
        if (!clause.holds(values)) {
            if (std::string text = describe_missing(rules, clause); !text.empty()) {
                missing.push_back(std::move(text));
            }
        }
    }
    return missing.empty() ? "is shut to it" : "needs " + listed(missing, "and");
}

} // namespace

std::string describe_missing(const rules::Rules& rules, const Condition& clause) {
    std::vector<std::string> labels;
    clause.for_each_test([&](Test test) {
        const std::string& label = rules.variables[test.variable].label;
        if (test.is_lower_bound() && !label.empty() && std::ranges::find(labels, label) == labels.end()) {
            labels.push_back(label);
        }
    });
    return listed(labels, "or");
}

std::vector<Obstacle> obstacles_after(const DungeonNetwork& dungeon, const Analysis& analysis, const State& state) {
    const rules::Rules& rules = dungeon.rules;
    const Standstill standstill = find_standstill(analysis, state);
    const Values& values = standstill.values;
    std::vector<Obstacle> obstacles;
    std::set<Place> named;
    const auto add = [&](std::string_view name, Place place, std::string_view trouble) {
        if (named.insert(place).second) {
            obstacles.push_back({.text = fmt::format("{} at {} {}", name, describe(place), trouble), .place = place});
        }
    };
    // Unlocking says what a door lacks better than going through it does.
    std::vector<MoveId> moves = standstill.blocked;
    std::ranges::stable_partition(
        moves, [&](MoveId id) { return dungeon.network.moves[id].source.kind == Source::Kind::unlock; });
    for (const MoveId id : moves) {
        const Move& move = dungeon.network.moves[id];
        const Source& source = move.source;
        const bool is_fall = source.kind == Source::Kind::act && move.to.index >= dungeon.regions.seeds().size();
        if (is_fall || source.kind == Source::Kind::board || source.kind == Source::Kind::ride) {
            continue;
        }
        const auto [name, place] = name_obstacle(rules, source, values);
        const rules::Gate* gate = source.gate ? &rules.gates[source.gate] : nullptr;
        if (gate != nullptr && gate->countdown) {
            add(name, place, values[gate->countdown->pulled] > 0 ? "cannot be reached in time" : "needs its lever");
        } else if (gate != nullptr && gate->unlocked && source.kind != Source::Kind::unlock &&
                   gate->parts.is_always()) {
            add(name, place, "does not open from this side");
        } else {
            add(name, place, describe_needs(rules, move.needs, values));
        }
    }
    for (const rules::Goal& goal : rules.goals) {
        if (standstill.reached[dungeon.regions.at(goal.at)] != 0 && !goal.needs.holds(values)) {
            add("the goal", goal.at, describe_needs(rules, goal.needs, values));
        }
    }
    return obstacles;
}

} // namespace lintel::prove
