#pragma once

#include "prove/budget.hpp"
#include "prove/model/model.hpp"

#include <optional>
#include <vector>

/// An expectation is *broken* if some play, careful or not, leaves the party on its site while its condition fails.
/// That is a win of another game: the one that being there like that wins, and that a real win merely ends.
namespace lintel::prove {

struct Breach {
    const rules::Expectation* expectation = nullptr;
    std::optional<Play> play; ///< none if the budget ran out before the answer was known
};

/// Those of the rules' expectations that are not sure to hold, in order. It stops after `most`.
std::vector<Breach> find_breaches(const Model& model, int most, Budget& budget);

} // namespace lintel::prove
