#include "compile/overview.hpp"
#include "formats/random_sheets.hpp"
#include "kit/catalog.hpp"
#include "kit/fix.hpp"
#include "mechanisms/level.hpp"
#include "promise/crowded_sheets.hpp"
#include "support/trials.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <iostream>

namespace lintel {
namespace {

/// What no fix may change: the game's settings, what the party brings, the start, the goals and the intended order.
std::vector<std::string> fixed_points_of(const model::Dungeon& dungeon) {
    const compile::Overview overview(dungeon, kit::catalog());
    std::vector<std::string> points = dungeon.starts_with;
    points.emplace_back(model::respawn_names.at(static_cast<std::size_t>(dungeon.settings.respawn)));
    points.push_back(std::to_string(dungeon.definitions_of("expect").size()));
    for (const compile::Placed& placed : overview.things()) {
        if (placed.is(Trait::start) || placed.is(Trait::goal)) {
            points.push_back(placed.thing->piece + describe(placed.at));
        }
    }
    std::ranges::sort(points);
    return points;
}

bool has_mechanisms(const model::Dungeon& dungeon) {
    const compile::Overview overview(dungeon, kit::catalog());
    return std::ranges::any_of(std::array{"control", "trigger", "teleporter", "one_way", "pressure_plate", "crate"},
                               [&](const char* piece) { return overview.uses(piece); });
}

void expect_sound(const kit::Fix& fix, const model::Dungeon& before) {
    const kit::Reading after = kit::read(fix.sheet);
    EXPECT_EQ(kit::check(after, {}, prove::Detail::verdict).verdict(), "proven") << fix.sheet;
    EXPECT_TRUE(fix.sheet.starts_with("# A comment\n")) << fix.sheet;
    EXPECT_EQ(fixed_points_of(*after.dungeon), fixed_points_of(before)) << fix.sheet;
    EXPECT_TRUE(has_mechanisms(before) || !has_mechanisms(*after.dungeon)) << fix.sheet;
}

/// Deals sheets until it has enough that keep the rules and are not proven.
void expect_nine_in_ten_mended(const char* stream, std::string (*deal)(Random&)) {
    const char* soak = std::getenv("LINTEL_SOAK"); // NOLINT(concurrency-mt-unsafe): the tests have one thread
    const auto wanted = static_cast<int>(support::trials(100) * (soak != nullptr ? std::stod(soak) : 1));
    int mended = 0;
    std::string unmended;
    for (int number = 0, broken = 0; broken < wanted; ++number) {
        Random random = Random::stream("1", stream, number);
        const std::string sheet = "# A comment\n" + deal(random);
        const kit::Reading reading = kit::read(sheet);
        const kit::Checked checked = kit::check(reading, {}, prove::Detail::verdict);
        if (!checked.proof || checked.verdict() == "proven" || checked.verdict() == "undecided") {
            continue;
        }
        ++broken;
        const std::vector<kit::Fix> fixes = kit::fixes_for(reading, {});
        std::ranges::for_each(fixes, [&](const kit::Fix& fix) { expect_sound(fix, *reading.dungeon); });
        mended += fixes.empty() ? 0 : 1;
        unmended += fixes.empty() ? sheet + "\n" : "";
    }
    std::cout << mended << " of " << wanted << " were mended\n";
    EXPECT_GE(mended, wanted * 9 / 10) << unmended;
}

template <auto deal>
std::string level_of_mechanisms(Random& random) {
    oracle::Level level;
    deal(level, random);
    return oracle::sheet_of(level);
}

TEST(RandomBrokenSheets, OfLocksAndHazardsAreMended) {
    expect_nine_in_ten_mended("locks", [](Random& random) { return formats::random_sheet(random); });
}

/// One whose goal is meant to be reached only with one of its parts, and can be reached without.
std::string sheet_out_of_order(Random& random) {
    for (;;) {
        std::string sheet = formats::random_sheet(random);
        const kit::Reading reading = kit::read(sheet);
        const compile::Overview overview(*reading.dungeon, kit::catalog());
        if (const std::vector<std::string_view>& parts = overview.part_ids(); !parts.empty()) {
            sheet.append("\n[[expect]]\nreach = 'goal'\nonly_with = '").append(random.pick(parts)).append("'\n");
            if (kit::check(kit::read(sheet), {}, prove::Detail::verdict).verdict() == "sequence_break") {
                return sheet;
            }
        }
    }
}

TEST(RandomBrokenSheets, WhoseOrderCanBeSkippedAreMended) {
    expect_nine_in_ten_mended("order", sheet_out_of_order);
}

TEST(RandomBrokenSheets, ThatAreCrowdedAreMended) {
    expect_nine_in_ten_mended("crowded", promise::crowded_sheet);
}

TEST(RandomBrokenSheets, OfMechanismsAreMended) {
    expect_nine_in_ten_mended("maps", level_of_mechanisms<oracle::deal_map>);
}

TEST(RandomBrokenSheets, OfGraphsAreMended) {
    expect_nine_in_ten_mended("graphs", level_of_mechanisms<oracle::deal_graph>);
}

} // namespace
} // namespace lintel
