#include "kit/catalog.hpp"
#include "osrlib/adventures.hpp"

#include <algorithm>
#include <cstdlib>

namespace lintel {
namespace {

/// Whatever is taken as an adventure can be proven, and is sound again as an export.
void exercise_adventure(const model::Dungeon& dungeon) {
    const auto is_small = [](const model::Floor& floor) { return floor.tiles.cells().size() < 2000; };
    if (!std::ranges::all_of(dungeon.floors, is_small)) {
        return;
    }
    const rules::Rules rules = support::rules_of(dungeon);
    prove::prove(rules, {.budget = 2000});
    Diagnostics losses;
    const Value again = osrlib::write(dungeon, rules, compile::stage(dungeon, kit::catalog()), losses);
    try {
        support::rules_of(support::imported(again));
    } catch (const Refusal& refusal) {
        fmt::print(stderr, "The export is refused: {}\n{}\n", refusal.what(), document::print_json(again));
        std::abort();
    }
}

} // namespace
} // namespace lintel

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    try {
        lintel::exercise_adventure(lintel::support::imported(lintel::document::parse_json({data, size})));
    } catch (const lintel::Refusal&) { // NOLINT(bugprone-empty-catch): a refusal is a good answer
    }
    return 0;
}
