#include "formats/mapping/sense.hpp"

#include "base/words.hpp"
#include "sheet/reader.hpp"

namespace lintel::formats {

std::string styleless(std::string_view name) {
    std::string plain = lower_case(name);
    std::erase_if(plain, [](char each) { return each == ' ' || each == '-' || each == '_'; });
    return plain;
}

std::optional<Sense> sense_of_name(std::string_view name, const compile::Catalog& catalog) {
    const std::string plain = styleless(name);
    if (const std::optional<model::Shape> shape = sheet::shape_named(plain)) {
        return Sense{.kind = Sense::Kind::shape, .shape = *shape};
    }
    if (plain == "room") {
        return Sense{.kind = Sense::Kind::room};
    }
    if (plain.size() == 7 && plain.starts_with("height") && plain.back() >= '0' && plain.back() <= '9') {
        return Sense{.kind = Sense::Kind::height, .height = plain.back() - '0'};
    }
    for (const compile::Piece& piece : catalog.pieces()) {
        if (piece.layer != compile::Layer::dungeon && styleless(piece.name) == plain) {
            return Sense{.kind = Sense::Kind::thing, .piece = &piece};
        }
    }
    return std::nullopt;
}

} // namespace lintel::formats
