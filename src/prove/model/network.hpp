#pragma once

#include "prove/prove.hpp"
#include "rules/interpreter.hpp"

#include <cstdint>
#include <utility>
#include <vector>

namespace lintel::prove {

using rules::Change;
using rules::Changes;
using rules::Condition;
using rules::Test;
using rules::Trigger;
using rules::TriggerId;
using rules::Values;
using rules::Variable;
using rules::VariableId;

struct Node;
struct Move;
using NodeId = Id<Node>;
using MoveId = Id<Move>;

/// Yes or no for each item of a pool.
template <typename Item>
using Flags = Pool<Item, std::uint8_t>;

/// A region of squares, or an area.
struct Node {
    Condition wins = Condition::never(); ///< being here while this holds ends the game
    Condition is_safe;                   ///< a landing here is deadly unless this holds
    std::vector<MoveId> moves;
    NodeId origin; ///< the node of the original network that this one stands for
};

/// Anything that the party may choose to do. One that leaves it where it stands leads from a node to itself.
struct Move {
    NodeId from;
    NodeId to;
    Condition needs;
    Changes changes;
    VariableId once;              ///< the move sets it, and cannot be made while it is set
    std::vector<TriggerId> fires; ///< on arrival
    bool falls = false;           ///< the arrival is a landing
    /// Where chance picks one of several landings, there is a move for each outcome.
    int outcome = 0;
    /// A move that is not careful leads to states that are examined, but no win counts on it.
    bool is_careful = true;

    /// The move of the original network that this one stands for.
    MoveId origin;
    /// If `origin` leads elsewhere and this move stays: the original moves that lead back from there, and on again.
    MoveId way_back;
    MoveId way_on;

    bool is_open(const Values& values) const { return (!once || values[once] == 0) && needs.holds(values); }
    bool stays() const { return from == to && !falls; }
    /// Whether it changes nothing but the place.
    bool only_travels() const { return changes.empty() && !once && fires.empty() && !falls; }
};

struct State {
    NodeId at;
    Values values;

    friend bool operator==(const State&, const State&) = default;
};

/// A guarded transition system: what every engine searches.
struct Network {
    Pool<Node> nodes;
    Pool<Move> moves;
    /// Their `leads_to` name nodes: see `as_landing`.
    Pool<Trigger> triggers;
    rules::Listeners listeners;
    Condition wins_when = Condition::never();
    State start;
    NodeId dead; ///< where a deadly landing leads

    int variable_count() const { return start.values.size(); }
    int size() const { return nodes.size() + moves.size() + variable_count(); }

    VariableId add_variable(int initial);
    /// A node or a move that has no `origin` becomes its own.
    NodeId add_node(Node node = {});
    MoveId add_move(Move move);
    TriggerId add_trigger(Trigger trigger);
    /// A copy without the moves.
    Network without_moves() const;

    bool is_won(NodeId at, const Values& values) const {
        return nodes[at].wins.holds(values) || wins_when.holds(values);
    }
};

constexpr Place as_landing(NodeId node) {
    return rules::place_of({node.index});
}

constexpr NodeId node_of(Place landing) {
    return {rules::area_at(landing).index};
}

/// Each variable that was changed, with the value that it had, oldest first.
using Journal = std::vector<std::pair<VariableId, int>>;

/// Makes a move with the rules' interpreter, and returns where the party ends up.
NodeId perform(const Network& network, const Move& move, Values& values, Journal& journal);
void roll_back(Values& values, Journal& journal, std::size_t length);

/// Whether some trigger listens to a variable that is changed.
bool is_heard(const Network& network, const Changes& changes);
/// Every trigger that the move might set off, whatever they need.
std::vector<TriggerId> triggers_behind(const Network& network, const Move& move);
/// The nodes other than `Move::to` on which it might end.
std::vector<NodeId> landings_of(const Network& network, const Move& move);

/// Moves in the order that they are made, from the start.
using Play = std::vector<MoveId>;

State state_after(const Network& network, std::span<const MoveId> play);
/// The same play in the network that this one was reduced from.
Play original_play(const Network& reduced, const Play& play);

/// What an engine is asked.
struct Question {
    bool only_winning = false; ///< a network that can be won is then `proven`
    bool wants_short_win = true;
};

struct Solution {
    Verdict verdict = Verdict::undecided;
    Play win;  ///< if the verdict is `proven` or `softlock`
    Play loss; ///< if it is `softlock`: it ends in a state from which the careful party cannot win
};

} // namespace lintel::prove
