#pragma once

#include "base/grid.hpp"
#include "base/random.hpp"

#include <cstdint>

namespace lintel::generate {

/// Perlin's gradient noise over a rectangle with its corner at (0, 0), in whole numbers only.
class Noise {
public:
    static constexpr int amplitude = 1024; ///< no value is farther from 0

    /// Hills lie about `period` squares from their valleys.
    Noise(int width, int height, int period, Random& random);

    int at(Square square) const;

private:
    struct Gradient {
        int x = 0;
        int y = 0;
    };

    int period_;
    Square shift_; ///< so that the lattice, where the noise is 0, does not line up with the walls
    Grid<Gradient> gradients_;
    std::vector<int> fades_;
};

} // namespace lintel::generate
