#pragma once

#include "compile/piece.hpp"
#include "model/dungeon.hpp"

/// What can be settled only when all of a floor is laid.
namespace lintel::formats::editor {

/// Whether a game may put it on a wall, for the player to use from the square in front: a button, a sign, a chest.
bool may_be_on_wall(const compile::Piece& piece);

/// Moves each such thing that is in the rock to the floor in front of it. Where the wall has two sides and the thing
/// names neither, that is an error: the wrong one could open a door from behind.
void move_off_walls(model::Floor& floor, int number, const compile::Catalog& catalog, Diagnostics& diagnostics);

/// Makes rock of the open squares that walls cut off from every thing. The thin walls beside them go.
void fill_outside(model::Floor& floor, const compile::Catalog& catalog);

} // namespace lintel::formats::editor
