#pragma once

#include "prove/budget.hpp"
#include "prove/fast/landmarks.hpp"

#include <span>
#include <string>
#include <vector>

namespace lintel::prove {

struct TraceStep {
    MoveId move;
    bool is_choice = false;  ///< and not a free move
    bool has_effect = false; ///< on the variables
    NodeId landing;          ///< if a trigger or a fall may take the party elsewhere: where it ended
};

/// The moves of a closure in the order that it made them, which is no order that a party could walk.
using Trace = std::vector<TraceStep>;

/// The delete relaxation: what might lie ahead if keys were never used up and nothing ever shut.
struct Relaxation {
    bool wins = false;
    std::vector<MoveId> choices; ///< every move on the way that is not free
    std::vector<NodeId> nodes;   ///< those not reached yet
    std::vector<VariableId> raised;
};

/// A state in which the party has made every free move that it can, so that it stands for all the nodes that it
/// reached. Free moves can be undone and lose nothing, which leaves a search to branch on the rest, the choices.
/// All that a closure does can be rolled back, at the cost of doing it.
class Closure {
public:
    enum class Mode {
        exact,
        sure ///< an under-approximation: it relies only on what lasts, whatever else the party has done
    };

    struct Mark {
        std::size_t journal = 0;
        std::size_t visits = 0;
        std::size_t trace = 0;
        std::size_t frontier = 0;
        std::size_t frontier_start = 0;
        int era = 1;
        bool can_win = false;
        Landmarks::Known known;
    };

    Closure(const Network& network, const Traits& traits, const Flags<Move>& free, Budget& budget,
            Mode mode = Mode::exact);

    /// Forgets all, and closes from a state.
    void begin(const State& state);
    /// Makes a move that is open, and closes again. Returns where it led.
    NodeId choose(MoveId id);
    /// Closes as if the lasting variables were set and the party had been to `node`, if there is one.
    void suppose(std::span<const VariableId> variables, NodeId node);
    /// The same for a `sure` closure that has reached nothing yet. It stops early on reaching `until`.
    void suppose(Landmarks::Known known, NodeId node, NodeId until = {});
    /// Whether a `sure` closure would lead from one node to another. It changes nothing.
    bool leads(Landmarks::Known known, NodeId from, NodeId to);
    /// Adds to a count that no free move reads.
    void lend(VariableId key, int amount);

    Mark mark() const;
    void roll_back(const Mark& mark);

    /// A banned move is never made.
    void ban(MoveId move, bool banned) { is_banned_[move] = banned ? 1 : 0; }

    const Values& values() const { return values_; }
    bool is_set(VariableId variable) const { return values_[variable] > 0 || known_.has(variable); }
    bool has_reached(NodeId node) const { return visited_in_[node] == era_; }
    /// Whether free moves lead to a win from here.
    bool can_win() const { return can_win_; }
    bool is_open(MoveId id) const;
    /// The moves from reached nodes that are not free, or that the relaxation has to look at again. It only grows.
    std::span<const MoveId> frontier() const { return std::span(frontier_).subspan(frontier_start_); }
    std::vector<MoveId> open_choices(bool only_careful) const;
    const Trace& trace() const { return trace_; }
    const Journal& journal() const { return journal_; }
    /// Equal for two closures only if they are the same.
    std::string key() const;

    Relaxation relax(bool only_careful);

private:
    bool passes(Test test) const;
    bool holds(const Condition& condition) const;
    bool ends_at(NodeId node);
    void land(NodeId node);
    void visit(NodeId node);
    void wake_readers(std::size_t journal_length);
    void raise(VariableId variable, int value);
    void make_free(MoveId id);
    void make_relaxed(MoveId id, Relaxation& relaxation);
    void close(NodeId until = {});
    bool has_reached_win() const;
    void notice_wins();

    const Network& network_;
    const Traits& traits_;
    const Flags<Move>& free_;
    Budget& budget_;
    Mode mode_;
    bool is_relaxed_ = false;

    Values values_;
    Landmarks::Known known_;
    Journal journal_;
    /// A move that cannot be undone starts a new era, in which no node has been reached.
    int era_ = 1;
    Pool<Node, int> visited_in_;
    std::vector<std::pair<NodeId, int>> visits_;
    std::vector<MoveId> frontier_;
    std::size_t frontier_start_ = 0;
    Trace trace_;
    std::vector<MoveId> queue_;
    Flags<Move> is_banned_;
    bool can_win_ = false;
};

} // namespace lintel::prove
