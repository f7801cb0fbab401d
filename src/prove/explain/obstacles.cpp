#include "prove/explain/obstacles.hpp"

#include "base/words.hpp"
#include "prove/explain/narration.hpp"
#include "prove/explain/standstill.hpp"
#include "rules/barriers.hpp"
#include "rules/timed_walk.hpp"
#include "rules/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace lintel::prove {
namespace {

/// What lies beyond an obstacle.
enum class Worth : std::uint8_t { nothing, something_to_do, goal };

/// For each node that the party has not reached: the best that it leads to, if nothing were shut.
Pool<Node, Worth> worth_of_the_rest(const Network& network, const Flags<Node>& was_reached) {
    Pool<Node, std::vector<NodeId>> sources(network.nodes.size());
    std::vector<std::pair<NodeId, Worth>> stack;
    for (const Move& move : network.moves) {
        sources[move.to].push_back(move.from);
        if (!move.only_travels()) {
            stack.emplace_back(move.to, Worth::something_to_do);
        }
    }
    for (const NodeId node : network.nodes.ids()) {
        if (!network.nodes[node].wins.is_never()) {
            stack.emplace_back(node, Worth::goal);
        }
    }
    Pool<Node, Worth> worth(network.nodes.size());
    while (!stack.empty()) {
        const auto [node, found] = stack.back();
        stack.pop_back();
        if (was_reached[node] == 0 && worth[node] < found) {
            worth[node] = found;
            for (const NodeId source : sources[node]) {
                stack.emplace_back(source, found);
            }
        }
    }
    return worth;
}

class ObstacleFinder {
public:
    ObstacleFinder(const Model& model, const State& state)
        : model_(model), rules_(model.rules), start_(state.values), analysis_(network_from(model, state)),
          end_(play_to_standstill(analysis_)), worth_(worth_of_the_rest(analysis_.network, end_.was_reached)) {}

    std::vector<Obstacle> run() && {
        std::vector<const Move*> blocked;
        const Move* out_of_reach = nullptr;
        for (const Move& move : analysis_.network.moves) {
            if (!is_left_to_do(move)) {
                continue;
            }
            if (!move.is_open(end_.values)) {
                blocked.push_back(&move);
            } else if (end_.is_in_reach[move.from] == 0 && !labels_in(move.needs, true).empty()) {
                out_of_reach = out_of_reach != nullptr ? out_of_reach : &move;
                named_.insert(subject_of(move)); // the trouble is not the door, but getting to it
            }
        }
        // Unlocking says what a door lacks better than going through it does.
        std::ranges::stable_partition(blocked, [](const Move* move) { return static_cast<bool>(move->once); });
        rank_by_worth(blocked);
        // A crate that this play has pushed into the way says little about the others.
        std::ranges::stable_partition(blocked, [&](const Move* move) { return !meets_pushed_crate(*move); });
        add_missed_timers();
        for (const Move* move : blocked) {
            add(subject_of(*move), trouble_with(*move), position_of(rules_, source_of(*move)));
        }
        for (const rules::Goal& goal : rules_.goals) {
            const NodeId node = model_.regions.at(goal.at);
            if (node && end_.was_reached[node] != 0 && !goal.needs.holds(end_.values)) {
                add("the goal " + words_for_place(goal.at), describe_needs(goal.needs), position_of(rules_, goal.at));
            }
        }
        if (out_of_reach != nullptr) {
            // A report names only the first few.
            const auto place = obstacles_.begin() + std::min<std::ptrdiff_t>(std::ssize(obstacles_), 3);
            obstacles_.insert(place, cut_off_from(*out_of_reach));
        }
        if (obstacles_.empty()) {
            add_ways_shut_behind();
            add_impassable_ground();
        }
        return std::move(obstacles_);
    }

private:
    using Kind = rules::Move::Kind;

    const rules::Move& source_of(const Move& move) const { return model_.sources[move.origin]; }

    /// What bars the goal comes first, and a pool that bars nothing is left out. The moves of a door stay together.
    void rank_by_worth(std::vector<const Move*>& blocked) const {
        std::map<std::string, Worth> of_subjects;
        std::vector<std::pair<const Worth*, const Move*>> ranked;
        for (const Move* move : blocked) {
            Worth& best = of_subjects[subject_of(*move)];
            best = std::max({best, worth_[model_.network.moves[move->origin].to],
                             move->only_travels() ? Worth::nothing : Worth::something_to_do});
            ranked.emplace_back(&best, move);
        }
        std::ranges::stable_sort(ranked, std::greater{}, [](const auto& each) { return *each.first; });
        blocked.clear();
        for (const auto& [worth, move] : ranked) {
            if (*worth != Worth::nothing || *ranked.front().first == Worth::nothing) {
                blocked.push_back(move);
            }
        }
    }

    bool is_left_to_do(const Move& move) const {
        const bool is_undone = move.from == move.to || move.once ? move.once && end_.values[move.once] == 0
                                                                 : end_.was_reached[move.to] == 0;
        return is_undone && end_.was_reached[move.from] != 0 && is_worth_naming(move);
    }

    bool is_worth_naming(const Move& move) const {
        const rules::Move& source = source_of(move);
        const Kind kind = source.kind;
        const VariableId crate = rules_.cell(step(source.from, source.toward)).crate;
        const bool pushes_nothing = kind == Kind::walk && crate && end_.values[crate] == 0 &&
                                    has_conjunct(source.needs, Condition::is_set(crate));
        return move.is_careful && move.to != analysis_.network.dead && !pushes_nothing &&
               (kind == Kind::walk || kind == Kind::leap || kind == Kind::act || kind == Kind::unlock);
    }

    bool was_reached(Place place) const {
        const NodeId node = model_.regions.at(place);
        return node && end_.was_reached[node] != 0;
    }

    void add_ways_shut_behind() {
        for (const Move& move : analysis_.network.moves) {
            if (end_.is_in_reach[move.from] != 0 && end_.is_in_reach[move.to] == 0 && !move.is_open(end_.values) &&
                is_worth_naming(move)) {
                add(subject_of(move), trouble_with(move), position_of(rules_, source_of(move)));
            }
        }
    }

    /// No move leads over such ground, so it is not among the blocked ones.
    void add_impassable_ground() {
        for (int floor = 1; floor <= std::ssize(rules_.floors); ++floor) {
            for (const Square square : rules_.floors[floor - 1].squares()) {
                if (const Place at{floor, square}; was_reached(at)) {
                    std::ranges::for_each(all_directions, [&](Direction toward) { add_if_impassable(at, toward); });
                }
            }
        }
    }

    void add_if_impassable(Place from, Direction toward) {
        const Place next = step(from, toward);
        if (!rules_.adjoins(from, toward) || was_reached(next)) {
            return;
        }
        if (rules_.cell(next).one_way == rules::side_bit(opposite(toward))) {
            add("the one-way ground at " + describe(next), fmt::format("leads only {}", name_of(opposite(toward))),
                position_of(rules_, next));
        }
        const std::span<const rules::Hazard> hazards = rules_.hazards_at(next);
        const auto solid = std::ranges::find_if(hazards, &rules::Hazard::is_solid);
        if (solid == hazards.end()) {
            return;
        }
        Place beyond = next;
        while (!model_.regions.at(beyond) && rules_.adjoins(beyond, toward)) {
            beyond = step(beyond, toward);
        }
        if (model_.regions.at(beyond) && !was_reached(beyond)) {
            add(fmt::format("the {} at {}", solid->name, describe(next)),
                solid->leaps.empty() ? "cannot be crossed" : "cannot be leapt", position_of(rules_, next));
        }
    }

    void add(const std::string& subject, const std::string& trouble, Position position) {
        if (named_.insert(subject).second) {
            obstacles_.push_back({subject + " " + trouble, position});
        }
    }

    /// A walk that is never in time is no move, so these are not among the blocked ones.
    void add_missed_timers() {
        for (const rules::Gate& gate : rules_.gates) {
            if (!gate.countdown || !was_reached(gate.countdown->lever)) {
                continue;
            }
            const rules::Approach near = rules::near_side_of(gate);
            const std::string subject = "the timed door at " + describe(gate.at);
            if (was_reached(near.at) && !was_reached(step(near.at, near.toward)) && named_.insert(subject).second) {
                obstacles_.push_back({fmt::format("{} cannot be reached in the {} seconds of its timer", subject,
                                                  gate.countdown->duration / 1000),
                                      position_of(rules_, gate.at),
                                      "Raise its closes_after, or shorten the walk from its lever."});
            }
        }
    }

    std::optional<rules::Barrier> barrier_of(const rules::Move& source) const {
        const auto stops = [&](const rules::Barrier& each) { return !rules::passing(rules_, each).holds(end_.values); };
        return source.action || source.gate ? std::nullopt
                                            : rules::find_barrier(rules_, source.from, source.toward, stops);
    }

    bool meets_crate(const Move& move) const {
        const std::optional<rules::Barrier> barrier = barrier_of(source_of(move));
        return barrier && barrier->kind == rules::Barrier::Kind::crate;
    }

    bool meets_pushed_crate(const Move& move) const {
        const rules::Move& source = source_of(move);
        return meets_crate(move) && start_[rules_.cell(step(source.from, source.toward)).crate] == 0;
    }

    std::string words_for_place(Place place) const {
        return rules::area_at(place) ? "(in " + name_place(rules_, place) + ")" : "at " + describe(place);
    }

    /// "the door at floor 1 (3, 1)"
    std::string subject_of(const Move& move) const {
        const rules::Move& source = source_of(move);
        if (rules::area_at(source.from) && source.to != source.from) {
            return fmt::format("the way from {} to {}", name_place(rules_, source.from), name_place(rules_, source.to));
        }
        const rules::RoomId room = rules_.cell(source.from).room;
        if (room && room != rules_.cell(source.to).room && !rules_.rooms[room].lets_out.holds(end_.values)) {
            return fmt::format("the way out of room {}", rules_.rooms[room].number);
        }
        if (source.gate) {
            const rules::Gate& gate = rules_.gates[source.gate];
            return (gate.countdown ? "the timed door at " : "the door at ") + describe(gate.at);
        }
        if (source.action) {
            const rules::Action& action = rules_.actions[source.action];
            const std::string name = source.to != source.from ? "the way"
                                     : action.object.empty()  ? "the thing"
                                                              : action.object;
            return fmt::format("{} {}", name, words_for_place(action.at));
        }
        const std::optional<rules::Barrier> barrier = barrier_of(source);
        if (!barrier) {
            const bool slides = rules_.cell(step(source.from, source.toward)).is_ice;
            return fmt::format("the {} from {}",
                               source.kind == Kind::leap ? "leap"
                               : slides                  ? "slide"
                                                         : "push",
                               describe(source.from));
        }
        if (meets_pushed_crate(move)) {
            return "a crate that is pushed to " + describe(barrier->to);
        }
        const char* kind = barrier->kind == rules::Barrier::Kind::crate ? "crate" : "cliff";
        return fmt::format("the {} at {}", barrier->hazard != nullptr ? barrier->hazard->name : kind,
                           describe(barrier->to));
    }

    std::string trouble_with(const Move& move) const {
        const rules::Move& source = source_of(move);
        const rules::Gate* gate = source.gate ? &rules_.gates[source.gate] : nullptr;
        if (gate != nullptr && gate->countdown) {
            return end_.values[gate->countdown->pulled] > 0 ? "cannot be reached in time" : "needs its lever";
        }
        if (gate != nullptr && gate->unlocked && end_.values[gate->unlocked] == 0 && source.kind != Kind::unlock &&
            gate->parts.is_always()) {
            return "does not open from this side";
        }
        return meets_crate(move) ? "cannot be pushed aside" : describe_needs(move.needs);
    }

    std::string describe_needs(const Condition& needs) const {
        Condition unmet;
        bool reads_state = false;
        for (const Condition& conjunct : needs.conjuncts()) {
            unmet &= conjunct.holds(end_.values) ? Condition{} : conjunct;
        }
        unmet.for_each_test([&](Test test) { reads_state |= rules::is_state(rules_.variables[test.variable]); });
        if (reads_state) {
            return "waits until " + rules::words_for(rules_.variables, unmet);
        }
        std::vector<std::string> missing;
        for (const Condition& conjunct : needs.conjuncts()) {
            if (std::string text = describe_missing(rules_, conjunct); !conjunct.holds(end_.values) && !text.empty()) {
                missing.push_back(std::move(text));
            }
        }
        const std::vector<std::string> shutting = labels_in(needs, false);
        return !missing.empty()    ? "needs " + listed(missing, "and")
               : !shutting.empty() ? "is shut by " + listed(shutting, "and")
                                   : "is shut to it";
    }

    /// What the party has that the condition asks for, or what it has that the condition forbids.
    std::vector<std::string> labels_in(const Condition& needs, bool is_wanted) const {
        std::vector<std::string> labels;
        needs.for_each_test([&](Test test) {
            const std::string& label = rules_.variables[test.variable].label;
            const int value = end_.values[test.variable];
            if (!label.empty() && !rules::is_state(rules_.variables[test.variable]) &&
                (is_wanted ? test.least > 0 && test.holds(value) : value > test.most)) {
                labels.push_back(label);
            }
        });
        return labels;
    }

    /// Why the party, which has what a move needs, cannot get back to where it is made.
    Obstacle cut_off_from(const Move& move) const {
        const std::string result =
            fmt::format("so {} cannot be brought to {}", listed(labels_in(move.needs, true), "and"), subject_of(move));
        for (const Move& way : analysis_.network.moves) {
            const std::vector<std::string> shutting = labels_in(way.needs, false);
            if (end_.is_in_reach[way.from] != 0 && end_.is_in_reach[way.to] == 0 && end_.was_reached[way.to] != 0 &&
                !way.needs.holds(end_.values) && !shutting.empty()) {
                return {fmt::format("{} shuts {}, {}", listed(shutting, "and"), subject_of(way), result),
                        position_of(rules_, source_of(way))};
            }
        }
        const rules::Move& last =
            source_of(end_.last_irreversible ? analysis_.network.moves[end_.last_irreversible] : move);
        return {fmt::format("there is no way back after {}, {}", name_place(rules_, last.from), result),
                position_of(rules_, last)};
    }

    const Model& model_;
    const rules::Rules& rules_;
    const Values& start_;
    const Analysis analysis_;
    const Standstill end_;
    const Pool<Node, Worth> worth_;
    std::set<std::string> named_;
    std::vector<Obstacle> obstacles_;
};

} // namespace

Position position_of(const rules::Rules& rules, Place place) {
    const rules::AreaId area = rules::area_at(place);
    return area ? Position{.source = rules.areas[area].source} : Position{.place = place};
}

Position position_of(const rules::Rules& rules, const rules::Move& move) {
    if (move.action && rules.actions[move.action].source) {
        return {.source = rules.actions[move.action].source};
    }
    return position_of(rules, move.gate ? rules.gates[move.gate].at : move.action ? move.from : move.to);
}

std::string describe_missing(const rules::Rules& rules, const Condition& conjunct) {
    std::vector<std::string> labels;
    conjunct.for_each_test([&](Test test) {
        const std::string& label = rules.variables[test.variable].label;
        if (test.least > 0 && !label.empty() && std::ranges::find(labels, label) == labels.end()) {
            labels.push_back(label);
        }
    });
    return listed(labels, "or");
}

std::vector<Obstacle> obstacles_after(const Model& model, const State& state) {
    return ObstacleFinder(model, state).run();
}

} // namespace lintel::prove
