#include "cards/definitions.hpp"
#include "generate/generate.hpp"
#include "pieces/creatures/built_in.hpp"
#include "support/decks.hpp"
#include "support/trials.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <set>

namespace lintel::generate {
namespace {

using cards::Deck;
using testing::HasSubstr;
using testing::IsEmpty;

template <typename Items, typename Item>
bool has_item(const Items& items, const Item& item) {
    return std::find(items.begin(), items.end(), item) != items.end();
}

std::vector<const model::Thing*> things_of(const model::Dungeon& dungeon, std::string_view piece) {
    std::vector<const model::Thing*> things;
    for (const model::Floor& floor : dungeon.floors) {
        for (const model::Thing& thing : floor.things) {
            if (thing.piece == piece) {
                things.push_back(&thing);
            }
        }
    }
    return things;
}

/// The id of the tool that a monster carries.
std::string tool_in(const model::Dungeon& dungeon) {
    for (const model::Thing* monster : things_of(dungeon, "monster")) {
        if (monster->fields["carries"]["piece"] == Value("tool")) {
            return monster->fields["carries"]["id"].text();
        }
    }
    return {};
}

std::string theme_in(const model::Dungeon& dungeon) {
    for (const model::Thing& definition : dungeon.definitions) {
        if (definition.piece == "theme") {
            return definition.fields["id"].text();
        }
    }
    return {};
}

std::set<Direction> open_sides(const model::Floor& floor, Rect room) {
    std::set<Direction> sides;
    for (const Square square : squares_of(room)) {
        for (const Direction side : all_directions) {
            if (floor.is_open(square) && !room.contains(step(square, side)) && floor.is_open(step(square, side))) {
                sides.insert(side);
            }
        }
    }
    return sides;
}

struct Laid {
    const cards::RoomCard* card = nullptr;
    int floor = 0;
    Rect bounds;
};

std::vector<Laid> cards_in(const model::Dungeon& dungeon, const Deck& deck) {
    std::vector<Laid> laid;
    for (int number = 1; number <= dungeon.floor_count(); ++number) {
        for (const model::RoomContent& room : dungeon.floor(number).rooms) {
            if (room.card) {
                laid.push_back({deck.room_card(room.card->id), number, room.rects.front()});
            }
        }
    }
    return laid;
}

void expect_bonds_kept(const Laid& laid, const model::Dungeon& dungeon, const Request& request) {
    const cards::RoomCard& card = *laid.card;
    SCOPED_TRACE(card.name);
    EXPECT_THAT(card.theme, testing::AnyOf("", theme_in(dungeon)));
    for (const Direction side : open_sides(dungeon.floor(laid.floor), laid.bounds)) {
        EXPECT_TRUE(card.exits.empty() || has_item(card.exits, side)) << name_of(side);
    }
    if (!card.needs.empty() && !has_item(request.have, card.needs)) {
        EXPECT_EQ(tool_in(dungeon), card.needs);
    }
}

/// Asks the prover whether the party can come to a room whose card needs a tool, without it.
void expect_tool_comes_first(model::Dungeon dungeon, const Request& request) {
    std::vector<model::Thing> expectations;
    for (model::Floor& floor : dungeon.floors) {
        for (model::RoomContent& room : floor.rooms) {
            const std::string tool = room.card ? request.cards().room_card(room.card->id)->needs : "";
            if (!tool.empty() && !has_item(request.have, tool)) {
                room.id = room.id.empty() ? "bound_" + std::to_string(expectations.size()) : room.id;
                expectations.push_back({.piece = "expect", .fields = {{"reach", room.id}, {"only_with", tool}}});
            }
        }
    }
    if (!expectations.empty()) {
        std::erase_if(dungeon.definitions, [](const model::Thing& each) { return each.piece == "expect"; });
        dungeon.definitions.insert(dungeon.definitions.end(), expectations.begin(), expectations.end());
        Generated checked;
        check(dungeon, support::catalog(), checked);
        EXPECT_TRUE(checked.is_sound()) << testing::PrintToString(support::codes_of(checked.diagnostics));
    }
}

/// Deals a dungeon, holds it to every rule of the cards, and adds the ids of those that it used to `used`.
model::Dungeon dealt(Request request, std::set<std::string>& used) {
    request.without.emplace_back(story_step); // it takes time, and changes nothing that is looked at here
    SCOPED_TRACE("seed " + request.seed);
    Generated generated = attempt(request, support::catalog());
    EXPECT_TRUE(generated.is_sound()) << testing::PrintToString(support::codes_of(generated.diagnostics));
    const model::Dungeon& dungeon = generated.dungeon;
    std::set<std::string> puzzles;
    for (const Laid& laid : cards_in(dungeon, request.cards())) {
        expect_bonds_kept(laid, dungeon, request);
        EXPECT_TRUE(laid.card->kind != cards::Kind::puzzle || puzzles.insert(laid.card->id).second) << laid.card->id;
        used.insert(laid.card->id);
    }
    expect_tool_comes_first(dungeon, request);
    EXPECT_EQ(things_of(dungeon, "puzzle").size(), puzzles.size());
    EXPECT_LE(puzzles.size(), request.settings["puzzles"].integer(request.cards().settings["puzzles"].integer(10)));
    EXPECT_THAT(pieces::undefined_monsters(dungeon), IsEmpty());
    EXPECT_THAT(pieces::undefined_items(dungeon), IsEmpty());
    used.insert({theme_in(dungeon), tool_in(dungeon)});
    used.insert(generated.layouts.begin(), generated.layouts.end());
    used.insert(generated.mission.cards.begin(), generated.mission.cards.end());
    for (const model::Thing& definition : dungeon.definitions) {
        used.insert(definition.fields["id"].text());
    }
    return std::move(generated.dungeon);
}

model::Dungeon dealt(const Request& request) {
    std::set<std::string> used;
    return dealt(request, used);
}

TEST(Furnishing, TheSmallestLegalDeckDealsProvenDungeonsWithPuzzlesAndABoss) {
    const Deck deck(cards::starter_cards());
    for (int seed = 0; seed < support::trials(60); ++seed) {
        const model::Dungeon dungeon = dealt({.seed = std::to_string(seed), .deck = &deck});
        EXPECT_GE(things_of(dungeon, "puzzle").size(), 2U);
        EXPECT_EQ(things_of(dungeon, "goal").front()->fields["needs"], Value("boss"));
    }
}

TEST(Furnishing, TheDeckOfEveryCardDealsEveryCard) {
    constexpr int seeds = 400;
    const Deck& deck = cards::built_in_cards();
    std::set<std::string> used;
    for (int seed = 0; seed < support::trials(seeds); ++seed) {
        dealt({.seed = std::to_string(seed), .deck = &deck}, used);
    }
    for (const auto& card : deck.cards) {
        const bool is_words = card->kind == cards::Kind::story || card->kind == cards::Kind::lore;
        const bool is_due = support::trials(seeds) == seeds && card->kind != cards::Kind::seed && !is_words;
        EXPECT_TRUE(!is_due || used.contains(card->id)) << card->id;
    }
}

/// Cards drawn from the built-in ones and the fixture's, until there are enough.
Deck random_legal_deck(int puzzles, Random& random) {
    static const Deck own = support::deck_from(support::fixture_deck_files());
    cards::Pile<cards::Card> pool = cards::built_in_cards().cards;
    std::copy_if(own.cards.begin(), own.cards.end(), std::back_inserter(pool),
                 [](const auto& card) { return !card->built_in; });
    random.shuffle(pool);
    for (auto end = pool.begin() + random.below(pool.size() / 2);; ++end) {
        if (Deck deck({pool.begin(), end}); cards::shortfalls(deck, puzzles).empty()) {
            return deck;
        }
    }
}

TEST(Furnishing, RandomLegalDecksDealProvenDungeons) {
    Random random(4);
    for (int seed = 0; seed < support::trials(400); ++seed) {
        const int puzzles = random.below(13);
        const Deck deck = random_legal_deck(puzzles, random);
        Request request{.seed = std::to_string(seed), .floors = random.between(1, 4), .deck = &deck};
        request.size = Size{random.between(44, 64), 48};
        request.settings = {{"puzzles", puzzles}, {"monster_kinds", random.between(3, 9)}};
        if (random.chance(1, 4)) {
            request.have.push_back(random.pick(cards::built_in_cards().tools)->id);
        }
        dealt(request);
    }
}

/// Scatters pieces over a map. Most of these cards are faulty, and the rest are odd.
std::string random_card(int number, Random& random) {
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 7> sorts{{{"room", "!VG"},
                                                                                         {"room", ""},
                                                                                         {"room", "@@"},
                                                                                         {"boss", "!X"},
                                                                                         {"puzzle", "!Pbo"},
                                                                                         {"puzzle", "!I----"},
                                                                                         {"puzzle", "!KM"}}};
    const auto& [kind, needed] = random.pick(sorts);
    const int width = random.between(2, 8);
    const int area = width * random.between(3, 7);
    std::string squares(area, '.');
    for (char& square : squares) {
        square = random.chance(1, 5) ? random.pick(std::string_view("####LLO~:MM$^+?&")) : square;
    }
    squares.replace(0, needed.size(), needed);
    random.shuffle(squares);
    std::string map;
    for (std::size_t start = 0; start < squares.size(); start += width) {
        map += squares.substr(start, width) + "\n";
    }
    return "card = \"" + std::string(kind) + "\"\nname = \"Odd " + std::to_string(number) +
           "\"\nweight = 200\nmap = '''\n" + map + R"('''
[legend]
L = { role = "liquid" }
O = { role = "block" }
M = { role = "monster" }
X = { role = "boss" }
V = { piece = "lever", id = "gate" }
G = { piece = "door", opened_by = "gate" }
P = { piece = "puzzle", kind = "blocks" }
I = { piece = "puzzle", kind = "ice" }
K = { piece = "puzzle", kind = "monsters" }
b = { piece = "block" }
o = { piece = "plate" }
- = { piece = "ice" }
)";
}

TEST(Furnishing, NoCardThatPassesItsTrialSpoilsADungeon) {
    Random random(5);
    std::set<std::string> used;
    for (int round = 0; round < support::trials(100); ++round) {
        support::FileTexts files{{"deck.toml", R"(cards = ["builtin:all", "*.toml"])"}};
        for (int number = 0; number < 20; ++number) {
            files[std::to_string(number) + ".toml"] = random_card(round * 20 + number, random);
        }
        Diagnostics faults;
        const Deck deck = cards::read_deck("deck.toml", cards::files_in_memory(files), faults);
        for (const std::string seed : {"a", "b"}) {
            dealt({.seed = seed + std::to_string(round), .deck = &deck}, used);
        }
    }
    const auto odd =
        std::count_if(used.begin(), used.end(), [](const std::string& id) { return id.starts_with("odd_"); });
    EXPECT_GE(odd, 3 * support::trials(100));
}

TEST(Furnishing, TheOrderOfADecksFilesChangesNoByte) {
    const auto sheet_of = [](const std::string& listed) {
        support::FileTexts files = support::fixture_deck_files();
        files["deck.toml"] = "cards = [" + listed + "]";
        const Deck deck = support::deck_from(files);
        return sheet::write_sheet(dealt({.seed = deck.seeds.front()->seed, .deck = &deck}), support::catalog());
    };
    EXPECT_EQ(sheet_of(R"("builtin:all", "cards/*.toml")"),
              sheet_of(R"("cards/t*.toml", "cards/room.toml", "builtin:rooms", "cards", "builtin:all")"));
}

TEST(Furnishing, AUsersCardsOfEveryKindComeIntoPlay) {
    const Deck deck = support::deck_from(support::fixture_deck_files());
    std::set<std::string> used;
    for (int seed = 0; seed < 8; ++seed) {
        const model::Dungeon dungeon = dealt({.seed = std::to_string(seed), .deck = &deck}, used);
        EXPECT_TRUE(support::compiled_from(sheet::write_sheet(dungeon, support::catalog())).rules);
    }
    EXPECT_THAT(used, testing::IsSupersetOf({"pick", "salt", "last_load", "paymasters_office", "salt_pony",
                                             "mounted_foreman", "waders", "salt_pony_champion", "smelling_salts"}));
    EXPECT_FALSE(used.contains("pit_pony"));
}

TEST(Furnishing, AToolThatThePartyBringsIsNotDealtButItsPuzzlesAre) {
    const Deck deck = support::deck_from(support::fixture_deck_files());
    std::set<std::string> used;
    EXPECT_EQ(tool_in(dealt({.seed = "1", .deck = &deck, .have = {"waders"}}, used)), "");
    EXPECT_TRUE(used.contains("last_load"));
}

TEST(Furnishing, ALeaderStandsOnlyAmongEnoughOfItsKind) {
    const Deck deck = support::deck_from({{"deck.toml", R"(cards = ["builtin:starter", "builtin:skeleton"])"}});
    int generals = 0;
    for (int seed = 0; seed < 6; ++seed) {
        const model::Dungeon dungeon = dealt({.seed = std::to_string(seed), .deck = &deck});
        for (const model::Floor& floor : dungeon.floors) {
            const auto count_near = [&](Square middle, const char* kind) {
                return std::count_if(floor.things.begin(), floor.things.end(), [&](const model::Thing& thing) {
                    return thing.fields["kind"] == Value(kind) && steps_between(thing.at, middle) <= 10;
                });
            };
            for (const model::Thing& thing : floor.things) {
                if (thing.fields["kind"] == Value("skeleton_general")) {
                    EXPECT_GE(count_near(thing.at, "skeleton"), 3);
                    ++generals;
                }
            }
        }
    }
    EXPECT_GT(generals, 0);
}

TEST(Furnishing, SettingsTurnMonstersDropsAndPuzzlesOff) {
    const model::Dungeon dungeon =
        dealt({.seed = "calm", .settings = {{"puzzles", 0}, {"monsters", 0}, {"drops", 0}}, .without = {"key_master"}});
    EXPECT_EQ(things_of(dungeon, "monster").size(), 2U) << "the boss and the mid-boss";
    for (const model::Thing& definition : dungeon.definitions) {
        EXPECT_FALSE(definition.fields.contains("drops"));
    }
}

TEST(Furnishing, ARequestThatTheDeckCannotMeetIsRefusedWithTheReason) {
    EXPECT_THAT([] { dealt({.seed = "1", .settings = {{"puzzles", 100}}}); },
                testing::ThrowsMessage<Refusal>(HasSubstr("150 are needed")));
    EXPECT_THAT([] { dealt({.seed = "1", .theme = "cheese"}); }, testing::ThrowsMessage<Refusal>(HasSubstr("cheese")));
}

} // namespace
} // namespace lintel::generate
