#pragma once

#include "base/random.hpp"
#include "support/trials.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <iostream>
#include <string>

namespace lintel::toy {

/// Calls `check` with a random stream for each of `count` cases, until one fails.
///
/// `LINTEL_SEED` in the environment deals other cases, and `LINTEL_SOAK` multiplies their number.
template <typename Check>
void for_each_case(int count, const Check& check) {
    const auto setting = [](const char* name, const char* otherwise) {
        const char* text = std::getenv(name); // NOLINT(concurrency-mt-unsafe): the tests have one thread
        return std::string(text != nullptr ? text : otherwise);
    };
    const std::string seed = setting("LINTEL_SEED", "0");
    const int cases = support::trials(count) * std::stoi(setting("LINTEL_SOAK", "1"));
    const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
    const std::string name = std::string(test.test_suite_name()) + test.name();
    std::cout << cases << " cases with LINTEL_SEED=" << seed << '\n' << std::flush;
    for (int number = 0; number < cases && !testing::Test::HasFailure(); ++number) {
        Random random = Random::stream(seed, name, number);
        check(random);
        EXPECT_FALSE(testing::Test::HasFailure()) << "Case " << number << " with LINTEL_SEED=" << seed;
    }
}

} // namespace lintel::toy
