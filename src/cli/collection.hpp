#pragma once

#include "cards/collection.hpp"
#include "run/game.hpp"

#include <string>

namespace lintel::cli {

/// $LINTEL_COLLECTION, or else lintel/collection.toml in the user's data folder.
std::string default_collection_path();

/// Empty if there is no such file. Throws a `Refusal` for one that is damaged or newer.
cards::Collection load_collection(const std::string& path);

/// Throws now what `bank_rewards` would, for a caller whose game has yet to be played.
void require_collection(const std::string& path);

/// Adds a won game's cards to a collection file, once, and says so. Two programs that do this at once take turns.
/// False if the game is not won.
bool bank_rewards(run::Game& game, const std::string& path);

} // namespace lintel::cli
