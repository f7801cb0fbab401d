#pragma once

#include "rules/rules.hpp"

#include <functional>
#include <optional>
#include <vector>

namespace lintel::prove {

/// The squares within a timed door's walk of its lever, and what each step between them takes.
/// Whether the walk can be made depends on which doors are open, so it is searched afresh in each state.
class Race {
public:
    /// What a step takes, or nothing if the walk cannot go that way.
    using StepRule = std::function<std::optional<rules::Condition>(Place from, Direction direction)>;
    using Judge = std::function<bool(const rules::Condition&)>;

    Race(const rules::Rules& rules, rules::GateId gate, const StepRule& rule);

    /// Where the walk ends: in the doorway, or just past a door on an edge.
    static Place finish_of(const rules::Gate& gate);

    /// The shortest walk over the steps that `judge` allows, or none if that is too long.
    std::vector<Square> path(const Judge& judge) const;

    /// All that the walk may depend on: nothing, if one that needs nothing is in time.
    const std::vector<rules::Condition>& conditions() const { return conditions_; }
    /// Some of those that no walk in time does without. A party that has made the walk is known to have met them.
    rules::Condition unavoidable() const;
    const std::vector<rules::GateId>& gates_passed() const { return gates_passed_; }
    int size() const { return static_cast<int>(stops_.size()); }

private:
    struct Link {
        int to = 0;
        int condition = -1; ///< none, or an index into `conditions_`
    };
    struct Stop {
        Square square;
        int steps = 0;
        std::vector<Link> links;
    };

    void survey(const rules::Rules& rules, const rules::Gate& gate, const StepRule& rule, bool only_unconditional);
    int index_of(rules::Condition condition);

    std::vector<Stop> stops_; ///< the lever's square is first
    std::vector<rules::Condition> conditions_;
    std::vector<rules::GateId> gates_passed_;
    int finish_ = -1;
    int most_steps_ = 0;
};

} // namespace lintel::prove
