#include "guide/guide.hpp"
#include "kit/export.hpp"
#include "kit/play.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace lintel::kit {
namespace {

using testing::Contains;
using testing::Field;
using testing::HasSubstr;

Reading belfry(std::string_view row = "#@.B.D.!#", int peals = 7) {
    return read(fmt::format(R"(
[[floor]]
map = '''
#########
#....#..#
{}
#....#..#
#########
'''

[floor.legend]
B = {{ piece = "bell", id = "curfew", peals = {} }}
D = {{ piece = "door", needs = "curfew" }}
)",
                            row, peals));
}

std::string exported(const Reading& reading, std::string_view format) {
    return export_as(reading, export_format(format, {}), {}).files.at(0).bytes;
}

TEST(NewPiece, ItsFieldsAreChecked) {
    EXPECT_THAT(check(belfry()).diagnostics, testing::IsEmpty());
    EXPECT_THAT(check(belfry("#@.B.D.!#", 13)).diagnostics, Contains(Field(&Diagnostic::code, "field.invalid")));
}

TEST(NewPiece, IsProven) {
    const Checked checked = check(belfry());
    ASSERT_EQ(checked.verdict(), "proven");
    EXPECT_THAT(checked.proof.value().walkthrough, Contains(Field(&prove::Step::text, "Ring the bell curfew.")));
    EXPECT_EQ(check(belfry("#@...DB!#")).verdict(), "unfinishable");
}

TEST(NewPiece, IsPlayed) {
    run::Game game = start_game(belfry());
    const auto walk_east = [&](int squares) {
        for (int step = 0; step < squares; ++step) {
            EXPECT_TRUE(game.send_line(R"({"command_type": "move_party", "direction": "east"})").accepted());
        }
    };
    constexpr std::string_view open = R"({"command_type": "open_door", "direction": "east"})";
    run::Game unrung = load_game(game.save());
    walk_east(2);
    EXPECT_TRUE(game.send_line(R"({"command_type": "use"})").accepted());
    walk_east(1);
    EXPECT_TRUE(load_game(game.save()).send_line(open).accepted());

    game = std::move(unrung);
    walk_east(3);
    EXPECT_FALSE(game.send_line(open).accepted());
    EXPECT_TRUE(guide::solve(game).won);
}

TEST(NewPiece, IsDrawnAndDescribed) {
    EXPECT_THAT(exported(belfry(), "text"), HasSubstr("#@.B."));
    EXPECT_THAT(exported(belfry(), "svg"), HasSubstr("Bell"));
    EXPECT_THAT(exported(belfry(), "markdown"), HasSubstr("It peals 7 times."));
}

TEST(NewPiece, IsInEveryExport) {
    for (const Format& format : export_formats()) {
        // The page needs the studio to be built, and DOT does not say where in a room a thing is.
        if (format.name != "html" && format.name != "dot") {
            EXPECT_NE(exported(belfry(), format.name), exported(belfry("#@B..D.!#"), format.name)) << format.name;
        }
    }
}

TEST(NewPiece, ComesBackFromEachEditor) {
    for (const std::string_view format : {"sheet", "json", "tiled", "ldtk"}) {
        const Reading back = read(exported(belfry(), format));
        EXPECT_EQ(check(back).verdict(), "proven") << format;
        EXPECT_THAT(exported(back, "markdown"), HasSubstr("It peals 7 times.")) << format;
    }
    EXPECT_EQ(check(read(exported(belfry(), "dot"))).verdict(), "proven");
}

} // namespace
} // namespace lintel::kit
