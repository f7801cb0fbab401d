#pragma once

#include "support/drawing.hpp"
#include "support/sheets.hpp"

#include <fmt/format.h>

namespace lintel::support {

/// A floor in which `P` is a puzzle's stone with the id "p", `0` a block, `_` a plate, `-` ice, `1` to `3` switches in
/// order, `/` a toggling switch, and `X` a goal that needs the puzzle. `,` keeps a square out of the room.
inline std::string puzzle_sheet(std::string_view kind, std::string_view rows, std::string_view fields = "",
                                std::string_view rest = "") {
    return floor_of(rows, fmt::format("P = {{ piece = 'puzzle', kind = '{}', id = 'p'{}{} }}\n"
                                      "0 = {{ piece = 'block' }}\n"
                                      "_ = {{ piece = 'plate' }}\n"
                                      "- = {{ piece = 'ice' }}\n"
                                      "1 = {{ piece = 'switch', order = 1 }}\n"
                                      "2 = {{ piece = 'switch', order = 2 }}\n"
                                      "3 = {{ piece = 'switch', order = 3 }}\n"
                                      "'/' = {{ piece = 'switch' }}\n"
                                      "X = {{ piece = 'goal', needs = 'p' }}\n{}",
                                      kind, fields.empty() ? "" : ", ", fields, rest));
}

} // namespace lintel::support
