#pragma once

#include "generate/furnish/cast.hpp"
#include "generate/furnish/fitting.hpp"

#include <span>
#include <string>
#include <vector>

/// Laying one card on a floor, for a new dungeon or for a room that is dealt again.
namespace lintel::generate {

/// What a card's own ids start with, the `times`th time that a dungeon has it.
std::string prefix_for(const cards::RoomCard& card, int times);

/// Draws the card with its maze, declares its state, and adds its room to the end of the floor's.
void draw_card(const Fitted& fitted, const cards::Setting& setting, Random& random, model::Dungeon& dungeon);

/// The card's squares of one role, as they lie on the floor.
std::vector<Cast::Post> posts_of(const cards::Placing& placing, cards::Role role);

/// Whether a swimmer could start on a square.
bool is_by_liquid(const model::Floor& floor, Square square);

/// An islet is only there for a monster to start on, so each that has none is flooded.
void sink_empty_islets(std::span<const Cast::Post> posts, model::Floor& floor);

/// A chest, on no square yet.
model::Thing chest_from(const cards::Deck& deck, Random& random);

/// How deep a floor lies in its dungeon, for a `Cast::Call`.
int depth_percent_of(int floor, const model::Dungeon& dungeon);

} // namespace lintel::generate
