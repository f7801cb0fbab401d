#pragma once

#include "compile/piece.hpp"
#include "model/dungeon.hpp"
#include "rules/rules.hpp"

#include <optional>
#include <string>

/// A level in three dimensions, for a game engine. docs/engines.md describes its nodes.
namespace lintel::formats::gltf {

/// A .glb file of one floor, or of all. `rules` are the dungeon's own.
std::string write(const model::Dungeon& dungeon, const compile::Catalog& catalog, const rules::Rules& rules,
                  std::optional<int> only_floor, Diagnostics& losses);

} // namespace lintel::formats::gltf
