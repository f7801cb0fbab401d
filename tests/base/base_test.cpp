#include "base/grid.hpp"
#include "base/phrases.hpp"
#include "base/random.hpp"
#include "base/value.hpp"
#include "base/words.hpp"

#include <gmock/gmock.h>

#include <set>

namespace lintel {
namespace {

TEST(Phrases, PutANounBeforeAnIdThatLacksThatWord) {
    EXPECT_EQ(with_noun("key", "a"), "key a");
    EXPECT_EQ(with_noun("key", "tin_key"), "tin key");
    EXPECT_EQ(with_noun("key", "monkey"), "key monkey");
}

TEST(Random, MatchesThePublishedSplitMix64Sequence) {
    Random random(0);
    EXPECT_EQ(random.next(), 0xE220A8397B1DCDAFU);
    EXPECT_EQ(random.next(), 0x6E789E6AA1B965F4U);
}

TEST(Random, GivesEachSeedNameAndNumberItsOwnStream) {
    const std::set<std::uint64_t> firsts{Random::stream("1", "lock").next(), Random::stream("2", "lock").next(),
                                         Random::stream("lock", "1").next(), Random::stream("1", "lock", 1).next()};
    EXPECT_EQ(firsts.size(), 4);
}

TEST(Random, CoversARangeAndNothingElse) {
    Random random(7);
    std::set<int> seen;
    for (int draw = 0; draw < 200; ++draw) {
        seen.insert(random.between(-1, 2));
        EXPECT_EQ(random.weighted(std::array{0, 3, 0}), 1);
    }
    EXPECT_THAT(seen, testing::ElementsAre(-1, 0, 1, 2));
}

TEST(Grid, VisitsSquaresInReadingOrder) {
    std::vector<Square> visited;
    for (const Square square : squares_of({1, 5, 2, 2})) {
        visited.push_back(square);
    }
    EXPECT_THAT(visited, testing::ElementsAre(Square{1, 5}, Square{2, 5}, Square{1, 6}, Square{2, 6}));
    EXPECT_EQ(Grid<int>(2, 2, 1).get({-1, 0}, 9), 9);
}

TEST(Value, ComparesTablesInAnyOrderAndTellsTrueFromOne) {
    EXPECT_TRUE((Table{{"a", 1}, {"b", "x"}} == Table{{"b", "x"}, {"a", 1}}));
    EXPECT_FALSE((Table{{"a", 1}} == Table{{"a", true}}));
    EXPECT_TRUE(Value(Table{})["missing"]["deeper"].is_null());
}

TEST(Words, SuggestsOnlyNearWords) {
    const std::array<std::string_view, 2> known{"lever", "closes_after"};
    EXPECT_EQ(did_you_mean("levver", known), "Did you mean \"lever\"?");
    EXPECT_EQ(did_you_mean("close_atfer", known), "Did you mean \"closes_after\"?");
    EXPECT_EQ(did_you_mean("dragon", known), "");
}

} // namespace
} // namespace lintel
