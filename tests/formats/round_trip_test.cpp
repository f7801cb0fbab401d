#include "formats/imported.hpp"
#include "formats/random_sheets.hpp"
#include "kit/export.hpp"

#include <cstdlib>
#include <map>

namespace lintel::formats {
namespace {

struct Trip {
    std::string sheet;
    std::string verdict;
    Reading again;
    std::string verdict_again;
    std::vector<std::string> losses;
};

Trip round_trip(const std::string& sheet, std::string_view format) {
    const Reading reading = kit::read(sheet);
    const kit::Exported exported = kit::export_as(reading, kit::export_format(format, {}), {});
    Trip trip{sheet, std::string(kit::check(reading).verdict()), kit::read(exported.files.front().bytes)};
    trip.verdict_again = kit::check(trip.again).verdict();
    for (const Diagnostic& diagnostic : exported.diagnostics) {
        if (diagnostic.code == "export.lost") {
            trip.losses.push_back(diagnostic.message);
        }
    }
    return trip;
}

/// Random sheets that break no rule. LINTEL_SHEETS asks for more of them.
std::vector<std::string> lawful_sheets(int usual, bool has_mechanisms = false) {
    const char* const asked = std::getenv("LINTEL_SHEETS"); // NOLINT(concurrency-mt-unsafe)
    const int count = asked != nullptr ? std::stoi(asked) : usual;
    std::vector<std::string> sheets;
    for (int number = 0; std::ssize(sheets) < count; ++number) {
        Random random = Random::stream("round trip", "sheet", number);
        if (std::string sheet = random_sheet(random, has_mechanisms); kit::inspect(kit::read(sheet)).rules) {
            sheets.push_back(std::move(sheet));
        }
    }
    return sheets;
}

TEST(RoundTrip, OfAWholeFormatKeepsTheDungeonAndItsVerdict) {
    std::vector<std::string> sheets = lawful_sheets(15);
    std::ranges::move(lawful_sheets(25, true), std::back_inserter(sheets));
    for (const std::string& sheet : sheets) {
        // `--to sheet` would give a sheet its own text back.
        EXPECT_EQ(contents_of(dungeon_from(sheet::write_sheet(dungeon_from(sheet), catalog()))),
                  contents_of(dungeon_from(sheet)));
        for (const std::string_view format : {"sheet", "json", "tiled", "ldtk"}) {
            const Trip trip = round_trip(sheet, format);
            EXPECT_THAT(trip.losses, testing::IsEmpty()) << format << "\n" << sheet;
            EXPECT_EQ(trip.verdict_again, trip.verdict) << format << "\n" << sheet;
            EXPECT_EQ(contents_of(*trip.again.dungeon), contents_of(dungeon_from(sheet))) << format << "\n" << sheet;
        }
    }
}

bool names_both_verdicts(const Trip& trip) {
    return !trip.losses.empty() &&
           trip.losses.back().starts_with("The dungeon is " + trip.verdict + ", but this export reads back as " +
                                          trip.verdict_again);
}

TEST(RoundTrip, OfATranslationKeepsTheVerdictOrSaysWhatItBecame) {
    const std::vector<std::string> sheets = lawful_sheets(200);
    for (const std::string_view format : {"dot", "osrlib"}) {
        std::map<std::string, int> kept;
        int unexplained = 0;
        for (const std::string& sheet : sheets) {
            const Trip trip = round_trip(sheet, format);
            EXPECT_EQ(names_both_verdicts(trip), trip.verdict_again != trip.verdict) << format << "\n" << sheet;
            kept[trip.verdict] += trip.verdict_again == trip.verdict ? 1 : 0;
            unexplained += names_both_verdicts(trip) && trip.losses.size() == 1 ? 1 : 0;
        }
        // A verdict seldom changes but for a loss that the writer names, and each verdict is often kept.
        EXPECT_LE(unexplained * 100, std::ssize(sheets)) << format;
        for (const std::string verdict : {"proven", "softlock", "unfinishable"}) {
            EXPECT_GE(kept[verdict] * 100, std::ssize(sheets)) << format << " " << verdict;
        }
    }
}

TEST(RoundTrip, OfATranslationNamesTheMechanismThatChangesTheVerdict) {
    for (const std::string& sheet : lawful_sheets(60, true)) {
        for (const std::string_view format : {"dot", "osrlib"}) {
            const Trip trip = round_trip(sheet, format);
            if (trip.verdict_again != trip.verdict) {
                EXPECT_TRUE(names_both_verdicts(trip) && trip.losses.size() > 1) << format << "\n" << sheet;
            }
        }
    }
}

TEST(RoundTrip, ThroughDotKeepsAConditionThatOnlyComesTrue) {
    for (const auto& [row, verdict] : {std::pair{"C@aG!", "proven"}, std::pair{"C@Ga!", "unfinishable"}}) {
        const Trip trip = round_trip(std::string("state.lit = false\n[[floor]]\nmap = '") + row + R"('
legend.C = { piece = "control", does = "lit = true" }
legend.G = { piece = "door", open_while = "flight or lit and a" })",
                                     "dot");
        EXPECT_EQ(trip.verdict, verdict);
        EXPECT_EQ(trip.verdict_again, verdict);
        EXPECT_THAT(trip.losses, testing::IsEmpty());
    }
}

TEST(RoundTrip, OfAGraphSheetKeepsItsSmallKeys) {
    const std::string sheet =
        R"(area = [{ id = "s", things = ["start", "small_key"] }, { id = "k" }, { id = "t", things = ["goal"] }]
passage = [{ from = "s", to = "k", door = { spends = "small" } }, { from = "s", to = "t", door = { spends = "small" } }])";
    for (const std::string_view format : {"sheet", "json", "dot"}) {
        const Trip trip = round_trip(sheet, format);
        EXPECT_EQ(trip.verdict + " " + trip.verdict_again, "softlock softlock") << format;
        EXPECT_THAT(trip.losses, testing::IsEmpty()) << format;
    }
    EXPECT_EQ(contents_of(*round_trip(sheet, "json").again.dungeon), contents_of(dungeon_from(sheet)));
}

TEST(RoundTrip, ThroughDotKeepsAKeyThatIsWastedAtACliff) {
    for (const std::string floor : {"map = '#=%@=!#'\nheights = '#50000#'", "map = '.=%@=!#'\nheights = '550000#'",
                                    "map = '!=@%=..'\nheights = '0000055'", "map = '.=%@=!#'\nheights = '500000#'"}) {
        const Trip trip = round_trip("[[floor]]\n" + floor, "dot");
        EXPECT_EQ(trip.verdict + " " + trip.verdict_again, "softlock softlock") << floor;
        EXPECT_THAT(trip.losses, testing::IsEmpty()) << floor;
    }
}

TEST(RoundTrip, ThroughDotEndsPlayAtAGoalThatFillsTheWay) {
    const Trip trip = round_trip("[[floor]]\nmap = '@!.C#.'\nlegend.C = { piece = 'chute', to = [1, 5, 0] }", "dot");
    EXPECT_EQ(trip.verdict + " " + trip.verdict_again, "proven proven");
    EXPECT_THAT(trip.losses, testing::IsEmpty());
}

TEST(RoundTrip, ThroughDotNamesAVerdictThatChanges) {
    const Trip shut = round_trip("[[floor]]\nmap = 'L@S!'\nlegend = { L = { piece = 'lever', id = 'l' }, S = { piece = "
                                 "'door', shut_by = 'l' } }",
                                 "dot");
    EXPECT_EQ(shut.verdict + " " + shut.verdict_again, "softlock proven");
    EXPECT_TRUE(names_both_verdicts(shut));
}

} // namespace
} // namespace lintel::formats
