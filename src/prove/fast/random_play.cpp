#include "prove/fast/random_play.hpp"

#include "base/random.hpp"
#include "prove/explain/shortening.hpp"
#include "prove/fast/goal_search.hpp"

#include <algorithm>

namespace lintel::prove {
namespace {

/// A rash player goes for what cannot be undone, and for what was found last, and so leaves much behind.
MoveId pick(const Analysis& analysis, std::vector<MoveId> choices, int rashness, Random& random) {
    const auto is_safe = [&](MoveId move) { return !analysis.is_irreversible(move); };
    if (random.chance(rashness, 4) && !std::ranges::all_of(choices, is_safe)) {
        std::erase_if(choices, is_safe);
    }
    return random.chance(1, 2) ? choices.back() : random.pick(choices);
}

} // namespace

Loss find_loss_by_chance(const Analysis& analysis, Budget& budget) {
    Closure closure(analysis.network, analysis.traits, analysis.free_for_losing(), budget);
    WinFinder wins(analysis, budget);
    for (Random random;;) {
        budget.count_state();
        closure.begin(analysis.network.start);
        NodeId at = analysis.network.start.at;
        const int rashness = random.below(4);
        for (int turns = 1 + random.below(analysis.network.variable_count() + 1); turns > 0; --turns) {
            std::vector<MoveId> choices = closure.open_choices(false);
            if (choices.empty()) {
                break;
            }
            budget.count_work(16 + std::ssize(choices));
            at = closure.choose(pick(analysis, std::move(choices), rashness, random));
        }
        if (closure.can_win() || wins.can_win({at, closure.values()})) {
            continue;
        }
        if (const std::optional<Play> play = play_that_loses(analysis, closure.trace(), budget)) {
            return {.play = original_play(analysis.network, *play)};
        }
    }
}

} // namespace lintel::prove
