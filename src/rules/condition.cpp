#include "rules/condition.hpp"

#include <ranges>
#include <tuple>

namespace lintel::rules {

Condition::Condition(Test test) {
    if (test.least > test.most || test.most < 0) {
        kind_ = Kind::any;
    } else if (test.least > 0 || test.most != unbounded) {
        kind_ = Kind::test;
        test_ = {test.variable, std::max(test.least, 0), test.most};
    }
}

Condition Condition::never() {
    return Condition(Kind::any);
}

Condition Condition::any_set(std::span<const VariableId> variables) {
    Condition any = never();
    for (const VariableId variable : variables) {
        any |= is_set(variable);
    }
    return any;
}

bool Condition::is_monotone() const {
    return kind_ == Kind::test ? test_.is_lower_bound() : std::ranges::all_of(terms(), &Condition::is_monotone);
}

Condition& Condition::join(Kind kind, Condition other) {
    // "Always" is an `all` of nothing, and "never" an `any` of nothing. Each changes nothing in a node of its own
    // kind, and decides one of the other kind.
    const auto is_constant = [](const Condition& each) { return each.kind_ != Kind::test && !each.terms_; };
    if (is_constant(*this)) {
        return kind_ == kind ? *this = std::move(other) : *this;
    }
    if (is_constant(other)) {
        return other.kind_ == kind ? *this : *this = std::move(other);
    }
    const auto terms_of = [&](const Condition& each) {
        return each.kind_ == kind ? each.terms() : std::span(&each, 1);
    };
    const std::span<const Condition> more = terms_of(other);
    if (kind_ != kind || terms_.use_count() > 1) {
        auto own = std::make_shared<std::vector<Condition>>();
        own->reserve(terms_of(*this).size() + more.size());
        std::ranges::copy(terms_of(*this), std::back_inserter(*own));
        *this = Condition(kind);
        terms_ = std::move(own);
    }
    terms_->insert(terms_->end(), more.begin(), more.end());
    return *this;
}

Condition Condition::operator!() const {
    if (kind_ == Kind::test) {
        const Condition below(Test{test_.variable, 0, test_.least - 1});
        return test_.is_lower_bound() ? below : below | Condition(Test{test_.variable, test_.most + 1, unbounded});
    }
    const Kind dual = kind_ == Kind::all ? Kind::any : Kind::all;
    Condition negation(dual);
    for (const Condition& term : terms()) {
        negation.join(dual, !term);
    }
    return negation;
}

bool Condition::operator==(const Condition& other) const {
    return kind_ == other.kind_ && test_ == other.test_ &&
           (terms_ == other.terms_ || std::ranges::equal(terms(), other.terms()));
}

std::strong_ordering Condition::operator<=>(const Condition& other) const {
    const std::strong_ordering order = std::tie(kind_, test_) <=> std::tie(other.kind_, other.test_);
    const std::span<const Condition> mine = terms();
    const std::span<const Condition> theirs = other.terms();
    return order != 0 ? order
                      : std::lexicographical_compare_three_way(mine.begin(), mine.end(), theirs.begin(), theirs.end());
}

namespace {

/// What must hold before a change to the test's variable, so that the test holds after it.
Condition test_before(const Change& change, Test test) {
    const auto is_in = [&](std::int64_t least, std::int64_t most) {
        const auto within = [](std::int64_t value) {
            return static_cast<int>(std::clamp<std::int64_t>(value, -1, unbounded));
        };
        return most < std::max<std::int64_t>(least, 0)
                   ? Condition::never()
                   : Condition(Test{test.variable, std::max(within(least), 0), within(most)});
    };
    if (change.kind == Change::Kind::assign) {
        return test.holds(change.amount) ? Condition{} : Condition::never();
    }
    if (change.kind == Change::Kind::cycle) {
        const Condition wraps = test.holds(0) ? is_in(change.most, unbounded) : Condition::never();
        return wraps | is_in(test.least - 1, std::min(test.most, change.most) - 1);
    }
    // An addition stops at both ends of the range, so a test that takes in an end is open on that side.
    return test.least > change.most
               ? Condition::never()
               : is_in(test.least > 0 ? std::int64_t{test.least} - change.amount : 0,
                       test.most < change.most ? std::int64_t{test.most} - change.amount : unbounded);
}

} // namespace

Condition weakest_precondition(const Changes& changes, Condition after) {
    for (const Change& change : changes | std::views::reverse) {
        after = after.with_tests(
            [&](Test test) { return test.variable == change.variable ? test_before(change, test) : Condition(test); });
    }
    return after;
}

} // namespace lintel::rules
