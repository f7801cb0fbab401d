#pragma once

#include "compile/overview.hpp"
#include "generate/reroll/vacancy.hpp"

#include <set>
#include <string>
#include <vector>

namespace lintel::generate {

/// What the rest of a dungeon needs of one room, and so what must outlast the room's card.
struct Ties {
    /// Keys, levers, the start, a monster that carries something, and the like. The one that suits the square for the
    /// prize best is first. None still needs the old puzzle.
    std::vector<model::Thing> moved;
    std::vector<model::Thing> fixed;    ///< stairs and lifts, which line up with another floor's
    std::vector<Square> anchors;        ///< their squares, and those on which the party lands
    std::vector<int> loose;             ///< monsters and chests that nothing depends on, as indices into the things
    std::vector<std::string> own_state; ///< which nothing outside the room names
    std::set<std::string> names_in_use; ///< ids and state of the rest of the dungeon
    bool has_puzzle = false;
    bool keeps_seal = false;
    /// It bars a way, or is a part of a mechanism outside it. No card can take its place.
    bool is_obstacle = false;
};

Ties ties_of(const compile::Overview& overview, int floor, const compile::FloorPlan::Room& room,
             const Vacancy& vacancy);

} // namespace lintel::generate
