#include "base/random.hpp"
#include "rules/step.hpp"

#include <gtest/gtest.h>

namespace lintel::rules {
namespace {

constexpr int variable_count = 2;
constexpr int top = 3;

Condition any_condition(Random& random, int depth) {
    if (depth == 0) {
        const VariableId variable{random.below(variable_count)};
        const int least = random.between(0, top + 1);
        return Condition(rules::Test{variable, least, random.chance(1, 2) ? unbounded : random.between(0, top + 1)});
    }
    const Condition left = any_condition(random, depth - 1);
    const Condition right = any_condition(random, random.below(depth));
    return random.chance(1, 2) ? left & right : left | right;
}

Change any_change(Random& random) {
    const VariableId variable{random.below(variable_count)};
    switch (random.below(3)) {
    case 0:
        return Change::assign(variable, random.between(0, top));
    case 1:
        return Change::add(variable, random.between(-top, top), top);
    default:
        return Change::cycle(variable, top);
    }
}

std::vector<Values> all_values() {
    std::vector<Values> all;
    for (int number = 0; number < (top + 1) * (top + 1); ++number) {
        Values& values = all.emplace_back();
        values.add(number % (top + 1));
        values.add(number / (top + 1));
    }
    return all;
}

TEST(Conditions, NegatedHoldExactlyWhereTheyDidNot) {
    Random random(1);
    for (int trial = 0; trial < 500; ++trial) {
        const Condition condition = any_condition(random, 3);
        for (const Values& values : all_values()) {
            ASSERT_NE((!condition).holds(values), condition.holds(values)) << trial;
        }
    }
}

TEST(WeakestPreconditions, HoldBeforeExactlyWhenTheConditionHoldsAfter) {
    Random random(2);
    for (int trial = 0; trial < 2000; ++trial) {
        const Condition after = any_condition(random, 2);
        Changes changes(random.between(1, 3));
        std::ranges::generate(changes, [&] { return any_change(random); });
        const Condition before = weakest_precondition(changes, after);
        for (const Values& values : all_values()) {
            Values changed = values;
            for (const Change& change : changes) {
                changed[change.variable] = change.applied_to(changed[change.variable]);
            }
            ASSERT_EQ(before.holds(values), after.holds(changed)) << trial;
        }
    }
}

TEST(Steps, HaveOneOutcomeForEachLandingAndNoneIfTheMoveIsBarred) {
    Rules rules;
    const Place here = place_of(rules.areas.add({"here"}));
    const Place pad = place_of(rules.areas.add({"pad"}));
    const Place yonder = place_of(rules.areas.add({"yonder"}));
    const Place rock{1, {0, 0}};
    const VariableId coins = rules.variables.add({.domain = Domain::count(5), .initial = 1});
    rules.triggers.add({.on_entering = {pad}, .leads_to = {yonder, rock}});
    const Move move{.arrival = Move::Arrival::walked,
                    .from = here,
                    .to = pad,
                    .needs = Condition::is_set(coins),
                    .changes = {Change::add(coins, -1)}};
    const Index index(rules);

    const std::vector<State> outcomes = step(index, {here, initial_values(rules.variables)}, move);
    ASSERT_EQ(outcomes.size(), 2U);
    EXPECT_EQ(outcomes[0].at, yonder);
    EXPECT_EQ(outcomes[1].at, nowhere);
    EXPECT_TRUE(step(index, {here, outcomes[0].values}, move).empty());
}

} // namespace
} // namespace lintel::rules
