#include "rules/wording.hpp"

#include "base/words.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::rules {
namespace {

std::string spaced(std::string name) {
    std::ranges::replace(name, '_', ' ');
    return name;
}

std::string words_for_state(const Variable& variable, Test test) {
    const int most = std::min(test.most, variable.domain.most);
    if (!variable.domain.names.empty()) {
        std::vector<std::string> names;
        for (int value = test.least; value <= most; ++value) {
            names.push_back(spaced(variable.domain.names[value]));
        }
        return fmt::format("the {} is {}", spaced(variable.id), names.empty() ? "nothing" : listed(names, "or"));
    }
    if (!variable.domain.is_count) {
        return fmt::format("\"{}\" is {}", spaced(variable.id), test.holds(1));
    }
    if (test.least == test.most) {
        return "you have " + words_for_amount(variable, test.least);
    }
    return test.is_lower_bound() ? "you have at least " + words_for_amount(variable, test.least)
                                 : "you have at most " + words_for_amount(variable, test.most);
}

std::string words_for_test(const Variable& variable, Test test) {
    const std::string_view negation = test.holds(0) ? " not" : "";
    switch (variable.kind) {
    case Variable::Kind::state:
        return words_for_state(variable, test);
    case Variable::Kind::power:
    case Variable::Kind::keys:
        return fmt::format("you{}{} have {}", negation.empty() ? "" : " do", negation, variable.label);
    case Variable::Kind::part:
        return fmt::format("{} is{} done", variable.label, negation);
    case Variable::Kind::flag:
        return fmt::format("{} is{} set", variable.label, negation);
    case Variable::Kind::position:
    case Variable::Kind::internal:
        break;
    }
    return fmt::format("{}{}", negation.empty() ? "" : "it is not so that ", variable.label);
}

} // namespace

Value value_of(const Variable& variable, int value) {
    if (!variable.domain.names.empty()) {
        return variable.domain.names.at(value);
    }
    return variable.domain.is_count ? Value(value) : Value(value > 0);
}

std::string words_for_amount(const Variable& variable, int amount) {
    std::string noun = spaced(variable.id);
    if (amount == 1 && noun.ends_with('s') && !noun.ends_with("ss")) {
        noun.pop_back();
    }
    return amount == 0 ? "no " + noun : fmt::format("{} {}", amount, noun);
}

std::string words_for_change(const Variable& variable, int value) {
    if (!variable.domain.names.empty()) {
        return fmt::format("the {} is now {}", spaced(variable.id), spaced(variable.domain.names.at(value)));
    }
    return variable.domain.is_count ? "you now have " + words_for_amount(variable, value)
                                    : fmt::format("\"{}\" is now {}", spaced(variable.id), value > 0);
}

std::string words_for(const Pool<Variable>& variables, const Condition& condition) {
    if (condition.kind() == Condition::Kind::test) {
        return words_for_test(variables[condition.test().variable], condition.test());
    }
    if (condition.terms().empty()) {
        return condition.is_always() ? "always" : "never";
    }
    std::vector<std::string> terms;
    for (const Condition& term : condition.terms()) {
        std::string words = words_for(variables, term);
        words = term.kind() == Condition::Kind::test ? words : fmt::format("({})", words);
        if (std::ranges::find(terms, words) == terms.end()) {
            terms.push_back(std::move(words));
        }
    }
    return listed(terms, condition.kind() == Condition::Kind::all ? "and" : "or");
}

} // namespace lintel::rules
