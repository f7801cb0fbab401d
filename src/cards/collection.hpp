#pragma once

#include "base/random.hpp"
#include "cards/deck.hpp"
#include "model/dungeon.hpp"

#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// The cards that a player has won. Whoever holds the file writes it whole or not at all.
namespace lintel::cards {

/// The most cards that one game can win.
inline constexpr int most_rewards = 5;

/// Under this key of `generated` a dungeon keeps the text of each reward that is not built in.
inline constexpr const char* staked_cards_key = "reward_cards";

/// Draws the cards that a dungeon will offer, and gives their references. A user's own card is copied into
/// `generated`, since the deck may be gone when the dungeon is won.
List stake_rewards(const Deck& deck, Random& random, Table& generated);

struct Collection {
    struct Holding {
        std::string reference; ///< as `Card::reference` gives it
        int count = 0;
        std::string text; ///< the whole card, unless it is built in

        /// Null for a card that this version does not have or cannot read, which is kept all the same.
        std::shared_ptr<const Card> card() const;
    };

    std::vector<Holding> holdings;  ///< in the order of their references
    std::vector<std::string> games; ///< those whose rewards it has had

    /// Adds what a game of this dungeon won. Does nothing, and is false, if it has had that game's rewards.
    /// A reward that names no card is left out.
    bool claim(const std::string& game, std::span<const std::string> rewards, const model::Dungeon& dungeon);
};

/// Throws a `Refusal` for any fault at all, so that a file that is not fully understood is never written over.
Collection read_collection(std::string_view bytes);
Collection collection_from(const Value& root);
std::string write_collection(const Collection& collection);
/// The file that a collection was read from, changed in place to hold it, so that its owner's comments stay.
std::string edit_collection(std::string_view bytes, const Collection& collection);

/// The files of a new deck, by their paths from its folder: the built-in deck and a room of the user's own.
std::map<std::string, std::string> new_deck(std::string_view name);

/// The same for a deck of the starter cards and a collection's.
std::map<std::string, std::string> new_deck(std::string_view name, const Collection& collection);

} // namespace lintel::cards
