#pragma once

#include "base/grid.hpp"
#include "rules/rules.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace lintel::osrlib {

/// What it takes to play an osrlib adventure in osrlib's own words: its names, its narratives and its commands.
///
/// The proof never reads this. All of it that bears on progress is also lowered to gates, actions and triggers over
/// the variables named here. So the runtime runs `scripts` and `quests` in place of `Rules::triggers`, works `doors`
/// in place of their latches, wins only by a concluding quest, and keeps these variables in step for hints.
struct Adventure final : rules::Script {
    /// osrlib's `requires`. For a flag or an effect, `holds` reads the variables in `flags`.
    struct Requirement {
        rules::Condition holds;
        std::string consumes; ///< the id of an item, of which one is taken each time
        std::string refusal;
        std::string success;
    };

    struct Level {
        std::string dungeon_id;
        int number = 1;
        std::optional<Square> entrance;
        int travel_turns = 0; ///< between its dungeon and the town
        std::vector<std::string> area_ids;
        Grid<int> areas; ///< as large as the level: an index into `area_ids`, or -1
    };

    struct Door {
        bool locked = false;
        bool stuck = false;
        bool starts_open = false;
        Requirement requirement;
        /// If there is one: set while the door stands open other than by the party's hand, and so will not swing shut.
        rules::VariableId left_open;
        rules::VariableId handled; ///< if there is one: osrlib's `opened_by_party`
    };

    struct Transition {
        Place to;
        Direction facing{};
        std::optional<Direction> side; ///< a passage, which `move_party` crosses; any other takes `use_stairs`
        Requirement requirement;
    };

    /// A treasure cache.
    struct Feature {
        std::string id;
        int floor = 1;
        std::optional<Square> at; ///< or else anywhere in `area`
        int area = -1;
        std::vector<std::string> item_ids;
        int coins_gp_value = 0;
        rules::VariableId emptied;
    };

    /// Matches an event whose type is `event_type` and which has all of `fields`, while `conditions` holds.
    /// `item_acquired` is the exception: its field `item_id` is looked for among the event's `item_ids`.
    struct Pattern {
        std::string event_type; ///< location_entered, item_acquired, monster_defeated or flag_set
        Table fields;
        rules::Condition conditions;
    };

    /// osrlib's trigger.
    struct Script {
        std::string id;
        Pattern when;
        rules::VariableId fired; ///< none if it is repeatable
        List consequences;       ///< commands, in which `character_id` may be "@party" or "@first"
        Table narrative;         ///< fired, journal
    };

    struct Objective {
        std::string id;
        std::string name;
        Pattern when;
        bool hidden = false;
        std::optional<Pattern> reveal_when;
        rules::VariableId done;
        Table narrative;
    };

    struct Quest {
        std::string id;
        std::string name;
        std::optional<Pattern> activation;
        std::vector<Objective> objectives;
        bool needs_all = true;
        bool concludes = false;
        List rewards;             ///< commands, as a script's
        rules::VariableId active; ///< set from the start if there is no `activation`
        rules::VariableId done;
        Table narrative;
    };

    struct FlagValue {
        Value value;
        rules::VariableId variable;
    };

    std::vector<Level> levels; ///< one for each floor but the last
    Place town;                ///< the one square of the last floor, and `Rules::start`
    std::map<rules::GateId, Door> doors;
    std::multimap<Place, Transition> transitions;
    std::vector<Feature> features;
    std::vector<Script> scripts;
    std::vector<Quest> quests;

    /// The values that matter, by key. `effect_active{kind}` reads the flag "effect:KIND" as `true`.
    std::map<std::string, std::vector<FlagValue>, std::less<>> flags;
    /// How many the party has of each item that the adventure names.
    std::map<std::string, rules::VariableId, std::less<>> items;
    /// Fights are the referee's. Doing one of these actions, with `use`, reports each template as `monster_defeated`.
    std::map<rules::ActionId, std::vector<std::string>> encounters;

    /// The commands that make true what the proof assumes: a player's first moves, in place of setting story flags.
    List preparations;
    /// The command that does each of `Rules::actions`.
    std::map<rules::ActionId, Table> commands;

    /// The id of the area that holds a square, or nothing.
    std::string_view area_at(Place place) const;
    /// The floor of a level, or 0.
    int floor_of(std::string_view dungeon_id, int level_number) const;
    /// What setting a flag does to the variables.
    rules::Changes setting(std::string_view key, const Value& value) const;
};

} // namespace lintel::osrlib
