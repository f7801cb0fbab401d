#include "repair/diagnosis.hpp"

#include "prove/explain/standstill.hpp"
#include "repair/relaxation.hpp"
#include "rules/barriers.hpp"

#include <algorithm>

namespace lintel::repair {
namespace {

template <typename Passes>
void add_wants(const rules::Condition& needs, Place at, const Passes& passes, std::vector<Want>& wants) {
    for (const rules::Condition& conjunct : needs.conjuncts()) {
        if (conjunct.holds_if(passes)) {
            continue;
        }
        conjunct.for_each_test([&](rules::Test test) {
            if (!passes(test) && std::ranges::count(wants, test, &Want::test) == 0) {
                wants.push_back({test, at});
            }
        });
    }
}

const compile::Placed* goal_at(Place place, const compile::Overview& overview) {
    const auto found = std::ranges::find_if(
        overview.things(), [&](const compile::Placed& placed) { return placed.at == place && placed.is(Trait::goal); });
    return found != overview.things().end() ? &*found : nullptr;
}

} // namespace

void spread(const prove::Model& model, Nodes& nodes, const std::function<bool(prove::MoveId)>& leads_on) {
    std::vector<prove::NodeId> stack;
    for (const prove::NodeId node : nodes.ids()) {
        stack.insert(stack.end(), nodes[node], node);
    }
    while (!stack.empty()) {
        const prove::NodeId node = stack.back();
        stack.pop_back();
        for (const prove::MoveId id : model.network.nodes[node].moves) {
            if (const prove::NodeId to = model.network.moves[id].to; nodes[to] == 0 && leads_on(id)) {
                nodes[to] = 1;
                stack.push_back(to);
            }
        }
    }
}

Nodes complement_of(Nodes nodes) {
    std::ranges::for_each(nodes, [](std::uint8_t& flag) { flag = flag == 0 ? 1 : 0; });
    return nodes;
}

Diagnosis::Diagnosis(const model::Dungeon& subject, const compile::Catalog& catalog, const rules::Rules& lowered,
                     const prove::Proof& judged, const std::vector<std::string>& missing_ids)
    : dungeon(subject), rules(lowered), proof(judged), missing(missing_ids), overview(subject, catalog),
      model(lowered, rules::assumed_start(lowered)), route{lowered.start}, on_route(model.network.nodes.size()) {
    const rules::Values values = follow_counterexample();
    if (is_sequence_break()) {
        Impasse& impasse = impasses.emplace_back(Impasse{values, on_route, on_route});
        for (const rules::Expectation& expected : rules.expectations) {
            add_wants(
                expected.needs, route.back(), [&](rules::Test test) { return test.holds(values); }, impasse.wants);
        }
        keep_useful(impasse);
        return;
    }
    add_standstill(values);
    if (!is_softlock()) {
        add_relaxed_end();
    }
}

bool Diagnosis::holds(const Nodes& nodes, Place place) const {
    const prove::NodeId node = model.regions.at(place);
    return node && nodes[node] != 0;
}

const compile::Placed* Diagnosis::thing_of(rules::Origin origin, SourcePosition source) const {
    const auto found = std::ranges::find_if(overview.things(), [&](const compile::Placed& placed) {
        const SourcePosition own = placed.thing->source;
        const bool is_meant = placed.slot == 0 || (source && own.line == source.line && own.column == source.column);
        return placed.origin == origin && is_meant && !placed.is(Trait::area);
    });
    return found != overview.things().end() ? &*found : nullptr;
}

const compile::Placed* Diagnosis::thing_of(rules::ActionId action) const {
    return thing_of(rules.actions[action].origin, rules.actions[action].source);
}

const compile::Placed* Diagnosis::thing_of(const prove::Step& step) const {
    return step.action ? thing_of(step.action)
           : step.gate ? thing_of(rules.gates[step.gate].origin)
                       : overview.thing_at(step.at);
}

rules::Values Diagnosis::follow_counterexample() {
    rules::Values values = model.start.values;
    const auto pass = [&](Place place) {
        if (place != route.back()) {
            route.push_back(place);
        }
    };
    for (const prove::Step& step : proof.counterexample) {
        std::ranges::for_each(step.path, [&](Square square) { pass({step.at.floor, square}); });
        pass(step.at);
        pass(step.arrives.value_or(step.at));
        for (const rules::Change& change : step.changes) {
            values[change.variable] = change.amount;
        }
    }
    for (const Place place : route) {
        if (const prove::NodeId node = model.regions.at(place)) {
            on_route[node] = 1;
        }
    }
    return values;
}

void Diagnosis::add_standstill(const rules::Values& values) {
    const Place at = route.back();
    const bool has_landed = !proof.counterexample.empty() && proof.counterexample.back().arrives;
    const bool is_dead = !model.regions.at(at) || (has_landed && !rules::footing_on(rules, at).holds(values));
    prove::Standstill end =
        prove::standstill_after(model, {is_dead ? model.network.dead : model.regions.at(at), values});
    Impasse& impasse =
        impasses.emplace_back(Impasse{std::move(end.values), std::move(end.was_reached), std::move(end.is_in_reach)});
    // The play ends with the free moves alone. Those that set something off are open too.
    spread(model, impasse.in_reach, [&](prove::MoveId id) {
        const prove::Move& move = model.network.moves[id];
        return move.is_careful && impasse.visited[move.to] != 0 && move.is_open(impasse.values);
    });
    const auto passes = [&](rules::Test test) { return test.holds(impasse.values); };
    if (is_dead) {
        add_wants(rules::safety_of(rules, at), at, passes, impasse.wants);
    }
    find_obstacles(impasse, passes);
}

/// One play may have gone down a chute, and so have seen few of the obstacles.
void Diagnosis::add_relaxed_end() {
    const Relaxation relaxation(model, {});
    Nodes reached(model.network.nodes.size());
    bool is_elsewhere = false;
    for (const prove::NodeId node : model.network.nodes.ids()) {
        reached[node] = relaxation.stage_of(node) >= 0 ? 1 : 0;
        is_elsewhere = is_elsewhere || reached[node] != impasses.front().in_reach[node];
    }
    if (is_elsewhere) {
        find_obstacles(impasses.emplace_back(Impasse{relaxation.highest(), reached, reached}),
                       [&](rules::Test test) { return relaxation.may_hold(test); });
    }
}

/// Nothing can be put anywhere for a crate's position, or for a door's own record. Each want costs a pass over the
/// dungeon, so of very many only the first are kept.
void Diagnosis::keep_useful(Impasse& impasse) const {
    constexpr std::size_t most = 32;
    std::erase_if(impasse.wants, [&](const Want& want) {
        const rules::Variable& variable = rules.variables[want.test.variable];
        return variable.kind == rules::Variable::Kind::position || variable.kind == rules::Variable::Kind::internal ||
               (!variable.domain.is_count && want.test.least > variable.domain.most);
    });
    impasse.wants.resize(std::min(impasse.wants.size(), most));
    impasse.obstacles.resize(std::min(impasse.obstacles.size(), most));
}

template <typename Passes>
void Diagnosis::find_obstacles(Impasse& impasse, const Passes& passes) const {
    const auto add = [&](const rules::Condition& needs, Place at, const Obstacle& obstacle) {
        add_wants(needs, at, passes, impasse.wants);
        if (std::ranges::count(impasse.obstacles, obstacle.thing, &Obstacle::thing) == 0 && obstacle.thing != nullptr) {
            impasse.obstacles.push_back(obstacle);
        }
    };
    for (const prove::MoveId id : model.network.moves.ids()) {
        const prove::Move& move = model.network.moves[id];
        const rules::Move& source = model.sources[id];
        const bool is_left_to_do =
            move.stays() ? !move.once || passes(rules::Test::unset(move.once)) : impasse.in_reach[move.to] == 0;
        if (move.is_careful && impasse.visited[move.from] != 0 && is_left_to_do && !move.needs.holds_if(passes) &&
            source.kind != rules::Move::Kind::respawn) {
            const compile::Placed* thing = source.action ? thing_of(source.action)
                                           : source.gate ? thing_of(rules.gates[source.gate].origin)
                                                         : nullptr;
            add(move.needs, source.from, {source.from, thing, source.gate});
        }
    }
    // A step that is never possible is no move, so a timed door that is always too far has none.
    for (const rules::GateId id : rules.gates.ids()) {
        const rules::Gate& gate = rules.gates[id];
        if (gate.countdown && holds(impasse.visited, gate.countdown->lever)) {
            add({}, gate.at, {gate.countdown->lever, thing_of(gate.origin), id});
        }
    }
    for (const rules::Goal& goal : rules.goals) {
        if (!goal.needs.holds_if(passes)) {
            add(goal.needs, goal.at, {goal.at, goal_at(goal.at, overview)});
        }
    }
    for (const rules::Trigger& trigger : rules.triggers) {
        if (!trigger.on_entering.empty() && holds(impasse.visited, trigger.on_entering.front())) {
            add_wants(trigger.needs, trigger.on_entering.front(), passes, impasse.wants);
        }
    }
    keep_useful(impasse);
}

} // namespace lintel::repair
