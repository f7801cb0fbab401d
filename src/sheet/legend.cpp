#include "sheet/legend.hpp"

#include "sheet/slips.hpp"

#include <fmt/format.h>

namespace lintel::sheet {
namespace {

Meaning meaning_of(model::Thing thing, const compile::Catalog& catalog) {
    if (const std::optional<model::Shape> shape = shape_named(thing.piece); shape && thing.fields.empty()) {
        return {.shape = *shape};
    }
    Meaning meaning{.is_terrain = is_terrain(thing, catalog)};
    if (thing.fields["corridor"].is_boolean()) {
        meaning.shape = thing.fields["corridor"].boolean() ? model::Shape::corridor : model::Shape::floor;
        thing.fields.erase("corridor");
    }
    if (meaning.is_terrain && meaning.shape == model::Shape::corridor) {
        thing.glyph.clear();
    }
    meaning.thing = std::move(thing);
    return meaning;
}

} // namespace

bool is_terrain(const model::Thing& thing, const compile::Catalog& catalog) {
    const compile::Piece* piece = catalog.find(thing.piece);
    return piece != nullptr && piece->layer == compile::Layer::terrain && !thing.side;
}

Meaning built_in_meaning(char32_t glyph, const compile::Catalog& catalog) {
    if (glyph == '#' || glyph == ' ') {
        return {.shape = model::Shape::rock};
    }
    if (glyph == '.' || glyph == ',') {
        return {.shape = glyph == ',' ? model::Shape::corridor : model::Shape::floor};
    }
    std::optional<model::Thing> thing = glyph < 0x80 ? catalog.thing_for(static_cast<char>(glyph)) : std::nullopt;
    if (!thing) {
        return {.known = false};
    }
    thing->glyph = document::encode_character(glyph);
    return meaning_of(std::move(*thing), catalog);
}

Legend read_legend(const Value& table, Reader& reader, const compile::Catalog& catalog, Diagnostics& diagnostics) {
    Legend legend(catalog);
    for (const Entry& entry : table.table()) {
        std::string_view rest = entry.key;
        const char32_t glyph = rest.empty() ? 0 : document::take_character(rest);
        if (glyph < ' ' || !rest.empty()) {
            diagnostics.push_back(
                {.code = "field.invalid",
                 .message = fmt::format("A glyph is one character, and {} is not.", document::quoted(entry.key)),
                 .advice = advice_on_stray_key(entry.key),
                 .source = entry.key_source});
            continue;
        }
        // A faulty entry is reported here, and its glyph then stands for plain floor.
        Meaning meaning;
        if (std::optional<model::Thing> thing = reader.thing(entry.value)) {
            thing->glyph = entry.key;
            if (takes_id_from(glyph, *thing, catalog)) {
                thing->fields.set("id", entry.key);
            }
            meaning = meaning_of(std::move(*thing), catalog);
        }
        legend.define(glyph, std::move(meaning));
    }
    return legend;
}

} // namespace lintel::sheet
