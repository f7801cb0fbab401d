#pragma once

#include "compile/compile.hpp"
#include "model/dungeon.hpp"

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

/// Finds small edits that make a dungeon proven. docs/fixes.md says how.
namespace lintel::repair {

/// A square that a fix changes.
struct Touch {
    enum class Kind { added, removed, changed };

    Place at;
    Kind kind = Kind::changed;

    friend bool operator==(const Touch&, const Touch&) = default;
};

struct Fix {
    std::string text; ///< a sentence for each edit, and one for the locks that it makes needless
    model::Dungeon dungeon;
    std::vector<Touch> touches;
};

struct Options {
    int most = 3;
    /// Counts work, never time: the states of each proof, and the size of each dungeon that is tried.
    std::int64_t budget = 1'000'000;
    /// Parts that the party brings, beyond the dungeon's own `starts_with`.
    std::vector<std::string> have;
    /// Checks and lowers a dungeon as its verdict is to be judged.
    std::function<compile::Compiled(model::Dungeon)> lower;
};

/// Best first. There are none for a dungeon that is proven or undecided. Nor are there for one that breaks a rule,
/// unless it only lacks a part that something needs.
std::vector<Fix> find_fixes(const model::Dungeon& dungeon, const compile::Catalog& catalog, const Options& options);

} // namespace lintel::repair
