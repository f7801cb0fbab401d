#include "sheet/drawing.hpp"
#include "sheet/legend.hpp"
#include "sheet/reader.hpp"

#include "compile/suggestions.hpp"
#include "sheet/slips.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::sheet {
namespace {

// A picture pasted as text has thousands of strange glyphs, and a few of each show the fault.
constexpr int reports_per_glyph = 10;
constexpr int most_glyph_reports = 200;

/// The compiler sees only what is on the map.
void report_unused(const Legend& legend, const compile::Catalog& catalog, Diagnostics& diagnostics) {
    for (const auto& [glyph, meaning] : legend.meanings()) {
        if (meaning.uses > 0 || !meaning.thing) {
            continue;
        }
        if (catalog.find(meaning.thing->piece) == nullptr) {
            diagnostics.push_back(unknown_piece(*meaning.thing, catalog));
            continue;
        }
        diagnostics.push_back(
            {.code = "legend.unused",
             .severity = Severity::note,
             .message = fmt::format("The legend has {}, which is not on the map.", document::describe_character(glyph)),
             .source = meaning.thing->definition});
    }
}

Diagnostic unknown_glyph(const Drawing::Cell& cell, Place place) {
    return {.code = "glyph.unknown",
            .message =
                fmt::format("The map has {}, which stands for nothing.", document::describe_character(cell.glyph)),
            .advice = advice_on_glyph(cell.glyph),
            .place = place,
            .source = cell.source};
}

/// Walls that are drawn with another glyph are one slip. Read as keys or doors, each square would be a fault.
void read_mistaken_walls_as_rock(const Drawing& drawing, Legend& legend, const compile::Catalog& catalog,
                                 Diagnostics& diagnostics) {
    for (const auto [glyph, source] : likely_walls_in(drawing)) {
        const Meaning meaning = built_in_meaning(glyph, catalog);
        // A ring of water, spikes or chests may well be meant.
        const bool is_plausible =
            meaning.known && (!meaning.thing || meaning.is_terrain || glyph == '^' || glyph == '$');
        if (legend.has(glyph) || is_plausible) {
            continue;
        }
        diagnostics.push_back({.code = meaning.known ? "map.walls" : "glyph.unknown",
                               .message = fmt::format("The walls seem to be drawn with {}, which stands for {}.",
                                                      document::describe_character(glyph),
                                                      meaning.known ? "the piece " + meaning.thing->piece : "nothing"),
                               .advice = advice_on_wall(glyph),
                               .source = source});
        legend.define(glyph, {.shape = model::Shape::rock});
    }
}

void lay(model::Floor& floor, Meaning& meaning, const compile::Catalog& catalog) {
    place(floor, *meaning.thing, catalog);
    meaning.terrain = floor.tiles[meaning.thing->at].terrain;
    if (meaning.is_terrain && meaning.shape == model::Shape::floor) {
        // A terrain keeps one glyph, and the one that draws it in a corridor may have come first.
        floor.terrains[meaning.terrain - 1].glyph = meaning.thing->glyph;
    }
}

bool is_drawing(const Value& map) {
    return map.is_text() || (map.is_list() && std::ranges::all_of(map.list(), &Value::is_text));
}

Diagnostic not_a_drawing(std::string_view key, const Value& value) {
    return {.code = "field.invalid",
            .message = fmt::format("The field \"{}\" must be text or a list of rows.", key),
            .advice = "Draw it between ''' and '''.",
            .source = value.source};
}

} // namespace

std::optional<model::Shape> shape_named(std::string_view name) {
    constexpr std::array<std::string_view, 3> names{"rock", "floor", "corridor"};
    const auto index = std::ranges::find(names, name) - names.begin();
    return index < std::ssize(names) ? std::optional(static_cast<model::Shape>(index)) : std::nullopt;
}

bool takes_id_from(char32_t glyph, const model::Thing& thing, const compile::Catalog& catalog) {
    return glyph >= 'a' && glyph <= 'z' && catalog.traits_of(thing).has(Trait::key) && !thing.fields.contains("id");
}

Diagnostic unknown_piece(const model::Thing& thing, const compile::Catalog& catalog) {
    return {.code = "piece.unknown",
            .message = fmt::format("There is no piece {}.", document::quoted(thing.piece)),
            .advice = compile::advice_on_piece(thing.piece, catalog),
            .source = thing.definition};
}

void place(model::Floor& floor, model::Thing thing, const compile::Catalog& catalog) {
    if (is_terrain(thing, catalog) && floor.is_open(thing.at) && floor.terrain_at(thing.at) == nullptr) {
        floor.paint(thing.at, thing);
    } else {
        floor.things.push_back(std::move(thing));
    }
}

model::Floor Reader::map(const Value& map, const Value& legend, int number, Slips slips) {
    if (!map.is_null() && !is_drawing(map)) {
        diagnostics_.push_back(not_a_drawing("map", map));
    }
    Legend glyphs = read_legend(legend, *this, catalog_, diagnostics_);
    const bool glyphs_redefine_space = glyphs.has(U' ');
    const Drawing drawing(map, lines_, glyphs.has(U'…'), diagnostics_);
    budget_.add_floor(drawing.width(), drawing.height(), map.source);
    if (slips == Slips::reported) {
        read_mistaken_walls_as_rock(drawing, glyphs, catalog_, diagnostics_);
    }

    model::Floor floor{.tiles = {drawing.width(), drawing.height()}};
    int strange_glyphs = 0;
    for (int y = 0; y < drawing.height(); ++y) {
        floor.row_sources.push_back(drawing.start_of(y));
        Square square{0, y};
        for (const Drawing::Cell& cell : drawing.cells(y)) {
            Meaning& meaning = glyphs[cell.glyph];
            floor.tiles[square] = {.shape = meaning.shape, .terrain = meaning.terrain};
            ++meaning.uses;
            if (!meaning.known && meaning.uses <= reports_per_glyph && ++strange_glyphs <= most_glyph_reports) {
                diagnostics_.push_back(unknown_glyph(cell, {number, square}));
            }
            if (meaning.thing && meaning.terrain == 0) {
                meaning.thing->at = square;
                meaning.thing->source = cell.source;
                budget_.add_thing(*meaning.thing, meaning.is_terrain);
                lay(floor, meaning, catalog_);
            }
            ++square.x;
        }
    }
    report_unused(glyphs, catalog_, diagnostics_);
    if (slips == Slips::reported && !glyphs_redefine_space) {
        note_slips_in(drawing, diagnostics_);
    }
    return floor;
}

void Reader::read_heights(const Value& heights, model::Floor& floor, int number) {
    if (!is_drawing(heights)) {
        diagnostics_.push_back(not_a_drawing("heights", heights));
        return;
    }
    floor.has_heights = true;
    const Drawing drawing(heights, lines_, false, diagnostics_);
    for (int y = 0; y < std::max(floor.tiles.height(), drawing.height()); ++y) {
        std::vector<Drawing::Cell> cells = y < drawing.height() ? drawing.cells(y) : std::vector<Drawing::Cell>{};
        const SourcePosition end = cells.empty() ? heights.source : cells.back().source;
        cells.resize(std::max(floor.tiles.width(), drawing.width()), {U' ', end});
        for (Square square{0, y}; square.x < std::ssize(cells); ++square.x) {
            const auto [glyph, source] = cells[square.x];
            const bool is_digit = glyph >= '0' && glyph <= '9';
            const bool is_blank = glyph == ' ' || glyph == '#' || glyph == '.';
            if (is_digit && floor.tiles.contains(square)) {
                floor.tiles[square].height = static_cast<std::uint8_t>(glyph - '0');
            } else if (!is_blank || (floor.is_open(square) && glyph != '.')) {
                diagnostics_.push_back({.code = "field.invalid",
                                        .message = is_digit ? "The heights reach beyond the map."
                                                            : "The heights have no digit for this square.",
                                        .advice = "Give them the shape of the map, with 0 to 9 for each open square.",
                                        .place = Place{number, square},
                                        .source = source});
                break; // one for each row
            }
        }
    }
}

} // namespace lintel::sheet
