#pragma once

#include "rules/variables.hpp"

#include <algorithm>
#include <compare>
#include <memory>
#include <span>
#include <vector>

namespace lintel::rules {

/// Holds while a variable is from `least` to `most`. Every comparison is one such range, or for `!=` two.
struct Test {
    VariableId variable;
    int least = 1;
    int most = unbounded;

    static Test set(VariableId variable) { return {variable, 1, unbounded}; }
    static Test unset(VariableId variable) { return {variable, 0, 0}; }

    bool holds(int value) const { return value >= least && value <= most; }
    bool holds(const Values& values) const { return holds(values[variable]); }
    /// Whether it goes on holding when the variable rises.
    bool is_lower_bound() const { return most == unbounded; }

    friend auto operator<=>(const Test&, const Test&) = default;
};

/// A tree of `and` and `or` over tests. A `not` is pushed down into the tests, so none is stored.
/// The operators keep it flat: no node has just one term, or a term of its own kind.
class Condition {
public:
    enum class Kind : std::uint8_t { all, any, test };

    /// Always holds.
    Condition() = default;
    /// A test that every value passes, or that none does, becomes `always` or `never`.
    explicit Condition(Test test);

    static Condition never();
    static Condition is_set(VariableId variable) { return Condition(Test::set(variable)); }
    static Condition is_unset(VariableId variable) { return Condition(Test::unset(variable)); }
    static Condition any_set(std::span<const VariableId> variables);

    Kind kind() const { return kind_; }
    /// For `Kind::test`.
    const Test& test() const { return test_; }
    /// For the other kinds.
    std::span<const Condition> terms() const { return terms_ ? *terms_ : std::span<const Condition>(); }
    /// The conditions that must all hold: its terms if it is an `all`, and otherwise itself.
    std::span<const Condition> conjuncts() const { return kind_ == Kind::all ? terms() : std::span(this, 1); }
    /// The conditions of which one must hold.
    std::span<const Condition> alternatives() const { return kind_ == Kind::any ? terms() : std::span(this, 1); }

    bool is_always() const { return kind_ == Kind::all && !terms_; }
    bool is_never() const { return kind_ == Kind::any && !terms_; }
    /// Whether it goes on holding when any variables rise.
    bool is_monotone() const;

    bool holds(const Values& values) const {
        return holds_if([&](const Test& each) { return each.holds(values); });
    }

    /// With each test judged by `passes`.
    template <typename Passes>
    bool holds_if(const Passes& passes) const {
        if (kind_ == Kind::test) {
            return passes(test_);
        }
        const bool decisive = kind_ == Kind::any;
        for (const Condition& term : terms()) {
            if (term.holds_if(passes) == decisive) {
                return decisive;
            }
        }
        return !decisive;
    }

    template <typename Visit>
    void for_each_test(const Visit& visit) const {
        if (kind_ == Kind::test) {
            visit(test_);
        }
        for (const Condition& term : terms()) {
            term.for_each_test(visit);
        }
    }

    /// With each test replaced by the condition that `replace` gives for it.
    template <typename Replace>
    Condition with_tests(const Replace& replace) const {
        if (kind_ == Kind::test) {
            return replace(test_);
        }
        Condition result(kind_);
        for (const Condition& term : terms()) {
            result.join(kind_, term.with_tests(replace));
        }
        return result;
    }

    Condition& operator&=(Condition other) { return join(Kind::all, std::move(other)); }
    Condition& operator|=(Condition other) { return join(Kind::any, std::move(other)); }
    Condition operator!() const;
    friend Condition operator&(Condition left, Condition right) { return std::move(left &= std::move(right)); }
    friend Condition operator|(Condition left, Condition right) { return std::move(left |= std::move(right)); }

    /// These compare the trees as written, not what they mean.
    bool operator==(const Condition& other) const;
    std::strong_ordering operator<=>(const Condition& other) const;

private:
    explicit Condition(Kind kind) : kind_(kind) {}

    Condition& join(Kind kind, Condition other);

    Kind kind_ = Kind::all;
    Test test_;
    /// Null if there are none. Copies share them, since conditions are copied far more often than they are changed.
    std::shared_ptr<std::vector<Condition>> terms_;
};

/// What must hold before some changes are made, so that a condition holds after them.
Condition weakest_precondition(const Changes& changes, Condition after);

} // namespace lintel::rules
