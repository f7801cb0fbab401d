#pragma once

#include "prove/model/usage.hpp"

namespace lintel::prove {

struct VariableTraits {
    bool may_fall = false;
    bool is_flag = false; ///< it is never above 1
    /// More of it never hurts, and when it rises does not matter.
    bool is_monotone = true;
    /// Nothing reads it but the doors that spend it.
    bool is_only_spent = true;
    /// A goal needs it, or a move that is not of the kind `other` and does not spend it.
    bool is_shown = false;
    bool is_read_by_goal = false;
    /// If it is the `once` of something that hands out a count, such as small keys: which, and how many.
    VariableId gives;
    int amount_given = 0;
    std::vector<MoveId> readers;

    /// Once set, it stays set and only ever helps.
    bool is_lasting() const { return is_monotone && is_flag && !may_fall; }
};

enum class MoveKind : std::uint8_t {
    travel, ///< changes nothing but the place
    gain,   ///< raises monotone variables, and may change the place
    spend,  ///< pays one key to unlock a door for good; the party stays where it is, or wins at once
    other   ///< it may close a way that was open
};

struct MoveTraits {
    MoveKind kind = MoveKind::other;
    std::vector<VariableId> may_raise; ///< by itself or through triggers; a `gain` or a `spend` leaves them all set
    std::vector<NodeId> may_land;      ///< besides `Move::to`
};

/// What can be told of each variable and move by looking at it. These are the premises of the fast path: whatever
/// fails a check is not monotone, or is of the kind `other`, and the search then tries it in every order.
struct Traits {
    explicit Traits(const Network& network);

    Usages usages;
    Pool<Variable, VariableTraits> variables;
    Pool<Move, MoveTraits> moves;
    std::vector<NodeId> conditional_goals;
};

/// The kind of key that a spending move takes.
inline VariableId key_of(const Move& spend) {
    return spend.changes.front().variable;
}

} // namespace lintel::prove
