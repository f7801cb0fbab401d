#pragma once

#include "generate/reroll/vacancy.hpp"

#include <span>
#include <string_view>

/// Keeps a dungeon's rumours true when one of its rooms is dealt again.
namespace lintel::generate {

struct ChangedRoom {
    int floor = 1;
    const Vacancy& vacancy;
    std::span<const model::Thing> staying; ///< on their old squares
    std::string_view old_name;
    std::string_view name;
};

/// A rumour about a thing that stays follows it, and gets the room's new name. The others about the room are dropped.
void mend_rumours(model::Dungeon& dungeon, const ChangedRoom& room);

/// For a room that keeps its squares.
void drop_rumours_of_changed_things(model::Dungeon& dungeon, const model::Dungeon& before, int floor);

} // namespace lintel::generate
