#pragma once

#include "base/diagnostic.hpp"
#include "compile/piece.hpp"
#include "compile/ruleset.hpp"
#include "model/dungeon.hpp"
#include "rules/rules.hpp"
#include "scene/scene.hpp"

#include <optional>

namespace lintel::compile {

struct Compiled {
    Diagnostics diagnostics;           ///< every fault that needs no search to find, in the order of the file
    std::optional<rules::Rules> rules; ///< unless one of them is an error
};

/// Checks a dungeon against the rules of its pieces, and lowers it to primitives.
Compiled compile(const model::Dungeon& dungeon, const Catalog& catalog);

/// The errors and warnings that one floor shows by itself, for a fraction of the cost of `compile`. It leaves out all
/// that could depend on another floor: starts, goals, stairs, where a chute ends, and parts that are not on this one.
/// Nor does it solve puzzles.
Diagnostics check_floor(const model::Floor& floor, int number, const Catalog& catalog,
                        const model::Settings& settings = {});

/// What a dungeon looks like. It may have faults: a thing that cannot be understood gets a plain look.
/// Puzzles get their solutions only if `lowered` is given.
scene::Scene stage(const model::Dungeon& dungeon, const Catalog& catalog, const Ruleset& ruleset = {},
                   const rules::Rules* lowered = nullptr);

} // namespace lintel::compile
