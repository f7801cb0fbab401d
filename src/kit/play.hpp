#pragma once

#include "kit/read.hpp"
#include "run/game.hpp"

#include <lintel/options.hpp>
#include <string_view>

namespace lintel::kit {

/// What every game has beyond the runtime's own commands and events.
std::vector<run::Extension> extensions();

/// Throws a `Refusal` for a dungeon that breaks a rule. Its verdict does not matter.
/// Faults of `options.party` are reported under `party_path`.
/// `progress` is one as it was written, in place of the options' own.
run::Game start_game(const Reading& reading, const GameOptions& options = {}, const std::string& party_path = "party",
                     const Value& progress = {});

/// Throws a `Refusal` for a save that is damaged or newer.
run::Game load_game(std::string_view save);

/// Runs the game's log again. Throws a `Refusal` unless it ends in the same state.
void replay(const run::Game& game);

} // namespace lintel::kit
