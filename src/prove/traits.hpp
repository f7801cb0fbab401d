#pragma once

#include "prove/network.hpp"

namespace lintel::prove {

struct VariableTraits {
    bool may_fall = false;
    /// More of it never hurts: nothing waits for it to be unset, and when it rises does not matter.
    bool is_benign = true;
    /// A goal, or a move that takes nothing away, reads it.
    bool is_shown = false;
    /// If it is the `once` of something that hands out a count, such as small keys: which, and how many.
    VariableId gives;
    int amount_given = 0;
    std::vector<MoveId> readers;

    /// Once set, it stays set and only ever helps.
    bool is_lasting() const { return is_benign && !may_fall; }
};

enum class MoveKind : std::uint8_t {
    idle,   ///< goes nowhere and changes nothing
    travel, ///< changes nothing but the place
    gain,   ///< raises benign variables, and may change the place
    spend,  ///< pays one key to unlock a door for good
    upset   ///< anything else: it may close a way that was open
};

struct MoveTraits {
    MoveKind kind = MoveKind::upset;
    std::vector<VariableId> may_raise; ///< by itself or through reactions
    std::vector<NodeId> may_land;      ///< besides `Move::to`
};

/// What can be told of each variable and move by looking at it. Every reduction rests on these.
struct Traits {
    explicit Traits(const Network& network);

    Pool<Variable, VariableTraits> variables;
    Pool<Move, MoveTraits> moves;
    std::vector<NodeId> conditional_goals;
};

/// The kind of key that a spending move takes.
inline VariableId key_of(const Move& spend) {
    return spend.changes.front().variable;
}

} // namespace lintel::prove
