#pragma once

#include "compile/piece.hpp"
#include "model/dungeon.hpp"
#include "sheet/reader.hpp"

#include <map>
#include <optional>

namespace lintel::sheet {

/// What a character on a map stands for.
struct Meaning {
    bool known = true;
    model::Shape shape = model::Shape::floor;
    std::optional<model::Thing> thing;
    bool is_terrain = false;
    std::uint16_t terrain = 0; ///< its number on this floor, once it has been painted
    int uses = 0;
};

Meaning built_in_meaning(char32_t glyph, const compile::Catalog& catalog);

/// Whether the thing is painted on its square.
bool is_terrain(const model::Thing& thing, const compile::Catalog& catalog);

/// The glyphs of one floor. A built-in one is looked up when it is first met.
class Legend {
public:
    explicit Legend(const compile::Catalog& catalog) : catalog_(catalog) {}

    void define(char32_t glyph, Meaning meaning) { meanings_[glyph] = std::move(meaning); }
    bool has(char32_t glyph) const { return meanings_.contains(glyph); }
    const std::map<char32_t, Meaning>& meanings() const { return meanings_; }

    Meaning& operator[](char32_t glyph) {
        if (last_ == nullptr || glyph != last_glyph_) { // maps are mostly runs of one glyph
            const auto [found, is_new] = meanings_.try_emplace(glyph);
            if (is_new) {
                found->second = built_in_meaning(glyph, catalog_);
            }
            last_ = &found->second;
            last_glyph_ = glyph;
        }
        return *last_;
    }

private:
    const compile::Catalog& catalog_;
    std::map<char32_t, Meaning> meanings_;
    Meaning* last_ = nullptr;
    char32_t last_glyph_ = 0;
};

Legend read_legend(const Value& table, Reader& reader, const compile::Catalog& catalog, Diagnostics& diagnostics);

} // namespace lintel::sheet
