#pragma once

#include "cards/card.hpp"

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace lintel::cards {

/// Cards of one kind, in the order of their ids however they were listed.
template <typename Face>
using Pile = std::vector<std::shared_ptr<const Face>>;

struct Deck {
    std::string name;
    std::string description;
    std::string file;
    Table settings;          ///< as written: the generator knows what they mean
    std::string fingerprint; ///< of its cards, for a sheet to record

    Pile<SeedCard> seeds;
    Pile<LayoutCard> layouts;
    Pile<ThemeCard> themes;
    Pile<PuzzleCard> puzzles;
    Pile<RoomCard> rooms;
    Pile<MonsterCard> monsters;
    Pile<BossCard> bosses;
    Pile<ToolCard> tools;
    Pile<PlayerCard> players;
};

/// A name as one word: "Goblin King" gives "goblin_king".
std::string id_for(std::string_view name);

/// The card with this name or id, or null.
template <typename Face>
const Face* find(const Pile<Face>& pile, std::string_view name) {
    const std::string id = id_for(name);
    for (const auto& card : pile) {
        if (card->id == id) {
            return card.get();
        }
    }
    return nullptr;
}

/// The default deck: every built-in card but the seeds. Read at the first call.
const Deck& built_in_deck();

/// What a deck lacks for dungeons of so many puzzles, such as "12 general puzzles; 15 are needed". Nothing, if it is
/// legal.
Diagnostics shortfalls(const Deck& deck, int puzzles);

} // namespace lintel::cards
