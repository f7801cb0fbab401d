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

/// For things that have no glyph of their own, the likeliest first.
inline constexpr std::u32string_view spare_glyphs = U"1234567890ZYXWVUTSRQPONMLKJIHG(){}[]/|;_-zyxwvutsrqponmlkjihg";

/// The next of the endless glyphs for when those run out: accented letters, and then Chinese characters. Start from 0.
char32_t next_rare_glyph(char32_t glyph);

/// The glyph that drew a thing, or 0 if there is none or it would be misread or could end the map's text.
char32_t drawn_glyph(const model::Thing& thing);

/// A square shows its terrain, else its thing, else a mark, else a thing on an edge. The lowest rank is first.
int rank_on_map(const model::Thing& thing, const compile::Catalog& catalog);

/// Gives each thing its built-in glyph, else the one it was drawn with, else one that suits it.
Lettering letter(const model::Floor& floor, const compile::Catalog& catalog);

} // namespace lintel::sheet
