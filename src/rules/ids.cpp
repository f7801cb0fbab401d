#include "rules/ids.hpp"

namespace lintel::rules {

Ids::Ids(const Rules& rules) : rules_(rules) {
    // Of several things on a square, the one that the party works counts before a door on an edge or a marker.
    const auto rank = [](const Thing& thing) {
        return thing.side ? 1 : thing.done || thing.gate || thing.action ? 2 : 0;
    };
    for (const Thing& thing : rules.things) {
        if (thing.at.floor > 0 && !thing.is_second_name) {
            const Thing*& best = things_.try_emplace(thing.at, &thing).first->second;
            best = rank(thing) > rank(*best) ? &thing : best;
        }
    }
}

std::string_view Ids::at(Place place) const {
    const auto found = things_.find(place);
    return found != things_.end() ? found->second->id : std::string_view();
}

std::string_view Ids::of_step(ActionId action, GateId gate, Place place) const {
    if (action) {
        return rules_.actions[action].id;
    }
    return gate ? rules_.gates[gate].id : at(place);
}

} // namespace lintel::rules
