#pragma once

#include "run/world.hpp"

namespace lintel::run {

/// The one way to change variables: lamps light, mechanisms move, and triggers fire.
/// A change to no variable does nothing.
void change(World& world, const rules::Change& change);
void change(World& world, const rules::Changes& changes);
/// Unless it is so already.
void set_variable(World& world, rules::VariableId variable, bool is_set);

void set_flag(World& world, const std::string& key, const Value& value);

/// Stairs or a chute.
bool is_journey(const rules::Action& action);
bool is_done(const World& world, const rules::Action& action);
/// Whether it is still to be done and its needs are met, wherever the party is.
bool can_do(const World& world, const rules::Action& action);
/// Makes its changes and follows it to where it leads. It checks nothing, and has no event of its own.
void do_action(World& world, rules::ActionId id);
/// A fall onto unsafe ground is a death.
void carry_to(World& world, Place to, bool is_fall);

Rejection refused_by(const rules::Adventure::Requirement& requirement, std::string code, Table params);

void win(World& world);
/// Ends the game if the party stands on a goal whose needs are met, or the dungeon's own condition holds.
void check_victory(World& world);

/// Turns a walkthrough's "Take the key." into "You take the key."
std::string as_narration(std::string_view instruction);

} // namespace lintel::run
