#include "prove/dungeon_network.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace lintel::prove {
namespace {

using rules::Gate;
using rules::GateId;
using rules::Latch;

Condition either(const Condition& left, const Condition& right) {
    return left | right;
}

/// The goals, and the start if the party could not step back onto it.
std::vector<Place> squares_apart(const rules::Rules& rules, Place start) {
    std::vector<Place> apart;
    apart.reserve(rules.goals.size() + 1);
    for (const rules::Goal& goal : rules.goals) {
        apart.push_back(goal.at);
    }
    if (rules.cell(start).ground) {
        apart.push_back(start);
    }
    return apart;
}

class Builder {
public:
    Builder(DungeonNetwork& result, const std::optional<Situation>& from)
        : rules_(result.rules), regions_(result.regions), network_(result.network), start_(result.start), from_(from),
          is_open_for_good_(rules_.gates.size()), entered_(rules_.gates.size()) {}

    void build() {
        add_variables();
        add_nodes();
        add_reactions();
        network_.moves.reserve(2 * network_.nodes.size() + rules_.actions.size());
        for (const Regions::Border& border : regions_.take_borders()) {
            add_crossing(border.from, border.toward);
        }
        for (const GateId gate : rules_.gates.ids()) {
            add_unlocking(gate);
            add_race(gate);
        }
        for (const rules::ActionId action : rules_.actions.ids()) {
            add_action(action);
        }
        for (const rules::Lift& lift : rules_.lifts) {
            add_lift(lift);
        }
        add_start();
        std::vector<VariableId> parts;
        for (const Gate& gate : rules_.gates) {
            for_each_test(gate.parts, [&](Test test) { parts.push_back(test.variable); });
        }
        forget_unread(network_, parts);
    }

private:
    void add_variables() {
        for (const VariableId id : rules_.variables.ids()) {
            const int value = from_ ? from_->values[id] : rules_.variables[id].initial;
            network_.add_variable(rules_.variables[id].story ? std::max(value, 1) : value);
        }
        for (const GateId gate : from_ ? from_->open_for_good : std::vector<GateId>{}) {
            is_open_for_good_[gate] = 1;
        }
        for (const GateId gate : rules_.gates.ids()) {
            if (is_timed(gate)) {
                entered_[gate] = network_.add_variable(rules_.cell(start_).gate == gate ? 1 : 0);
            }
        }
        network_.wins_when = rules_.wins_when;
    }

    void add_nodes() {
        for (const rules::Ground& ground : rules_.grounds) {
            safe_.add(ground.safe());
        }
        network_.nodes.reserve(regions_.seeds().size() + 1);
        for (const Place seed : regions_.seeds()) {
            Node node{.entered_with = safety_of(seed)};
            const GateId gate = rules_.cell(seed).gate;
            const auto is_simple = [&](const Latch& latch) {
                return latch.changes.empty() ? !latch.from : unlocks(gate, latch);
            };
            if (gate && !is_timed(gate) && std::ranges::all_of(rules_.gates[gate].latches, is_simple)) {
                node.entered_with &= passable(gate, Direction::north);
            }
            network_.nodes.add(std::move(node));
        }
        for (const rules::Goal& goal : rules_.goals) {
            Condition& wins = network_.nodes[regions_.at(goal.at)].wins;
            wins = either(wins, goal.needs);
        }
        lost_ = network_.nodes.add({});
    }

    void add_reactions() {
        for (const rules::Trigger& trigger : rules_.triggers) {
            Reaction reaction{.needs = trigger.needs, .changes = trigger.changes, .once = trigger.once};
            for (const Place landing : trigger.leads_to) {
                reaction.leads_to = safety_of(landing).holds(network_.start.values) ? put_down_on(landing) : lost_;
            }
            const ReactionId added = network_.reactions.add(std::move(reaction));
            if (trigger.on_setting) {
                network_.on_setting[trigger.on_setting].push_back(added);
            }
        }
    }

    bool is_timed(GateId gate) const { return gate && rules_.gates[gate].countdown && is_open_for_good_[gate] == 0; }

    bool unlocks(GateId gate, const Latch& latch) const {
        const VariableId unlocked = rules_.gates[gate].unlocked;
        return unlocked && std::ranges::find(latch.changes, Change::set(unlocked)) != latch.changes.end();
    }

    Condition safety_of(Place place) const {
        const rules::Cell cell = rules_.cell(place);
        if (!cell.open) {
            return Condition::never();
        }
        return cell.ground ? safe_[cell.ground] : Condition{};
    }

    /// The node of a square that the party comes to other than by a step, so not through its door.
    NodeId put_down_on(Place place) {
        const NodeId node = regions_.at(place);
        if (rules_.cell(place).gate) {
            network_.nodes[node].entered_with = {};
        }
        return node;
    }

    /// When the party gets through a gate from one side at no cost. A timed door's mechanism plays no part in this.
    Condition passable(GateId id, Direction side) const {
        if (!id || is_open_for_good_[id] != 0) {
            return {};
        }
        const Gate& gate = rules_.gates[id];
        Condition any = gate.countdown ? Condition::never() : gate.stands_open;
        if (gate.unlocked) {
            any = either(any, Condition::is_set(gate.unlocked));
        }
        for (const Latch& latch : gate.latches) {
            if (latch.changes.empty() && latch.from.value_or(side) == side) {
                any = either(any, latch.needs);
            }
        }
        return any;
    }

    /// When a player who runs, or who has a wedge, might find a timed door open.
    Condition may_stand_open(GateId timed) const {
        return Condition::any_set(std::array{rules_.gates[timed].countdown->pulled, entered_[timed]});
    }

    /// What a step takes, gates aside.
    Condition footing(Place from, Direction toward) const {
        const Condition safe = safety_of(step(from, toward));
        return rules_.is_cliff(from, toward) ? safe & rules_.flies : safe;
    }

    std::vector<ReactionId> woken(std::optional<Place> from, Place to) const {
        std::vector<ReactionId> reactions;
        for (const rules::TriggerId trigger : regions_.woken(from, to)) {
            reactions.push_back({trigger.index});
        }
        return reactions;
    }

    void add(Move move) {
        if (!move.needs.is_never() && !network_.nodes[move.from].wins.is_always()) {
            network_.add_move(std::move(move));
        }
    }

    void add_crossing(Place from, Direction toward) {
        const Place to = step(from, toward);
        const GateId edge = rules_.gate_on_edge(from, toward);
        const GateId doorway = rules_.cell(to).gate;
        const bool is_cliff = rules_.is_cliff(from, toward);
        const bool has_gate = edge || doorway;
        const auto kind =
            std::tuple(regions_.at(from), regions_.at(to), edge, is_cliff, has_gate ? toward : Direction{});
        if (regions_.at(from) == regions_.at(to) || !crossings_.insert(kind).second) {
            return;
        }
        Move bare{.from = regions_.at(from),
                  .to = regions_.at(to),
                  .needs = footing(from, toward),
                  .fires = woken(from, to),
                  .source = {
                      .kind = is_cliff ? Source::Kind::climb_cliff : Source::Kind::step, .at = from, .toward = toward}};
        if (!has_gate) {
            add(std::move(bare));
            return;
        }
        for (Move& past_edge : through(std::move(bare), edge)) {
            for (Move& move : through(std::move(past_edge), doorway)) {
                add(std::move(move));
            }
        }
    }

    /// Each way in which a move can take in a gate.
    std::vector<Move> through(Move move, GateId id) const {
        if (!id) {
            return {std::move(move)};
        }
        const Direction side = opposite(move.source.toward);
        const Gate& gate = rules_.gates[id];
        move.source.gate = id;
        std::vector<Move> ways{move};
        ways[0].needs &= passable(id, side);
        for (int index = 0; index < std::ssize(gate.latches); ++index) {
            const Latch& latch = gate.latches[index];
            if (!latch.changes.empty() && !unlocks(id, latch) && latch.from.value_or(side) == side) {
                Move& toll = ways.emplace_back(move);
                toll.needs &= latch.needs;
                toll.changes.insert(toll.changes.end(), latch.changes.begin(), latch.changes.end());
                toll.source.index = index;
            }
        }
        if (is_timed(id)) {
            // A way of its own, so that no walkthrough goes to the door just to have been there.
            Move wedging = ways.front();
            wedging.changes.push_back(Change::set(entered_[id]));
            ways.push_back(std::move(wedging));
            if (!passable(id, side).is_always()) {
                Move& dash = ways.emplace_back(move);
                dash.needs &= may_stand_open(id);
                dash.careful = false;
            }
        }
        return ways;
    }

    /// A door can be unlocked without going through it, even where the party could not.
    void add_unlocking(GateId id) {
        const Gate& gate = rules_.gates[id];
        for (int index = 0; index < std::ssize(gate.latches) && is_open_for_good_[id] == 0; ++index) {
            const Latch& latch = gate.latches[index];
            for (const auto& [at, toward] : unlocks(id, latch) ? approaches(rules_, gate) : Approaches{}) {
                if (latch.from.value_or(opposite(toward)) != opposite(toward)) {
                    continue;
                }
                const Source source{
                    .kind = Source::Kind::unlock, .at = at, .toward = toward, .gate = id, .index = index};
                add_reaching_across(gate.side ? GateId{} : rules_.gate_on_edge(at, toward), {.from = regions_.at(at),
                                                                                             .to = regions_.at(at),
                                                                                             .needs = latch.needs,
                                                                                             .changes = latch.changes,
                                                                                             .once = gate.unlocked,
                                                                                             .source = source});
            }
        }
    }

    /// A door on the edge before a doorway has to be open while the doorway's own is unlocked.
    void add_reaching_across(GateId edge, Move unlock) {
        const Condition is_open = passable(edge, opposite(unlock.source.toward));
        if (is_timed(edge) && !is_open.is_always()) {
            Move in_haste = unlock;
            in_haste.needs &= may_stand_open(edge);
            in_haste.careful = false;
            add(std::move(in_haste));
        }
        unlock.needs &= is_open;
        add(std::move(unlock));
    }

    std::optional<Condition> race_step(GateId timed, Place from, Direction toward) const {
        const Place to = step(from, toward);
        if (!rules_.adjoins(from, toward) || !regions_.woken(from, to).empty()) {
            return std::nullopt;
        }
        Condition needs = footing(from, toward);
        for (const GateId gate : {rules_.gate_on_edge(from, toward), rules_.cell(to).gate}) {
            if (gate != timed) {
                needs &= is_timed(gate) ? Condition::never() : passable(gate, opposite(toward));
            }
        }
        if (to == Race::finish_of(rules_.gates[timed])) {
            return needs.is_never() ? std::nullopt : std::optional(std::move(needs));
        }
        // The walk may end on a goal, but does not cross one that would end the game.
        needs &= !network_.nodes[regions_.at(to)].wins;
        return needs.is_never() ? std::nullopt : std::optional(std::move(needs));
    }

    void add_race(GateId id) {
        if (!is_timed(id)) {
            return;
        }
        const Gate& gate = rules_.gates[id];
        const Place lever = gate.countdown->lever;
        const RaceId race = network_.races.add(
            Race(rules_, id, [&](Place from, Direction toward) { return race_step(id, from, toward); }));
        const Race& walk = network_.races[race];
        const bool is_ever_made = !walk.path([](const Condition& /*needs*/) { return true; }).empty();
        if (is_ever_made) {
            add({.from = regions_.at(lever),
                 .to = regions_.at(Race::finish_of(gate)),
                 .needs = Condition::is_set(gate.countdown->pulled) & walk.unavoidable(),
                 .race = walk.conditions().empty() ? RaceId{} : race,
                 .source = {.kind = Source::Kind::race, .at = lever, .gate = id, .index = race.index}});
        }
    }

    void add_action(rules::ActionId id) {
        const rules::Action& action = rules_.actions[id];
        Move move{.from = regions_.at(action.at),
                  .to = regions_.at(action.at),
                  .needs = action.needs,
                  .changes = action.changes,
                  .once = action.once,
                  .source = {.kind = Source::Kind::act, .at = action.at, .index = id.index}};
        if (!move.from) {
            return;
        }
        if (action.leads_to) {
            const Condition safe = safety_of(*action.leads_to);
            if (action.verb == rules::Verb::drop) {
                Move fall = move;
                fall.to = lost_;
                fall.needs &= !safe;
                add(std::move(fall));
            }
            move.to = put_down_on(*action.leads_to);
            move.needs &= safe;
            move.fires = woken(action.at, *action.leads_to);
        }
        add(std::move(move));
    }

    /// The car is a node of its own, so that many stops do not take a move for every pair.
    void add_lift(const rules::Lift& lift) {
        const NodeId car = network_.nodes.add({});
        for (const rules::Lift::Stop& stop : lift.stops) {
            const NodeId landing = regions_.at(stop.at);
            const Condition awake = Condition::is_set(stop.awake);
            add({.from = landing, .to = car, .needs = awake, .source = {.kind = Source::Kind::board, .at = stop.at}});
            add({.from = car,
                 .to = landing,
                 .needs = awake & safety_of(stop.at),
                 .fires = woken(std::nullopt, stop.at),
                 .source = {.kind = Source::Kind::ride, .at = stop.at}});
        }
    }

    void add_start() {
        NodeId at = regions_.at(start_);
        if (!at) {
            network_.start.at = lost_;
            return;
        }
        if (Node& node = network_.nodes[at]; !node.entered_with.holds(network_.start.values)) {
            node.entered_with = {};
        }
        if (std::vector<ReactionId> fires = woken(std::nullopt, start_); !from_ && !fires.empty()) {
            const NodeId threshold = network_.nodes.add({});
            add({.from = threshold,
                 .to = at,
                 .fires = std::move(fires),
                 .source = {.kind = Source::Kind::arrive, .at = start_}});
            at = threshold;
        }
        network_.start.at = at;
    }

    const rules::Rules& rules_;
    Regions& regions_;
    Network& network_;
    Place start_;
    const std::optional<Situation>& from_;
    Flags<Gate> is_open_for_good_;
    Pool<Gate, VariableId> entered_; ///< set once the party has been in a timed doorway, and might have wedged it
    Pool<rules::Ground, Condition> safe_;
    std::set<std::tuple<NodeId, NodeId, GateId, bool, Direction>> crossings_;
    NodeId lost_;
};

} // namespace

Approaches approaches(const rules::Rules& rules, const Gate& gate) {
    Approaches found;
    for (const Direction side : all_directions) {
        if (gate.side.value_or(side) == side && rules.adjoins(gate.at, side)) {
            found.emplace_back(step(gate.at, side), opposite(side));
            if (gate.side) {
                found.emplace_back(gate.at, side);
            }
        }
    }
    return found;
}

DungeonNetwork::DungeonNetwork(const rules::Rules& subject, const std::optional<Situation>& from)
    : rules(subject), start(from ? from->at : subject.start), regions(subject, squares_apart(subject, start)) {
    Builder(*this, from).build();
}

} // namespace lintel::prove
