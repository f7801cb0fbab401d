#pragma once

#include "puzzles/mechanics.hpp"

#include <vector>

namespace lintel::puzzles {

/// Steers the search: a guess at the pushes and presses that a setting is from being solved.
class Estimate {
public:
    explicit Estimate(const Board& board);

    /// Nothing, only where the setting certainly cannot be solved.
    std::optional<int> operator()(const Setting& setting) const;

private:
    /// What some presses, taken together, flip.
    struct Combination {
        std::uint32_t flips = 0;
        std::uint32_t presses = 0;
    };

    std::vector<int> pushes_to(int plate) const;
    Combination reduced(Combination combination) const;
    std::optional<int> pushes_left(const Blocks& blocks) const;
    std::optional<int> presses_left(std::uint32_t lit) const;

    const Board* board_;
    std::vector<std::vector<int>> pushes_; ///< for each plate, from each square, with no other block in the way
    std::vector<Combination> basis_;       ///< in echelon form, over GF(2)
};

} // namespace lintel::puzzles
