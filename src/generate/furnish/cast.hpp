#pragma once

#include "base/random.hpp"
#include "cards/deck.hpp"
#include "model/dungeon.hpp"

#include <span>
#include <string>
#include <vector>

namespace lintel::generate {

/// The few kinds of monster that one dungeon has.
class Cast {
public:
    /// A square for a monster, on the floor.
    using Post = cards::Drawing::Spot;

    /// Who is wanted in one room.
    struct Call {
        std::span<const cards::Movement> movements; ///< a hint, followed if it can be
        const cards::MonsterCard* kind = nullptr;   ///< likewise
        int depth_percent = 0;                      ///< the deeper, the more and the tougher
        bool for_puzzle = false;                    ///< every post is filled, by a foe that the party can get at
    };

    Cast() = default;
    /// Draws about `count` kinds: one that walks, one that swims, one that flies, and a key master if there is room.
    Cast(const cards::Deck& deck, std::string theme, int count, Random& random);

    /// The card with this id, if it is in the dungeon.
    const cards::MonsterCard* find(std::string_view id) const;
    /// Null if there is none.
    const cards::MonsterCard* draw_key_master(Random& random) const;
    /// The one of the walkers that takes most beating.
    const cards::MonsterCard& toughest() const;

    /// The form that a card takes in this dungeon's theme.
    const model::Thing& form_of(const cards::Creature& creature) const;
    /// One monster, on no square yet.
    model::Thing monster(const cards::MonsterCard& card) const;

    /// Puts a group of one kind on some of the posts.
    void muster(std::vector<Post> posts, const Call& call, Random& random, model::Floor& floor) const;

private:
    const cards::MonsterCard* draw_for(std::span<const Post> posts, const Call& call, Random& random) const;
    void place_group(const cards::MonsterCard& card, std::vector<Post>& posts, const Call& call, Random& random,
                     model::Floor& floor) const;

    std::string theme_;
    cards::Pile<cards::MonsterCard> kinds_;
};

/// A monster of the kind that this defines.
model::Thing monster_of(const model::Thing& definition);

} // namespace lintel::generate
