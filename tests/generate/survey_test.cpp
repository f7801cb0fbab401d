#include "generate/dealing.hpp"
#include "generate/settings.hpp"
#include "generate/survey.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <fstream>

namespace lintel::generate {
namespace {

/// Compares a file with what it should hold, or rewrites it if LINTEL_UPDATE is set.
void expect_current(const std::string& path, const std::string& current) {
    if (std::getenv("LINTEL_UPDATE") != nullptr) {
        std::ofstream(path, std::ios::binary) << current;
    }
    EXPECT_EQ(support::file_text(path), current) << "If " << path << " should change, run this with LINTEL_UPDATE=1.";
}

std::string catalog_entry(const std::string& options, const Request& request) {
    const SurveyRow row = survey(request, catalog());
    std::string text = fmt::format("\n--seed {}{}: {}, sheet {:016x}\n", request.seed, options, row.name,
                                   stable_hash(sheet_of(generate(request, catalog()).dungeon)));
    for (const SurveyRow::Floor& floor : row.floors) {
        text += fmt::format("  {}, {} rooms, {} loops:", floor.layout, floor.rooms, floor.loops);
        for (const auto& [piece, count] : floor.pieces) {
            text += count > 1 ? fmt::format(" {}*{}", piece, count) : " " + piece;
        }
        text += '\n';
    }
    return text;
}

TEST(Golden, SeedsDealWhatTheyAlwaysHave) {
    std::string text = fmt::format("Version {} of the generator, with the built-in deck.\n", version);
    for (int seed = 1; seed <= 12; ++seed) {
        text += catalog_entry("", seeded({}, seed));
    }
    text += catalog_entry("", {.seed = "Rusty"});
    text += catalog_entry(" --floors 8", {.seed = "deep", .floors = 8});
    text += catalog_entry(" --size 9x7", {.seed = "tiny", .size = Size{9, 7}});
    text += catalog_entry(" --layout cavern", {.seed = "hollow", .layout = "cavern"});
    text += catalog_entry(" --floors 1 --size 200x120", {.seed = "wide", .floors = 1, .size = Size{200, 120}});
    text += "\nThe whole of --seed 1 --floors 1 --size 36x24:\n\n" +
            sheet_of(dealt({.floors = 1, .size = Size{36, 24}}, 1));
    expect_current("tests/generate/golden_seeds.txt", text);
}

TEST(Golden, TheManualListsEverySetting) {
    std::string table = "| Setting | Default | Range | Meaning |\n|---|---|---|---|\n";
    for (const Setting& setting : declared_settings()) {
        if (setting.text != nullptr) {
            table += fmt::format("| `{}` | | text | {} |\n", setting.name, setting.summary);
            continue;
        }
        if (setting.flag != nullptr) {
            table += fmt::format("| `{}` | {} | true or false | {} |\n", setting.name, setting.value_in({}).boolean(),
                                 setting.summary);
            continue;
        }
        table += fmt::format("| `{}` | {} | {} to {} | {} |\n", setting.name, setting.value_in({}).number(),
                             setting.least, setting.most, setting.summary);
    }
    std::string manual = support::file_text("docs/generator.md");
    const std::size_t start = manual.find("| Setting |");
    ASSERT_NE(start, std::string::npos);
    expect_current("docs/generator.md", manual.replace(start, manual.find("\n\n", start) + 1 - start, table));
}

SurveyRow row_of(const char* sheet) {
    const model::Dungeon drawn = support::dungeon_from(sheet);
    return survey(unstocked({.from = &drawn}), catalog());
}

TEST(Survey, CountsRoomsLoopsAndPieces) {
    const SurveyRow row = row_of(R"(
[[floor]]
map = '''
#################
#.....,,,.......#
#.@.L.,,,...~~..#
#..#..###..g....#
#.....#####A#N###
#.....T........!#
#################
'''
[floor.legend]
L = { piece = "lever", id = "l" }
T = { piece = "door", opened_by = "l", closes_after = 20 }
N = { piece = "door", needs_all = ["a"] }
g = { piece = "monster", kind = "goblin", carries = "a" }
)");
    EXPECT_EQ(row.verdict, "proven");
    EXPECT_EQ(row.floors.at(0).rooms, 2);
    EXPECT_EQ(row.floors.at(0).loops, 2) << "neither the pillar nor the wide corridor is one";
    EXPECT_EQ(row.floors.at(0).pieces, (SurveyRow::Counts{{"door", 3},
                                                          {"goal", 1},
                                                          {"key_master", 1},
                                                          {"lever", 1},
                                                          {"monster", 1},
                                                          {"needs_all_door", 1},
                                                          {"start", 1},
                                                          {"timed_door", 1},
                                                          {"water", 2}}));
    EXPECT_EQ(row.to_value()["floors"].list().at(0)["pieces"]["water"], Value(2));
}

TEST(Survey, MeasuresTheOrderOfPlay) {
    const Measures seen = row_of("#########\n#..#..#.#\n#a...@A!#\n#########").measures;
    EXPECT_EQ(std::pair(seen.locks, seen.locks_seen_first), std::pair(1, 1));
    const Measures unseen = row_of("#########\n#..#..#.#\n#@a...A!#\n#########").measures;
    EXPECT_EQ(std::pair(unseen.locks, unseen.locks_seen_first), std::pair(1, 0));
    EXPECT_EQ(row_of("#########\n#..#..#.#\n#@....+!#\n#########").measures.dead_ends, 1);

    const auto measures_of = [](const char* beats) {
        return survey(with(seeded({}, 1), {beats, "small_keys=0"}), catalog()).measures;
    };
    EXPECT_EQ(measures_of("beats=either_order").either_order, 1);
    EXPECT_EQ(measures_of("beats=changing_hub,lock_and_key").either_order, 0);
    EXPECT_EQ(measures_of("beats=3 rooms,stairs,back_upstairs").returns, 1);
    EXPECT_EQ(measures_of("beats=3 rooms,stairs,far_key,waiting_vault").returns, 0);
    EXPECT_EQ(measures_of("beats=guardians_lesson,final_test").tool_obstacles, 3);
}

TEST(Survey, TheHashFollowsTheDungeonAndNotTheSeed) {
    const model::Dungeon drawn = support::dungeon_from("@.a.A!");
    const Request request = unstocked({.from = &drawn});
    EXPECT_EQ(survey(seeded(request, 1), catalog()).hash, survey(seeded(request, 2), catalog()).hash);
    EXPECT_NE(row_of("@.a.A!").hash, row_of("@a..A!").hash);
    EXPECT_NE(row_of("@.a.A!").hash, row_of("@.b.B!").hash);
}

const SurveyRow& two_floors() {
    static const SurveyRow row{
        .verdict = "proven",
        .floors = {{"halls", 12, 2, {{"gas_trap", 1}, {"key", 2}}}, {"cavern", 9, 0, {{"key", 1}}}},
        .measures = {.either_order = 1, .tool_obstacles = 3, .locks = 4, .locks_seen_first = 3}};
    return row;
}

TEST(Survey, FindsSeedsByWhatTheyHold) {
    for (const char* condition : {"gas_trap", "key=3", "key >= 3", "key>2", "KEY<4", "rooms<=21", "2:loops=0",
                                  "fountain=0", "key!=2", "1:gas_trap", "layout=cavern", "1:layout!=cavern"}) {
        EXPECT_TRUE(Where({condition}, catalog()).matches(two_floors())) << condition;
    }
    for (const char* condition :
         {"fountain", "key=2", "key>3", "key<3", "2:gas_trap", "3:key", "layout=moth", "layout!=halls"}) {
        EXPECT_FALSE(Where({"key", condition}, catalog()).matches(two_floors())) << condition;
    }
}

TEST(Survey, RefusesAConditionThatItCannotRead) {
    const auto refusal = [](const char* condition) {
        return refusal_of([&] { return Where({condition}, catalog()); });
    };
    EXPECT_THAT(refusal("gas_trp>1"), HasSubstr("Did you mean \"gas_trap\"?"));
    for (const char* bad :
         {"", "key>", "key=>1", "key=-1", "key=1.5", "0:key", "x:key", "layout", "layout>halls", ">1"}) {
        EXPECT_THAT(refusal(bad), HasSubstr("cannot be read")) << bad;
    }
}

TEST(Survey, RefusesALayoutThatTheDeckLacks) {
    const auto refusal = [](const char* condition) {
        return refusal_of(
            [&] { Where({"layout=moth", condition}, catalog()).require_layouts_of(cards::built_in_deck()); });
    };
    EXPECT_THAT(refusal("layout!=cavren"), HasSubstr("Did you mean \"cavern\"?"));
}

TEST(Survey, SumsUpTheRates) {
    Summary summary;
    summary.add(two_floors());
    EXPECT_TRUE(summary.all_sound());
    summary.add({.verdict = "proven", .warnings = 1, .floors = {{"halls", 10, 2, {}}}}, false);
    EXPECT_FALSE(summary.all_sound());
    EXPECT_EQ(summary.text(), "2 dungeons: 1 proven with no warnings, 1 matched.\n"
                              "A floor has 10.3 rooms and 1.3 loops on average.\n\n"
                              "Two needed locks can be opened in either order    50.0%\n"
                              "Obstacles that take the tool, median                  0\n"
                              "Locks seen before their key is found              75.0%\n"
                              "The way to win returns to an earlier floor         0.0%\n"
                              "Loops per 10 rooms                                  1.3\n\n"
                              "                   of floors  per floor\n"
                              "layout=cavern          33.3%\n"
                              "layout=halls           66.7%\n"
                              "gas_trap               33.3%        0.3\n"
                              "key                    66.7%        1.0\n");
}

} // namespace
} // namespace lintel::generate
