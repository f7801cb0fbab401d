#pragma once

#include "osrlib/pieces/ledger.hpp"

#include <deque>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace lintel::osrlib {

/// Lowers osrlib's triggers and quests, which wait for events, to `rules::Trigger`s.
///
/// An event is a *pulse*: a variable that is set and at once unset. Whatever waits for the event gets a trigger on
/// that pulse, in osrlib's order and at osrlib's depth, so a cascade is cut short exactly where osrlib cuts it.
class Wiring {
public:
    /// One thing that happens on a cue: a trigger fires, or a quest starts, advances or ends.
    struct Listener {
        const Cue* cue = nullptr;
        rules::Condition needs;
        rules::VariableId once;
        bool once_matters = true; ///< to something other than the listener itself
        std::span<const Consequence> consequences;
        std::string text;
        rules::Origin origin;
    };

    Wiring(rules::Rules& rules, const Adventure& adventure, Ledger& ledger);

    /// All are added, in osrlib's order, before any event is asked for.
    void listen(Listener listener);

    /// These give the changes that stand for an event.
    rules::Changes flag_set(const std::string& key, const Value& value);
    rules::Changes acquired(const std::vector<std::string>& item_ids);
    rules::Changes defeated(const std::string& template_id);
    /// For an action that takes the party from one place to another.
    rules::Changes crossing(Place from, Place to);

    /// Adds the triggers for all that was asked for, and for the areas.
    void finish();

    /// Counts toward the limit on what an adventure may be lowered to, past which it throws a `Refusal`.
    void spend(std::size_t size);

private:
    using Audience = std::vector<int>; ///< indexes into `listeners_`, ascending

    struct Arrival {
        rules::VariableId pending; ///< set by the action, so that walking onto the square wakes nothing
        std::set<Place> places;
    };

    void gather(Audience& audience, const std::string& topic) const;
    Audience arrival_audience(int floor, bool enters_dungeon) const;
    rules::Changes pulse(const Audience& audience);
    void wire_areas();
    void wire(const Listener& listener, const rules::Trigger& waking);
    void add(rules::Trigger trigger);

    class Chain;

    rules::Rules& rules_;
    const Adventure& adventure_;
    Ledger& ledger_;
    std::vector<Listener> listeners_;
    std::map<std::string, Audience> topics_;
    std::map<Audience, rules::VariableId> pulses_;
    std::deque<std::pair<Audience, rules::VariableId>> unwired_;
    std::map<Audience, Arrival> arrivals_;
    rules::VariableId carry_;
    std::size_t size_ = 0;
};

} // namespace lintel::osrlib
