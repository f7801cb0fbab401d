#pragma once

#include "rules/bestiary.hpp"
#include "run/world/world.hpp"

#include <functional>
#include <map>
#include <optional>

/// What the map means to something that looks, strikes or walks. Distances are in steps.
namespace lintel::creatures {

/// Whether the line between two centres is short enough, touches no rock or thin wall, and crosses no shut door and
/// no smoke. Smoke does not hide a neighbour.
bool sees(const run::World& world, Place from, Place to, int range);

/// Whether a blow can be struck: on the same square, or the next with no wall or shut door between.
bool is_in_reach(const run::World& world, Place from, Place to);

/// Whether something that moves in this way can be on the square's ground.
bool suits(const run::World& world, rules::Species::Movement movement, Place place);

/// The first step of a shortest way to a square that `is_goal`, within `radius` of `centre`.
/// Nothing if there is no way, or `from` is such a square.
std::optional<Direction> first_step(Place from, Square centre, int radius, const std::function<bool(Place)>& is_goal,
                                    const std::function<bool(Place, Direction)>& can_step);

/// The stretches of squares that `rules::is_joined` joins, divided at every door. To the proof, all the squares of one
/// are the same, so what is dropped anywhere in one can be got exactly when it could have been got where it started.
class Stretches {
public:
    explicit Stretches(const run::World& world) : world_(world) {}

    bool are_joined(Place one, Place other) const;

private:
    const Grid<int>& numbers(int floor) const;

    const run::World& world_;
    mutable std::map<int, Grid<int>> numbers_; ///< for the floors that have been asked about
    mutable std::size_t changed_cells_ = 0;    ///< when those were worked out
};

} // namespace lintel::creatures
