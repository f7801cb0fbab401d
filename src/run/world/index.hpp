#pragma once

#include "rules/index.hpp"

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lintel::run {

/// Finds primitives by square and by name, so that no command scans the dungeon.
class Index : public rules::Index {
public:
    explicit Index(const rules::Rules& rules);

    std::span<const rules::ActionId> actions_at(Place place) const { return actions_[place]; }
    std::span<const rules::TrapId> traps_at(Place place) const { return traps_[place]; }
    std::span<const rules::LiftId> lifts_at(Place place) const { return lifts_[place]; }

    /// The squares that a crate can be on, and those whose terrain comes and goes.
    std::span<const Place> crate_squares() const { return crate_squares_; }
    std::span<const Place> shifting_squares() const { return shifting_squares_; }

    /// None if no variable has the name.
    rules::VariableId variable(std::string_view name) const;
    rules::VariableId variable(rules::Variable::Kind kind, std::string id) const;
    /// The timed door that an action is the lever of, if any.
    rules::GateId gate_timed_by(const rules::Action& action) const;

private:
    Lookup<Place, rules::ActionId> actions_;
    Lookup<Place, rules::TrapId> traps_;
    Lookup<Place, rules::LiftId> lifts_;
    Lookup<Place, rules::GateId> timed_gates_;
    std::vector<Place> crate_squares_;
    std::vector<Place> shifting_squares_;
    std::map<std::string, rules::VariableId, std::less<>> variables_;
};

} // namespace lintel::run
