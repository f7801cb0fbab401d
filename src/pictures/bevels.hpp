#pragma once

#include "pictures/outline.hpp"
#include "scene/plan.hpp"

#include <set>

/// Where a room's wall climbs by small steps it is drawn as a slant, so that an octagon or a cave looks like one. The
/// slant only takes from the rock: every open square is still shown whole.
namespace lintel::pictures {

/// The squares of rock that the loops' slants cut through.
std::set<Square> bevelled_rock(const scene::Plan& plan, const std::vector<Loop>& loops);

/// The loops without the inner corners of their steps.
std::vector<Loop> bevelled(const scene::Plan& plan, std::vector<Loop> loops);

} // namespace lintel::pictures
