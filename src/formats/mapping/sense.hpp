#pragma once

#include "compile/piece.hpp"
#include "model/dungeon.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace lintel::formats {

/// What one of an editor's tiles or entities stands for.
struct Sense {
    enum class Kind {
        nothing,
        shape,
        height,
        room,
        thing,
        decoration, ///< nothing but its collisions
        relay,      ///< it passes a signal on to what it `opens`
        undecided   ///< a draft has left it for the user
    };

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
    /// Whether they are the same, but for their fields.
    bool is_like(const Sense& other) const {
        return kind == other.kind && shape == other.shape && height == other.height && piece == other.piece;
    }
};

/// For a name that is already one of Lintel's, in any style: "small_key", "SmallKey", "Small key".
std::optional<Sense> sense_of_name(std::string_view name, const compile::Catalog& catalog);

/// In lower case, without spaces, hyphens and underscores.
std::string styleless(std::string_view name);

} // namespace lintel::formats
