#pragma once

#include "prove/prove.hpp"
#include "run/world.hpp"

namespace lintel::guide {

/// What the prover makes of a game as it stands.
struct Outlook {
    enum class Status { won, winnable, lost, undecided };

    Status status = Status::undecided;
    /// A way to win, with paths. If it starts with a race, the party has to follow that path at once.
    std::vector<prove::Step> steps;
    std::vector<std::string> assumes;
};

/// For a party that is dead, this is the outlook from where it would revive.
Outlook outlook_of(const run::World& world);

/// The last rest station, or else the start, if the game can be won from there; otherwise the last safe square.
Place revival_place(const run::World& world);

} // namespace lintel::guide
