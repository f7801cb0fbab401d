#pragma once

#include "model/dungeon.hpp"
#include "rules/rules.hpp"

#include <string>
#include <vector>

namespace lintel::formats {

/// A dungeon with rooms and passages but no squares. Entering a room takes all that is in it.
struct Mission {
    struct Room {
        std::string name;
        bool goal = false;
        int small_keys = 0;
        std::vector<std::string> gives; ///< tags such as "K", "I" and "S1"
        SourcePosition source;
    };

    /// One-way.
    struct Passage {
        int from = 0; ///< an index into `rooms`
        int to = 0;
        std::vector<std::string> needs;
        bool spends_key = false; ///< once for all such passages between the same two rooms
        SourcePosition source;
    };

    std::vector<Room> rooms;
    std::vector<Passage> passages;
    int start = 0;
    std::vector<std::string> starts_with;
};

/// Each room becomes an area, each passage an action, and what a room holds a trigger.
rules::Rules lower(const Mission& mission);

/// The same rooms, things and locks as a graph sheet. There the party may leave a thing where it lies.
model::Dungeon graph_sheet_of(const Mission& mission);

} // namespace lintel::formats
