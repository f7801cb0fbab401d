#pragma once

#include "prove/model/model.hpp"

#include <string>
#include <vector>

namespace lintel::repair {

/// Something that stands between the party and a win: a gate, or a variable that a way waits for.
struct Lock {
    std::string name; ///< the same before and after an edit
    rules::GateId gate;
    rules::VariableId variable;
    bool is_only_secret = false;
};

std::vector<Lock> locks_of(const prove::Model& model);

/// What the careful party could reach if nothing were ever spent or undone: a delete relaxation. It takes about one
/// pass over the moves. What it does not reach, no play does.
class Relaxation {
public:
    struct Premises {
        const Lock* without = nullptr; ///< this gate stays shut, or this variable stays as it starts
        bool shuns_secrets = false;
        bool has_everything = false; ///< each other variable has whatever value is asked of it
    };

    Relaxation(const prove::Model& model, Premises premises);

    /// With each required prize.
    bool can_win() const;
    /// Of the squares and areas that are reached.
    int count_places() const;
    /// How many times the party had to come back to what had stopped it, before it got there. -1 if it never does.
    int stage_of(prove::NodeId node) const { return stages_[node]; }
    bool may_hold(rules::Test test) const;
    const rules::Values& highest() const { return highest_; }

private:
    bool may_hold(const rules::Condition& condition) const;
    bool is_barred(const rules::Move& move) const;
    bool try_move(prove::MoveId id);
    bool try_trigger(rules::TriggerId id);
    void widen(const rules::Changes& changes, rules::VariableId once);
    void reach(prove::NodeId node);

    const prove::Model& model_;
    Premises premises_;
    rules::Values lowest_;
    rules::Values highest_;
    Pool<prove::Node, int> stages_;
    int stage_ = 0;
    std::vector<prove::MoveId> moves_;       ///< those from reached nodes that are still to be made
    std::vector<rules::TriggerId> triggers_; ///< those that can be woken, and are still to fire
};

} // namespace lintel::repair
