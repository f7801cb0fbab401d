#pragma once

#include "compile/piece.hpp"
#include "model/dungeon.hpp"

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace lintel::formats {

/// What one of an editor's tiles or entities stands for.
struct Sense {
    enum class Kind { nothing, shape, height, room, thing };

    Kind kind = Kind::nothing;
    model::Shape shape = model::Shape::floor;
    int height = 0;
    const compile::Piece* piece = nullptr;
    Table fields; ///< given to each thing or room, unless it has its own

    bool is_rock() const { return kind == Kind::shape && shape == model::Shape::rock; }
    bool is_floor() const { return kind == Kind::shape && shape != model::Shape::rock; }
    bool is_terrain() const { return piece != nullptr && piece->layer == compile::Layer::terrain; }
    bool is_wall() const { return piece != nullptr && piece->layer == compile::Layer::edge; }
    bool is_barrier() const { return is_rock() || is_terrain() || is_wall(); }
    bool is_door() const { return piece != nullptr && piece->layer == compile::Layer::square_or_edge; }
};

/// A mapping file: a project's own names, in Lintel's terms.
struct Mapping {
    template <typename Meaning>
    using ByName = std::map<std::string, Meaning, std::less<>>;

    ByName<Sense> layers;
    ByName<Sense> tiles;
    ByName<Sense> entities;            ///< by "Kind" or by "Kind field=value"
    ByName<std::string> fields;        ///< by "field" or by "Kind.field": a piece's field, "props" or "ignore"
    std::optional<model::Shape> empty; ///< a square with no tile
    bool two_way_shortcuts = false;    ///< Watabou's portcullises and barred doors

    bool ignores_layer(std::string_view name) const;
};

/// Throws a `Refusal` with all the faults of the file. No bytes give the empty mapping.
Mapping read_mapping(std::string_view bytes, const compile::Catalog& catalog);

/// For a name that is already one of Lintel's, in any style: "small_key", "SmallKey", "Small key".
std::optional<Sense> sense_of_name(std::string_view name, const compile::Catalog& catalog);

/// In lower case, without spaces, hyphens and underscores.
std::string styleless(std::string_view name);

} // namespace lintel::formats
