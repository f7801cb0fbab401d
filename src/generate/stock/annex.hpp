#pragma once

#include "base/random.hpp"
#include "generate/request.hpp"
#include "generate/stock/site.hpp"

#include <optional>
#include <span>
#include <vector>

namespace lintel::generate {

/// A new dead end, to be dug out of spare rock from a room's wall. Adding one cuts nothing off and bypasses nothing.
struct Annex {
    Square host; ///< the square of the old room from which it is entered
    Direction heading{};
    int passage = 1; ///< squares between the two rooms, of which the first is the doorway
    int depth = 0;
    int width = 0; ///< odd, with the passage in the middle

    Square doorway() const { return step(host, heading); }
    /// `inward` counts from 0 at its threshold, and `sideways` to the right of its middle line.
    Square at(int inward, int sideways) const {
        return step(step(host, heading, passage + 1 + inward), clockwise(heading), sideways);
    }
    Rect room() const;
};

/// Finds places for annexes that keep clear of the floor and of each other. It changes nothing.
class Prospector {
public:
    explicit Prospector(const Site& site);

    /// Any wall at all, to start from.
    std::optional<Square> somewhere(Random& random) const;
    /// A place as near a square as may be, for the first of the sizes (width by depth) that has one.
    std::optional<Annex> find(Square near, std::span<const Size> sizes);

private:
    struct Frontage {
        Square host;
        Direction heading;
        int off_centre;
    };

    void set_aside(Rect rect);
    bool is_solid(Rect rect) const;

    const Site* site_;
    std::vector<Frontage> frontages_;
    Grid<std::uint8_t> diggable_;
};

/// Digs it level with its host, but for the squares to `leave`, and hangs its door. No later step adds to it.
void dig_annex(Site& site, const Annex& annex, model::Thing door, std::span<const Square> leave = {});

/// A 3 x 3 annex with treasure in it.
inline constexpr std::array vault_sizes{Size{3, 3}, Size{3, 2}};
void dig_vault(Site& site, const Annex& vault, model::Thing door, model::Thing treasure);

} // namespace lintel::generate
