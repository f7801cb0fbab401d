#pragma once

#include "compile/overview.hpp"

#include <string_view>

namespace lintel::generate {

struct NamedRoom {
    int floor = 1;
    const compile::FloorPlan::Room* room = nullptr;
};

/// The room with this id, number or name. "2:7" is room 7 of floor 2. Throws a `Refusal` unless there is just one.
NamedRoom room_named(const compile::Overview& overview, std::string_view name);

} // namespace lintel::generate
