#pragma once

#include "rules/index.hpp"

#include <vector>

/// All that the party can do, each as a guarded command that is the same in every state.
/// `step` makes one in a given state, and the prover builds its network from them.
namespace lintel::rules {

struct Move {
    enum class Kind : std::uint8_t {
        /// To the next square, `toward`, and then on to `to` if it slides. It pays the `latch` of `gate`, if it has
        /// one,
        /// and any other toll.
        walk,
        leap,    ///< over a gap that lies `toward`, and then on to `to` if it slides
        act,     ///< does `action`: if that is not on `from`, by a shot `toward` it
        respawn, ///< back to `to`
        unlock,  ///< works the `latch` of `gate`, which lies `toward`, and stays where it is
        wedge,   ///< opens the timed `gate` from its far side, after which it might stand open at any time
        board,   ///< into a lift's car
        ride     ///< out of it
    };

    enum class Arrival : std::uint8_t {
        none,   ///< the party stays where it is
        walked, ///< it comes to `to`, where `needs` has made sure of its footing
        fell,   ///< it lands on `to`, and dies unless that is safe
        placed  ///< it is put on `to`, as at the start, and no trigger fires
    };

    Kind kind = Kind::walk;
    Arrival arrival = Arrival::none;
    /// A move that is not careful takes a run or a wedge. A player might make it, but no win counts on it.
    bool is_careful = true;
    Direction toward{};
    Place from;
    Place to;
    Condition needs;
    Changes changes;
    VariableId once; ///< if there is one: the move sets it, and cannot be made while it is set

    ActionId action;
    GateId gate;
    int latch = -1;
    /// If there is one: the move starts with this door's timed walk, from its lever at `from` to its near side.
    GateId timer;

    bool is_open(const Values& values) const { return (!once || values[once] == 0) && needs.holds(values); }
};

/// Adds each way to take one step: for nothing, by paying a toll, by pushing a crate and by beating a timer. A step
/// onto ice is one move for each square where the slide can end.
void add_steps(const Rules& rules, Place from, Direction toward, std::vector<Move>& moves);

Move move_for(const Rules& rules, ActionId id);

/// Adds each way to go back from a place, which may be `nowhere`.
void add_respawns(const Rules& rules, Place from, std::vector<Move>& moves);

/// Every move of a dungeon but its steps and its respawns.
struct OtherMoves {
    std::vector<Move> moves;
    /// A timed door had too many walks to list. Each move can be made, so `proven` stands; no other verdict does.
    bool is_partial = false;
};

OtherMoves other_moves(const Index& index);

} // namespace lintel::rules
