#include "prove/explain/replay.hpp"

#include "rules/barriers.hpp"

namespace lintel::prove {

rules::WalkEnd walk_end_of(const rules::Move& timed) {
    return timed.kind == rules::Move::Kind::walk ? rules::WalkEnd::through : rules::WalkEnd::beside;
}

bool Replay::make(MoveId id) {
    const rules::Move& move = model_.sources[id];
    return walk_to(move.from) &&
           (!move.timer || !rules::timed_walk(model_.index, move.timer, walk_end_of(move), state_.values).empty()) &&
           rules::step_in_place(model_.index, state_, move, model_.network.moves[id].outcome);
}

bool Replay::walk_to(Place place) {
    if (model_.regions.at(state_.at) != model_.regions.at(place)) {
        return false;
    }
    for (const Direction toward : model_.regions.way_within(state_.at, place)) {
        if (!rules::is_idle_step(model_.index, state_.values, state_.at, toward)) {
            return false;
        }
        state_.at = step(state_.at, toward);
    }
    return true;
}

} // namespace lintel::prove
