#include "sheet/editing/typed_legend.hpp"

#include "document/comparing.hpp"
#include "sheet/editing/changes.hpp"
#include "sheet/lettering.hpp"
#include "sheet/prose.hpp"
#include "sheet/tables.hpp"

namespace lintel::sheet {
namespace {

Legend legend_in(const Value& table, Reader& reader, const compile::Catalog& catalog) {
    Diagnostics ignored;
    return read_legend(table, reader, catalog, ignored);
}

Table entry_for(const model::Thing& thing, model::Shape shape) {
    Table entry = table_of(thing, false);
    if (shape == model::Shape::corridor) {
        entry.set("corridor", true);
    }
    return entry;
}

bool is_ascii_letter(char32_t glyph) {
    return glyph < 0x80 && is_letter(static_cast<char>(glyph));
}

/// A space vanishes from the end of a row, a no-break space is read as a space, and three quotes end the map.
bool is_safe_anywhere(char32_t glyph) {
    return glyph > ' ' && glyph != 0xA0 && glyph != '\'';
}

} // namespace

std::string kind_of(const model::Thing& thing) {
    return document::fingerprint(table_of(thing, false));
}

TypedLegend::TypedLegend(const Value& table, Reader& reader, const compile::Catalog& catalog)
    : catalog_(catalog), table_(table.table()), legend_(legend_in(table, reader, catalog)) {
    for (const auto& [glyph, meaning] : legend_.meanings()) {
        written_.insert(glyph);
        if (meaning.thing && is_safe_anywhere(glyph)) {
            glyphs_.try_emplace({kind(glyph), meaning.shape}, glyph);
        }
    }
}

void TypedLegend::count_old_uses(const Glyphs& map) {
    for (const char32_t glyph : map.cells()) {
        if (glyph != 0) {
            ++legend_[glyph].uses;
        }
    }
}

const std::string& TypedLegend::kind(char32_t glyph) {
    const auto [found, is_new] = kinds_.try_emplace(glyph);
    if (const std::optional<model::Thing>& thing = legend_[glyph].thing; is_new && thing) {
        found->second = kind_of(*thing);
    }
    return found->second;
}

char32_t TypedLegend::keep(char32_t glyph) {
    used_.insert(glyph);
    return glyph;
}

char32_t TypedLegend::bare_glyph(model::Shape shape) {
    char32_t& chosen = bare_glyphs_[shape];
    if (chosen != 0) {
        return chosen;
    }
    const auto index = static_cast<std::size_t>(shape);
    const char32_t built_in = std::u32string_view(U"#.,")[index];
    int most_uses = has_line(built_in) ? -1 : legend_[built_in].uses;
    chosen = has_line(built_in) ? 0 : built_in;
    for (const auto& [glyph, meaning] : legend_.meanings()) {
        const bool is_bare = meaning.known && !meaning.thing && meaning.shape == shape;
        if (is_bare && is_safe_anywhere(glyph) && meaning.uses > most_uses) {
            most_uses = meaning.uses;
            chosen = glyph;
        }
    }
    if (chosen == 0) {
        chosen = free_glyph({}, true);
        add_line(chosen, std::array{"rock", "floor", "corridor"}.at(index));
    }
    return keep(chosen);
}

bool TypedLegend::stands_for(char32_t glyph, const std::string& kind, model::Shape shape) {
    return glyph != 0 && legend_[glyph].shape == shape && this->kind(glyph) == kind;
}

char32_t TypedLegend::known_glyph(const model::Thing& thing, const std::string& kind, model::Shape shape) {
    const auto in_legend = glyphs_.find({kind, shape});
    const char32_t built_in = static_cast<unsigned char>(catalog_.glyph_for(thing).value_or(0));
    for (const char32_t glyph :
         {drawn_glyph(thing), in_legend != glyphs_.end() ? in_legend->second : U'\0', built_in}) {
        if (stands_for(glyph, kind, shape)) {
            return keep(glyph);
        }
    }
    return 0;
}

/// Of the built-in glyphs, only a letter may be given another meaning.
bool TypedLegend::is_free(char32_t glyph) const {
    return glyph != 0 && !has_line(glyph) && !used_.contains(glyph) &&
           (is_ascii_letter(glyph) || !built_in_meaning(glyph, catalog_).known);
}

char32_t TypedLegend::free_glyph(const model::Thing& thing, bool must_be_drawn) {
    if (const char32_t drawn = drawn_glyph(thing); is_free(drawn) && !takes_id_from(drawn, thing, catalog_)) {
        return drawn;
    }
    const compile::Piece* piece = catalog_.find(thing.piece);
    const char32_t preferred = piece != nullptr ? static_cast<unsigned char>(piece->preferred_glyph) : 0;
    for (const char32_t glyph : preferred + std::u32string(spare_glyphs)) {
        // A letter must not look like the door of a key that is on the map, nor like the key of a door.
        const char32_t other_case = glyph ^ 0x20U;
        const bool misleads = is_ascii_letter(glyph) && used_.contains(other_case) && !has_line(other_case);
        if (is_free(glyph) && !misleads && !takes_id_from(glyph, thing, catalog_)) {
            return glyph;
        }
    }
    while (must_be_drawn && !is_free(rare_)) {
        rare_ = next_rare_glyph(rare_);
    }
    return must_be_drawn ? rare_ : 0;
}

void TypedLegend::add_line(char32_t glyph, Value entry) {
    table_.append(document::encode_character(glyph), std::move(entry));
    written_.insert(glyph);
}

char32_t TypedLegend::new_glyph(const model::Thing& thing, const std::string& kind, model::Shape shape,
                                char32_t old_glyph) {
    const auto known = glyphs_.find({kind, shape});
    if (known != glyphs_.end()) {
        return keep(known->second);
    }
    for (const char32_t glyph : {drawn_glyph(thing), old_glyph}) {
        if (!has_line(glyph) || used_.contains(glyph) || !is_safe_anywhere(glyph) ||
            takes_id_from(glyph, thing, catalog_)) {
            continue;
        }
        if (const Meaning& old = legend_[glyph]; old.uses > 0 && old.thing && old.thing->piece == thing.piece) {
            Value& line = *table_.find(document::encode_character(glyph));
            line = line.is_table() ? line : Table{{"piece", line}};
            carry_change(line.edit_table(), entry_for(*old.thing, old.shape), entry_for(thing, shape));
            std::erase_if(glyphs_, [&](const auto& each) { return each.second == glyph; });
            return glyphs_[{kind, shape}] = keep(glyph);
        }
    }
    // Any other thing can be placed by its square instead, but a lake cannot.
    const bool suits_a_line = !thing.side && catalog_.find(thing.piece) != nullptr;
    const char32_t glyph = suits_a_line ? free_glyph(thing, is_terrain(thing, catalog_)) : 0;
    if (glyph != 0) {
        add_line(glyph, entry_for(thing, shape));
        glyphs_[{kind, shape}] = keep(glyph);
    }
    return glyph;
}

Table TypedLegend::finish(const std::set<int>& remarked_lines) {
    Table kept;
    for (const Entry& line : table_) {
        std::string_view key = line.key;
        const char32_t glyph = document::take_character(key);
        const Meaning& old = legend_[glyph];
        const bool is_spent = old.thing && old.uses > 0 && !used_.contains(glyph);
        // An unused line for a piece that does not exist would be an error.
        if (!is_spent ||
            (remarked_lines.contains(line.key_source.line) && catalog_.find(old.thing->piece) != nullptr)) {
            kept.append(line.key, line.value);
        }
    }
    return kept;
}

} // namespace lintel::sheet
