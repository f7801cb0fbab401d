#include "prove/tour.hpp"

#include <algorithm>

namespace lintel::prove {
namespace {

/// Crosses off nodes and variables as they are seen, until none that was wanted is left.
class Sightseeing final : public Aim {
public:
    Sightseeing(const Analysis& analysis, const Explorer& explorer, std::span<const NodeId> nodes,
                std::span<const VariableId> variables)
        : network_(analysis.network), traits_(analysis.traits),
          wanted_{Flags<Node>(network_.nodes.size()), Flags<Variable>(network_.variable_count())} {
        for (const NodeId node : nodes) {
            left_ += node != network_.start.at && std::exchange(wanted_.nodes[node], 1) == 0 ? 1 : 0;
        }
        for (const VariableId variable : variables) {
            left_ += explorer.values()[variable] == 0 && std::exchange(wanted_.variables[variable], 1) == 0 ? 1 : 0;
        }
    }

    const Tour& unseen() const { return wanted_; }

    bool is_met(const Explorer& explorer, const Explorer::Mark& since) override {
        for (const Deed& deed : std::span(explorer.deeds()).subspan(since.deeds)) {
            left_ -= std::exchange(wanted_.nodes[network_.moves[deed.move].to], 0);
            for (const NodeId landing : traits_.moves[deed.move].may_land) {
                left_ -= explorer.has_reached(landing) ? std::exchange(wanted_.nodes[landing], 0) : 0;
            }
        }
        for (const auto& [variable, was] : std::span(explorer.journal()).subspan(since.journal)) {
            left_ -= std::exchange(wanted_.variables[variable], 0);
        }
        return left_ == 0;
    }

    bool is_in(const Prospect& prospect, const Explorer& /*explorer*/) const override {
        return std::ranges::any_of(prospect.nodes, [&](NodeId node) { return wanted_.nodes[node] != 0; }) ||
               std::ranges::any_of(prospect.raised, [&](VariableId each) { return wanted_.variables[each] != 0; });
    }

private:
    const Network& network_;
    const Traits& traits_;
    Tour wanted_;
    int left_ = 0;
};

} // namespace

Tourist::Tourist(const Analysis& analysis, Budget& budget)
    : analysis_(analysis), budget_(budget), free_(analysis.free_for_touring()),
      explorer_(analysis.network, analysis.traits, free_, budget) {}

Tour Tourist::tour(const Tour& asked) {
    const Network& network = analysis_.network;
    explorer_.begin(network.start);
    Tour tour{Flags<Node>(network.nodes.size()), Flags<Variable>(network.variable_count())};
    tour.nodes[network.start.at] = 1;
    for (const Deed& deed : explorer_.deeds()) {
        tour.nodes[network.moves[deed.move].to] = 1;
    }
    for (const VariableId variable : tour.variables.ids()) {
        tour.variables[variable] = explorer_.values()[variable] > 0 ? 1 : 0;
    }
    Prospect prospect = explorer_.look_ahead(true);
    std::erase_if(prospect.nodes, [&](NodeId node) { return asked.nodes[node] == 0; });
    std::erase_if(prospect.raised, [&](VariableId variable) { return asked.variables[variable] == 0; });
    Sightseeing aim(analysis_, explorer_, prospect.nodes, prospect.raised);
    search_play(analysis_, explorer_, aim, budget_);
    for (const NodeId node : prospect.nodes) {
        tour.nodes[node] |= aim.unseen().nodes[node] == 0 ? 1 : 0;
    }
    for (const VariableId variable : prospect.raised) {
        tour.variables[variable] |= aim.unseen().variables[variable] == 0 ? 1 : 0;
    }
    return tour;
}

bool Tourist::reaches_all(std::span<const NodeId> nodes, std::span<const MoveId> banned) {
    std::ranges::for_each(banned, [&](MoveId move) { explorer_.ban(move, true); });
    explorer_.begin(analysis_.network.start);
    budget_.count_work(analysis_.network.size() / 8);
    Sightseeing aim(analysis_, explorer_, nodes, {});
    bool is_met = aim.is_met(explorer_, {});
    if (!is_met) {
        const std::vector<NodeId> ahead = explorer_.look_ahead(true).nodes;
        is_met = std::ranges::all_of(nodes,
                                     [&](NodeId node) {
                                         return aim.unseen().nodes[node] == 0 ||
                                                std::ranges::find(ahead, node) != ahead.end();
                                     }) &&
                 search_play(analysis_, explorer_, aim, budget_);
    }
    std::ranges::for_each(banned, [&](MoveId move) { explorer_.ban(move, false); });
    return is_met;
}

} // namespace lintel::prove
