#include "prove/narration.hpp"

#include "prove/paths.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace lintel::prove {
namespace {

class Narrator {
public:
    Narrator(const DungeonNetwork& dungeon, Detail detail)
        : dungeon_(dungeon), rules_(dungeon.rules), network_(dungeon.network), detail_(detail), at_(dungeon.start),
          values_(network_.start.values), was_opened_(rules_.gates.size()) {}

    std::vector<Step> narrate(const Walk& walk) && {
        for (const Deed& deed : walk.deeds) {
            const Move& move = network_.moves[deed.move];
            const std::span later(&deed + 1, std::to_address(walk.deeds.end()));
            if (!can_wait_for_its_race(move, later)) {
                tell(move, deed.has_effect, later);
            }
            Journal journal;
            if (const NodeId landing = perform(network_, move, values_, journal); landing != move.to) {
                follow_trigger(landing, move);
            }
        }
        if (network_.is_won(walk.end.at, walk.end.values)) {
            tell_win(walk.end.at);
        }
        return std::move(steps_);
    }

private:
    /// A race is told with a throw of its lever, so an earlier throw that nothing reads would be a needless step.
    bool can_wait_for_its_race(const Move& pull, std::span<const Deed> later) const {
        if (pull.source.kind != Source::Kind::act || rules_.actions[{pull.source.index}].verb.name != "pull" ||
            !rules_.triggers.empty()) {
            return false;
        }
        for (const Deed& deed : later) {
            const Move& move = network_.moves[deed.move];
            if (move.source.kind == Source::Kind::race && move.source.at == pull.source.at) {
                return true;
            }
            if (reads(move, pull.changes)) {
                return false;
            }
        }
        return false;
    }

    bool reads(const Move& move, const Changes& changes) const {
        bool is_read = false;
        for_each_test(network_, move,
                      [&](Test test) { is_read |= std::ranges::count(changes, test.variable, &Change::variable) > 0; });
        return is_read;
    }

    /// Whether a later dash counts on this step into a timed doorway, which a shortest path might leave out.
    bool sets_a_wedge(const Move& step, std::span<const Deed> later) const {
        return std::ranges::any_of(later, [&](const Deed& deed) {
            return !network_.moves[deed.move].careful && reads(network_.moves[deed.move], step.changes);
        });
    }

    void add(Step step) {
        if (detail_ == Detail::paths && step.path.empty()) {
            step.path = find_path(dungeon_, at_, step.at, crossed_);
        }
        at_ = step.arrives.value_or(step.at);
        crossed_.clear();
        steps_.push_back(std::move(step));
    }

    void add_action(rules::ActionId id) {
        const rules::Action& action = rules_.actions[id];
        add({.kind = Step::Kind::act, .text = action.text, .at = action.at, .action = id, .arrives = action.leads_to});
    }

    void tell(const Move& move, bool has_effect, std::span<const Deed> later) {
        const Source& source = move.source;
        switch (source.kind) {
        case Source::Kind::act:
            add_action({source.index});
            break;
        case Source::Kind::unlock:
            add_opening(source, rules_.gates[source.gate].latches[source.index].text);
            break;
        case Source::Kind::step:
        case Source::Kind::climb_cliff:
            tell_crossing(move, has_effect, later);
            break;
        case Source::Kind::race:
            tell_race(move);
            break;
        case Source::Kind::board:
            boarded_at_ = source.at;
            break;
        case Source::Kind::ride:
            add({.kind = Step::Kind::ride,
                 .text = fmt::format("Ride the lift to floor {}.", source.at.floor),
                 .at = boarded_at_,
                 .arrives = source.at});
            break;
        case Source::Kind::arrive:
            break;
        }
    }

    void add_opening(const Source& source, std::string text) {
        const rules::Gate& gate = rules_.gates[source.gate];
        if (gate.secret && was_opened_[source.gate] == 0) {
            text = text.empty()
                       ? fmt::format("Search for the secret door to the {}, and open it.", name_of(source.toward))
                       : fmt::format("Search for the secret door to the {}. {}", name_of(source.toward), text);
        }
        was_opened_[source.gate] = 1;
        if (!text.empty()) {
            add({.kind = Step::Kind::open,
                 .text = std::move(text),
                 .at = source.at,
                 .gate = source.gate,
                 .toward = source.toward});
        }
    }

    /// The words for getting through a gate at no cost: none, if it stands open or has been opened before.
    std::string text_of_opening(const Source& source) const {
        const rules::Gate& gate = rules_.gates[source.gate];
        const bool stands_open = !gate.countdown && gate.stands_open.holds(values_);
        if (stands_open || (was_opened_[source.gate] != 0 && !gate.countdown)) {
            return {};
        }
        const Direction side = opposite(source.toward);
        const auto latch = std::ranges::find_if(gate.latches, [&](const rules::Latch& each) {
            return each.changes.empty() && each.from.value_or(side) == side && each.needs.holds(values_);
        });
        return latch != gate.latches.end() ? latch->text : std::string();
    }

    void tell_crossing(const Move& move, bool has_effect, std::span<const Deed> later) {
        const Source& source = move.source;
        const Place to = step(source.at, source.toward);
        const bool pays = source.gate && source.index >= 0;
        if (!move.careful) {
            crossed_.push_back(&move);
            add({.kind = Step::Kind::enter,
                 .text = "Get through the timed door by running, or with a wedge.",
                 .at = to});
            return;
        }
        if (source.gate) {
            add_opening(source, pays ? rules_.gates[source.gate].latches[source.index].text : text_of_opening(source));
        }
        crossed_.push_back(&move);
        const bool wins = network_.nodes[move.to].wins.holds(values_);
        // Opening a door for nothing never loses, so a counterexample goes on through it.
        const bool loses = later.empty() && (!pays || !move.fires.empty());
        if (!wins && (loses || (has_effect && (!move.fires.empty() || sets_a_wedge(move, later))))) {
            add({.kind = Step::Kind::enter, .text = text_of_entering(move, to), .at = to, .path = way_back_in(move)});
        }
    }

    /// A party that is already where the move ends has to leave and come back, which no shortest path does.
    std::vector<Square> way_back_in(const Move& move) const {
        if (detail_ != Detail::paths || dungeon_.regions.at(at_) != move.to) {
            return {};
        }
        std::vector<Square> path = find_path(dungeon_, at_, move.source.at, crossed_);
        path.push_back(step(move.source.at.square, move.source.toward));
        return path;
    }

    std::string text_of_entering(const Move& move, Place to) const {
        for (const ReactionId id : move.fires) {
            const rules::Trigger& trigger = rules_.triggers[{id.index}];
            const bool is_spent = trigger.once && values_[trigger.once] > 0;
            if (!trigger.text.empty() && !is_spent && trigger.needs.holds(values_)) {
                return trigger.text;
            }
        }
        return fmt::format("Step {} to {}.", name_of(move.source.toward), describe(to));
    }

    void tell_race(const Move& move) {
        const rules::Gate& gate = rules_.gates[move.source.gate];
        const Place lever = gate.countdown->lever;
        if (steps_.empty() || steps_.back().kind != Step::Kind::act || steps_.back().at != lever) {
            const auto pull = std::ranges::find(rules_.actions, lever, &rules::Action::at);
            add_action({static_cast<int>(pull - rules_.actions.begin())});
        }
        was_opened_[move.source.gate] = 1;
        Step race{.kind = Step::Kind::race,
                  .text =
                      fmt::format("Walk through the timed door within {} seconds.", gate.countdown->duration / 1000),
                  .at = Race::finish_of(gate),
                  .gate = move.source.gate,
                  .toward = opposite(gate.countdown->near)};
        if (detail_ == Detail::paths) {
            race.path =
                network_.races[{move.source.index}].path([&](const Condition& needs) { return needs.holds(values_); });
        }
        add(std::move(race));
    }

    void follow_trigger(NodeId landing, const Move& move) {
        for (const rules::Trigger& trigger : rules_.triggers) {
            if (!trigger.leads_to.empty() && dungeon_.regions.at(trigger.leads_to.front()) == landing) {
                at_ = trigger.leads_to.front();
                if (!steps_.empty() && move.source.kind != Source::Kind::arrive) {
                    steps_.back().arrives = at_;
                }
                return;
            }
        }
    }

    void tell_win(NodeId node) {
        if (network_.wins_when.holds(values_)) {
            add({.kind = Step::Kind::win, .text = "That wins the game.", .at = at_});
        } else {
            add({.kind = Step::Kind::win, .text = "Step on the goal.", .at = dungeon_.regions.seeds()[node]});
        }
    }

    const DungeonNetwork& dungeon_;
    const rules::Rules& rules_;
    const Network& network_;
    Detail detail_;
    Place at_; ///< where the last step left the party
    Place boarded_at_;
    Values values_;
    Flags<rules::Gate> was_opened_;
    std::vector<const Move*> crossed_; ///< since the last step
    std::vector<Step> steps_;
};

} // namespace

std::vector<Step> narrate(const DungeonNetwork& dungeon, const Walk& walk, Detail detail) {
    return Narrator(dungeon, detail).narrate(walk);
}

} // namespace lintel::prove
