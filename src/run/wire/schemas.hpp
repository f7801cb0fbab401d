#pragma once

#include "run/wire/wire.hpp"

/// JSON Schemas for a game with these extensions, made from the declarations that the game itself reads.
namespace lintel::run {

/// The plain form of each command. The parser also coerces.
Value command_schema(std::vector<Extension> extensions);
/// One event. `$defs/result` is the line that holds them.
Value event_schema(std::vector<Extension> extensions);
Value save_schema(std::vector<Extension> extensions);

} // namespace lintel::run
