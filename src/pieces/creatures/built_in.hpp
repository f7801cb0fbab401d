#pragma once

#include "model/dungeon.hpp"

#include <set>
#include <span>
#include <string>
#include <string_view>

/// The monsters and items that a sheet may name without defining them.
namespace lintel::pieces {

using Ids = std::set<std::string, std::less<>>;

/// The ids that a dungeon names, and that none of its `[[monster_kind]]` or `[[item]]` tables defines.
Ids undefined_monsters(const model::Dungeon& dungeon);
Ids undefined_items(const model::Dungeon& dungeon);

struct BuiltIn {
    std::string_view id;
    std::string_view fields; ///< as a TOML table
};

/// These are copied from the built-in cards by a test, so that checking a sheet reads no card.
std::span<const BuiltIn> built_in_monsters();
std::span<const BuiltIn> built_in_items();

/// Defines each built-in monster and item that a dungeon names and does not define.
void add_built_in_definitions(model::Dungeon& dungeon);

} // namespace lintel::pieces
