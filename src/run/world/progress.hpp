#pragma once

#include "run/world/world.hpp"

/// The runtime's side of `rules::step`. Every change to the party's place or to a variable is made by `perform`.
namespace lintel::run {

/// How the party's coming to a place is told, and what else goes with it.
struct Telling {
    enum class Way {
        step,     ///< it has crossed an edge, and keeps its position
        journey,  ///< as by stairs: it is on the square's centre, and doors swing shut on a floor that it has left
        placement ///< as by the referee: no door moves, and no area is announced
    };

    Way way = Way::journey;
    std::string narrative; ///< told on coming to another floor
};

/// Makes a move that the caller has judged: lamps light, mechanisms move, triggers fire, and a bad landing kills.
void perform(World& world, const rules::Move& move, const Telling& telling = {});

/// A move that only changes variables. A change to no variable does nothing.
void change(World& world, const rules::Change& change);
void change(World& world, const rules::Changes& changes);
/// Unless it is so already.
void set_variable(World& world, rules::VariableId variable, bool is_set);
void set_flag(World& world, const std::string& key, const Value& value);
/// A move that only puts the party on the centre of a square.
void relocate(World& world, Place to, const Telling& telling = {});

/// Stairs or a chute.
bool is_journey(const rules::Action& action);
bool is_done(const World& world, const rules::Action& action);
/// Whether it is still to be done and its needs are met, wherever the party is.
bool can_do(const World& world, const rules::Action& action);
/// It checks nothing, and has no event of its own.
void do_action(World& world, rules::ActionId id);

/// Whether it is ground that stays safe, and no doorway: a revived party has no potion in it, and would be caught.
bool is_safe_to_revive_on(const World& world, Place place);
/// Whether the party has been in smoke that it could only cross by holding its breath. It may have to do so again.
bool has_held_breath(const World& world);

void win(World& world);
/// Ends the game if the rules say that it is won.
void check_victory(World& world);

/// The part of a condition that does not hold, to follow "until": "the water is low".
std::string what_is_lacking(const World& world, const rules::Condition& needs);
/// Turns a walkthrough's "Take the key." into "You take the key."
std::string as_narration(std::string_view instruction);

} // namespace lintel::run
