#include "cards/deck.hpp"

#include "base/random.hpp"
#include "base/words.hpp"

#include <fmt/format.h>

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

/// The first of the user's cards that asks for this movement first, and has no monster of any that it asks for.
const Card* left_wanting(const Deck& deck, Movement movement) {
    for (const auto& card : deck.cards) {
        const RoomCard* room = card->built_in ? nullptr : as_room(*card);
        if (room == nullptr || room->monsters.empty() || room->monsters.front() != movement) {
            continue;
        }
        const auto serves = [&](const auto& monster) {
            return (monster->theme.empty() || monster->theme == room->theme) &&
                   std::ranges::count(room->monsters, monster->movement) > 0;
        };
        if (std::ranges::none_of(deck.monsters, serves)) {
            return room;
        }
    }
    return nullptr;
}

std::string advice_on(const Minimum& minimum) {
    const int lacking = minimum.needed - minimum.count;
    if (minimum.wanted_by != nullptr) {
        return fmt::format("Add one, or change `monsters` in {}, which asks for it.", minimum.wanted_by->file);
    }
    switch (minimum.kind) {
    case Kind::puzzle:
        return fmt::format("Add {} more, or set puzzles = {}. A card that is bound to a theme, exits or a tool does "
                           "not count.",
                           lacking, minimum.count * 2 / 3);
    case Kind::monster:
        return "Add one, such as builtin:goblin. A card that is bound to a theme does not count.";
    case Kind::layout:
        return "Add one, such as builtin:halls.";
    default:
        return "Add one. A card that is bound to a theme or a tool that the deck lacks does not count.";
    }
}

/// Why two required cards cannot be in one dungeon, or nothing if they can.
std::string_view clash_between(const RoomCard& one, const RoomCard& other) {
    const auto differ = [](const std::string& left, const std::string& right) {
        return !left.empty() && !right.empty() && left != right;
    };
    return one.kind == Kind::boss && other.kind == Kind::boss ? "boss"
           : differ(one.theme, other.theme)                   ? "theme"
           : differ(one.needs, other.needs)                   ? "tool"
                                                              : "";
}

void check_required(const Deck& deck, int puzzles, Diagnostics& diagnostics) {
    std::vector<const RoomCard*> earlier;
    for (const auto& each : deck.cards) {
        const RoomCard* card = as_room(*each);
        if (card == nullptr || card->required == 0) {
            continue;
        }
        const auto fault = [&](const std::string& reason) {
            diagnostics.push_back({.code = "card.required",
                                   .message = fmt::format("This card is required, but {}.", reason),
                                   .source = card->source,
                                   .file = card->file});
        };
        const auto rival =
            std::ranges::find_if(earlier, [&](const RoomCard* other) { return !clash_between(*card, *other).empty(); });
        if (rival != earlier.end()) {
            fault(fmt::format("so is {}, and a dungeon has one {}", (*rival)->file, clash_between(*card, **rival)));
        } else if (!deck.can_deal(*card)) {
            fault("the deck lacks the theme or the tool that it is bound to");
        } else if (card->kind == Kind::puzzle && --puzzles < 0) {
            fault("the setting `puzzles` leaves no room for it");
        }
        earlier.push_back(card);
    }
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
    missions = pile_of<MissionCard>(cards, Kind::mission);
}

const RoomCard* Deck::room_card(std::string_view reference) const {
    const auto found = std::ranges::find_if(
        cards, [&](const auto& card) { return reference.ends_with(card->id) && card->reference() == reference; });
    return found != cards.end() ? as_room(**found) : nullptr;
}

bool Deck::can_deal(const RoomCard& card) const {
    return (card.theme.empty() || find_id(themes, card.theme) != nullptr) &&
           (card.needs.empty() || find_id(tools, card.needs) != nullptr);
}

std::vector<Minimum> minimums(const Deck& deck, int puzzles) {
    const auto count_dealt = [&](const auto& pile) {
        return static_cast<int>(std::ranges::count_if(pile, [&](const auto& card) { return deck.can_deal(*card); }));
    };
    const auto of_moving = [&](const char* noun, Movement movement) {
        const Card* wanting = left_wanting(deck, movement);
        return Minimum{noun, count_moving(deck.monsters, movement), wanting != nullptr ? 1 : 0, Kind::monster, wanting};
    };
    return {{"layout", static_cast<int>(deck.layouts.size()), 1, Kind::layout},
            {"general puzzle", count_general(deck.puzzles), puzzles + (puzzles + 1) / 2, Kind::puzzle},
            {"room", count_dealt(deck.rooms), 1, Kind::room},
            {"walking monster", count_moving(deck.monsters, Movement::walks), 1, Kind::monster},
            of_moving("swimming monster", Movement::swims),
            of_moving("flying monster", Movement::flies),
            {"boss card", count_dealt(deck.bosses), 1, Kind::boss}};
}

Diagnostics shortfalls(const Deck& deck, int puzzles) {
    Diagnostics diagnostics;
    for (const Minimum& minimum : minimums(deck, puzzles)) {
        if (minimum.count >= minimum.needed) {
            continue;
        }
        diagnostics.push_back(
            {.code = "deck.too_few",
             .message = fmt::format("The deck has {}; {} {} needed.", counted(minimum.count, minimum.noun),
                                    minimum.needed, minimum.needed == 1 ? "is" : "are"),
             .advice = advice_on(minimum),
             .source = deck.source,
             .file = deck.file});
    }
    check_required(deck, puzzles, diagnostics);
    return diagnostics;
}

} // namespace lintel::cards
