#include "cards/deck.hpp"
#include "cards/read.hpp"

#include <algorithm>

namespace lintel::cards {
namespace {

struct Embedded {
    std::string_view file;
    std::string_view text;
};

constexpr Embedded embedded_cards[] = {
#include "built_in_cards.inc"
};

/// With the first general puzzles, these make a deck for the default settings, with a monster of each movement.
constexpr std::array<std::string_view, 6> starter_ids{"halls", "pillared_hall", "goblin", "eel", "bat", "goblin_king"};
constexpr int starter_puzzles = 15;

Deck read_built_ins() {
    Pile<Card> cards;
    Diagnostics diagnostics;
    for (const Embedded& embedded : embedded_cards) {
        if (const std::shared_ptr<Card> card = read_card(embedded.text, std::string(embedded.file), diagnostics)) {
            card->built_in = true;
            card->file = card->reference();
            cards.push_back(card);
        }
    }
    if (!diagnostics.empty()) {
        throw Refusal(std::move(diagnostics));
    }
    Deck deck(std::move(cards));
    deck.name = "Every built-in card";
    return deck;
}

} // namespace

const Deck& built_in_cards() {
    static const Deck deck = read_built_ins();
    return deck;
}

const Deck& built_in_deck() {
    static const Deck deck = [] {
        Pile<Card> cards = built_in_cards().cards;
        std::erase_if(cards, [](const auto& card) { return card->kind == Kind::seed; });
        Deck unseeded(std::move(cards));
        unseeded.name = "builtin";
        return unseeded;
    }();
    return deck;
}

const Pile<Card>& starter_cards() {
    static const Pile<Card> starter = [] {
        Pile<Card> cards;
        int puzzles = 0;
        for (const auto& card : built_in_cards().cards) {
            const bool is_general_puzzle =
                card->kind == Kind::puzzle && !static_cast<const PuzzleCard&>(*card).is_bound();
            if (is_general_puzzle ? ++puzzles <= starter_puzzles
                                  : std::find(starter_ids.begin(), starter_ids.end(), card->id) != starter_ids.end()) {
                cards.push_back(card);
            }
        }
        return cards;
    }();
    return starter;
}

} // namespace lintel::cards
