#pragma once

#include "prove/traits.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace lintel::prove {

/// The lasting variables that every play has set by the time it gets somewhere: a landmark of the treasury is each
/// key that nobody gets there without. Leaving one out is always safe, and all are left out of a vast network.
class Landmarks {
public:
    Landmarks(const Network& network, const Traits& traits);

    /// Those that are set once the move has been made.
    std::vector<VariableId> after(MoveId move) const;
    /// Those that are set by the time the variable is, itself included.
    std::vector<VariableId> of(VariableId variable) const;
    bool is_needed_for(VariableId landmark, VariableId variable) const { return has(row_of(variable), landmark); }
    bool is_needed_to_win(VariableId variable) const;

private:
    using Word = std::uint64_t;
    using Set = std::vector<Word>;

    std::span<const Word> row(int index) const;
    int row_of(VariableId variable) const { return network_.nodes.size() + variable.index; }
    bool has(int index, VariableId variable) const;
    void insert(Set& set, VariableId variable) const;
    /// Adds the condition's landmarks. False if no play found so far meets it.
    bool add_landmarks(Set& set, const Condition& condition) const;
    bool landmarks_after(Set& set, MoveId id) const;
    /// Keeps only what `set` shares with the row. True if that changes it.
    bool narrow(int index, const Set& set);
    void propagate();
    void find_those_of_winning();
    static std::vector<VariableId> members(std::span<const Word> set);

    const Network& network_;
    const Traits& traits_;
    std::size_t width_ = 0;
    std::vector<Word> rows_; ///< one for each node, then for each variable, then one for winning
    std::vector<std::uint8_t> is_reached_;
};

} // namespace lintel::prove
