#pragma once

#include "base/random.hpp"
#include "cards/card.hpp"
#include "cards/files.hpp"

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace lintel::cards {

/// Cards in the order of their kinds and ids, however they were listed.
template <typename Face>
using Pile = std::vector<std::shared_ptr<const Face>>;

struct Deck {
    Deck() = default;
    /// Sorts the cards into their piles.
    explicit Deck(Pile<Card> all);

    /// The room, puzzle or boss card with this `reference`, or null.
    const RoomCard* room_card(std::string_view reference) const;
    /// Whether it has the theme and the tool that a card is bound to.
    bool can_deal(const RoomCard& card) const;

    std::string name;
    std::string description;
    std::string file;
    SourcePosition source;   ///< of its list of cards
    Table settings;          ///< as written: the generator knows what they mean
    std::string fingerprint; ///< of its cards, for a sheet to record

    Pile<Card> cards;
    Pile<SeedCard> seeds;
    Pile<LayoutCard> layouts;
    Pile<ThemeCard> themes;
    Pile<PuzzleCard> puzzles;
    Pile<RoomCard> rooms;
    Pile<MonsterCard> monsters;
    Pile<BossCard> bosses;
    Pile<ToolCard> tools;
    Pile<PlayerCard> players;
    Pile<StoryCard> stories;
    Pile<Card> lore;
    Pile<MissionCard> missions;
};

/// The card with this id, or null.
template <typename Face>
const Face* find_id(const Pile<Face>& pile, std::string_view id) {
    for (const auto& card : pile) {
        if (card->id == id) {
            return card.get();
        }
    }
    return nullptr;
}

/// The card with this name or id, or null.
template <typename Face>
const Face* find(const Pile<Face>& pile, std::string_view name) {
    return find_id(pile, id_for(name));
}

/// Draws a card, each as likely as `weight_of` says. Null if it gives 0 for them all.
template <typename Face, typename Weigh>
const Face* draw(const Pile<Face>& pile, Random& random, Weigh weight_of) {
    // One pass: each card takes the place of the one in hand as often as its share of the weight so far.
    const Face* drawn = nullptr;
    std::uint64_t total = 0;
    for (const auto& card : pile) {
        const auto weight = static_cast<std::uint64_t>(weight_of(*card));
        total += weight;
        if (weight > 0 && random.next() % total < weight) {
            drawn = card.get();
        }
    }
    return drawn;
}

/// The default deck: every built-in card but the seeds. The built-in cards are read once, when they are first needed.
const Deck& built_in_deck();

/// Every built-in card.
const Deck& built_in_cards();

/// The built-in cards of a small legal deck, on which a collection builds.
const Pile<Card>& starter_cards();

/// Advice for a name that no built-in card has. `known` are other names that would do.
std::string built_in_near(std::string_view name, std::vector<std::string_view> known = {});

/// Reads a deck and its cards, and tries each of the user's own in a little dungeon. Faults are added to
/// `diagnostics`, each with its file, and a card with one is left out. Throws a `Refusal` if the deck's own file
/// cannot be read. A folder stands for its deck.toml.
Deck read_deck(const std::string& file_or_folder, const Files& files, Diagnostics& diagnostics);

/// How many cards of one sort a deck has, and how many it needs.
struct Minimum {
    std::string noun; ///< such as "general puzzle"
    int count = 0;
    int needed = 0;
    Kind kind{};
    const Card* wanted_by = nullptr; ///< if it is needed only for one card
};

/// For dungeons of so many puzzles. Monsters that swim or fly are needed only for a user's card that asks for them.
std::vector<Minimum> minimums(const Deck& deck, int puzzles);

/// The minimums that a deck falls short of, as errors: "12 general puzzles; 15 are needed". Required cards that no
/// one dungeon can hold are errors too.
Diagnostics shortfalls(const Deck& deck, int puzzles);

} // namespace lintel::cards
