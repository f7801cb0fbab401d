#pragma once

#include "model/dungeon.hpp"

namespace lintel::sheet {

/// How far a floor's squares moved when it grew or shrank: the offset at which the old map best matches the new one.
Square shift_between(const model::Floor& before, const model::Floor& after);

} // namespace lintel::sheet
