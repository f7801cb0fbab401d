#include "prove/fast/reachability.hpp"

#include "prove/fast/reversible.hpp"

#include <algorithm>

namespace lintel::prove {
namespace {

/// Notes the nodes and variables that it sees, until it has seen all that are wanted.
class Checklist final : public Target {
public:
    Checklist(const Analysis& analysis, const Closure& closure)
        : analysis_(analysis),
          seen_{Flags<Node>(analysis.network.nodes.size()), Flags<Variable>(analysis.network.variable_count())},
          wanted_(seen_.variables), places_of_(analysis.network.nodes.size()) {
        see(analysis.network.start.at);
        for (const VariableId variable : seen_.variables.ids()) {
            seen_.variables[variable] = closure.is_set(variable) ? 1 : 0;
        }
        is_met(closure, {});
    }

    /// Any one of them will do.
    void want(std::span<const NodeId> origins) {
        if (origins.empty() || std::ranges::any_of(origins, [&](NodeId origin) { return seen_.nodes[origin] != 0; })) {
            return;
        }
        for (const NodeId origin : origins) {
            places_of_[origin].push_back(places_.size());
        }
        places_.push_back(false);
        ++left_;
    }
    void want(VariableId variable) {
        left_ += seen_.variables[variable] == 0 && std::exchange(wanted_[variable], 1) == 0 ? 1 : 0;
    }
    const Reached& seen() const { return seen_; }

    bool is_met(const Closure& closure, const Closure::Mark& since) override {
        for (const TraceStep& step : std::span(closure.trace()).subspan(since.trace)) {
            see(step.landing ? step.landing : analysis_.network.moves[step.move].to);
        }
        for (const auto& [variable, was] : std::span(closure.journal()).subspan(since.journal)) {
            seen_.variables[variable] = 1;
            left_ -= std::exchange(wanted_[variable], 0);
        }
        return left_ == 0;
    }

    bool is_in(const Relaxation& relaxation, const Closure& /*closure*/) const override {
        const auto is_wanted = [&](NodeId node) {
            return std::ranges::any_of(places_of_[origin_of(node)], [&](std::size_t place) { return !places_[place]; });
        };
        return std::ranges::any_of(relaxation.nodes, is_wanted) ||
               std::ranges::any_of(relaxation.raised, [&](VariableId each) { return wanted_[each] != 0; });
    }

private:
    NodeId origin_of(NodeId node) const { return analysis_.network.nodes[node].origin; }

    void see(NodeId node) {
        seen_.nodes[origin_of(node)] = 1;
        for (const std::size_t place : places_of_[origin_of(node)]) {
            left_ -= places_[place] ? 0 : 1;
            places_[place] = true;
        }
    }

    const Analysis& analysis_;
    Reached seen_;
    Flags<Variable> wanted_;
    Pool<Node, std::vector<std::size_t>> places_of_;
    std::vector<bool> places_; ///< whether each has been seen
    int left_ = 0;
};

} // namespace

Reachability::Reachability(const Analysis& analysis, Budget& budget)
    : analysis_(analysis), budget_(budget), free_(analysis.free_for_reaching()),
      closure_(analysis.network, analysis.traits, free_, budget) {}

Reached Reachability::find(std::span<const std::vector<NodeId>> places, std::span<const VariableId> variables) {
    const Network& network = analysis_.network;
    closure_.begin(network.start);
    Checklist list(analysis_, closure_);
    Relaxation ahead = closure_.relax(true);
    std::ranges::sort(ahead.raised);
    Flags<Node> is_ahead = list.seen().nodes;
    for (const NodeId node : ahead.nodes) {
        is_ahead[network.nodes[node].origin] = 1;
    }
    for (std::vector<NodeId> place : places) {
        std::erase_if(place, [&](NodeId origin) { return is_ahead[origin] == 0; });
        list.want(place);
    }
    for (const VariableId variable : variables) {
        if (std::ranges::binary_search(ahead.raised, variable)) {
            list.want(variable);
        }
    }
    search_for(list, analysis_, closure_, budget_);
    return list.seen();
}

bool Reachability::reaches_all(std::span<const NodeId> nodes, std::span<const MoveId> banned) {
    if (!search(closure_, nodes, banned)) {
        return false;
    }
    // That took too much for granted if a free move's only way back is banned.
    const Network& network = analysis_.network;
    budget_.count_work(std::int64_t{2} * network.size());
    Flags<Move> usable = free_;
    std::ranges::for_each(banned, [&](MoveId move) { usable[move] = 0; });
    const Flags<Move> still_free = find_reversible(network, analysis_.traits, analysis_.landmarks, usable);
    if (still_free == usable) {
        return true;
    }
    Closure exact(network, analysis_.traits, still_free, budget_);
    return search(exact, nodes, banned);
}

bool Reachability::search(Closure& closure, std::span<const NodeId> nodes, std::span<const MoveId> banned) {
    const Network& network = analysis_.network;
    std::ranges::for_each(banned, [&](MoveId move) { closure.ban(move, true); });
    closure.begin(network.start);
    budget_.count_work(network.size() / 8);
    Checklist list(analysis_, closure);
    std::ranges::for_each(nodes, [&](NodeId node) { list.want(std::span(&node, 1)); });
    bool is_met = list.is_met(closure, closure.mark());
    if (!is_met) {
        const std::vector<NodeId> ahead = closure.relax(true).nodes;
        const auto may_be_seen = [&](NodeId origin) {
            return list.seen().nodes[origin] != 0 ||
                   std::ranges::any_of(ahead, [&](NodeId node) { return network.nodes[node].origin == origin; });
        };
        is_met = std::ranges::all_of(nodes, may_be_seen) && search_for(list, analysis_, closure, budget_);
    }
    std::ranges::for_each(banned, [&](MoveId move) { closure.ban(move, false); });
    return is_met;
}

} // namespace lintel::prove
