#pragma once

#include "pieces/pieces.hpp"

/// Monsters, items and gold, as the referee's notes tell of them.
namespace lintel::pieces {

/// A sheet's amount of gold, raised to suit the party's level: "300 gp".
std::string gold_text(std::int64_t amount, const Staging& staging);

/// "wand of sparks (2d6 to one foe within 60'; 4 charges)"
std::string item_text(std::string_view id, Staging& staging);

/// The `monster_kind` that has an id, or else the default figures, with every fallback filled in.
const Table& kind_fields(std::string_view id, const Overview& overview);
std::string kind_name(std::string_view id, const Overview& overview);

/// A kind's stat line, and the gold that it has.
std::string monster_text(std::string_view kind, bool fights_alone, const Staging& staging);

/// Adds the appendix on each kind of monster that the dungeon has.
void stage_bestiary(Staging& staging);

} // namespace lintel::pieces
