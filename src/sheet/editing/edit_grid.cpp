#include "document/splice.hpp"
#include "document/text.hpp"
#include "sheet/fence.hpp"
#include "sheet/sheet.hpp"

#include <algorithm>

namespace lintel::sheet {
namespace {

/// 0 where no built-in glyph will do.
Grid<char> built_in_glyphs(const model::Floor& floor, const compile::Catalog& catalog) {
    Grid<char> glyphs(floor.tiles.width(), floor.tiles.height());
    for (const Square square : glyphs.squares()) {
        const model::Thing* terrain = floor.terrain_at(square);
        glyphs[square] = terrain != nullptr ? catalog.glyph_for(*terrain).value_or(0)
                                            : std::string_view("#.,")[static_cast<int>(floor.tiles[square].shape)];
    }
    for (const model::Thing& thing : floor.things) {
        glyphs[thing.at] = catalog.glyph_for(thing).value_or(0);
    }
    return glyphs;
}

/// The bytes of the character at a position, which are none past the end of its line.
document::Span span_at(std::string_view text, const document::Lines& lines, SourcePosition position) {
    std::string_view rest = lines[position.line];
    const auto offset = [&] { return static_cast<std::size_t>(rest.data() - text.data()); };
    document::Span span{offset(), offset()};
    for (int column = 1; column <= position.column; ++column) {
        span.begin = offset();
        if (!rest.empty()) {
            document::take_character(rest);
        }
        span.end = offset();
    }
    return span;
}

} // namespace

std::optional<std::string> edit_grid(std::string_view bytes, const model::Dungeon& dungeon,
                                     const compile::Catalog& catalog) {
    Diagnostics ignored;
    const std::string text = unfenced(document::decode_text(bytes));
    const document::Lines lines(text);
    const model::Dungeon before = read_grid(text, catalog, ignored);
    const Grid<char> olds = built_in_glyphs(before.floor(1), catalog);
    const Grid<char> news = built_in_glyphs(dungeon.floor(1), catalog);
    if (olds.bounds() != news.bounds() || std::ranges::count(news.cells(), 0) > 0) {
        return std::nullopt;
    }
    std::vector<document::Splice> splices;
    for (const Square square : news.squares()) {
        if (olds[square] != news[square]) {
            splices.push_back({span_at(text, lines, before.floor(1).source_of(square)), {news[square]}});
        }
    }
    std::string edited = document::spliced_file(bytes, text, splices);
    try { // tabs, ellipses and short rows put a square elsewhere than its column says
        const model::Dungeon after = read_grid(unfenced(document::decode_text(edited)), catalog, ignored);
        return write_sheet(after, catalog) == write_sheet(dungeon, catalog) ? std::optional(std::move(edited))
                                                                            : std::nullopt;
    } catch (const Refusal&) {
        return std::nullopt;
    }
}

} // namespace lintel::sheet
