#pragma once

#include "rules/rules.hpp"

#include <map>
#include <string_view>

namespace lintel::rules {

/// The ids that reports give. It refers to the rules, which must outlive it.
class Ids {
public:
    explicit Ids(const Rules& rules);

    /// That of the thing on a square, or nothing.
    std::string_view at(Place place) const;
    /// That of what a step of a play is about: its action or its gate if it has one, or else the thing on its square.
    std::string_view of_step(ActionId action, GateId gate, Place place) const;

private:
    const Rules& rules_;
    std::map<Place, const Thing*> things_;
};

} // namespace lintel::rules
