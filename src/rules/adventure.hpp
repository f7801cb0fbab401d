#pragma once

#include "base/value.hpp"
#include "rules/primitives.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace lintel::rules {

/// What osrlib's wire format knows about a dungeon beyond its primitives: names, refusals and scripts.
/// Only the runtime reads it. All that bears on progress is in the primitives too, where the prover finds it.
struct Adventure {
    struct Town {
        std::string name;
        std::map<std::string, int> travel_turns; ///< by dungeon id
    };

    struct Level {
        std::string dungeon_id;
        int number = 1;
        std::optional<Square> entrance;
    };

    /// The runtime keeps `variable` set exactly while the flag equals `value`, or has any value if that is null.
    /// A variable named "flag:<key>" that is not listed here follows the value `true`.
    struct Flag {
        std::string key;
        Value value;
        VariableId variable;
    };

    /// The runtime keeps `count` equal to the number that the party carries.
    struct Item {
        std::string id;
        std::string name;
        VariableId count;
    };

    /// osrlib's `requires`.
    struct Toll {
        Condition needs;
        std::string consumes; ///< an item's id, or empty
        std::string refusal;
        std::string success;
    };

    /// In play, these stand in for the gate's latches.
    struct Door {
        bool locked = false;
        bool stuck = false;
        bool starts_open = false;
        Toll toll;
        VariableId lifted; ///< if there is one: follows the door's `unlocked`
        VariableId ajar;   ///< if there is one: set while the door is open and will not swing shut
    };

    /// In play, the toll stands in for the action's `needs` and `changes`.
    struct Transition {
        Direction facing{};
        std::optional<Direction> side; ///< for a passage, which `move_party` crosses
        Toll toll;
    };

    /// What `take_treasure` takes. In play, its items stand in for the action's `changes`.
    struct Cache {
        std::string id;
        std::vector<std::string> items;
        int coins_gp = 0;
        RoomId area; ///< if there is one: it can be taken anywhere in that area
    };

    /// In play, `commands` stand in for the trigger's `changes` and `leads_to`. Its `needs` and `once` still apply.
    struct Script {
        std::string source; ///< "trigger:lever", "quest:through"
        /// If not empty, it fires on each event that has all these fields, in place of `on_entering` and
        /// `on_setting`. A list matches if it holds the value: {event_type = "item_acquired", item_ids = "token"}.
        Table cue;
        List commands; ///< as on the wire, with "@party" and "@first" left in
        std::string fired;
        std::string journal;
    };

    std::optional<Town> town;  ///< a game starts there if there is one
    std::vector<Level> levels; ///< one for each floor; if there are none, floor n is level n of `Rules::id`
    std::vector<Flag> flags;
    std::vector<Item> items;
    std::map<GateId, Door> doors;
    std::map<ActionId, Transition> transitions;
    std::map<ActionId, Cache> caches;
    std::map<TriggerId, Script> scripts;
};

} // namespace lintel::rules
