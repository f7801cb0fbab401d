#pragma once

#include "base/trait.hpp"
#include "base/value.hpp"
#include "model/dungeon.hpp"
#include "scene/scene.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lintel::rules {
class Condition;
struct Rules;
} // namespace lintel::rules

namespace lintel::compile {

class Inspection;
class Lowering;
class Staging;
class Overview;
struct Gain;
struct Placed;

/// A field that a piece declares. The declaration drives checking, printing, the manual, the schema and the forms.
struct Field {
    enum class Type {
        boolean,
        integer, ///< from `least` to `most`
        text,
        choice, ///< one of `choices`
        name,   ///< of a power, a kind, a line or a link
        names,
        id,   ///< declares a part
        part, ///< names one
        parts,
        place,     ///< [floor, x, y]
        item,      ///< a key's id, the table of a piece that can be carried, or a list of those
        data,      ///< a list or a table that the piece checks itself
        label,     ///< declares an id that is no part
        places,    ///< one place, or a list of them
        condition, ///< "bombs >= 2 and not alarm"
        effects,   ///< "cycle water", or a list of such
        cost,      ///< { bombs = 1 }
        range,     ///< { with = "bow", squares = 8 }
        widths,    ///< { feather = 1, hookshot = 6 }
        things     ///< a list of pieces, each by its name or as a table
    };

    std::string_view name;
    Type type = Type::text;
    std::string_view summary;
    bool required = false;
    Value fallback; ///< what it means to leave it out
    std::int64_t least = 0;
    std::int64_t most = 0;
    std::vector<std::string_view> choices;
    bool grants = false;    ///< its value is a power that the thing gives
    bool is_common = false; ///< the catalog gives it to every piece that stands on a floor
};

/// Whether a value may be a table, or a list of other than names.
constexpr bool is_structured(Field::Type type) {
    using enum Field::Type;
    return type == place || type == item || type == data || type == places || type == effects || type == cost ||
           type == range || type == widths || type == things;
}

enum class Layer {
    square,         ///< the one thing on its square
    terrain,        ///< painted over squares, where nothing else may stand
    mark,           ///< shares its square
    edge,           ///< needs a `side`
    square_or_edge, ///< a door
    dungeon         ///< a definition, on no square: `[[name]]` at the top of a sheet
};

/// A built-in glyph, and the fields that it stands for.
struct Glyph {
    char character = 0;
    Table fields;
};

/// All that Lintel knows about one kind of thing.
struct Piece {
    std::string_view name;
    std::string_view summary;
    Layer layer = Layer::square;
    TraitSet traits;
    std::vector<Field> fields;
    std::vector<Glyph> glyphs;
    char preferred_glyph = 0; ///< for a writer that has to make up a legend entry

    /// Placement checks, beyond what the fields declare. Each of these may be null.
    void (*check)(const model::Thing& thing, Inspection& inspection) = nullptr;
    void (*lower)(const model::Thing& thing, Lowering& lowering) = nullptr;
    scene::Look (*look)(const model::Thing& thing, Staging& staging) = nullptr;
    /// What the notes call a thing that has no `name`, if not by its piece: "Cave Troll".
    std::string (*called)(const model::Thing& thing, const Overview& overview) = nullptr;
    /// What having it gives the party. Only a piece with this can be carried.
    Gain (*gain)(const model::Thing& thing, Lowering& lowering) = nullptr;
    /// What its id means in a condition, if that is no part.
    rules::Condition (*holds)(const Placed& placed, Lowering& lowering) = nullptr;
    /// The traits that a thing has because of its fields, besides `traits`.
    TraitSet (*own_traits)(const model::Thing& thing) = nullptr;

    /// These run once for a dungeon, after all its things, whether or not it uses the piece.
    void (*check_dungeon)(Inspection& inspection) = nullptr;
    void (*lower_dungeon)(Lowering& lowering) = nullptr;
    void (*stage_dungeon)(Staging& staging) = nullptr;
    /// For a check that must read the very primitives that will be played.
    void (*check_lowered)(const rules::Rules& rules, Inspection& inspection) = nullptr;

    /// Null if it declares no such field.
    const Field* field(std::string_view field_name) const;
    TraitSet traits_of(const model::Thing& thing) const;
    /// Whether its `id` is a part, and not only a name.
    bool can_be_part() const;
    /// Whether it is only for other programs, and has no say even in where a crate can go.
    bool is_inert() const { return layer == Layer::mark && lower == nullptr && !traits.has(Trait::imported); }
};

/// The id that no other thing of the dungeon has, or nothing. That of an area or a kind of monster is not one.
const std::string& id_of(const model::Thing& thing, const Piece& piece);

class Catalog {
public:
    explicit Catalog(std::vector<Piece> pieces);

    const std::vector<Piece>& pieces() const { return pieces_; }
    /// Null if there is no such piece.
    const Piece* find(std::string_view name) const;
    /// None if there is no such piece.
    TraitSet traits_of(const model::Thing& thing) const;
    /// The piece and fields that a built-in glyph stands for.
    std::optional<model::Thing> thing_for(char glyph) const;
    /// The built-in glyph that stands for exactly this thing.
    std::optional<char> glyph_for(const model::Thing& thing) const;

private:
    std::vector<Piece> pieces_;
    std::array<std::vector<std::size_t>, word_buckets> buckets_; ///< of indices into `pieces_`, by name
};

} // namespace lintel::compile
