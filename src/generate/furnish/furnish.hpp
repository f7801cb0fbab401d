#pragma once

#include "generate/plan.hpp"

#include <optional>
#include <string>

namespace lintel::generate {

/// Step 4: all that the deck's theme, puzzle, room, monster, boss, tool and player cards give one dungeon.
/// The pipeline calls these in the order they stand. For `Request::from` it skips `tool`, `furnish` and `populate`.
class Furnisher {
public:
    /// Picks the theme, the boss, the tool and the monsters. `first` is the first floor's layout card, or null.
    /// Throws a `Refusal` for an unknown theme, or a deck that lacks what the settings need.
    Furnisher(const Plan& plan, const cards::LayoutCard* first);

    /// The `tool` thing that becomes the mid-boss room's prize, if the deck has one that the party lacks.
    /// A dungeon too small for a lock has no such room.
    std::optional<model::Thing> tool() const;

    /// After locking and before digging: lays cards in rooms, with `fit` and `claim`.
    void furnish(Plan& plan);

    /// After digging: fills the rooms that no card claimed with monsters, a mid-boss and a boss.
    /// It rewards each plain dead end, for which `focus` is free.
    void populate(Plan& plan);

    /// For stocking, which sets their squares. They draw only from the stream that they are given.
    model::Thing treasure(Random& random) const;
    /// A monster that may be given a key, if the dungeon has such a kind.
    std::optional<model::Thing> key_master(Random& random) const;
    /// The theme's liquid: "water", "acid" or "magma".
    std::string liquid() const;

    /// After stocking: adds the definitions that the dungeon's things name and it lacks.
    void define(Plan& plan) const;
};

} // namespace lintel::generate
