#include "prove/explain/narration.hpp"

#include "base/phrases.hpp"
#include "base/words.hpp"
#include "prove/explain/obstacles.hpp"
#include "prove/explain/paths.hpp"
#include "prove/explain/replay.hpp"
#include "rules/barriers.hpp"
#include "rules/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace lintel::prove {
namespace {

class Narrator {
public:
    Narrator(const Model& model, Ending ending, Detail detail)
        : model_(model), rules_(model.rules), ending_(ending), detail_(detail), replay_(model), at_(model.start.at),
          values_told_(rules::initial_values(rules_.variables)), was_opened_(rules_.gates.size()),
          was_crossed_(model.network.nodes.size()) {
        for (const VariableId id : rules_.variables.ids()) {
            if (rules_.variables[id].kind == Variable::Kind::state) {
                state_told_.emplace_back(id, values()[id]);
            }
        }
    }

    std::optional<std::vector<Step>> narrate(const Play& play) && {
        if (!follow(play) || replay_.is_won() != (ending_ == Ending::win)) {
            return std::nullopt;
        }
        if (ending_ == Ending::loss && steps_.empty()) {
            return std::nullopt; // a report has to point at the step that loses
        }
        if (ending_ == Ending::win && detail_ != Detail::verdict) {
            tell_win(play.empty());
            note_changes();
        }
        return std::move(steps_);
    }

    std::optional<std::vector<Step>> narrate(const Play& play, const rules::Expectation& broken) && {
        const bool arrives =
            follow(play) && (broken.site.empty() ? replay_.is_won() : walk_onto(rules_.sites.at(broken.site)));
        if (!arrives || broken.needs.holds(values())) {
            return std::nullopt;
        }
        add({.kind = Step::Kind::enter,
             .text = fmt::format("Come to {} {}.", broken.label, words_for_lack(rules_, broken.needs, values())),
             .at = replay_.state().at});
        note_changes();
        return std::move(steps_);
    }

private:
    using Kind = rules::Move::Kind;

    /// False if the rules refuse a move.
    bool follow(const Play& play) {
        const bool is_told = ending_ != Ending::win || detail_ != Detail::verdict;
        if (is_told && !rules_.opening.empty()) {
            add({.kind = Step::Kind::enter, .text = rules_.opening, .at = at_});
        }
        for (std::size_t index = 0; index < play.size(); ++index) {
            const rules::Move& move = model_.sources[play[index]];
            const std::size_t told = steps_.size();
            const Place told_at = at_;
            if (is_told) {
                tell(play[index], std::span(play).subspan(index + 1));
            }
            if (!replay_.make(play[index])) {
                return false;
            }
            const Place at = replay_.state().at;
            if (at != move.to && at != rules::nowhere && steps_.size() > told) {
                steps_.back().arrives = at_ = at; // a trigger carried the party off
            }
            if (steps_.size() > told) {
                tell_state();
            }
            if (steps_.size() > told || at_ != told_at) { // a push may lengthen the last step
                note_changes();
            }
        }
        return true;
    }

    /// To the nearest of the places that are in the party's region.
    bool walk_onto(std::span<const Place> places) {
        const Place at = replay_.state().at;
        const auto nearest = std::ranges::min_element(places, {}, [&](Place place) {
            return std::pair(model_.regions.at(place) != model_.regions.at(at), steps_between(place.square, at.square));
        });
        return nearest != places.end() && replay_.walk_to(*nearest);
    }

    const Values& values() const { return replay_.state().values; }

    void add(Step step) {
        if (detail_ == Detail::paths && step.path.empty()) {
            step.path = find_path(model_, values(), at_, step.at, crossed_);
        }
        if (const rules::AreaId area = rules::area_at(step.at)) {
            step.room = rules_.areas[area].name;
        }
        step.text.insert(0, std::exchange(on_the_way_, {}));
        at_ = step.arrives.value_or(step.at);
        crossed_.clear();
        steps_.push_back(std::move(step));
    }

    /// Adds to the last step what it has changed: "Turn the valve: the water is now high."
    void tell_state() {
        std::vector<std::string> news;
        for (auto& [variable, told] : state_told_) {
            if (std::exchange(told, values()[variable]) != values()[variable]) {
                news.push_back(rules::words_for_change(rules_.variables[variable], told));
            }
        }
        if (std::string& text = steps_.back().text; !news.empty()) {
            text.replace(text.size() - (text.ends_with('.') ? 1 : 0), 1, fmt::format(": {}.", listed(news, "and")));
        }
    }

    void note_changes() {
        if (detail_ != Detail::paths) {
            return;
        }
        for (const VariableId id : rules_.variables.ids()) {
            if (std::exchange(values_told_[id], values()[id]) != values()[id]) {
                steps_.back().changes.push_back(Change::assign(id, values()[id]));
            }
        }
    }

    /// A step or a leap, whose path goes on in a straight line to where it ends.
    void add_move(Step::Kind kind, const rules::Move& move, std::string text) {
        Step told{.kind = kind, .text = std::move(text), .at = move.to, .toward = move.toward, .from = move.from};
        if (detail_ == Detail::paths) {
            told.path = find_path(model_, values(), at_, move.from, crossed_);
            while (told.path.back() != move.to.square) {
                told.path.push_back(step(told.path.back(), move.toward));
            }
        }
        add(std::move(told));
    }

    void tell_push(const rules::Move& move) {
        if (!steps_.empty() && crossed_.empty() && pushed_at_ == steps_.size() && steps_.back().at == move.from &&
            steps_.back().toward == move.toward) {
            Step& push = steps_.back();
            push.text.erase(push.text.rfind("Push the crate"));
            push.text += fmt::format("Push the crate {} squares {}.", ++push.times, name_of(move.toward));
            push.at = at_ = move.to;
            push.path.insert(push.path.end(), detail_ == Detail::paths ? 1 : 0, move.to.square);
        } else {
            add_move(Step::Kind::step, move, fmt::format("Push the crate {}.", name_of(move.toward)));
        }
        pushed_at_ = steps_.size();
    }

    /// Tells a step that pushes, pays, slides or sets off one of a sheet's mechanisms. False if it does none of that.
    bool tell_mechanism(MoveId id) {
        const rules::Move& move = model_.sources[id];
        const Place next = step(move.from, move.toward);
        const std::vector<const Trigger*> ready = those_ready(model_.network.moves[id].fires);
        const auto changes_something = [&](const Changes& changes) {
            return std::ranges::any_of(changes, [&](const Change& each) {
                return each.applied_to(values()[each.variable]) != values()[each.variable];
            });
        };
        if (const VariableId crate = rules_.cell(next).crate; crate && values()[crate] > 0) {
            tell_push(move);
            return true;
        }
        std::vector<std::string> sentences;
        const auto sensor = rules_.sensors.find(move.to);
        const rules::RoomId room = rules_.cell(move.from).room;
        if (move.to != next) {
            sentences.push_back(fmt::format("Slide {}.", name_of(move.toward)));
        } else if (move.latch < 0 && !move.changes.empty() && !rules_.cell(next).is_ice) {
            sentences.push_back(
                fmt::format("Step {} onto the {}.", name_of(move.toward), rules_.hazards_at(next).front().name));
        }
        if (room && room != rules_.cell(move.to).room && changes_something(rules_.rooms[room].on_leaving)) {
            sentences.emplace_back("Leave the room. Its crates go back.");
        }
        if (sensor != rules_.sensors.end() && changes_something(sensor->second.on_entering)) {
            sentences.push_back(sensor->second.text);
        }
        if (!ready.empty() && ready.front()->ignores_landings && has_effect(id)) {
            sentences.push_back(ready.front()->text);
        }
        if (sentences.empty() && rules_.cell(next).is_ice) {
            sentences.push_back(fmt::format("Step {} onto the ice.", name_of(move.toward)));
        }
        if (!sentences.empty()) {
            add_move(Step::Kind::step, move, fmt::to_string(fmt::join(sentences, " ")));
        }
        return !sentences.empty();
    }

    void tell(MoveId id, std::span<const MoveId> later) {
        const rules::Move& move = model_.sources[id];
        if (move.timer) {
            tell_timed_walk(move);
        }
        switch (move.kind) {
        case Kind::act:
            if (const rules::Action& action = rules_.actions[move.action]; action.at != move.from) {
                add({.kind = Step::Kind::shoot,
                     .text = fmt::format("From here, to the {}: {}", name_of(move.toward), uncapitalized(action.text)),
                     .at = move.from,
                     .action = move.action,
                     .toward = move.toward});
            } else if (!can_wait_for_its_walk(move, later)) {
                tell_action(move.action, model_.network.moves[id].fires);
            }
            break;
        case Kind::unlock:
            add_opening(move, rules_.gates[move.gate].latches[move.latch].text);
            break;
        case Kind::wedge:
            if (ending_ != Ending::win) {
                add_opening(move, "Open the timed door from its far side, and wedge it.");
            }
            break;
        case Kind::walk:
            if (!move.timer) {
                tell_crossing(id, later.empty());
            }
            break;
        case Kind::leap:
            add_move(Step::Kind::leap, move, fmt::format("Leap {}.", name_of(move.toward)));
            break;
        case Kind::respawn:
            add({.kind = Step::Kind::respawn,
                 .text = move.to == rules_.start ? "Go back to the start." : "Go back to the last rest station.",
                 .at = at_,
                 .arrives = move.to});
            break;
        case Kind::board:
            boarded_at_ = move.from;
            if (later.empty()) { // as when leaving a room puts its crates back
                add({.kind = Step::Kind::enter, .text = "Step into the lift.", .at = move.from});
            }
            break;
        case Kind::ride:
            add({.kind = Step::Kind::ride,
                 .text = fmt::format("Ride the lift to floor {}.", move.to.floor),
                 .at = boarded_at_,
                 .arrives = move.to});
            break;
        }
    }

    /// A timed walk is told with a throw of its lever, so an earlier throw that nothing reads would be a needless step.
    bool can_wait_for_its_walk(const rules::Move& pull, std::span<const MoveId> later) const {
        const auto is_its_lever = [&](MoveId id) {
            return model_.sources[id].timer && model_.sources[id].from == pull.from;
        };
        const Node& node = model_.network.nodes[model_.regions.at(pull.from)];
        if (!rules_.triggers.empty() || std::ranges::none_of(node.moves, is_its_lever)) {
            return false;
        }
        const auto first = std::ranges::find_if(later, [&](MoveId id) {
            bool is_read = false;
            model_.sources[id].needs.for_each_test(
                [&](Test test) { is_read |= std::ranges::count(pull.changes, test.variable, &Change::variable) > 0; });
            return is_read;
        });
        return first != later.end() && is_its_lever(*first);
    }

    /// The triggers that are about to fire, as far as can be told before the move.
    std::vector<const Trigger*> those_ready(std::span<const TriggerId> triggers) const {
        std::vector<const Trigger*> ready;
        for (const TriggerId id : triggers) {
            if (id.index >= rules_.triggers.size()) {
                continue; // the model's own
            }
            const Trigger& trigger = rules_.triggers[id];
            if ((!trigger.once || values()[trigger.once] == 0) && trigger.needs.holds(values())) {
                ready.push_back(&trigger);
            }
        }
        return ready;
    }

    void tell_action(rules::ActionId id, std::span<const TriggerId> fires) {
        const rules::Action& action = rules_.actions[id];
        if (!action.leads_to || !rules::area_at(*action.leads_to)) {
            add({.text = action.text, .at = action.at, .action = id, .arrives = action.leads_to});
            return;
        }
        std::string text = action.text;
        for (const Trigger* trigger : those_ready(fires)) {
            text += trigger->text.empty() ? "" : " " + trigger->text;
        }
        add({.kind = Step::Kind::enter, .text = std::move(text), .at = *action.leads_to, .action = id});
    }

    void add_opening(const rules::Move& move, std::string text) {
        if (rules_.gates[move.gate].secret && was_opened_[move.gate] == 0) {
            text = text.empty()
                       ? fmt::format("Search for the secret door to the {}, and open it.", name_of(move.toward))
                       : fmt::format("Search for the secret door to the {}. {}", name_of(move.toward), text);
        }
        was_opened_[move.gate] = 1;
        if (!text.empty()) {
            add({.kind = Step::Kind::open,
                 .text = std::move(text),
                 .at = move.timer ? move.to : move.from,
                 .gate = move.gate,
                 .toward = move.toward});
        }
    }

    /// The words for getting through a gate at no cost: none, if it stands open or has been opened before.
    std::string text_of_opening(const rules::Move& move) const {
        const rules::Gate& gate = rules_.gates[move.gate];
        if (!gate.countdown && (gate.stands_open.holds(values()) || was_opened_[move.gate] != 0)) {
            return {};
        }
        const auto latch = std::ranges::find_if(gate.latches, [&](const rules::Latch& each) {
            return each.changes.empty() && each.works_from(opposite(move.toward)) && each.needs.holds(values());
        });
        return latch != gate.latches.end() ? latch->text : std::string();
    }

    void tell_crossing(MoveId id, bool is_last) {
        const rules::Move& move = model_.sources[id];
        const bool pays = move.latch >= 0;
        if (!move.is_careful && tell_mechanism(id)) {
            steps_.back().text.insert(0, "Get through the timed door by running, or with a wedge. ");
            return;
        }
        if (!move.is_careful) {
            crossed_.push_back(&move);
            add({.kind = Step::Kind::enter,
                 .text = "Get through the timed door by running, or with a wedge.",
                 .at = move.to});
            return;
        }
        const std::size_t told = steps_.size();
        if (move.gate) {
            add_opening(move, pays ? rules_.gates[move.gate].latches[move.latch].text : text_of_opening(move));
        }
        const bool is_payment_told = pays && steps_.size() > told;
        if (tell_mechanism(id)) {
            return;
        }
        crossed_.push_back(&move);
        note_ground(move);
        const std::vector<TriggerId>& fires = model_.network.moves[id].fires;
        const std::vector<const Trigger*> ready = those_ready(fires);
        const bool holds_breath =
            !rules::safety_of(rules_, move.to).holds(values()) && rules::safety_of(rules_, move.from).holds(values());
        // Opening a door for nothing never loses, so a counterexample goes on through it.
        const bool loses = is_last && ending_ == Ending::loss && (!is_payment_told || !fires.empty());
        // A step onto a goal is no win if a trigger carries the party off it.
        const bool wins = is_last && ending_ != Ending::loss && model_.index.wins_at(move.to).holds(values());
        if (wins || (!loses && !holds_breath && !has_effect(id))) {
            return;
        }
        const auto spoken = std::ranges::find_if(ready, [](const Trigger* each) { return !each->text.empty(); });
        add({.kind = Step::Kind::enter,
             .text = spoken != ready.end()
                         ? (*spoken)->text
                         : fmt::format("{} {} {}.", holds_breath ? "Hold your breath, and step" : "Step",
                                       name_of(move.toward), words_for_entry(move)),
             .at = move.to,
             .path = way_in(move)});
    }

    /// A walkthrough says when a tool or a power is used, the first time that it crosses there.
    void note_ground(const rules::Move& move) {
        if (ending_ != Ending::win || std::exchange(was_crossed_[model_.regions.at(move.to)], 1) != 0) {
            return;
        }
        const std::span<const rules::Hazard> left = rules_.hazards_at(move.from);
        for (const rules::Hazard& hazard : rules_.hazards_at(move.to)) {
            VariableId means;
            hazard.safe.for_each_test([&](Test test) {
                const bool helps =
                    test.is_lower_bound() && test.holds(values()) && !is_state(rules_.variables[test.variable]);
                // What the party brings is both a part and a power, and reads better as the power.
                means = helps && !(means && model_.start.values[test.variable] > 0) ? test.variable : means;
            });
            if (!means || !hazard.is_present.holds(values()) ||
                std::ranges::count(left, hazard.name, &rules::Hazard::name) > 0) {
                continue;
            }
            const std::string sentence = fmt::format("{} the {} with {}. ", hazard.is_cleared ? "Dig through" : "Cross",
                                                     hazard.name, rules_.variables[means].label);
            on_the_way_ += on_the_way_.find(sentence) == std::string::npos ? sentence : "";
        }
    }

    /// Where a step leads, with what keeps the party from stepping back.
    std::string words_for_entry(const rules::Move& move) const {
        const rules::Cell from = rules_.cell(move.from);
        const rules::RoomId room = rules_.cell(move.to).room;
        if (room && room != from.room && !rules_.rooms[room].lets_out.holds(values())) {
            return fmt::format("into room {}, which seals behind you", rules_.rooms[room].number);
        }
        return rules_.cell(move.to).one_way != 0 ? "onto the one-way ground"
               : from.one_way != 0               ? "off the one-way ground"
                                                 : "to " + describe(move.to);
    }

    /// Whether the triggers that a move wakes do anything now.
    bool has_effect(MoveId id) const {
        const Move& move = model_.network.moves[id];
        if (move.fires.empty()) {
            return false;
        }
        Values after = values();
        Journal journal;
        return perform(model_.network, move, after, journal) != move.to || !journal.empty();
    }

    /// A party that is already where the move ends has to leave and come back, which no shortest path does.
    std::vector<Square> way_in(const rules::Move& move) const {
        if (detail_ != Detail::paths || model_.regions.at(at_) != model_.regions.at(move.to)) {
            return {};
        }
        std::vector<Square> path = find_path(model_, values(), at_, move.from, crossed_);
        path.push_back(move.to.square);
        return path;
    }

    void tell_timed_walk(const rules::Move& move) {
        const rules::Gate& gate = rules_.gates[move.timer];
        if (steps_.empty() || steps_.back().kind != Step::Kind::act || steps_.back().at != move.from) {
            const std::vector<MoveId>& here = model_.network.nodes[model_.regions.at(move.from)].moves;
            const auto pull = std::ranges::find_if(here, [&](MoveId id) {
                const rules::ActionId action = model_.sources[id].action;
                return action && rules_.actions[action].at == move.from;
            });
            tell_action(model_.sources[*pull].action, {});
        }
        was_opened_[move.timer] = 1;
        const rules::WalkEnd end = walk_end_of(move);
        add({.kind = Step::Kind::race,
             .text = fmt::format("Walk {} the timed door within {} seconds.",
                                 end == rules::WalkEnd::through ? "through" : "up to", gate.countdown->duration / 1000),
             .at = move.to,
             .gate = move.timer,
             .toward = move.toward,
             .path = detail_ == Detail::paths ? rules::timed_walk(model_.index, move.timer, end, values())
                                              : std::vector<Square>{}});
    }

    void tell_win(bool is_won_already) {
        const Place at = replay_.state().at;
        if (is_won_already && !rules::area_at(at)) {
            add({.kind = Step::Kind::win, .text = "The game is won.", .at = at});
        } else if (rules_.wins_when.holds(values())) {
            add({.kind = Step::Kind::win, .text = "That wins the game.", .at = at_});
        } else if (!rules::area_at(at)) {
            add({.kind = Step::Kind::win, .text = "Step on the goal.", .at = at});
        } else if (!steps_.empty() && steps_.back().kind == Step::Kind::enter) {
            steps_.back().kind = Step::Kind::win;
            steps_.back().text += " It is the goal.";
        } else {
            add({.kind = Step::Kind::win, .text = "That wins the game.", .at = at});
        }
    }

    const Model& model_;
    const rules::Rules& rules_;
    Ending ending_;
    Detail detail_;
    Replay replay_;
    Place at_; ///< where the last step left the party
    Place boarded_at_;
    std::size_t pushed_at_ = 0;                          ///< how many steps there were after the last push
    std::vector<std::pair<VariableId, int>> state_told_; ///< the `[state]` after the last step
    Values values_told_;                                 ///< as the `changes` of the steps so far leave them
    Flags<rules::Gate> was_opened_;
    Flags<Node> was_crossed_;
    std::vector<const rules::Move*> crossed_; ///< since the last step
    std::string on_the_way_;                  ///< sentences that the next step starts with
    std::vector<Step> steps_;
};

} // namespace

std::optional<std::vector<Step>> narrate(const Model& model, const Play& play, Ending ending, Detail detail) {
    return Narrator(model, ending, detail).narrate(play);
}

std::optional<std::vector<Step>> narrate_breach(const Model& model, const Play& play,
                                                const rules::Expectation& expectation, Detail detail) {
    return Narrator(model, Ending::breach, detail).narrate(play, expectation);
}

std::string words_for_lack(const rules::Rules& rules, const Condition& needs, const Values& values) {
    std::vector<std::string> lacks;
    for (const Condition& conjunct : needs.conjuncts()) {
        bool is_had = !conjunct.is_never();
        conjunct.for_each_test(
            [&](Test test) { is_had = is_had && test.is_lower_bound() && !is_state(rules.variables[test.variable]); });
        if (!conjunct.holds(values)) {
            lacks.push_back(conjunct.is_never() ? "at all"
                            : is_had            ? "without " + describe_missing(rules, conjunct)
                                                : "while " + rules::words_for(rules.variables, !conjunct));
        }
    }
    return listed(lacks, "and");
}

std::string name_place(const rules::Rules& rules, Place place) {
    const rules::AreaId area = rules::area_at(place);
    return area ? rules.areas[area].label : describe(place);
}

} // namespace lintel::prove
