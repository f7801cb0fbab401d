#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <vector>

namespace lintel {

/// What a piece declares about itself. Code that treats some pieces differently asks for a trait, never for a name,
/// so a new piece is treated rightly everywhere. What a piece does in play is not here: its lowering says that.
enum class Trait : std::uint8_t {
    // On the map
    walkable,   ///< a party with no tool or power can walk over it and go on
    ambient,    ///< it has no body on its square, though it may change its whole room
    fills_room, ///< with gas
    trap,       ///< it harms by surprise, so there must be room to see its tell
    liquid,
    slippery,
    cleared,   ///< a heap, which is gone once the party has dug through it
    furniture, ///< it fills its square for good
    creature,
    loot,  ///< it holds `items` and `gold`
    rest,  ///< the party heals and revives here
    prize, ///< the report says if it can be lost for good

    // Mechanisms
    automatic,  ///< it acts on whoever comes onto it
    control,    ///< the party uses it, as often as it likes unless it has `once`
    sensor,     ///< a condition may ask whether something is on it
    crate,      ///< the party pushes it about, outside a puzzle
    squareless, ///< it needs no square, so it may be in an area of a graph
    area,       ///< of a graph, with its `things`
    passage,    ///< of a graph, between the areas `from` and `to`

    // Ways in and out
    start,
    goal,    ///< it gives a dungeon a way to be won
    arrival, ///< a party that goes ever deeper first comes to a floor here
    stairs,  ///< one end of a two-way link, paired by its field `link` or else by its order
    drop,    ///< a one-way link to the place in its field `to`
    lift,    ///< one of many stops that are linked with each other
    descends,

    // Locks, and what opens them
    lock,     ///< a door that takes `needs`, `spends`, `opened_by` and the other lock fields
    held,     ///< the party picks it up and carries it
    key,      ///< its id may be one letter, which the capital letter's door needs
    spent,    ///< it has a `kind`, and a door that `spends` the kind uses it up
    lever,    ///< a door's `opened_by` may name it
    password, ///< its `text` is spoken to open a door

    // Puzzles
    puzzle,      ///< it makes its room a puzzle
    puzzle_part, ///< it belongs in such a room
    pushable,
    plate,  ///< something pushable may be pushed onto it
    toggle, ///< it is pressed, and is lit or out

    placeholder, ///< on a card: the generator puts something else in its place
    imported,    ///< only the reader of another program's format makes it, so no palette offers it
};

class TraitSet {
public:
    constexpr TraitSet() = default;
    constexpr TraitSet(std::initializer_list<Trait> traits) {
        for (const Trait trait : traits) {
            bits_ |= std::uint64_t{1} << static_cast<unsigned>(trait);
        }
    }

    constexpr bool has(Trait trait) const { return has_any({trait}); }
    constexpr bool has_any(TraitSet others) const { return (bits_ & others.bits_) != 0; }
    constexpr bool has_all(TraitSet others) const { return (bits_ & others.bits_) == others.bits_; }
    /// It takes the party to another place.
    constexpr bool is_link() const { return has_any({Trait::stairs, Trait::drop, Trait::lift}); }

    constexpr TraitSet& operator|=(TraitSet others) {
        bits_ |= others.bits_;
        return *this;
    }

    /// As they are spelt in `Trait`, and in its order.
    std::vector<std::string_view> names() const;

private:
    std::uint64_t bits_ = 0;
};

/// A tool has both, and nothing else does.
inline constexpr TraitSet tool_traits{Trait::held, Trait::prize};

} // namespace lintel
