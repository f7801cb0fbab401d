#pragma once

#include "compile/piece.hpp"
#include "generate/mission/mission.hpp"
#include "generate/request.hpp"
#include "model/dungeon.hpp"
#include "prove/prove.hpp"
#include "rules/rules.hpp"

#include <span>
#include <string_view>

namespace lintel::generate {

/// A dungeon, and what the checker made of it.
struct Generated {
    model::Dungeon dungeon;
    std::optional<rules::Rules> rules; ///< unless it broke a rule
    Diagnostics diagnostics;           ///< of the compiler and the prover
    std::optional<prove::Verdict> verdict;
    std::vector<std::string> layouts; ///< the id of each floor's card; none for floors that were only stocked
    int undone = 0;                   ///< stocking steps and plans that were given up because the whole proof failed
    Diagnostics card_warnings;        ///< where cards did not fit. They are no fault of the dungeon's.

    Mission mission; ///< with no areas, for floors that were only stocked
    /// That of the user's graph, if it is not proven with no warnings. The dungeon is then held to it instead.
    std::optional<prove::Verdict> flawed_graph;

    /// Proven, with no warnings; or else as flawed as the graph that it was laid out from.
    bool is_sound() const;
};

/// Deals a dungeon that is proven, with no warnings. Throws a `Refusal` with the reason if the request cannot be met.
Generated generate(const Request& request, const compile::Catalog& catalog);

/// The same, but a dungeon that the checker faults is returned with its faults, as a survey needs.
Generated attempt(const Request& request, const compile::Catalog& catalog);

/// Compiles and proves a dungeon, into `result`. Its `dungeon` is left as it is.
void check(const model::Dungeon& dungeon, const compile::Catalog& catalog, Generated& result);

/// Throws a `Refusal`: a first line that says what became of the request, and then the dungeon's faults.
[[noreturn]] void refuse_unsound(const Generated& checked, std::string code, std::string message, std::string advice);

/// The names that `Request::without` takes, in the order that the steps run.
std::span<const std::string_view> stocking_steps();

} // namespace lintel::generate
