#include "compile/piece.hpp"

#include "base/word_filter.hpp"

#include <algorithm>

namespace lintel::compile {

const Field* Piece::field(std::string_view field_name) const {
    const auto found =
        std::ranges::find_if(fields, [&](const Field& each) { return is_same_word(each.name, field_name); });
    return found != fields.end() ? &*found : nullptr;
}

TraitSet Piece::traits_of(const model::Thing& thing) const {
    TraitSet all = own_traits != nullptr ? own_traits(thing) : TraitSet{};
    return all |= traits;
}

bool Piece::can_be_part() const {
    const Field* id = field("id");
    return id != nullptr && id->type == Field::Type::id;
}

const std::string& id_of(const model::Thing& thing, const Piece& piece) {
    static const std::string none;
    const Value* written = thing.fields.find("id");
    const Field* id = written != nullptr ? piece.field("id") : nullptr;
    return id != nullptr && (id->type == Field::Type::id || id->type == Field::Type::label) ? written->text() : none;
}

Catalog::Catalog(std::vector<Piece> pieces) : pieces_(std::move(pieces)) {
    const std::array common{
        Field{.name = "name", .summary = "What the notes and the walkthrough call it.", .is_common = true},
        Field{.name = "verb", .summary = "What the party does to it, such as \"Turn\".", .is_common = true},
        Field{.name = "description", .summary = "Anything else about it, for the referee.", .is_common = true}};
    const Field id{.name = "id",
                   .type = Field::Type::label,
                   .summary = "A name for your own game to know it by, which no other thing has.",
                   .is_common = true};
    for (Piece& piece : pieces_) {
        const bool is_placed =
            piece.layer != Layer::dungeon && !piece.traits.has_any({Trait::imported, Trait::placeholder});
        const bool is_told_of = is_placed && piece.layer != Layer::edge;
        if (is_placed && piece.field(id.name) == nullptr) {
            piece.fields.push_back(id);
        }
        for (const Field& field : common) {
            if (is_told_of && piece.field(field.name) == nullptr) {
                piece.fields.push_back(field);
            }
        }
        buckets_.at(bucket_of(piece.name)).push_back(&piece - pieces_.data());
    }
}

const Piece* Catalog::find(std::string_view name) const {
    for (const std::size_t index : buckets_.at(bucket_of(name))) {
        if (is_same_word(pieces_[index].name, name)) {
            return &pieces_[index];
        }
    }
    return nullptr;
}

TraitSet Catalog::traits_of(const model::Thing& thing) const {
    const Piece* piece = find(thing.piece);
    return piece != nullptr ? piece->traits_of(thing) : TraitSet{};
}

std::optional<model::Thing> Catalog::thing_for(char glyph) const {
    for (const Piece& piece : pieces_) {
        const auto found = std::ranges::find(piece.glyphs, glyph, &Glyph::character);
        if (found != piece.glyphs.end()) {
            return model::Thing{.piece = std::string(piece.name), .fields = found->fields, .glyph = {glyph}};
        }
    }
    return std::nullopt;
}

std::optional<char> Catalog::glyph_for(const model::Thing& thing) const {
    const Piece* piece = find(thing.piece);
    if (piece == nullptr || thing.side || !thing.props.empty()) {
        return std::nullopt;
    }
    for (const Glyph& glyph : piece->glyphs) {
        if (glyph.fields == thing.fields) {
            return glyph.character;
        }
    }
    return std::nullopt;
}

} // namespace lintel::compile
