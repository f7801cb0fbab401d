#pragma once

#include "rules/primitives.hpp"

#include <map>
#include <string>
#include <vector>

namespace lintel::rules {

/// A kind of monster.
struct Species {
    enum class Movement { walks, swims, flies };

    struct Drop {
        std::string item;
        int percent = 100;
    };

    std::string name;
    int hit_points = 0;
    int damage = 0; ///< a blow does from half to all of it
    int armour = 0;
    Milliseconds between_blows = 0;
    int speed_mm_per_s = 0;
    Movement movement = Movement::walks;
    int sight = 0; ///< in steps
    bool is_boss = false;
    int price = 0;
    int gold = 0;
    std::vector<Drop> drops;
    std::string colour;
    std::string shape;
};

/// A kind of item. The enumerators are in the order of the piece's choices.
struct Item {
    enum class Kind { weapon, armour, potion, scroll, wand, spell, thrown, ally };
    enum class Effect {
        heal,
        power,
        blink,
        telekinesis,
        phase,
        dig,
        vaporize,
        sleep_gas,
        sleep_dart,
        blast,
        fight,
        none
    };

    std::string name;
    std::string description;
    Kind kind = Kind::potion;
    Effect effect = Effect::none;
    int amount = 0;
    std::string power;
    Milliseconds lasts = 0;
    int range = 0; ///< in steps
    int charges = 0;
    Milliseconds recharge = 0;
};

struct Loot {
    std::vector<std::string> items;
    int gold = 0;
};

/// The figures that play needs and the proof does not.
struct Bestiary {
    struct Party {
        std::string god;
        bool god_minds_killing = false;
        bool god_minds_theft = false;
        Milliseconds par = 0; ///< 0 for none
        Loot brings;
        std::vector<std::string> rewards;
    };

    std::map<std::string, Species, std::less<>> species; ///< has the kind of every creature
    std::map<std::string, Item, std::less<>> items;
    std::map<VariableId, Loot> chests; ///< by the variable that opening one sets
    std::optional<Party> party;
};

} // namespace lintel::rules
