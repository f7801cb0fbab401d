#pragma once

#include "sheet/editing/rows.hpp"
#include "sheet/legend.hpp"

#include <map>
#include <set>
#include <string>

namespace lintel::sheet {

/// Equal for things that one glyph can draw, on squares of one shape.
std::string kind_of(const model::Thing& thing);

/// A floor's legend as it was typed. It finds a glyph for each square of the new map, and changes to suit them.
class TypedLegend {
public:
    TypedLegend(const Value& table, Reader& reader, const compile::Catalog& catalog);

    bool has_line(char32_t glyph) const { return written_.contains(glyph); }
    void count_old_uses(const Glyphs& map);

    /// These two are about the old map.
    const Meaning& meaning(char32_t glyph) { return legend_[glyph == 0 ? '#' : glyph]; }
    const std::string& kind(char32_t glyph);

    /// Each of these four gives a glyph for the new map and counts it as used, or gives 0.
    char32_t keep(char32_t glyph);
    /// For a square with nothing on it: the glyph that the author most used for that. It never gives 0.
    char32_t bare_glyph(model::Shape shape);
    /// A glyph that already stands for the thing.
    char32_t known_glyph(const model::Thing& thing, const std::string& kind, model::Shape shape);
    /// Changes the line of `old_glyph` if nothing else needs it, or else adds a line. Call `keep` and `known_glyph`
    /// for the whole map first.
    char32_t new_glyph(const model::Thing& thing, const std::string& kind, model::Shape shape, char32_t old_glyph);

    /// Without the lines whose last use has gone, unless `remarked_lines` has their number in the file.
    Table finish(const std::set<int>& remarked_lines);

private:
    bool stands_for(char32_t glyph, const std::string& kind, model::Shape shape);
    bool is_free(char32_t glyph) const;
    char32_t free_glyph(const model::Thing& thing, bool must_be_drawn);
    void add_line(char32_t glyph, Value entry);

    const compile::Catalog& catalog_;
    Table table_;
    Legend legend_;
    std::set<char32_t> written_; ///< the glyphs that have a line
    std::set<char32_t> used_;    ///< on the new map
    std::map<char32_t, std::string> kinds_;
    std::map<model::Shape, char32_t> bare_glyphs_;
    /// The glyph that the legend, old or new, has for each kind of thing.
    std::map<std::pair<std::string, model::Shape>, char32_t> glyphs_;
    char32_t rare_ = 0;
};

} // namespace lintel::sheet
