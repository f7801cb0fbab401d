#include "base/words.hpp"
#include "compile/compile.hpp"
#include "generate/dealing.hpp"
#include "scene/plan.hpp"
#include "support/decks.hpp"

#include <gtest/gtest.h>

#include <regex>
#include <set>

namespace lintel::generate {
namespace {

using testing::Not;

const std::vector<model::Dungeon>& thirty_stories() {
    static const std::vector<model::Dungeon> dungeons = [] {
        std::vector<model::Dungeon> all;
        for (int seed = 1; seed <= 30; ++seed) {
            all.push_back(dealt({}, seed));
        }
        return all;
    }();
    return dungeons;
}

TEST(Story, HasAPremiseAHookSixRumoursAndSixEncounters) {
    for (const model::Dungeon& dungeon : thirty_stories()) {
        SCOPED_TRACE(dungeon.name);
        const model::Floor& last = dungeon.floors.back();
        EXPECT_THAT(dungeon.description, HasSubstr(things_on(last, "goal", "name").at(0).fields["name"].text()));
        const std::string boss =
            std::ranges::find(last.things, "boss", [](const model::Thing& thing) { return thing.fields["id"].text(); })
                ->fields["kind"]
                .text();
        EXPECT_THAT(cards::id_for(dungeon.description), HasSubstr(boss));
        EXPECT_EQ(dungeon.definitions_of("hook").size(), 1U);
        std::set<std::string> texts;
        int lies = 0;
        for (const model::Thing* rumour : dungeon.definitions_of("rumour")) {
            texts.insert(rumour->fields["text"].text());
            lies += rumour->fields["false"].boolean() ? 1 : 0;
        }
        for (const model::Thing* encounter : dungeon.definitions_of("encounter")) {
            texts.insert(encounter->fields["doing"].text());
        }
        EXPECT_EQ(texts.size(), 12U);
        EXPECT_EQ(lies, 2);
        for (const std::string& text : texts) {
            EXPECT_THAT(text, Not(HasSubstr("{")));
        }
    }
}

TEST(Story, DescribesEveryRoomDifferently) {
    std::set<std::string> of_all;
    std::size_t rooms = 0;
    for (const model::Dungeon& dungeon : thirty_stories()) {
        std::set<std::string> of_one;
        for (const scene::Floor& floor : compile::stage(dungeon, catalog()).floors) {
            for (const scene::Room& room : floor.rooms) {
                EXPECT_FALSE(room.name.empty() || room.description.empty());
                EXPECT_THAT(room.name + room.description, Not(HasSubstr("{")));
                EXPECT_TRUE(of_one.insert(room.description).second) << room.description;
            }
        }
        rooms += of_one.size();
        of_all.merge(of_one);
    }
    EXPECT_GE(of_all.size() * 10, rooms * 6);
}

TEST(Story, MentionsOnlyWhatIsInTheRoom) {
    const std::regex furniture(
        "\\b(bench|chair|table|chest|statue|idol|knight|pillar|pier|altar|brazier|throne|pew|cot|anvil|lever|"
        "switch|fountain|rubble|bramble|magma|acid|pit|stairs)(e?s)?\\b");
    for (const model::Dungeon& dungeon : thirty_stories()) {
        for (const scene::Floor& floor : compile::stage(dungeon, catalog()).floors) {
            const scene::Plan plan(floor);
            std::vector<std::string> present(floor.rooms.size() + 1);
            for (const Square square : floor.tiles.squares()) {
                const scene::Tile tile = floor.tiles[square];
                present[tile.room] += tile.terrain != 0 ? floor.terrains[tile.terrain - 1].legend : "";
                present[tile.room] += plan.on(square) != nullptr ? plan.on(square)->look.legend : "";
            }
            for (const scene::Room& room : floor.rooms) {
                // Later paragraphs tell of the way in, or of the fountain that goes with a cave.
                const std::string seen = room.description.substr(0, room.description.find('\n'));
                for (std::sregex_iterator word(seen.begin(), seen.end(), furniture); word != std::sregex_iterator();
                     ++word) {
                    EXPECT_THAT(lower_case(present[room.number]), HasSubstr((*word)[1].str())) << seen;
                }
            }
        }
    }
}

TEST(Story, NamesKeysAndLeversAndExplainsSecretDoors) {
    for (const model::Dungeon& dungeon : thirty_stories()) {
        EXPECT_EQ(count_in(dungeon, "key"), count_in(dungeon, "key", "name"));
        EXPECT_EQ(count_in(dungeon, "lever"), count_in(dungeon, "lever", "name"));
        EXPECT_EQ(count_in(dungeon, "door", "secret"), count_in(dungeon, "door", "clue"));
        EXPECT_EQ(count_in(dungeon, "door", "secret"), count_in(dungeon, "door", "catch"));
    }
}

TEST(Story, NumbersEachRoomAfterOneThatLeadsToIt) {
    for (const model::Dungeon& dungeon : thirty_stories()) {
        for (const scene::Floor& floor : compile::stage(dungeon, catalog()).floors) {
            const scene::Plan plan(floor);
            const auto way_in = std::ranges::find_if(floor.sprites, [](const scene::Sprite& sprite) {
                return sprite.look.traits.has_any({Trait::start, Trait::arrival});
            });
            // A party that may enter only the next room by number still comes to them all.
            std::vector<std::vector<Square>> edges(floor.rooms.size() + 1);
            edges.at(plan.tile(way_in->at).room) = {way_in->at};
            std::set<Square> seen;
            for (int room = 1; room < std::ssize(edges); ++room) {
                ASSERT_FALSE(edges[room].empty()) << dungeon.name << " " << floor.number << "." << room;
                while (!edges[room].empty()) {
                    const Square here = edges[room].back();
                    edges[room].pop_back();
                    for (const Direction side : all_directions) {
                        if (plan.joins(here, side) && seen.insert(step(here, side)).second) {
                            edges[std::max(room, plan.tile(step(here, side)).room)].push_back(step(here, side));
                        }
                    }
                }
            }
        }
    }
}

TEST(Story, MovesNothing) {
    for (int seed = 1; seed <= 5; ++seed) {
        const model::Dungeon bare = dealt({.without = {"story"}}, seed);
        EXPECT_EQ(bare.description, "");
        for (int number = 1; number <= bare.floor_count(); ++number) {
            const model::Floor& written = thirty_stories()[seed - 1].floor(number);
            EXPECT_TRUE(written.tiles == bare.floor(number).tiles);
            EXPECT_TRUE(std::ranges::equal(
                written.things, bare.floor(number).things, [](const model::Thing& one, const model::Thing& other) {
                    return one.piece == other.piece && one.at == other.at &&
                           std::ranges::all_of(other.fields, [&](const Entry& field) {
                               return field.key == "carries" || one.fields[field.key] == field.value;
                           });
                }));
        }
    }
}

TEST(Story, ComesFromAUsersCardsAndTheirRumoursAreTrue) {
    const cards::Deck deck = support::deck_from(
        {{"deck.toml", "cards = ['builtin:starter', 'salt.toml', 'talk.toml']"},
         {"salt.toml", "card = 'story'\nname = 'Salt'\nbuilders = 'the Salters'\nprize = 'Ladle'\nhistory = "
                       "'{Builders} dug it.'\nstakes = 'Fetch {prize}.'"},
         {"talk.toml", "card = 'lore'\nname = 'Talk'\nrumours = ['Pull {lever}.']\nlevers = ['salt lever']"}});
    const model::Dungeon dungeon = dealt(with({.deck = &deck}, {"needs_all_door=1"}), 1);
    EXPECT_THAT(dungeon.description,
                testing::AllOf(testing::StartsWith("The Salters dug it."), HasSubstr("Fetch the Ladle.")));
    int found = 0;
    for (const model::Thing* rumour : dungeon.definitions_of("rumour")) {
        const List& about = rumour->fields["about"].list();
        for (const model::Thing& lever : about.empty() ? std::vector<model::Thing>()
                                                       : things_on(dungeon.floor(about[0].small_integer()), "lever")) {
            if (lever.at == Square{about[1].small_integer(), about[2].small_integer()}) {
                EXPECT_THAT(lever.fields["name"].text(), testing::StartsWith("salt lever"));
                found += rumour->fields["text"].text() == "Pull the " + lever.fields["name"].text() + "." ? 1 : 0;
            }
        }
    }
    EXPECT_EQ(found, 1);
}

TEST(Story, RefusesABlankThatNothingFills) {
    EXPECT_THAT(refusal_of([] {
                    support::deck_from({{"deck.toml", "cards = ['talk.toml']"},
                                        {"talk.toml", "card = 'lore'\nname = 'Talk'\nrumours = ['Fear {bosss}.']"}});
                }),
                HasSubstr("Did you mean \"boss\"?"));
}

TEST(Story, ARiddlesDirectionsTurnWithItsRoom) {
    const cards::Deck deck =
        support::deck_from({{"deck.toml", "cards = ['builtin:starter', 'vane.toml']"},
                            {"vane.toml", "card = 'room'\nname = 'Vane'\nweight = 10000\ndescription = '{North}'\nmap "
                                          "= ['..A..', '.....', '.....', '.....', '.....']\n"
                                          "legend.A = { piece = 'fixture', name = 'vane' }"}});
    std::set<std::string> sides;
    const model::Dungeon dungeon = dealt({.deck = &deck, .without = {"story"}}, 1);
    for (const model::Floor& floor : dungeon.floors) {
        for (const model::RoomContent& room : floor.rooms) {
            if (room.name == "Vane") {
                const model::Thing* vane = floor.terrain_at(
                    step(room.rects.front().centre(), direction_named(lower_case(room.description)).value(), 2));
                EXPECT_TRUE(vane != nullptr && vane->fields["name"].text() == "vane");
                sides.insert(room.description);
            }
        }
    }
    EXPECT_GT(sides.size(), 1U);
}

} // namespace
} // namespace lintel::generate
