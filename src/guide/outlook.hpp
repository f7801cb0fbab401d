#pragma once

#include "prove/prove.hpp"
#include "run/world/world.hpp"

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

/// The last rest station, or else the start, unless the game is safer from the last safe square or from where the party
/// fell. So dying carries nothing past a one-way door that could strand the party.
Place revival_place(const run::World& world);

} // namespace lintel::guide
