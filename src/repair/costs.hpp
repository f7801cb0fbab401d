#pragma once

/// How much each kind of edit changes a level. A fix is ranked by the sum of its edits and its penalties, least first.
namespace lintel::repair::cost {

// Set right what is there
inline constexpr int longer_timer = 8;
inline constexpr int turned_door = 8;
inline constexpr int level_step = 8;
inline constexpr int other_power = 8;
inline constexpr int missing_part = 8;
inline constexpr int closed_gap = 8;
inline constexpr int narrower_gap = 9;
inline constexpr int raised_count = 9;
inline constexpr int repeatable = 9;
inline constexpr int room_resets = 9;
inline constexpr int moved_thing = 10;
inline constexpr int moved_landing = 10;
inline constexpr int thawed_ice = 10;
inline constexpr int opened_wall = 11;
inline constexpr int reversible = 13;
inline constexpr int locked_door = 13;
inline constexpr int filled_square = 14;
inline constexpr int moved_creature = 14;
inline constexpr int moved_control = 15;
inline constexpr int lower_price = 16;
inline constexpr int two_way = 16;
inline constexpr int raised_start = 18;

// Add something
inline constexpr int new_key = 11;
inline constexpr int refill = 14;
inline constexpr int tunnel = 14;
inline constexpr int new_condition = 18;
inline constexpr int release = 16;
inline constexpr int new_door = 18;
inline constexpr int bridge = 18;
inline constexpr int new_link = 20;
inline constexpr int new_control = 22;
inline constexpr int new_power = 22;

// Take something away
inline constexpr int removed_ledge = 30;
inline constexpr int removed_thing = 45;
/// A fix with an edit or a penalty of this much is offered only if there is no other.
inline constexpr int last_resort = 80;
inline constexpr int guarded_goal = 90;
inline constexpr int removed_lock = 100;
inline constexpr int easier_goal = 110;

// Surcharges
inline constexpr int each_edit = 5;
inline constexpr int each_square = 2;
inline constexpr int new_piece = 3; ///< the level has no other of its kind
inline constexpr int oddity = 8;    ///< such as stairs that stay on one floor

// Penalties, for what the mended level turns out to be like
inline constexpr int first_needless_lock = 50;
inline constexpr int each_needless_lock = 5;
inline constexpr int lost_ground = 30;  ///< the party can no longer go everywhere that it could
inline constexpr int each_blemish = 15; ///< a warning, or a secret door that must be found

} // namespace lintel::repair::cost
