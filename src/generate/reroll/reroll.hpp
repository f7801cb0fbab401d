#pragma once

#include "generate/generate.hpp"

#include <string_view>

namespace lintel::generate {

/// `request.from` with one room dealt again. What the rest of the dungeon depends on stays in the room, its ways in
/// stay as they are, and the result is proven with no new warning. `room` is as `room_named` takes it.
/// Throws a `Refusal` with the reason if that cannot be done.
Generated reroll(const Request& request, std::string_view room, const compile::Catalog& catalog);

} // namespace lintel::generate
