#pragma once

#include "run/world/world.hpp"

namespace lintel::run {

/// All that is worth trying where the party stands, but for walking: on its square, on each side, and in each
/// subsystem.
List describe_offers(const World& world);

} // namespace lintel::run
