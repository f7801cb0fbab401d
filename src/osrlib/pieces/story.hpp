#pragma once

#include "base/diagnostic.hpp"
#include "base/value.hpp"
#include "model/dungeon.hpp"
#include "osrlib/adventure.hpp"

#include <optional>
#include <string>
#include <vector>

/// The pieces of an osrlib adventure. They refer to each other, so they are read and lowered together.
namespace lintel::osrlib {

/// osrlib's condition. An effect is the flag "effect:KIND" being true.
struct Demand {
    bool is_item = false;
    std::string name; ///< an item's id or a flag's key
    Value value;
    bool consumes = false;
};

struct Toll {
    std::optional<Demand> demand;
    std::string refusal;
    std::string success;
};

/// osrlib's pattern, with its conditions.
struct Cue {
    enum class Kind { area, level, dungeon, town, item, monster, flag };

    Kind kind = Kind::town;
    std::string name; ///< of the area, item, monster template or flag
    std::string dungeon_id;
    int level_number = 0;
    int floor = 0; ///< 0 if there is no such level
    Value value;   ///< a flag's; null for any
    std::vector<Demand> conditions;
};

struct Consequence {
    enum class Kind { set_flag, set_door_state, place_party, grant_item, spawn_monsters, other };

    Kind kind = Kind::other; ///< one that would be rejected is `other` too
    std::string name;        ///< of the flag, item or monster template
    Value value;
    int receivers = 0; ///< how many members are each granted `quantity` of an item
    int quantity = 0;
    Place at;
    Direction side{};
    std::optional<bool> open;
    std::optional<bool> wedged;
    Value command;
};

/// An adventure as its pieces tell it, checked, and with its levels found.
struct Story {
    struct Door {
        Place at;
        Direction side{};
        bool secret = false;
        bool locked = false;
        bool stuck = false;
        bool starts_open = false;
        Toll toll;
        rules::Origin origin;
    };

    struct Transition {
        Place at;
        std::string kind;
        Place to;
        Direction facing{};
        std::optional<Direction> side;
        Toll toll;
        rules::Origin origin;
    };

    struct Cache {
        Place at;
        std::string id;
        bool fills_area = false;
        std::vector<std::string> item_ids;
        int coins_gp_value = 0;
        rules::Origin origin;
    };

    struct Encounter {
        Place at;
        std::vector<std::string> templates;
        std::optional<Demand> demand;
        rules::Origin origin;
    };

    struct Script {
        std::string id;
        Cue when;
        bool repeatable = false;
        std::vector<Consequence> consequences;
        Table narrative;
        rules::Origin origin;
    };

    struct Objective {
        std::string id;
        std::string name;
        Cue when;
        bool hidden = false;
        std::optional<Cue> reveal_when;
        Table narrative;
    };

    struct Quest {
        std::string id;
        std::string name;
        std::optional<Cue> activation;
        std::vector<Objective> objectives;
        std::vector<Consequence> rewards;
        bool needs_all = true;
        bool concludes = false;
        Table narrative;
        rules::Origin origin;
    };

    Adventure map; ///< only its levels and its town
    std::vector<std::string> own_items;
    std::vector<Door> doors;
    std::vector<Transition> transitions;
    std::vector<Cache> caches;
    std::vector<Encounter> encounters;
    std::vector<Place> slides; ///< traps that would move the party
    std::vector<Script> scripts;
    std::vector<Quest> quests;
};

/// Whole only if no error is added to `diagnostics`.
Story read_story(const model::Dungeon& dungeon, Diagnostics& diagnostics);

} // namespace lintel::osrlib
