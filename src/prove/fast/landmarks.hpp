#pragma once

#include "prove/fast/shared_sets.hpp"
#include "prove/fast/traits.hpp"

#include <optional>

namespace lintel::prove {

/// The lasting variables that every play has set by the time it gets somewhere: a landmark of the treasury is each
/// key that nobody gets there without. They are found with nothing ever used up or shut (the delete relaxation).
/// Leaving one out is always safe.
class Landmarks {
public:
    /// Some variables. It refers to the `Landmarks` that gave it.
    struct Known {
        const SharedSets* sets = nullptr;
        SharedSets::Set set = SharedSets::none;

        bool has(VariableId variable) const { return set != SharedSets::none && sets->contains(set, variable.index); }
        std::vector<VariableId> list() const;
    };

    Landmarks(const Network& network, const Traits& traits);
    /// Finds, in place of variables, the marks that every play passes. A move has one from 0 to `count` - 1, or -1.
    Landmarks(const Network& network, const Traits& traits, const Pool<Move, int>& marks, int count);

    /// Those that are set once the move has been made.
    Known after(MoveId move) const { return {&sets_, after_[move]}; }
    /// Those that are set by the time the variable is, itself included.
    Known of(VariableId variable) const { return {&sets_, of_variable_[variable].value_or(SharedSets::none)}; }
    bool is_needed_to_win(VariableId variable) const { return Known{&sets_, of_winning_}.has(variable); }
    /// Also true if no play gets there.
    bool is_passed_before(int mark, NodeId node) const {
        return !of_node_[node] || sets_.contains(*of_node_[node], mark);
    }

private:
    /// None while no play is known to get there.
    using Found = std::optional<SharedSets::Set>;

    Found with_those_of(const Condition& condition, SharedSets::Set set);
    /// Keeps only what both have. True if that changes `found`.
    bool narrow(Found& found, Found other);
    template <typename Add>
    void propagate(const Network& network, const Traits& traits, const Add& add);

    SharedSets sets_;
    Pool<Node, Found> of_node_;
    Pool<Variable, Found> of_variable_;
    Pool<Move, SharedSets::Set> after_;
    SharedSets::Set of_winning_ = SharedSets::none;
};

} // namespace lintel::prove
