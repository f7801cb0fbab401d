#pragma once

#include "prove/play_search.hpp"

#include <optional>

namespace lintel::prove {

/// Every move of one play, in order, from the start.
struct Walk {
    std::vector<Deed> deeds;
    State end;
};

/// A search's deeds come in no order that one could walk, and include all that was there to take. These two play them
/// out move by move, on the network alone, and leave out each one that the outcome does not need.
/// They give nothing if the deeds do not lead to that outcome.

std::optional<Walk> walk_to_win(const Analysis& analysis, const std::vector<Deed>& deeds);

/// It ends with the move that loses the game.
std::optional<Walk> walk_to_loss(const Analysis& analysis, const std::vector<Deed>& deeds, Budget& budget);

} // namespace lintel::prove
