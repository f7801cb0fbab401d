#pragma once

#include "rules/moves.hpp"

#include <vector>

/// What a move does. There is no time here, no combat and no input or output: the runtime adds those round it.
namespace lintel::rules {

struct State {
    Place at;
    Values values;

    friend bool operator==(const State&, const State&) = default;
};

/// The state in which a proof starts: story flags count as set.
State assumed_start(const Rules& rules);

/// Each state that a move can lead to. There are several where chance decides, and none if the move cannot be made:
/// the party is elsewhere, its needs are not met, or the game is won already.
std::vector<State> step(const Index& index, const State& state, const Move& move);

/// The same for one outcome, or the last if there are fewer, without a copy. False if the move cannot be made.
bool step_in_place(const Index& index, State& state, const Move& move, int outcome);

/// The game in which a move is made.
class Host : public Observer {
public:
    /// The party has come to its place, and no trigger there has fired yet.
    virtual void on_arrival(Place /*from*/, Move::Arrival /*arrival*/) {}
    /// Whether the party lives through a landing on its place. A game may have lent it a power.
    virtual bool survives_landing(const Rules& rules, const State& state);
    /// Which of several outcomes comes about, from 0.
    virtual int choose(int /*outcomes*/) { return 0; }
};

/// The second half of `step`, for a caller that has judged the move itself, or has to follow it as it happens.
/// It changes the state in place, to the one outcome that the host chooses. False if the party dies.
bool perform(const Index& index, const Move& move, State& state, Host& host);

} // namespace lintel::rules
