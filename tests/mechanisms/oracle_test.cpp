#include "mechanisms/brute_force.hpp"
#include "prove/dealing.hpp"
#include "prove/prove.hpp"
#include "support/sheets.hpp"

#include <algorithm>
#include <map>

namespace lintel::oracle {
namespace {

void hold_to_brute_force(int count, void (*deal)(Level&, Random&)) {
    std::map<std::string, int> verdicts;
    toy::for_each_case(count, [&](Random& random) {
        Level level;
        deal(level, random);
        const std::string sheet = sheet_of(level);
        const compile::Compiled compiled = support::compiled_from(sheet);
        ASSERT_TRUE(compiled.rules) << compiled.diagnostics.front().message << '\n' << sheet;
        if (const std::optional<Answer> answer = search(level)) {
            const prove::Proof proof = prove::prove(*compiled.rules, {.detail = prove::Detail::paths});
            ASSERT_EQ(name_of(proof.verdict), answer->verdict) << sheet;
            EXPECT_EQ(std::ranges::count(proof.diagnostics, "proof.missable", &Diagnostic::code),
                      proof.verdict == prove::Verdict::proven ? answer->missable : 0)
                << sheet;
            ++verdicts[answer->verdict];
        }
    });
    EXPECT_EQ(verdicts.size(), 3U);
}

TEST(RandomMechanisms, OnAMapGetTheVerdictOfABruteForceSearch) {
    hold_to_brute_force(4000, deal_map);
}

TEST(RandomMechanisms, InAGraphGetTheVerdictOfABruteForceSearch) {
    hold_to_brute_force(3000, deal_graph);
}

} // namespace
} // namespace lintel::oracle
