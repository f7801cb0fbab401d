#include "compile/floor_plan.hpp"
#include "generate/dealing.hpp"
#include "generate/plan.hpp"
#include "generate/span.hpp"
#include "support/trials.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>

namespace lintel::generate {
namespace {

/// Sound at the first go: a step that had to be undone would be a fault in its local test.
void expect_sound(const Request& request, int seeds) {
    for (int seed = 1; seed <= support::trials(seeds); ++seed) {
        const Generated result = attempt(seeded(request, seed), catalog());
        ASSERT_TRUE(result.is_sound() && result.undone == 0)
            << testing::PrintToString(support::codes_of(result.diagnostics)) << sheet_of(result.dungeon);
    }
}

int rooms_on(const model::Floor& floor) {
    return static_cast<int>(compile::FloorPlan(floor, catalog()).rooms().size());
}

TEST(Generate, OneRequestGivesOneSheetThatReadsBackUnchanged) {
    for (const char* layout : {"halls", "cavern", "skull"}) {
        const Request request = with_everything({.layout = layout});
        const std::string sheet = sheet_of(dealt(request, 1));
        EXPECT_EQ(sheet_of(dealt(request, 1)), sheet);
        EXPECT_NE(sheet_of(dealt(request, 2)), sheet);
        EXPECT_EQ(sheet_of(support::dungeon_from(sheet)), sheet);
    }
}

TEST(Generate, RecordsWhatItTakesToDealTheDungeonAgain) {
    const Request request{.seed = "rusty", .floors = 2, .layout = "Moth", .without = {"water"}, .have = {"swim"}};
    const model::Dungeon dungeon = generate(with(request, {"gas_trap=.5"}), catalog()).dungeon;
    EXPECT_EQ(dungeon.name, "Rusty Moth");
    EXPECT_EQ(dungeon.starts_with, std::vector<std::string>{"swim"});
    const Table wanted{{"version", version},       {"seed", "rusty"},     {"floors", 2},
                       {"size", "48x48"},          {"layout", "moth"},    {"settings", Table{{"gas_trap", 0.5}}},
                       {"without", List{"water"}}, {"have", List{"swim"}}};
    for (const Entry& entry : wanted) {
        EXPECT_EQ(dungeon.generated[entry.key], entry.value) << entry.key;
    }
}

TEST(Generate, DefaultDungeonsAreSound) {
    expect_sound({}, 300);
}

TEST(Generate, EveryLayoutIsSoundWithEverythingOn) {
    for (const auto& card : cards::built_in_deck().layouts) {
        expect_sound(with_everything({.layout = card->id}), card->rows.empty() ? 100 : 10);
    }
}

TEST(Generate, IsSoundAtEverySmallSize) {
    for (int width = 7; width <= 32; ++width) {
        for (int height = 5; height <= 32; height += 3) {
            expect_sound(with_everything({.floors = 2, .size = Size{width, height}}), 1);
            expect_sound({.floors = 1, .size = Size{height, width}}, 1);
        }
    }
}

TEST(Generate, IsSoundWhenDeepWideOrThin) {
    expect_sound({.floors = 256, .size = Size{20, 20}}, 1);
    expect_sound(with_everything({.floors = 30}), 2);
    for (const char* layout : {"halls", "cavern", "key"}) {
        expect_sound(with_everything({.floors = 1, .size = Size{200, 120}, .layout = layout}), 2);
    }
    expect_sound({.floors = 1, .size = Size{1024, 5}}, 3);
    expect_sound({.floors = 1, .size = Size{26, 500}, .layout = "cavern"}, 3);
}

TEST(Generate, IsSoundAtBothEndsOfEverySetting) {
    for (const Setting& setting : declared_settings()) {
        for (const int value : {setting.least, setting.most}) {
            Request request{.floors = 2};
            request.settings.set(setting.name, setting.text != nullptr ? Value("") : Value(value));
            if (value == 0 || (setting.name != "rooms" && setting.name != "puzzles")) {
                expect_sound(request, 3);
            }
        }
    }
    expect_sound(with({}, {"rooms_per_lock=1", "far_keys=1", "shortcuts=1", "loops=1"}), 50);
}

TEST(Layout, GivesAsManyRoomsAsAreAskedFor) {
    for (const char* layout : {"halls", "cavern"}) {
        for (const int rooms : {3, 4, 7, 12, 25, 60}) {
            Request request = with(unstocked({.floors = 2, .layout = layout}), {"room_cards=0", "puzzles=0"});
            request.settings.set("rooms", rooms);
            for (int seed = 1; seed <= 10; ++seed) {
                EXPECT_EQ(rooms_on(dealt(request, seed).floor(1)), rooms) << layout << " seed " << seed;
            }
        }
    }
    expect_sound(with({.layout = "halls"}, {"rooms=2"}), 5);
    expect_sound(with({.layout = "halls"}, {"rooms=121"}), 5);
}

TEST(Layout, ADrawnPlanKeepsItsOutline) {
    cards::LayoutCard card;
    card.id = card.name = "ell";
    card.rows = {"@###", ".###", "aaBB", "aaBB"};
    cards::Deck deck = cards::built_in_deck();
    deck.layouts = {std::make_shared<cards::LayoutCard>(card)};
    const model::Floor floor = dealt(unstocked({.floors = 1, .size = Size{41, 41}, .deck = &deck}), 1).floor(1);

    EXPECT_EQ(rooms_on(floor), 4);
    EXPECT_TRUE((Rect{0, 0, 10, 10}.contains(things_on(floor, "start").at(0).at)));
    EXPECT_TRUE((Rect{20, 20, 20, 20}.contains(things_on(floor, "goal").at(0).at)));
    for (const Square square : squares_of({10, 0, 31, 20})) {
        EXPECT_FALSE(floor.is_open(square));
    }
    EXPECT_THAT(why_refused({.size = Size{16, 40}, .deck = &deck}), HasSubstr("\"ell\" needs a floor of 17 x 17"));
    EXPECT_TRUE(dealt({.floors = 1, .layout = "cavern", .deck = &deck}, 1).floor(1).has_heights);
}

TEST(Layout, ACardFitsWhereItsExitsMeetTheLinks) {
    FloorPlan floor;
    const RoomId room = floor.rooms.add({.plot = {10, 10, 9, 9}});
    const RoomId west = floor.rooms.add({.plot = {4, 10, 5, 3}});
    const LinkId link =
        floor.links.add({.outer = west, .inner = room, .toward = Direction::east, .wall = 9, .first = 11, .last = 11});
    floor.rooms[room].links = {link};

    EXPECT_FALSE(fit(floor, room, {5, 5, {31, 31, 31, 0}})) << "no exit on the west";
    EXPECT_FALSE(fit(floor, room, {5, 5, {0, 0, 0, 0b100}})) << "the map would stick out at the top";
    EXPECT_FALSE(fit(floor, room, {10, 5, {0, 0, 0, 31}})) << "too wide";
    const Footprint footprint{5, 5, {0, 0, 0, 0b10}};
    ASSERT_EQ(fit(floor, room, footprint), (Square{12, 10}));
    claim(floor, room, footprint, {12, 10});
    EXPECT_EQ(threshold(floor, room, link), (Square{12, 11}));
}

TEST(Lock, NoLockCanBeBypassed) {
    const Request request = with(with_everything({}), {"loops=1", "shortcuts=1"});
    int shortcuts = 0;
    for (int seed = 1; seed <= 20; ++seed) {
        const Generated result = generate(seeded(request, seed), catalog());
        const prove::Proof proof = prove::prove(*result.rules, {.budget = 100'000});
        EXPECT_EQ(proof.verdict, prove::Verdict::proven);
        EXPECT_THAT(support::codes_of(proof.diagnostics), testing::Each("proof.missable_unchecked")) << seed;
        shortcuts += count_in(result.dungeon, "door", "opens_from");
    }
    EXPECT_GT(shortcuts, 20);
}

TEST(Lock, TheWeightsChooseTheKindsOfLock) {
    const std::map<std::string, std::string> pieces{
        {"keys", "key"}, {"small_keys", "small_key"}, {"levers", "lever"}, {"words", "word"}};
    const Request none =
        with(unstocked({}), {"keys=0", "small_keys=0", "levers=0", "words=0", "room_cards=0", "puzzles=0"});
    for (const auto& [weight, wanted] : pieces) {
        Request request = none;
        request.settings.set(weight, 1);
        for (int seed = 1; seed <= 20; ++seed) {
            const model::Dungeon dungeon = dealt(request, seed);
            for (const auto& [unused, piece] : pieces) {
                EXPECT_EQ(count_in(dungeon, piece) > 0, piece == wanted) << weight << " seed " << seed;
            }
            EXPECT_EQ(count_in(dungeon, "small_key"), count_in(dungeon, "door", "spends"));
        }
    }
    EXPECT_EQ(count_in(dealt(none, 1), "door", "needs"), 0);
}

/// For each door that needs a key, its floor less the key's.
std::set<int> floors_from_key_to_door(const Request& request) {
    std::set<int> distances;
    for (int seed = 1; seed <= 30; ++seed) {
        const model::Dungeon dungeon = dealt(request, seed);
        std::map<std::string, int> keys;
        for (int floor = 1; floor <= dungeon.floor_count(); ++floor) {
            for (const model::Thing& key : things_on(dungeon.floor(floor), "key")) {
                keys[key.fields["id"].text()] = floor;
            }
        }
        for (int floor = 1; floor <= dungeon.floor_count(); ++floor) {
            for (const model::Thing& door : things_on(dungeon.floor(floor), "door", "needs")) {
                if (const auto key = keys.find(door.fields["needs"].text()); key != keys.end()) {
                    distances.insert(floor - key->second);
                }
            }
        }
    }
    return distances;
}

TEST(Lock, KeysMayLieFloorsAwayFromTheirLocks) {
    EXPECT_EQ(floors_from_key_to_door(with(unstocked({.floors = 4}), {"far_keys=1"})), (std::set{-1, 0, 1, 2}));
    EXPECT_EQ(floors_from_key_to_door(with(unstocked({.floors = 4}), {"far_keys=0"})), std::set{0});
}

TEST(Lock, TheToolIsWonHalfWayAndTheDungeonCannotBeWonWithoutIt) {
    for (int seed = 1; seed <= 20; ++seed) {
        model::Dungeon dungeon = dealt(unstocked({.floors = 5}), seed);
        EXPECT_TRUE(things_on(dungeon.floor(5), "goal").at(0).fields.contains("needs"));
        int mid_bosses = 0;
        for (const int floor : {3, 4}) {
            for (model::Thing& thing : dungeon.floor(floor).things) {
                if (thing.fields["carries"]["piece"].text() == "tool") {
                    thing.fields.set("needs", thing.fields["carries"]["id"]); // so it can never be had
                    ++mid_bosses;
                }
            }
        }
        EXPECT_EQ(mid_bosses, 1) << seed;
        EXPECT_EQ(prove::prove(*compile::compile(dungeon, catalog()).rules).verdict, prove::Verdict::unfinishable);
    }
}

TEST(Lock, TakesNoIdThatThePartyBrings) {
    const Request request = with(unstocked({.have = {"a", "gate_1"}}), {"rooms_per_lock=2", "keys=20", "levers=20"});
    const model::Dungeon dungeon = dealt(request, 1);
    std::set<std::string> ids;
    for (const model::Floor& floor : dungeon.floors) {
        for (const model::Thing& thing : floor.things) {
            ids.insert(thing.fields["id"].text());
        }
    }
    EXPECT_THAT(ids, testing::IsSupersetOf({"b", "gate_2"}));
    EXPECT_FALSE(ids.contains("a") || ids.contains("gate_1"));
}

TEST(Cavern, OnlyItsFloorHasHeightsAndTheLowestIsALake) {
    EXPECT_FALSE(dealt({.floors = 1, .layout = "halls"}, 1).floor(1).has_heights);
    std::set<std::string> liquids;
    for (int seed = 1; seed <= 60; ++seed) {
        const Size size = seed % 3 == 0 ? Size{26, 26} : Size{};
        const model::Floor floor = dealt({.floors = 1, .size = size, .layout = "cavern"}, seed).floor(1);
        ASSERT_TRUE(floor.has_heights);
        int lowest = 9;
        int highest = 0;
        for (const model::Tile tile : floor.tiles.cells()) {
            lowest = tile.is_open() ? std::min<int>(lowest, tile.height) : lowest;
            highest = std::max<int>(highest, tile.height);
        }
        EXPECT_GE(highest - lowest, 2) << seed;
        for (const Square square : floor.tiles.squares()) {
            if (floor.is_open(square) && floor.tiles[square].height == lowest) {
                ASSERT_NE(floor.terrain_at(square), nullptr) << seed;
                liquids.insert(floor.terrain_at(square)->piece);
            }
        }
    }
    EXPECT_EQ(liquids, (std::set<std::string>{"acid", "magma", "water"}));
}

TEST(Cavern, BuildingsAreLevelAndTheGroundMeetsThem) {
    std::set<int> levels;
    for (int seed = 1; seed <= 40; ++seed) {
        const model::Floor floor = dealt({.floors = 1, .layout = "cavern"}, seed).floor(1);
        const compile::FloorPlan plan(floor, catalog());
        const int cavern = std::ranges::max(plan.rooms(), {}, &compile::FloorPlan::Room::squares).number;
        for (const Square square : floor.tiles.squares()) {
            const compile::FloorPlan::Room* room = plan.room_at(square);
            const int height = floor.tiles[square].height;
            if (room != nullptr && room->number != cavern) {
                ASSERT_EQ(height, floor.tiles[room->first].height) << seed;
                levels.insert(height);
            }
            for (const Direction side : all_directions) {
                if (plan.adjoins(square, side) && height > 0 && floor.tiles[step(square, side)].height > 0) {
                    ASSERT_LE(std::abs(height - floor.tiles[step(square, side)].height), 1) << seed;
                }
            }
        }
    }
    EXPECT_GE(levels.size(), 3U);
}

TEST(Request, AnImpossibleOneIsRefusedWithTheReason) {
    EXPECT_THAT(why_refused({.floors = 0}), HasSubstr("from 1 floor to the limit of 256, not 0"));
    EXPECT_THAT(why_refused({.floors = 257}), HasSubstr("limit of 256"));
    EXPECT_THAT(why_refused({.size = Size{6, 6}}), HasSubstr("7 x 5 squares or more, not 6 x 6"));
    EXPECT_THAT(why_refused({.size = Size{-3, -3}}), HasSubstr("or more"));
    EXPECT_THAT(why_refused({.size = Size{1025, 9}}), HasSubstr("limit of 1024 x 1024"));
    EXPECT_THAT(why_refused({.floors = 8, .size = Size{1024, 1024}}), HasSubstr("limit of 8000000"));
    EXPECT_THAT(why_refused({.size = Size{25, 60}, .layout = "cavern"}), HasSubstr("26 x 26"));
    EXPECT_THAT(why_refused({.layout = "hals"}), HasSubstr("Did you mean \"halls\"?"));
    EXPECT_THAT(why_refused({.without = {"gas_traps"}}), HasSubstr("\"gas_traps\". Did you mean \"gas_trap\"?"));
    EXPECT_THAT(why_refused(with({}, {"rooms=122"})),
                HasSubstr("2 to 121 rooms on a floor of 48 x 48 squares, not 122"));
    EXPECT_THAT(why_refused(with({}, {"rooms=1"})), HasSubstr("2 to 121 rooms"));
    EXPECT_THAT(why_refused(with({.floors = 256}, {"rooms=100"})), HasSubstr("limit of 20000 rooms"));
}

TEST(Request, ReadsASize) {
    EXPECT_EQ(size_from("200x120"), (Size{200, 120}));
    EXPECT_EQ(size_from("48 × 32"), (Size{48, 32}));
    for (const char* bad : {"", "48", "48x", "x48", "4x4x4", "-4x4", "4.5x4", "99999999999999999999x4"}) {
        EXPECT_THAT(refusal_of([&] { size_from(bad); }), HasSubstr("such as 48x32")) << bad;
    }
    EXPECT_THAT(refusal_of([] { size_from("4294967344x48"); }), HasSubstr("over the limit"));
}

TEST(Settings, TakeNumbersAndTextAlike) {
    Settings settings;
    settings.set(Table{{"gas_trap", 0.29}, {"water", 1}, {"rubble", ".5"}, {"lift", "0.0001"}, {"rooms", "12"}});
    EXPECT_EQ(settings.changes_from({}),
              (Table{{"rooms", 12}, {"water", 1.0}, {"rubble", 0.5}, {"lift", 0.001}, {"gas_trap", 0.29}}));
}

TEST(Settings, ABadNameOrValueIsRefusedByName) {
    const auto refusal = [](const char* setting) { return refusal_of([&] { with({}, {setting}); }); };
    EXPECT_THAT(refusal("gas_trp=1"), HasSubstr("\"gas_trp\". Did you mean \"gas_trap\"?"));
    EXPECT_THAT(refusal("gas_trap"), HasSubstr("KEY=VALUE"));
    for (const char* bad :
         {"gas_trap=1.5", "gas_trap=1.0001", "gas_trap=-0.1", "gas_trap=nan", "gas_trap=", "gas_trap=."}) {
        EXPECT_THAT(refusal(bad), HasSubstr("\"gas_trap\" takes a rate from 0 to 1")) << bad;
    }
    for (const char* bad : {"spikes=2.5", "spikes=101", "spikes=99999999999999999999", "spikes=many"}) {
        EXPECT_THAT(refusal(bad), HasSubstr("\"spikes\" takes a whole number from 0 to 100")) << bad;
    }
    EXPECT_THAT(refusal_of([] { Settings{}.set("water", true); }), HasSubstr("takes a rate"));
}

TEST(Settings, TheRequestOverridesTheDeck) {
    cards::Deck deck = cards::built_in_deck();
    deck.settings = {{"spikes", 0}, {"gas_trap", 0}, {"room_cards", 0}, {"puzzles", 0}};
    const model::Dungeon dungeon = dealt(with({.floors = 2, .deck = &deck}, {"gas_trap=1"}), 1);
    EXPECT_EQ(things_on(dungeon.floor(1), "spikes").size(), 0U);
    EXPECT_EQ(count_in(dungeon, "gas_trap"), 2);
}

} // namespace
} // namespace lintel::generate
