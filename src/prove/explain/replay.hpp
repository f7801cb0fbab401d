#pragma once

#include "prove/model/model.hpp"
#include "rules/timed_walk.hpp"

namespace lintel::prove {

/// Makes the moves of a play in the dungeon itself, square by square. Only the rules judge them: the network, with all
/// that was concluded from it, merely proposes.
class Replay {
public:
    explicit Replay(const Model& model) : model_(model), state_(model.start) {}

    /// Walks to where the move starts, and makes it. False if the rules refuse any of that.
    bool make(MoveId id);

    /// False unless it is in the party's region.
    bool walk_to(Place place);
    const rules::State& state() const { return state_; }
    bool is_won() const { return model_.index.is_won(state_.at, state_.values); }

private:
    const Model& model_;
    rules::State state_;
};

/// Where a timed move's walk ends.
rules::WalkEnd walk_end_of(const rules::Move& timed);

} // namespace lintel::prove
