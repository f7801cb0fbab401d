#pragma once

#include "prove/budget.hpp"
#include "prove/model/model.hpp"

#include <vector>

/// A prize is *lost* in a state, short of a win, if the party has not had it and no play from there gets it. That is a
/// softlock of another game: the one that getting the prize wins, and in which nobody wins the real one first.
namespace lintel::prove {

struct LostPrize {
    const rules::Prize* prize = nullptr;
    /// `softlock` if it can be lost, `unfinishable` if no play gets it, or `undecided`.
    Verdict verdict = Verdict::undecided;
    Play loss;
};

/// Those of the prizes that are not sure to stay within reach, in order. After `most` have been found that can be lost,
/// or when the budget runs out, one more is given as `undecided` and the rest are left out.
std::vector<LostPrize> find_lost(const Model& model, std::span<const rules::Prize* const> prizes, int most,
                                 Budget& budget);

} // namespace lintel::prove
