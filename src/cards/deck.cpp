#include "cards/deck.hpp"

#include "base/random.hpp"
#include "base/words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

namespace lintel::cards {
namespace {

template <typename Face>
Pile<Face> pile_of(const Pile<Card>& cards, Kind kind) {
    Pile<Face> pile;
    for (const auto& card : cards) {
        if (card->kind == kind) {
            pile.push_back(std::static_pointer_cast<const Face>(card));
        }
    }
    return pile;
}

template <typename Face>
int count_general(const Pile<Face>& pile) {
    return static_cast<int>(
        std::count_if(pile.begin(), pile.end(), [](const auto& card) { return !card->is_bound(); }));
}

int count_moving(const Pile<MonsterCard>& pile, Movement movement) {
    return static_cast<int>(std::count_if(
        pile.begin(), pile.end(), [&](const auto& card) { return card->theme.empty() && card->movement == movement; }));
}

} // namespace

Deck::Deck(Pile<Card> all) : cards(std::move(all)) {
    std::sort(cards.begin(), cards.end(), [](const auto& left, const auto& right) {
        return std::tie(left->kind, left->id) < std::tie(right->kind, right->id);
    });
    std::uint64_t hash = 0;
    for (const auto& card : cards) {
        hash = Random(hash ^ stable_hash(card->text)).next();
    }
    fingerprint = fmt::format("{:016x}", hash);

    seeds = pile_of<SeedCard>(cards, Kind::seed);
    layouts = pile_of<LayoutCard>(cards, Kind::layout);
    themes = pile_of<ThemeCard>(cards, Kind::theme);
    puzzles = pile_of<PuzzleCard>(cards, Kind::puzzle);
    rooms = pile_of<RoomCard>(cards, Kind::room);
    monsters = pile_of<MonsterCard>(cards, Kind::monster);
    bosses = pile_of<BossCard>(cards, Kind::boss);
    tools = pile_of<ToolCard>(cards, Kind::tool);
    players = pile_of<PlayerCard>(cards, Kind::player);
    stories = pile_of<StoryCard>(cards, Kind::story);
    lore = pile_of<Card>(cards, Kind::lore);
}

std::vector<Minimum> minimums(const Deck& deck, int puzzles) {
    return {{"layout", static_cast<int>(deck.layouts.size()), 1, Kind::layout},
            {"general puzzle", count_general(deck.puzzles), puzzles + (puzzles + 1) / 2, Kind::puzzle},
            {"general room", count_general(deck.rooms), 1, Kind::room},
            {"walking monster", count_moving(deck.monsters, Movement::walks), 1, Kind::monster},
            {"swimming monster", count_moving(deck.monsters, Movement::swims), 1, Kind::monster},
            {"flying monster", count_moving(deck.monsters, Movement::flies), 1, Kind::monster},
            {"general boss card", count_general(deck.bosses), 1, Kind::boss}};
}

Diagnostics shortfalls(const Deck& deck, int puzzles) {
    Diagnostics diagnostics;
    for (const Minimum& minimum : minimums(deck, puzzles)) {
        if (minimum.count >= minimum.needed) {
            continue;
        }
        const bool of_puzzles = minimum.kind == Kind::puzzle;
        diagnostics.push_back(
            {.code = "deck.too_few",
             .message = fmt::format("The deck has {}; {} {} needed.", counted(minimum.count, minimum.noun),
                                    minimum.needed, minimum.needed == 1 ? "is" : "are"),
             .advice = fmt::format("Add {} more{}.{}", minimum.needed - minimum.count,
                                   of_puzzles ? fmt::format(", or set puzzles = {}", minimum.count * 2 / 3) : "",
                                   minimum.kind == Kind::layout
                                       ? ""
                                       : " A card that is bound to a theme, exits or a tool does not count."),
             .source = deck.source,
             .file = deck.file});
    }
    return diagnostics;
}

} // namespace lintel::cards
