#pragma once

#include "prove/model/usage.hpp"

namespace lintel::prove {

/// A partial order on states. One is *at least* another if it is at the same node, has no less of each *ordered*
/// variable, and agrees on the rest.
class Order {
public:
    /// The node and the variables that are not ordered. Only states with the same key can be compared.
    using Key = std::vector<int>;

    explicit Order(Flags<Variable> is_ordered);

    bool has(VariableId variable) const { return is_ordered_[variable] != 0; }
    Key key_of(const State& state) const;
    bool can_compare(const State& one, const State& other) const {
        return one.at == other.at && key_of(one) == key_of(other);
    }
    /// For states with the same key.
    static bool is_at_least(const Values& more, const Values& less);

private:
    Flags<Variable> is_ordered_;
    std::vector<VariableId> unordered_;
};

/// The order in which more is never worse, as with health, ammunition and items. A variable is ordered only if every
/// test of it is a lower bound, it does not cycle, and no trigger or landing depends on it. So if two states can both
/// make a move, the greater is still the greater after it.
struct Dominance {
    explicit Dominance(const Network& network);

    Usages usages;
    /// A greater state may have used up a move's `once`. These moves lose it nothing by that: they stay in place, only
    /// pay, and set only what it then has set already. Those without an ordered `once` are among them.
    Flags<Move> is_dependable;
    Order order;
    /// Whether an ordered count is both spent and refilled, which closures have to try in every order.
    bool has_refills = false;
};

} // namespace lintel::prove
