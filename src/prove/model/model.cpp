#include "prove/model/model.hpp"

#include "rules/barriers.hpp"

#include <algorithm>
#include <cassert>

namespace lintel::prove {

Model::Model(const rules::Rules& subject, rules::State from)
    : rules(subject), index(subject), start(std::move(from)), regions(index, start.at, start.values) {
    network.listeners = index.listeners();
    network.wins_when = rules.wins_when;
    network.nodes.reserve(regions.seeds().size() + 1);
    for (const Place seed : regions.seeds()) {
        network.add_node({.wins = index.wins_at(seed)});
    }
    network.dead = network.add_node();
    network.start = {regions.at(start.at) ? regions.at(start.at) : network.dead, start.values};
    for (const Trigger& trigger : rules.triggers) {
        Trigger copy{
            .on_setting = trigger.on_setting, .needs = trigger.needs, .changes = trigger.changes, .once = trigger.once};
        for (const Place place : trigger.leads_to) {
            copy.leads_to.push_back(as_landing(landing_on(place)));
        }
        network.triggers.add(std::move(copy));
    }
    rules::OtherMoves others = rules::other_moves(index);
    is_partial = others.is_partial;
    const int expected = 2 * (network.nodes.size() - rules.areas.size()) + static_cast<int>(others.moves.size());
    network.moves.reserve(expected);
    sources.reserve(expected);
    add_steps();
    for (rules::Move& move : others.moves) {
        add(std::move(move));
    }
    add_respawns();
}

Model::Model(const Model& other, rules::State from)
    : rules(other.rules), index(other.index), start(std::move(from)), regions(other.regions), network(other.network),
      sources(other.sources), is_partial(other.is_partial) {
    assert(other.can_start_from(start));
    network.start = {regions.at(start.at), start.values};
}

bool Model::can_start_from(const rules::State& from) const {
    return regions.at(from.at) && rules::footing_on(rules, from.at).holds(from.values);
}

void Model::add_respawns() {
    if (rules.respawns.empty()) {
        return;
    }
    std::vector<rules::Move> moves;
    rules::add_respawns(rules, rules::nowhere, moves);
    for (const Place seed : regions.seeds()) {
        rules::add_respawns(rules, seed, moves);
    }
    for (rules::Move& move : moves) {
        add(std::move(move));
    }
}

/// What a teleporter's landing changes depends on where it is, so it is a trigger of this outcome's own.
void Model::sense_landing(Place from, Move& move) {
    for (const TriggerId id : std::vector(move.fires)) {
        const Trigger& trigger = rules.triggers[id];
        if (trigger.leads_to.empty()) {
            continue;
        }
        const Place landing = trigger.leads_to[std::min<std::size_t>(move.outcome, trigger.leads_to.size() - 1)];
        if (Changes changes = rules.crossing(from, landing); !changes.empty()) {
            assert(trigger.changes.empty() && !trigger.once && move.fires.size() == 1);
            move.fires.push_back(network.add_trigger({.needs = trigger.needs, .changes = std::move(changes)}));
        }
    }
}

NodeId Model::landing_on(Place place) {
    const NodeId node = regions.at(place);
    if (!node) {
        return network.dead;
    }
    network.nodes[node].is_safe = rules::safety_of(rules, place); // all the squares of a region have the same ground
    return node;
}

/// The many steps across one long border are mostly the same move, which is added once.
void Model::add_steps() {
    struct Added {
        NodeId from;
        Condition needs;
        Id<Added> earlier; ///< into the same node
    };
    Pool<Added> added;
    Pool<Node, Id<Added>> last_into(network.nodes.size());
    // The borders of one region come together, so the search stops at the first of another's.
    const auto is_new = [&](NodeId from, NodeId to, const Condition& needs) {
        for (Id<Added> each = last_into[to]; each && added[each].from == from; each = added[each].earlier) {
            if (added[each].needs == needs) {
                return false;
            }
        }
        last_into[to] = added.add({from, needs, last_into[to]});
        return true;
    };
    std::vector<rules::Move> steps;
    for (const auto [from, toward] : regions.take_borders()) {
        steps.clear();
        rules::add_steps(rules, from, toward, steps);
        for (rules::Move& move : steps) {
            const bool is_bare = !move.gate && move.changes.empty() && !move.once && move.is_careful;
            const NodeId to = regions.at(move.to);
            if (to && (!is_bare || is_new(regions.at(from), to, move.needs))) {
                add(std::move(move));
            }
        }
    }
}

void Model::add(rules::Move source) {
    const bool falls = source.arrival == rules::Move::Arrival::fell;
    const bool is_placed = source.arrival == rules::Move::Arrival::placed;
    Move move{.from = source.from == rules::nowhere ? network.dead : regions.at(source.from),
              .to = falls ? landing_on(source.to) : regions.at(source.to),
              .needs = source.needs,
              .changes = source.changes,
              .once = source.once,
              .fires = is_placed ? std::vector<TriggerId>{} : index.woken(source.from, source.to, falls),
              .falls = falls,
              .is_careful = source.is_careful};
    std::ranges::copy(rules.crossing(source.from, source.to), std::back_inserter(move.changes));
    if (!move.from || !move.to || network.nodes[move.from].wins.is_always() || (move.stays() && move.only_travels())) {
        return;
    }
    if (move.to == network.dead) {
        move.fires.clear();
    }
    int outcomes = 1;
    for (const TriggerId trigger : triggers_behind(network, move)) {
        outcomes = std::max(outcomes, static_cast<int>(network.triggers[trigger].leads_to.size()));
    }
    for (; move.outcome + 1 < outcomes; ++move.outcome) {
        Move one = move;
        sense_landing(source.to, one);
        network.add_move(std::move(one));
        sources.add(source);
    }
    sense_landing(source.to, move);
    network.add_move(std::move(move));
    sources.add(std::move(source));
}

} // namespace lintel::prove
