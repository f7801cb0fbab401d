#pragma once

#include "prove/budget.hpp"
#include "prove/traits.hpp"

#include <span>
#include <string>
#include <vector>

namespace lintel::prove {

/// A move that was made, and whether it was chosen or came for free.
struct Deed {
    MoveId move;
    bool is_choice = false;
    bool has_effect = false; ///< on the variables
};

/// What might lie ahead if keys were never used up and nothing ever shut.
struct Prospect {
    bool wins = false;
    std::vector<MoveId> choices; ///< every move on the way that is not free
    std::vector<NodeId> nodes;   ///< those not reached yet
    std::vector<VariableId> raised;
};

/// A *settled* state: the party has made every free move that it can, so it stands for all the nodes that it reached.
/// Free moves can be undone and lose nothing, which leaves a search to branch on the rest, the choices.
/// All that an explorer does can be rolled back, at the cost of doing it.
class Explorer {
public:
    /// An explorer that is `wary` relies only on what is sure to last, whatever else the party has done.
    enum class Outlook { exact, wary };

    struct Mark {
        std::size_t journal = 0;
        std::size_t visits = 0;
        std::size_t deeds = 0;
        std::size_t frontier = 0;
        std::size_t frontier_start = 0;
        int era = 0;
        bool can_win = false;
    };

    Explorer(const Network& network, const Traits& traits, const Flags<Move>& free, Budget& budget,
             Outlook outlook = Outlook::exact);

    /// Forgets all, and settles from a state.
    void begin(const State& state);
    /// Makes a move that is open, and settles. Returns where it led.
    NodeId choose(MoveId move);
    /// Settles as if the variables were set and the party had been to `node`, if there is one.
    void suppose(std::span<const VariableId> variables, NodeId node);
    /// Whether free moves would lead from one node to another if the variables were set. It changes nothing.
    bool leads(std::span<const VariableId> variables, NodeId from, NodeId to);

    Mark mark() const;
    void roll_back(const Mark& mark);

    /// A banned move is never made.
    void ban(MoveId move, bool banned) { is_banned_[move] = banned ? 1 : 0; }
    bool is_banned(MoveId move) const { return is_banned_[move] != 0; }

    const Values& values() const { return values_; }
    bool has_reached(NodeId node) const { return visited_in_[node] == era_; }
    /// Whether free moves lead to a win from here.
    bool can_win() const { return can_win_; }
    bool is_open(MoveId id) const;
    /// The moves from reached nodes that are not free, or were not open when first seen. It grows as nodes are reached.
    std::span<const MoveId> frontier() const { return std::span(frontier_).subspan(frontier_start_); }
    std::vector<MoveId> open_choices(bool only_careful) const;
    const std::vector<Deed>& deeds() const { return deeds_; }
    const Journal& journal() const { return journal_; }
    /// Equal for two settled states only if they are the same.
    std::string key() const;

    Prospect look_ahead(bool only_careful);

private:
    bool passes(Test test) const;
    bool holds(const Condition& condition) const;
    bool ends_at(NodeId node);
    void land(NodeId node);
    void visit(NodeId node);
    void wake_readers(std::size_t journal_length);
    void raise(VariableId variable, int value);
    void assume(std::span<const VariableId> variables, NodeId node);
    void make_free(MoveId id);
    void imagine(MoveId id, Prospect& prospect);
    void settle(NodeId until = {});
    void notice_wins();

    const Network& network_;
    const Traits& traits_;
    const Flags<Move>& free_;
    Budget& budget_;
    Outlook outlook_;
    bool is_imagining_ = false;

    Values values_;
    Journal journal_;
    /// Leaving by a move that cannot be undone starts a new era, in which no node has been reached.
    int era_ = 1;
    Pool<Node, int> visited_in_;
    std::vector<std::pair<NodeId, int>> visits_;
    std::vector<MoveId> frontier_;
    std::size_t frontier_start_ = 0;
    std::vector<Deed> deeds_;
    std::vector<MoveId> queue_;
    Flags<Move> is_banned_;
    bool can_win_ = false;
};

} // namespace lintel::prove
