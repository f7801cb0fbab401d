#pragma once

#include "cards/collection.hpp"
#include "cards/deck.hpp"
#include "generate/settings.hpp"
#include "run/game.hpp"

#include <string>
#include <vector>

namespace lintel::kit {

struct CheckedDeck {
    cards::Deck deck; ///< without the cards that are at fault
    Diagnostics diagnostics;
    std::vector<cards::Minimum> minimums;
    bool is_one_card = false; ///< and the rest are built in
};

/// A deck's own settings. Each fault is added with its line in the deck.
generate::Settings settings_of(const cards::Deck& deck, Diagnostics& diagnostics);

/// Reads a deck, holds it to its minimums and deals a dungeon from it. A card's file counts as a deck of that card
/// and the built-in ones. `set` holds "KEY=VALUE". Throws a `Refusal` if the file cannot be read.
CheckedDeck check_deck(const std::string& path, const cards::Files& files, const std::vector<std::string>& set = {});

/// As `deck check --json` prints it.
Table to_table(const CheckedDeck& checked);

/// As `deck list --json` and `deck collection --json` print them.
Table to_table(const cards::Card& card);
Table to_table(const cards::Collection::Holding& holding);

/// What a card is bound to, for people: "theme fire", "exits west and east", "tool shovel".
std::vector<std::string> bonds_of(const cards::Card& card);

/// The references of the cards that a game has won; none until it is won.
std::vector<std::string> rewards_of(run::Game& game);

/// Adds them to a collection. False if there are none, or if it has had them.
bool claim_rewards(run::Game& game, cards::Collection& collection);

} // namespace lintel::kit
