#pragma once

#include "run/world.hpp"

namespace lintel::run {

/// The one way to change variables: lamps light, mechanisms move, and triggers wait for the world to settle.
void change(World& world, const rules::Change& change);
void change(World& world, const rules::Changes& changes);

void set_flag(World& world, const std::string& key, const Value& value);

bool is_done(const World& world, const rules::Action& action);
/// Whether it is still to be done and its needs are met, wherever the party is.
bool can_do(const World& world, const rules::Action& action);
/// Makes its changes and follows it to where it leads. It checks nothing, and has no event of its own.
void do_action(World& world, rules::ActionId action);

/// Ends the game if the party stands on a goal whose needs are met, or the dungeon's own condition holds.
void check_victory(World& world);

/// Turns a walkthrough's "Take the key." into "You take the key."
std::string as_narration(std::string_view instruction);

} // namespace lintel::run
