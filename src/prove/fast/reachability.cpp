#include "prove/fast/reachability.hpp"

#include <algorithm>

namespace lintel::prove {
namespace {

/// Notes the nodes and variables that it sees, until it has seen all that are wanted.
class Checklist final : public Target {
public:
    Checklist(const Analysis& analysis, const Closure& closure)
        : analysis_(analysis),
          seen_{Flags<Node>(analysis.network.nodes.size()), Flags<Variable>(analysis.network.variable_count())},
          wanted_(seen_) {
        see(analysis.network.start.at);
        for (const VariableId variable : seen_.variables.ids()) {
            seen_.variables[variable] = closure.is_set(variable) ? 1 : 0;
        }
        is_met(closure, {});
    }

    void want(NodeId origin) {
        left_ += seen_.nodes[origin] == 0 && std::exchange(wanted_.nodes[origin], 1) == 0 ? 1 : 0;
    }
    void want(VariableId variable) {
        left_ += seen_.variables[variable] == 0 && std::exchange(wanted_.variables[variable], 1) == 0 ? 1 : 0;
    }
    const Reached& seen() const { return seen_; }

    bool is_met(const Closure& closure, const Closure::Mark& since) override {
        for (const TraceStep& step : std::span(closure.trace()).subspan(since.trace)) {
            see(step.landing ? step.landing : analysis_.network.moves[step.move].to);
        }
        for (const auto& [variable, was] : std::span(closure.journal()).subspan(since.journal)) {
            seen_.variables[variable] = 1;
            left_ -= std::exchange(wanted_.variables[variable], 0);
        }
        return left_ == 0;
    }

    bool is_in(const Relaxation& relaxation, const Closure& /*closure*/) const override {
        return std::ranges::any_of(relaxation.nodes,
                                   [&](NodeId node) { return wanted_.nodes[origin_of(node)] != 0; }) ||
               std::ranges::any_of(relaxation.raised, [&](VariableId each) { return wanted_.variables[each] != 0; });
    }

private:
    NodeId origin_of(NodeId node) const { return analysis_.network.nodes[node].origin; }

    void see(NodeId node) {
        seen_.nodes[origin_of(node)] = 1;
        left_ -= std::exchange(wanted_.nodes[origin_of(node)], 0);
    }

    const Analysis& analysis_;
    Reached seen_;
    Reached wanted_;
    int left_ = 0;
};

} // namespace

Reachability::Reachability(const Analysis& analysis, Budget& budget)
    : analysis_(analysis), budget_(budget), free_(analysis.free_for_reaching()),
      closure_(analysis.network, analysis.traits, free_, budget) {}

Reached Reachability::find_all(std::span<const VariableId> asked) {
    const Network& network = analysis_.network;
    closure_.begin(network.start);
    Checklist list(analysis_, closure_);
    Relaxation ahead = closure_.relax(true);
    std::ranges::sort(ahead.raised);
    for (const NodeId node : ahead.nodes) {
        if (node != network.dead) {
            list.want(network.nodes[node].origin);
        }
    }
    for (const VariableId variable : asked) {
        if (std::ranges::binary_search(ahead.raised, variable)) {
            list.want(variable);
        }
    }
    search_for(list, analysis_, closure_, budget_);
    return list.seen();
}

bool Reachability::reaches_all(std::span<const NodeId> nodes, std::span<const MoveId> banned) {
    const Network& network = analysis_.network;
    std::ranges::for_each(banned, [&](MoveId move) { closure_.ban(move, true); });
    closure_.begin(network.start);
    budget_.count_work(network.size() / 8);
    Checklist list(analysis_, closure_);
    std::ranges::for_each(nodes, [&](NodeId node) { list.want(node); });
    bool is_met = list.is_met(closure_, closure_.mark());
    if (!is_met) {
        const std::vector<NodeId> ahead = closure_.relax(true).nodes;
        const auto may_be_seen = [&](NodeId origin) {
            return list.seen().nodes[origin] != 0 ||
                   std::ranges::any_of(ahead, [&](NodeId node) { return network.nodes[node].origin == origin; });
        };
        is_met = std::ranges::all_of(nodes, may_be_seen) && search_for(list, analysis_, closure_, budget_);
    }
    std::ranges::for_each(banned, [&](MoveId move) { closure_.ban(move, false); });
    return is_met;
}

} // namespace lintel::prove
