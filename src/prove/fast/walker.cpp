#include "prove/fast/walker.hpp"

#include <algorithm>
#include <functional>
#include <map>

namespace lintel::prove {
namespace {

/// Folding copies a move for each setting of the switches. To pick something up or unlock a door, any copy will do.
Pool<Move, MoveId> find_first_copies(const Analysis& analysis) {
    Pool<Move, MoveId> first_copy;
    std::map<std::pair<MoveId, MoveKind>, MoveId> firsts;
    for (const MoveId id : analysis.network.moves.ids()) {
        const Move& move = analysis.network.moves[id];
        const MoveKind kind = analysis.traits.moves[id].kind;
        const bool is_in_place = move.stays() && (kind == MoveKind::gain || kind == MoveKind::spend);
        first_copy.add(is_in_place ? firsts.try_emplace({move.origin, kind}, id).first->second : id);
    }
    return first_copy;
}

} // namespace

Play Walk::play() const {
    Play moves(steps.size());
    std::ranges::transform(steps, moves.begin(), &TraceStep::move);
    return moves;
}

Trace plan_of(Trace trace) {
    std::erase_if(trace, [](const TraceStep& step) { return !step.is_choice && !step.has_effect; });
    return trace;
}

Walker::Walker(const Analysis& analysis)
    : analysis_(analysis), network_(analysis.network), first_copy_(find_first_copies(analysis)),
      is_wanted_(network_.moves.size()), is_welcome_(network_.variable_count()), searched_in_(network_.nodes.size()),
      came_by_(network_.nodes.size()), stood_in_(network_.nodes.size()) {}

Walk Walker::follow(const Trace& plan, bool then_win) {
    walk_ = {.end = network_.start};
    stood_in_[walk_.end.at] = ++era_;
    moves_tried_ += network_.variable_count() / 8;
    for (auto first = plan.begin(); first != plan.end();) {
        const auto last =
            first->is_choice ? first + 1 : std::find_if(first, plan.end(), std::mem_fn(&TraceStep::is_choice));
        want({first, last}, 1);
        if (first->is_choice) {
            go_to_nearest(true, false);
        } else {
            gather({first, last});
        }
        want({first, last}, 0);
        first = last;
    }
    if (then_win) {
        go_to_nearest(false, true);
    }
    return std::move(walk_);
}

void Walker::want(std::span<const TraceStep> steps, std::uint8_t wanted) {
    for (const TraceStep& step : steps) {
        is_wanted_[first_copy_[step.move]] = wanted;
        for (const VariableId raised : analysis_.traits.moves[step.move].may_raise) {
            is_welcome_[raised] = step.is_choice ? 0 : wanted;
        }
    }
}

void Walker::gather(std::span<const TraceStep> steps) {
    for (const TraceStep& step : steps) {
        const Move& move = network_.moves[step.move];
        while ((!move.once || walk_.end.values[move.once] == 0) && effect_of(step.move) != Effect::none) {
            if (!go_to_nearest(false, false)) {
                return;
            }
        }
    }
}

/// A room's contents are welcome by whichever way the party comes in.
Walker::Effect Walker::effect_of(MoveId move) {
    const MoveKind kind = analysis_.traits.moves[move].kind;
    if (kind == MoveKind::travel) {
        return Effect::none;
    }
    const bool is_carried_off =
        perform(network_, network_.moves[move], walk_.end.values, journal_) != network_.moves[move].to;
    const bool is_welcome = kind == MoveKind::gain &&
                            std::ranges::all_of(journal_, [&](auto change) { return is_welcome_[change.first] != 0; });
    const Effect effect = journal_.empty() && !is_carried_off ? Effect::none
                          : is_welcome                        ? Effect::welcome
                                                              : Effect::unwelcome;
    roll_back(walk_.end.values, journal_, 0);
    return effect;
}

bool Walker::go_to_nearest(bool is_choice, bool to_win) {
    const Values& values = walk_.end.values;
    if (network_.is_won(walk_.end.at, values)) {
        return false;
    }
    searched_in_[walk_.end.at] = ++search_;
    queue_.assign(1, walk_.end.at);
    for (std::size_t next = 0; next < queue_.size(); ++next) {
        const std::vector<MoveId>& moves = network_.nodes[queue_[next]].moves;
        moves_tried_ += std::ssize(moves);
        for (const MoveId id : moves) {
            const Move& move = network_.moves[id];
            // The way back from a reversible move need not be reversible itself.
            const bool is_safe = analysis_.reversible[id] != 0 || (move.is_careful && stood_in_[move.to] == era_);
            const bool leads_on = is_safe && searched_in_[move.to] != search_;
            const bool is_wanted = is_wanted_[first_copy_[id]] != 0;
            if ((!is_wanted && !leads_on) || !move.is_open(values)) {
                continue;
            }
            const bool wins = network_.nodes[move.to].wins.holds(values);
            const Effect effect = effect_of(id);
            if ((is_choice ? is_wanted : effect == Effect::welcome) || (wins && to_win)) {
                go_by(id, is_choice);
                return true;
            }
            if (leads_on && !wins && effect == Effect::none) {
                searched_in_[move.to] = search_;
                came_by_[move.to] = id;
                queue_.push_back(move.to);
            }
        }
    }
    return false;
}

void Walker::go_by(MoveId last, bool is_choice) {
    const auto first = std::ssize(walk_.steps);
    for (NodeId at = network_.moves[last].from; at != walk_.end.at; at = network_.moves[came_by_[at]].from) {
        walk_.steps.push_back({.move = came_by_[at]});
        stood_in_[at] = era_;
    }
    std::reverse(walk_.steps.begin() + first, walk_.steps.end());
    walk_.end.at = perform(network_, network_.moves[last], walk_.end.values, journal_);
    walk_.steps.push_back({.move = last, .is_choice = is_choice, .has_effect = !journal_.empty()});
    era_ += is_choice && analysis_.is_irreversible(last) ? 1 : 0;
    stood_in_[walk_.end.at] = era_;
    journal_.clear();
}

} // namespace lintel::prove
