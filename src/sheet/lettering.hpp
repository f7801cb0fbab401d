#pragma once

#include "compile/piece.hpp"
#include "model/dungeon.hpp"

#include <map>
#include <string>
#include <vector>

namespace lintel::sheet {

/// A floor as a sheet draws it.
struct Lettering {
    std::string map;                        ///< a line for each row
    std::map<char32_t, std::string> legend; ///< each glyph's table, printed
    std::vector<const model::Thing*> rest;  ///< the things that the map cannot show, in their order
};

/// Gives each thing its built-in glyph, else the one it was drawn with, else one that suits it.
Lettering letter(const model::Floor& floor, const compile::Catalog& catalog);

} // namespace lintel::sheet
