#include "repair/edits/proposals.hpp"

#include <algorithm>
#include <cstdlib>

namespace lintel::repair {
namespace {

using compile::Placed;

enum class Way { on, back };

std::string_view purpose_of(Way way) {
    return way == Way::back ? ", as a way back" : "";
}

/// A way on should lead to the next floor, or it only hops over what was in the way.
int cost_of_link(Place from, Place to, Way way) {
    return std::abs(from.floor - to.floor) == 1 ? cost::new_link
           : way == Way::back                   ? cost::new_link + cost::oddity
                                                : cost::last_resort;
}

void propose_stairs(Proposals& out, Place from, Place to, Way way) {
    const auto [upper, lower] = from.floor <= to.floor ? std::pair(from, to) : std::pair(to, from);
    // Stairs without a link pair up by their order, which new ones must not disturb.
    const bool needs_link = lower.floor != upper.floor + 1 ||
                            std::ranges::any_of(out.overview.things(), [&, floor = upper.floor](const Placed& each) {
                                return each.at.floor == floor && each.is(Trait::descends);
                            });
    const Table fields = needs_link ? Table{{"link", out.new_name("new_stairs")}} : Table{};
    out.add({"stairs",
             cost_of_link(from, to, way) + 1,
             fmt::format("Add stairs from {} to {}{}.", out.site(from), out.site(to), purpose_of(way)),
             {added(upper, out.new_thing({Trait::stairs, Trait::descends}, fields)),
              added(lower, out.new_thing({Trait::stairs, Trait::arrival}, fields))}});
}

/// A chute leads nowhere higher. A teleporter may, in a level that has them.
void propose_drop(Proposals& out, Place from, Place to, Way way) {
    model::Thing link = out.new_thing({Trait::drop, Trait::automatic}, {{"to", value_of(to)}});
    const bool is_chute = to.floor > from.floor || !out.overview.uses(link.piece);
    if (is_chute) {
        link = out.new_thing({Trait::drop, Trait::walkable}, link.fields);
    }
    if (!is_chute || to.floor >= from.floor) {
        out.add(
            {"drop",
             cost_of_link(from, to, way) + (way == Way::on ? 2 : 0),
             fmt::format("Add a {} from {} to {}{}.", out.noun(link), out.site(from), out.site(to), purpose_of(way)),
             {added(from, link)}});
    }
}

void propose_passage(Proposals& out, Place from, Place to, Way way) {
    const std::string& here = out.rules.areas[rules::area_at(from)].name;
    const std::string& there = out.rules.areas[rules::area_at(to)].name;
    Table fields{{"from", here}, {"to", there}};
    if (way == Way::back) {
        fields.append("one_way", true);
    }
    out.add({"passage",
             cost::new_link,
             fmt::format("Add a {}passage from {} to {}{}.", way == Way::back ? "one-way " : "", here, there,
                         purpose_of(way)),
             {added(rules::nowhere, out.new_thing({Trait::passage}, std::move(fields)))}});
}

void propose_link(Proposals& out, Place from, Place to, Way way) {
    if (out.rules.is_graph()) {
        propose_passage(out, from, to, way);
    } else {
        propose_stairs(out, from, to, way);
        propose_drop(out, from, to, way);
    }
}

void propose_two_ways(Proposals& out) {
    for (const rules::ActionId id : out.rules.actions.ids()) {
        const rules::Action& action = out.rules.actions[id];
        if (!action.leads_to || !out.is_in_reach(*action.leads_to) || out.is_in_reach(action.at)) {
            continue;
        }
        const Placed* passage = out.diagnosis.thing_of(id);
        if (passage != nullptr && passage->thing->fields["one_way"].boolean()) {
            const std::string text = fmt::format("Let {} lead both ways.", out.call(*passage));
            out.add({text, cost::two_way, text, {altered(*passage, {{"one_way", {}}})}});
        }
    }
}

void propose_ways_back(Proposals& out) {
    const std::vector<Place>& route = out.diagnosis.route;
    const Nodes behind = out.left_behind();
    const auto last =
        std::find_if(route.rbegin(), route.rend(), [&](Place at) { return out.diagnosis.holds(behind, at); });
    std::vector<Place> targets = out.sites.near(last != route.rend() ? *last : route.front(), behind, 2);
    std::ranges::copy(out.sites.near(route.front(), behind, 1), std::back_inserter(targets));
    for (const Place to : targets) {
        std::vector<Place> sources = out.sites.away_from(route.back(), out.impasse.in_reach, 1);
        std::ranges::copy(out.sites.near(route.back(), out.impasse.in_reach, 2), std::back_inserter(sources));
        for (const Place from : sources) {
            propose_link(out, from, to, Way::back);
        }
    }
}

/// The nodes to which no move leads from those in reach, even with every lock open. A lift's stop may never wake.
Nodes cut_off(const Proposals& out) {
    const prove::Model& model = out.diagnosis.model;
    Nodes nodes = out.impasse.in_reach;
    spread(model, nodes, [&](prove::MoveId id) { return model.sources[id].kind != rules::Move::Kind::ride; });
    return complement_of(std::move(nodes));
}

void propose_ways_on(Proposals& out) {
    const std::vector<Place> deepest = out.sites.away_from(out.rules.goals.front().at, out.impasse.in_reach, 2);
    if (deepest.empty()) {
        return;
    }
    // Far from the goal first, so that what lies before it is still to be played.
    const Nodes apart = cut_off(out);
    const Nodes beyond = complement_of(out.impasse.in_reach);
    const Place goal = out.rules.goals.front().at;
    std::vector<Place> targets = out.sites.away_from({deepest.front().floor + 1, goal.square}, apart, 3);
    std::ranges::copy(out.sites.away_from(goal, apart, 3), std::back_inserter(targets));
    std::ranges::copy(out.sites.near(goal, beyond, 1), std::back_inserter(targets));
    for (const Place to : targets) {
        for (const Place from : deepest) {
            propose_link(out, from, to, Way::on);
        }
    }
}

} // namespace

void propose_links(Proposals& out) {
    propose_two_ways(out);
    propose_ways_back(out);
    if (!out.rules.goals.empty()) {
        propose_ways_on(out);
    }
}

} // namespace lintel::repair
