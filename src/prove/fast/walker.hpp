#pragma once

#include "prove/fast/analysis.hpp"
#include "prove/fast/closure.hpp"

namespace lintel::prove {

/// Every move of one play, in order, from the start.
struct Walk {
    Trace steps;
    State end;

    Play play() const;
};

/// Turns a trace into a play, move by move: it makes the choices in order, and between two of them the other steps
/// that have an effect, nearest first. A step that it cannot get to is left out.
class Walker {
public:
    explicit Walker(const Analysis& analysis);

    Walk follow(const Trace& plan, bool then_win);
    std::int64_t moves_tried() const { return moves_tried_; }

private:
    enum class Effect { none, welcome, unwelcome };

    void want(std::span<const TraceStep> steps, std::uint8_t wanted);
    void gather(std::span<const TraceStep> steps);
    Effect effect_of(MoveId move);
    bool go_to_nearest(bool is_choice, bool to_win);
    void go_by(MoveId last, bool is_choice);

    const Analysis& analysis_;
    const Network& network_;
    Pool<Move, MoveId> first_copy_; ///< under which a move is wanted
    Walk walk_;
    Journal journal_;
    Flags<Move> is_wanted_;
    Flags<Variable> is_welcome_;
    int search_ = 0;
    Pool<Node, int> searched_in_;
    Pool<Node, MoveId> came_by_;
    int era_ = 0; ///< counts the irreversible moves
    Pool<Node, int> stood_in_;
    std::vector<NodeId> queue_;
    std::int64_t moves_tried_ = 0;
};

/// The choices of a trace, and its steps that have an effect.
Trace plan_of(Trace trace);

} // namespace lintel::prove
