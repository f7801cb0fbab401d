#include "generate/graph/network.hpp"

#include "cards/card.hpp"
#include "compile/overview.hpp"
#include "generate/mission/mission.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <deque>
#include <ranges>

namespace lintel::generate {
namespace {

using Fittings = std::vector<model::Thing>;

constexpr int most_ways_of_a_fork = 4;

/// Whether it stays unlocked, so that two of it would not do for one.
bool remembers(const Value& door) {
    return std::ranges::any_of(std::array{"spends", "costs", "opens_from", "id"},
                               [&](const char* field) { return door.table().contains(field); });
}

/// A gate that asks for the price, and then a trigger between two ledges that takes it. So the party pays exactly when
/// it passes, and cannot turn back half way.
Fittings toll_for(const cards::Graph::Passage& passage) {
    std::string condition = passage.fields.contains("when") ? fmt::format("({})", passage.fields["when"].text()) : "";
    List effects;
    for (const Entry& cost : passage.fields["costs"].table()) {
        condition += fmt::format("{}{} >= {}", condition.empty() ? "" : " and ", cost.key, cost.value.integer());
        effects.emplace_back(fmt::format("{} -= {}", cost.key, cost.value.integer()));
    }
    const std::span<const Value> own = compile::as_list(passage.fields["does"]);
    effects.insert(effects.end(), own.begin(), own.end());
    Fittings fittings{
        ledge(), {.piece = "trigger", .fields = {{"name", "toll"}, {"does", std::move(effects)}}}, ledge()};
    if (!condition.empty()) {
        fittings.insert(fittings.begin(), {.piece = "door", .fields = {{"open_while", condition}}});
    }
    return fittings;
}

class NetworkBuilder {
public:
    NetworkBuilder(const cards::Graph& graph, bool unlocks_in_passing)
        : graph_(graph), unlocks_in_passing_(unlocks_in_passing),
          network_{.nodes = static_cast<int>(graph.areas.size())} {}

    Network build(int most_ways) && {
        for (int area = 0; area < std::ssize(graph_.areas); ++area) {
            add_vestibule(area);
        }
        for (passage_ = 0; passage_ < std::ssize(graph_.passages); ++passage_) {
            add_passage(graph_.passages[passage_]);
        }
        passage_ = -1;
        fork_crowded_nodes(most_ways);
        return std::move(network_);
    }

private:
    void add(int from, int to, Fittings fittings) {
        network_.corridors.push_back({from, to, std::move(fittings), passage_, area_});
    }

    /// An area's triggers fire on every way in, and on no way out. So all ways in meet before them.
    void add_vestibule(int area) {
        area_ = area;
        int way_in = area;
        for (const model::Thing& thing : graph_.areas[area].things | std::views::reverse) {
            if (is_trigger(thing)) {
                add(network_.nodes, way_in, {ledge(), thing, ledge()});
                way_in = network_.nodes++;
            }
        }
        ways_in_.push_back(way_in);
    }

    /// What a party meets on its way through the passage, but for a ledge.
    Fittings fittings_of(const cards::Graph::Passage& passage, bool with_door) const {
        Fittings fittings;
        if (passage.fields.contains("costs") || passage.fields.contains("does")) {
            fittings = toll_for(passage);
        } else if (passage.fields.contains("when")) {
            fittings.push_back(gate_for(passage));
        }
        if (with_door && passage.fields.contains("door")) {
            const bool is_guarded = unlocks_in_passing_ && !fittings.empty();
            fittings.insert(fittings.begin(), door_for(passage));
            fittings.insert(fittings.begin(), is_guarded ? 1 : 0, model::Thing(fittings.back()));
        }
        return fittings;
    }

    void add_lane(int from, int to, Fittings fittings) {
        if (fittings.empty() || fittings.back().piece != ledge().piece) {
            fittings.push_back(ledge());
        }
        add(from, to < std::ssize(ways_in_) ? ways_in_[to] : to, std::move(fittings));
    }

    void add_passage(const cards::Graph::Passage& passage) {
        const bool has_toll = passage.fields.contains("costs") || passage.fields.contains("does");
        const auto has_triggers = [&](int area) { return ways_in_[area] != area; };
        if (passage.is_one_way()) {
            add_lane(passage.from, passage.to, fittings_of(passage, true));
            return;
        }
        if (!has_toll && !has_triggers(passage.from) && !has_triggers(passage.to)) {
            add(passage.from, passage.to, fittings_of(passage, true));
            return;
        }
        // Each direction gets a lane of its own, and a door that they must share stands before them.
        const bool shares_door = remembers(passage.fields["door"]);
        int near = passage.from;
        if (shares_door && has_triggers(near)) {
            near = network_.nodes++;
            add_lane(passage.from, near, {});
            add_lane(near, passage.from, {});
        }
        if (shares_door) {
            const int fork = network_.nodes++;
            add(near, fork, {door_for(passage)});
            near = fork;
        }
        add_lane(near, passage.to, fittings_of(passage, !shares_door));
        add_lane(passage.to, near, fittings_of(passage, !shares_door));
    }

    void fork_crowded_nodes(int most_ways) {
        std::vector<std::deque<int>> ways(network_.nodes);
        for (int index = 0; index < std::ssize(network_.corridors); ++index) {
            ways[network_.corridors[index].from].push_back(index);
            ways[network_.corridors[index].to].push_back(index);
        }
        for (int node = 0; node < std::ssize(ways); ++node) {
            while (std::ssize(ways[node]) > (node < std::ssize(graph_.areas) ? most_ways : most_ways_of_a_fork)) {
                const int fork = network_.nodes++;
                area_ = node < std::ssize(graph_.areas) ? node : network_.corridors[ways[node].front()].area;
                for (int moved = 1; moved < most_ways_of_a_fork; ++moved) {
                    Network::Corridor& corridor = network_.corridors[ways[node].front()];
                    (corridor.from == node ? corridor.from : corridor.to) = fork;
                    ways[node].pop_front();
                }
                ways[node].push_back(static_cast<int>(network_.corridors.size()));
                add(node, fork, {});
            }
        }
    }

    const cards::Graph& graph_;
    bool unlocks_in_passing_;
    Network network_;
    std::vector<int> ways_in_; ///< for each area: the node at which passages to it end
    int passage_ = -1;
    int area_ = 0;
};

} // namespace

bool is_trigger(const model::Thing& thing) {
    return cards::traits_of(thing).has_all({Trait::automatic, Trait::squareless});
}

Network network_of(const cards::Graph& graph, int most_ways, bool unlocks_in_passing) {
    return NetworkBuilder(graph, unlocks_in_passing).build(most_ways);
}

} // namespace lintel::generate
