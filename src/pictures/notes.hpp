#pragma once

#include "pictures/atlas.hpp"

namespace lintel::pictures {

/// One paragraph of the referee's notes. Its text is printable.
struct Block {
    enum class Kind {
        title,
        heading,    ///< a floor, or the solution
        subheading, ///< a room
        paragraph,
        aside, ///< a room's size, light and air
        item,
        step ///< its lead is its number
    };

    Kind kind = Kind::paragraph;
    std::string text;
    std::string lead;             ///< in bold, before the text
    const Chart* chart = nullptr; ///< the floor that a heading opens
};

/// Each room, what is in it and the ways out; then the locks; and last the solution, if there is one.
std::vector<Block> notes(const Atlas& atlas);

} // namespace lintel::pictures
