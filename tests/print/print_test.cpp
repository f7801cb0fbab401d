#include "base/random.hpp"
#include "document/json.hpp"
#include "print/print.hpp"
#include "print/tabletop.hpp"
#include "support/scenes.hpp"

#include <cairo.h>
#include <glib.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstring>
#include <map>

namespace lintel::print {
namespace {

using support::every_piece_scene;
using support::occurrences;
using support::scene_from;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// Each pixel as 0xRRGGBB.
Grid<std::uint32_t> pixels_of(std::string_view file) {
    const auto read = [](void* closure, unsigned char* data, unsigned length) {
        auto& rest = *static_cast<std::string_view*>(closure);
        if (rest.size() < length) {
            return CAIRO_STATUS_READ_ERROR;
        }
        std::memcpy(data, rest.data(), length);
        rest.remove_prefix(length);
        return CAIRO_STATUS_SUCCESS;
    };
    cairo_surface_t* image = cairo_image_surface_create_from_png_stream(read, &file);
    Grid<std::uint32_t> pixels(cairo_image_surface_get_width(image), cairo_image_surface_get_height(image));
    std::copy_n(reinterpret_cast<const std::uint32_t*>(cairo_image_surface_get_data(image)), pixels.cells().size(),
                pixels.cells().begin());
    cairo_surface_destroy(image);
    for (std::uint32_t& pixel : pixels.cells()) {
        pixel &= 0xFFFFFFU;
    }
    return pixels;
}

std::string messages_of(const Bundle& bundle) {
    std::string all;
    for (const Diagnostic& loss : bundle.losses) {
        all += loss.message + "\n";
    }
    return all;
}

TEST(Png, ShowsWallsInInkAndWaterInBlue) {
    const Grid<std::uint32_t> pixels = pixels_of(png(scene_from("@.~~~\n..~~~\n....!\n")));
    EXPECT_GT(std::count(pixels.cells().begin(), pixels.cells().end(), pictures::colours::ink.rgb), 5000);
    EXPECT_GT(std::count(pixels.cells().begin(), pixels.cells().end(), 0xBBDDF0U), 5000);
}

TEST(Png, ShrinksTheLongestFloorToWhatCairoCanHold) {
    const Grid<std::uint32_t> pixels = pixels_of(png(scene_from("@" + std::string(1022, '.') + "!\n")));
    EXPECT_GT(pixels.width(), 4096);
    EXPECT_LE(pixels.width(), 16'000);
}

TEST(Pdf, HasNoDateAndIsTheSameEachTime) {
    const scene::Scene scene = scene_from("@.a\n..A!\n");
    const std::string file = pdf(scene);
    EXPECT_THAT(file, testing::StartsWith("%PDF"));
    EXPECT_EQ(occurrences(file, "Date"), 0);
    EXPECT_TRUE(file == pdf(scene));
}

TEST(Pdf, HasNotesForTheRefereeAlone) {
    scene::Scene scene = every_piece_scene();
    EXPECT_EQ(occurrences(pdf(scene, {.player = true}), "/MediaBox"), 2);
    const int pages = occurrences(pdf(scene), "/MediaBox");
    EXPECT_GT(pages, 2);
    for (int count = 0; count < 12'000; ++count) {
        scene.description += "\u00E9";
    }
    EXPECT_GT(occurrences(pdf(scene), "/MediaBox"), pages);
}

TEST(BattleMap, TakesAGuideAndASheetForEachSevenByTenSquaresWithFloor) {
    std::string corner = "@" + std::string(13, '.') + "\n";
    for (int row = 0; row < 19; ++row) {
        corner += ".\n";
    }
    EXPECT_EQ(occurrences(battle_map(scene_from(corner), {}, Paper::letter), "/MediaBox [ 0 0 612 792 ]"), 1 + 3);
}

TEST(BattleMap, RefusesMoreSheetsThanAnyoneWouldPrint) {
    const scene::Scene scene{.floors = {{.tiles = {300, 300, {.open = true}}}}};
    EXPECT_THAT([&] { battle_map(scene); }, testing::ThrowsMessage<Refusal>(HasSubstr("limit of 1000")));
}

constexpr std::string_view three_doors = "###########\n"
                                         "#..#..#..##\n"
                                         "#@.+.a?..A!\n"
                                         "###########\n";

TEST(Uvtt, LinesItsWallsUpWithItsPicture) {
    const Bundle bundle = uvtt(scene_from("#####\n#@..#\n#..!#\n#####\n"));
    ASSERT_EQ(bundle.files.size(), 1U);
    const Value file = document::parse_json(bundle.files[0].bytes);
    EXPECT_EQ(document::print_json(file["line_of_sight"]),
              R"([[{"x":1,"y":1},{"x":4,"y":1},{"x":4,"y":3},{"x":1,"y":3},{"x":1,"y":1}]])");
    EXPECT_EQ(file["lights"].list().size(), 1U);

    std::string image = file["image"].text();
    gsize length = 0;
    g_base64_decode_inplace(image.data(), &length);
    const Grid<std::uint32_t> pixels = pixels_of({image.data(), length});
    ASSERT_EQ(file["resolution"]["pixels_per_grid"].integer(), 100);
    ASSERT_EQ(pixels.bounds(), (Rect{0, 0, 500, 400}));
    EXPECT_EQ((pixels[{400, 150}]), pictures::colours::ink.rgb);
    EXPECT_EQ((pixels[{385, 150}]), pictures::colours::paper.rgb);
}

TEST(Uvtt, ShutsEveryPortalAndReportsWhatItCannotHold) {
    const Bundle bundle = uvtt(scene_from(three_doors));
    EXPECT_EQ(occurrences(bundle.files[0].bytes, R"("closed":true)"), 4); // the secret door has two faces
    EXPECT_THAT(messages_of(bundle), HasSubstr("locked doors are plain (1 door)"));
    EXPECT_THAT(messages_of(bundle), HasSubstr("painted as wall (1 door)"));
    EXPECT_THAT(messages_of(uvtt(scene_from("@+!\n"))), Not(HasSubstr("door")));
}

TEST(Uvtt, GivesEachFloorAFileOfOneSizeWithASafeName) {
    const Bundle bundle =
        uvtt(scene_from("[[floor]]\nmap = '@.>'\n[[floor]]\nmap = '''\n<\n!\n'''\n"), {}, "a/crypt.v2");
    ASSERT_EQ(bundle.files.size(), 2U);
    EXPECT_EQ(bundle.files[1].name, "a-crypt-v2-2.uvtt");
    for (const Bundle::File& file : bundle.files) {
        EXPECT_EQ(occurrences(file.bytes, R"("map_size":{"x":3,"y":2})"), 1);
    }
}

/// Those of a Foundry scene that are not plain walls, each as [door, ds, sight, c].
std::vector<std::string> special_walls(std::string_view sheet) {
    const Value scene = document::parse_json(foundry(scene_from(sheet)).files[0].bytes);
    std::vector<std::string> walls;
    for (const Value& wall : scene["walls"].list()) {
        EXPECT_EQ(wall["move"].integer(), 20);
        if (wall["door"].integer() != 0 || wall["sight"].integer() == 0) {
            walls.push_back(document::print_json(List{wall["door"], wall["ds"], wall["sight"], wall["c"]}));
        }
    }
    return walls;
}

std::string with_fixtures(std::string_view map) {
    return "[[floor]]\nlegend.F = 'fixture'\nmap = '''\n" + std::string(map) + "'''\n";
}

TEST(Foundry, KeepsLocksAndPutsASecretDoorFlushWithTheWallOnBothSides) {
    EXPECT_THAT(special_walls(three_doors),
                testing::UnorderedElementsAre("[1,0,20,[350,200,350,300]]", "[2,0,20,[600,200,600,300]]",
                                              "[2,0,20,[700,200,700,300]]", "[1,2,20,[950,200,950,300]]"));
}

TEST(Foundry, StopsTokensAtFixturesButNotSight) {
    EXPECT_THAT(special_walls(with_fixtures("@F.\n.F!\n")),
                ElementsAre("[0,0,0,[100,0,100,200]]", "[0,0,0,[200,0,200,200]]"));
}

TEST(Foundry, LeavesNoWayRoundADoorBetweenFixtures) {
    EXPECT_THAT(special_walls(with_fixtures("@F.\naA.\n.F!\n")),
                testing::IsSupersetOf({"[0,0,0,[100,100,200,100]]", "[1,2,20,[150,100,150,200]]"}));
    EXPECT_THAT(special_walls(with_fixtures("@F.\naA.\n.F!\n")), testing::SizeIs(3 + 1 + 3));
}

TEST(Foundry, LetsNobodyLookOverAFixtureIntoASecretDoorway) {
    EXPECT_THAT(special_walls(with_fixtures("@F.\n.?!\n")),
                testing::UnorderedElementsAre("[0,0,0,[100,0,100,100]]", "[0,0,0,[200,0,200,100]]",
                                              "[2,0,20,[100,100,100,200]]", "[2,0,20,[200,100,200,200]]"));
}

TEST(Uvtt, WallsFixturesAsObjectsAndKeepsLampsOutOfThem) {
    const Bundle bundle = uvtt(scene_from(with_fixtures("@....\n.....\n..F..\n.....\n....!\n")));
    const Value file = document::parse_json(bundle.files[0].bytes);
    EXPECT_EQ(document::print_json(file["objects_line_of_sight"]),
              R"([[{"x":2,"y":2},{"x":3,"y":2},{"x":3,"y":3},{"x":2,"y":3},{"x":2,"y":2}]])");
    EXPECT_EQ(document::print_json(file["lights"].list().at(0)["position"]), R"({"x":2.5,"y":1.5})");
    EXPECT_THAT(messages_of(bundle), HasSubstr("fixtures block sight"));
}

constexpr std::string_view props_everywhere = R"(
monster_kind = [{ id = "imp", props = { size = "small" } }]
[[floor]]
map = '@mF!'
legend.m = { piece = "monster", kind = "imp", props = { mood = "sad" }, carries = { piece = "key", id = "a", props = { metal = "tin" } } }
legend.F = { piece = "fixture", props = { carved = true } }
)";

TEST(Foundry, FlagsThePropsOfMonstersTheirKindsWhatTheyCarryAndFixtures) {
    const std::string file = foundry(scene_from(props_everywhere)).files[0].bytes;
    EXPECT_THAT(file, HasSubstr(R"("kind":"imp","props":{"mood":"sad"})"));
    EXPECT_THAT(file, HasSubstr(R"({"piece":"monster_kind","id":"imp","props":{"size":"small"}})"));
    EXPECT_THAT(file, HasSubstr(R"("carries":[{"name":"Key","props":{"metal":"tin"}}])"));
    EXPECT_THAT(file, HasSubstr(R"({"name":"Pillar","note":"Pillar.","squares":[[2,0]],"props":{"carved":true}})"));
    EXPECT_THAT(foundry(scene_from(props_everywhere), {.player = true}).files[0].bytes, Not(HasSubstr("carved")));
}

TEST(ForPlayers, EveryFileIsThatOfTheDungeonWithoutItsSecrets) {
    const scene::Scene secretive = scene_from("description = 'Seek the vault.'\n"
                                              "[[floor]]\nmap = '''\n#>..####\n#...?@a.\n#####.^!\n'''\n"
                                              "[[floor]]\nname = 'Vault'\nmap = '<.........$'\n");
    const scene::Scene plain = scene_from("@..\n..!\n");
    const pictures::View view{.player = true};
    EXPECT_TRUE(png(secretive, view) == png(plain, view));
    EXPECT_TRUE(pdf(secretive, view) == pdf(plain, view));
    EXPECT_TRUE(battle_map(secretive, view) == battle_map(plain, view));
    for (const auto write : {uvtt, foundry}) {
        const auto files_of = [&](const scene::Scene& scene) {
            std::string all;
            for (const Bundle::File& file : write(scene, view, "map").files) {
                all += file.name + file.bytes;
            }
            return all;
        };
        EXPECT_TRUE(files_of(secretive) == files_of(plain));
    }
}

TEST(Foundry, PaintsNoSecretAndCarriesTheUsersData) {
    const Bundle secretive = foundry(scene_from("props = { owner = 'me' }\n[[floor]]\nmap = '''\n@a?..\n.^#.!\n'''\n"));
    const Bundle plain = foundry(scene_from("@.#..\n..#.!\n"));
    EXPECT_TRUE(secretive.files[1].bytes == plain.files[1].bytes);
    const Value scene = document::parse_json(secretive.files[0].bytes);
    EXPECT_EQ(scene["background"]["src"].text(), secretive.files[1].name);
    EXPECT_EQ(scene["flags"]["lintel"]["props"]["owner"].text(), "me");
}

TEST(Tabletop, WallsEachEdgeBetweenFloorAndRockOnceAndNoOther) {
    Random random(7);
    for (int round = 0; round < 100; ++round) {
        scene::Scene scene{.floors = {{.tiles = {7, 7}}}};
        for (scene::Tile& tile : scene.floors[0].tiles.cells()) {
            tile.open = random.chance(3, 5);
        }
        const pictures::View view;
        const Tabletop tabletop(scene, view);
        std::map<Square, int> walled; // by the middle of each edge
        for (const Board::Polyline& line : tabletop.board(tabletop.atlas().charts()[0]).walls) {
            for (std::size_t index = 1; index < line.size(); ++index) {
                const pictures::Point span = line[index] - line[index - 1];
                const int halves = std::abs(span.x + span.y) / 50;
                for (int half = 1; half < halves; half += 2) {
                    const pictures::Point middle = line[index - 1] + span * half / halves;
                    ++walled[{middle.x, middle.y}];
                }
            }
        }
        std::map<Square, int> expected;
        const Grid<scene::Tile>& tiles = scene.floors[0].tiles;
        for (const Square square : tiles.squares()) {
            for (const Direction side : all_directions) {
                if (tiles[square].open && !tiles.get(step(square, side)).open) {
                    expected[step({square.x * 100 + 50, square.y * 100 + 50}, side, 50)] = 1;
                }
            }
        }
        ASSERT_TRUE(walled == expected) << "round " << round;
    }
}

} // namespace
} // namespace lintel::print
