#pragma once

#include "run/game.hpp"

#include <string>
#include <vector>

/// The parts of play that need the prover: hints, revival and the bot.
namespace lintel::guide {

/// The commands `get_hint` and `revive`.
run::Extension extension();

struct Playthrough {
    /// A game that has no victory counts as won at the goal that its proof assumes.
    bool won = false;
    std::string failure;               ///< why not, as a sentence
    std::vector<std::string> commands; ///< lines of JSON, each of which was accepted
};

/// Plays a game to its end from wherever it stands, with a player's commands and `set_flag` for story flags.
Playthrough solve(run::Game& game);

} // namespace lintel::guide
