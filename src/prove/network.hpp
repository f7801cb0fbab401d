#pragma once

#include "prove/race.hpp"
#include "rules/variables.hpp"

#include <cstdint>
#include <utility>
#include <vector>

namespace lintel::prove {

using rules::Change;
using rules::Changes;
using rules::Condition;
using rules::Test;
using rules::Values;
using rules::Variable;
using rules::VariableId;

struct Node;
struct Move;
struct Reaction;
using NodeId = Id<Node>;
using MoveId = Id<Move>;
using ReactionId = Id<Reaction>;
using RaceId = Id<Race>;

/// Yes or no for each item of a pool.
template <typename Item>
using Flags = Pool<Item, std::uint8_t>;

/// Squares among which the party moves freely, or one room of a mission graph.
struct Node {
    Condition entered_with;              ///< has held whenever the party came here
    Condition wins = Condition::never(); ///< being here while this holds ends the game
    std::vector<MoveId> moves;
};

/// What follows from a move by itself: a trigger, or taking all that is in a mission graph's room.
struct Reaction {
    Condition needs;
    Changes changes;
    VariableId once;
    NodeId leads_to;
};

/// What a move is in the dungeon's own terms. Only the words and paths of a report depend on it.
struct Source {
    enum class Kind { arrive, step, climb_cliff, unlock, act, race, board, ride };

    Kind kind = Kind::step;
    Place at;
    Direction toward{};
    rules::GateId gate;
    int index = -1; ///< the action, the gate's latch or the mission graph's passage
};

/// Anything that the party may choose to do. One that leaves it where it stands leads from a node to itself.
struct Move {
    NodeId from;
    NodeId to;
    Condition needs;
    Changes changes;
    VariableId once;               ///< the move sets it, and cannot be made while it is set
    std::vector<ReactionId> fires; ///< of moves that share a `once`, whichever is made must fire all that any would
    RaceId race;
    /// The others can be made only by beating a timer. They lead to states to examine, but never count toward a win.
    bool careful = true;
    Source source;
};

struct State {
    NodeId at;
    Values values;

    friend bool operator==(const State&, const State&) = default;
};

/// What the prover searches. Dungeons of squares and mission graphs both come down to this.
struct Network {
    Pool<Node> nodes;
    Pool<Move> moves;
    Pool<Reaction> reactions;
    Pool<Race> races;
    Pool<Variable, std::vector<ReactionId>> on_setting;
    Condition wins_when = Condition::never();
    State start;

    int variable_count() const { return start.values.size(); }
    int size() const { return nodes.size() + moves.size() + variable_count(); }

    VariableId add_variable(int initial);
    MoveId add_move(Move move);

    bool is_won(NodeId at, const Values& values) const {
        return nodes[at].wins.holds(values) || wins_when.holds(values);
    }
    bool allows(const Move& move, const Values& values) const;
};

/// Each variable that was changed, with the value that it had, oldest first.
using Journal = std::vector<std::pair<VariableId, int>>;

/// Makes a move, with all that it sets off, and returns where the party ends up.
NodeId perform(const Network& network, const Move& move, Values& values, Journal& journal);
void roll_back(Values& values, Journal& journal, std::size_t length);

template <typename Visit>
void for_each_test(const Condition& condition, Visit visit) {
    condition.for_each_test(visit);
}

/// Calls `visit` with each test that decides whether the move can be made.
template <typename Visit>
void for_each_test(const Network& network, const Move& move, Visit visit) {
    for_each_test(move.needs, visit);
    if (move.race) {
        for (const Condition& condition : network.races[move.race].conditions()) {
            for_each_test(condition, visit);
        }
    }
}

/// Drops the changes that nothing reads, but for `observed` ones, and turns each count that never falls into a flag.
void forget_unread(Network& network, std::span<const VariableId> observed);

} // namespace lintel::prove
