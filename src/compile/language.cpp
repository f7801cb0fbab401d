#include "compile/language.hpp"

#include "base/limits.hpp"
#include "base/words.hpp"
#include "compile/lowering.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

namespace lintel::compile {
namespace {

using rules::Change;
using rules::Condition;

constexpr std::array<std::string_view, 6> built_in_powers{"swim",          "flight",          "shovel",
                                                          "heat_immunity", "cold_resistance", "apnea"};
constexpr std::array<std::string_view, 6> comparisons{"==", "!=", "<", "<=", ">", ">="};

bool is_letter(char byte) {
    const auto code = static_cast<unsigned char>(byte);
    const bool is_latin = (code >= 'a' && code <= 'z') || (code >= 'A' && code <= 'Z');
    return is_latin || code > 127 || (code >= '0' && code <= '9') || code == '_' || code == '-' || code == ':' ||
           code == '.';
}

bool is_keyword(std::string_view word) {
    return word == "and" || word == "or" || word == "not";
}

struct Token {
    std::string_view text; ///< empty at the end
    std::size_t offset = 0;
};

[[noreturn]] void refuse_token(Token token, std::string message, std::string advice = {}) {
    throw Slip{"field.invalid", std::move(message), std::move(advice), token.offset};
}

[[noreturn]] void refuse_expecting(std::string_view wanted, Token found, std::string advice = {}) {
    refuse_token(found,
                 found.text.empty() ? fmt::format("This ends where {} should follow.", wanted)
                                    : fmt::format("There should be {} here, not \"{}\".", wanted, found.text),
                 std::move(advice));
}

[[noreturn]] void refuse_name(Token name, const Overview& overview) {
    std::vector<std::string_view> known = overview.names();
    known.insert(known.end(), built_in_powers.begin(), built_in_powers.end());
    constexpr std::size_t most_candidates = 2000;
    std::string advice = did_you_mean(name.text, std::span(known).first(std::min(known.size(), most_candidates)));
    throw Slip{"id.unknown", fmt::format("Nothing in the dungeon is called \"{}\".", name.text),
               advice.empty() ? "Declare it under [state], or give that id to a thing." : std::move(advice),
               name.offset};
}

/// Words, and runs of signs such as ">=".
class Tokens {
public:
    explicit Tokens(std::string_view text) : text_(text) {
        if (text.size() > limits::condition_bytes) {
            throw Slip{"limit.condition", fmt::format("This is over the limit of {} bytes.", limits::condition_bytes),
                       "Keep a part of it in a yes or no of the [state]."};
        }
        take();
    }

    Token peek() const { return next_; }

    Token take() {
        const std::size_t start =
            std::min(text_.find_first_not_of(" \t\r\n", next_.offset + next_.text.size()), text_.size());
        const auto is_in_word = [&](std::size_t at) { return is_letter(text_[at]) && text_.substr(at, 2) != "-="; };
        std::size_t end = start;
        while (end < text_.size() && is_in_word(end)) {
            ++end;
        }
        if (end == start && end < text_.size()) {
            const bool is_bracket = text_[end] == '(' || text_[end] == ')';
            end = is_bracket ? end + 1 : std::min(text_.find_first_not_of("=&|", end + 1), text_.size());
        }
        return std::exchange(next_, {text_.substr(start, end - start), start});
    }

    bool take_if(std::string_view text) { return next_.text == text && !take().text.empty(); }

    Token take_name(std::string_view wanted) {
        if (!is_one_word(next_.text)) {
            refuse_expecting(wanted, next_, next_.text == "!" ? "Write \"not\"." : "");
        }
        return take();
    }

private:
    std::string_view text_;
    Token next_;
};

int number_in(Token token) {
    constexpr std::size_t most_digits = 9;
    if (token.text.size() > most_digits || token.text.find_first_not_of("0123456789") != std::string_view::npos) {
        refuse_expecting("a whole number from 0", token);
    }
    return std::stoi(std::string(token.text));
}

int value_in(Token token, const rules::Domain& domain) {
    if (domain.is_count) {
        return number_in(token);
    }
    const std::vector<std::string> names =
        domain.names.empty() ? std::vector<std::string>{"false", "true"} : domain.names;
    const auto found = std::ranges::find(names, token.text);
    if (found == names.end()) {
        refuse_expecting(listed(names, "or"), token,
                         did_you_mean(token.text, std::vector<std::string_view>(names.begin(), names.end())));
    }
    return static_cast<int>(found - names.begin());
}

/// Where names get their variables: from a dungeon that is being lowered, in a list of their own, or nowhere.
struct Binding {
    Lowering* lowering = nullptr;
    Pool<rules::Variable>* named = nullptr;

    rules::VariableId of(const rules::Variable& state) const {
        return lowering != nullptr ? lowering->state(state.id)
               : named != nullptr  ? named->add(state)
                                   : rules::VariableId{0};
    }
};

/// condition = term {"or" term};  term = factor {"and" factor};
/// factor = "not" factor | "(" condition ")" | name [comparison value]
class ConditionReader {
public:
    ConditionReader(std::string_view text, const Overview& overview, Binding binding)
        : tokens_(text), overview_(overview), binding_(binding) {}

    Condition read() {
        Condition whole = any_of({});
        if (const Token stray = tokens_.peek(); !stray.text.empty()) {
            refuse_expecting(R"("and" or "or")", stray, stray.text == "=" ? "To compare, write ==." : "");
        }
        return whole;
    }

private:
    struct Context {
        int depth = 0;
        bool is_under_not = false;
    };

    Condition any_of(Context context) {
        Condition any = all_of(context);
        while (tokens_.take_if("or")) {
            any |= all_of(context);
        }
        return any;
    }

    Condition all_of(Context context) {
        Condition all = factor(context);
        while (tokens_.take_if("and")) {
            all &= factor(context);
        }
        return all;
    }

    Condition factor(Context context) {
        if (context.depth > limits::condition_nesting) {
            throw Slip{"limit.condition",
                       fmt::format("The nesting is over the limit of {} deep.", limits::condition_nesting),
                       "Keep a part of it in a yes or no of the [state].", tokens_.peek().offset};
        }
        if (tokens_.take_if("not")) {
            return !factor({context.depth + 1, true});
        }
        if (tokens_.take_if("(")) {
            Condition inner = any_of({context.depth + 1, context.is_under_not});
            if (!tokens_.take_if(")")) {
                refuse_expecting("a \")\"", tokens_.peek());
            }
            return inner;
        }
        const Token name = tokens_.take_name("a name");
        const bool compares = std::ranges::find(comparisons, tokens_.peek().text) != comparisons.end();
        const Token sign = compares ? tokens_.take() : Token{};
        const Token value = compares ? tokens_.take_name("a value") : Token{};
        if (overview_.dungeon() == nullptr) {
            return {};
        }
        if (tokens_.peek().text == "=") {
            refuse_token(tokens_.peek(), "A condition cannot set a value.", "To compare, write ==.");
        }
        const rules::Variable* state = overview_.state(name.text);
        if (compares && sign.text != "==" && sign.text != "!=" && (state == nullptr || !state->domain.is_count)) {
            meaning_of(name);
            refuse_token(sign, fmt::format("Only a count can be compared with {}.", sign.text), "Write == or !=.");
        }
        return state != nullptr ? test_state(*state, name, sign, value) : test_fact(name, sign, value, context);
    }

    Condition test_state(const rules::Variable& state, Token name, Token sign, Token value) const {
        const rules::VariableId variable = binding_.of(state);
        const auto from = [&](int least) {
            return least > state.domain.most ? Condition::never() : Condition(rules::Test{variable, least});
        };
        if (sign.text.empty()) {
            if (!state.domain.names.empty()) {
                refuse_token(name,
                             fmt::format("\"{}\" has a list of values, so it is neither true nor false.", name.text),
                             fmt::format("Write {} == {}.", name.text, state.domain.names.back()));
            }
            return from(1);
        }
        const int number = value_in(value, state.domain);
        if (sign.text.front() == '<' || sign.text.front() == '>') {
            const Condition above = from(sign.text == ">=" || sign.text == "<" ? number : number + 1);
            return sign.text.front() == '>' ? above : !above;
        }
        const Condition equal =
            number >= state.domain.most ? from(number) : Condition(rules::Test{variable, number, number});
        return sign.text == "==" ? equal : !equal;
    }

    /// A part, a power, a story flag or a pressure plate.
    Condition test_fact(Token name, Token sign, Token value, Context context) const {
        const Condition holds = meaning_of(name);
        const bool is_negated = !sign.text.empty() && (value_in(value, {}) == 1) != (sign.text == "==");
        if (is_flag(name.text) && (is_negated || context.is_under_not)) {
            refuse_token(name, "A story flag cannot be negated, since the proof takes every flag as set.",
                         "Use a yes or no of the [state].");
        }
        return is_negated ? !holds : holds;
    }

    Condition meaning_of(Token name) const {
        const Placed* named = overview_.labelled(name.text);
        const bool is_plate = named != nullptr && named->piece->holds != nullptr;
        const bool is_part = (is_flag(name.text) && name.text != "flag:") || overview_.part(name.text) != nullptr;
        const bool is_power = overview_.has_power(name.text) || std::ranges::count(built_in_powers, name.text) > 0;
        if (!is_plate && !is_part && !is_power && overview_.state(name.text) == nullptr) {
            if (named != nullptr) {
                refuse_token(name, fmt::format("The id of a {} is only a name, so it is neither true nor false.",
                                               named->thing->piece));
            }
            refuse_name(name, overview_);
        }
        if (binding_.named != nullptr) {
            using Kind = rules::Variable::Kind;
            const Part* part = overview_.part(name.text);
            const bool is_had = part != nullptr ? part->brought : is_flag(name.text);
            const Kind kind = is_plate ? Kind::position : is_part ? Kind::part : Kind::power;
            return Condition::is_set(
                binding_.named->add({.kind = kind, .id = std::string(name.text), .initial = is_had ? 1 : 0}));
        }
        Lowering* const lowering = binding_.lowering;
        if (lowering == nullptr) {
            return {};
        }
        if (is_plate) {
            return named->piece->holds(*named, *lowering);
        }
        return is_power ? lowering->any_power(std::array{name.text}) : Condition::is_set(lowering->part(name.text));
    }

    Tokens tokens_;
    const Overview& overview_;
    Binding binding_;
};

const rules::Variable& state_called(Token name, const Overview& overview) {
    if (const rules::Variable* state = overview.state(name.text)) {
        return *state;
    }
    if (overview.grants(name.text) || overview.labelled(name.text) != nullptr) {
        refuse_token(name, fmt::format("\"{}\" is not in the [state], so it cannot be changed or paid.", name.text));
    }
    refuse_name(name, overview);
}

rules::Domain list_domain(const Value& written) {
    std::vector<std::string> names;
    std::set<std::string_view> seen;
    for (const Value& each : written.list()) {
        if (!is_one_word(each.text()) || !seen.insert(each.text()).second) {
            refuse_token({}, "Each value of a list must be one word in quotes, and no two may be the same.",
                         R"(Write ["low", "high"].)");
        }
        names.push_back(each.text());
    }
    if (names.empty() || std::ssize(names) > limits::count) {
        refuse_token({}, fmt::format("A list must have from 1 to {} values.", limits::count),
                     R"(Write ["low", "high"].)");
    }
    return rules::Domain::one_of(std::move(names));
}

Change effect_in(std::string_view text, const Overview& overview, Binding binding) {
    Tokens tokens(text);
    Token name = tokens.take_name("a name or \"cycle\"");
    Token sign = tokens.peek();
    Token value;
    if (name.text == "cycle" && (sign.text.empty() || is_one_word(sign.text))) {
        sign = std::exchange(name, tokens.take_name("a name"));
    } else if (tokens.take_if("=") || tokens.take_if("+=") || tokens.take_if("-=")) {
        value = tokens.take_name("a value");
    } else {
        refuse_expecting("=, += or -=", sign, R"(Write "alarm = true", "bombs += 3" or "cycle water".)");
    }
    if (!tokens.peek().text.empty()) {
        refuse_expecting("nothing more", tokens.peek(),
                         R"(For several effects, write a list: ["alarm = true", "bombs -= 1"].)");
    }
    if (overview.dungeon() == nullptr) {
        return {};
    }
    const rules::Variable& state = state_called(name, overview);
    const rules::Domain& domain = state.domain;
    const rules::VariableId variable = binding.of(state);
    if (sign.text == "=") {
        return Change::assign(variable, std::min(value_in(value, domain), domain.most));
    }
    if (domain.is_count == (sign.text == "cycle")) {
        refuse_token(domain.is_count ? name : sign,
                     domain.is_count ? "A count cannot be cycled." : fmt::format("\"{}\" is not a count.", name.text),
                     domain.is_count ? "Write += or -=." : "Write = or \"cycle\".");
    }
    if (sign.text == "cycle") {
        return Change::cycle(variable, domain.most);
    }
    const int amount = std::min(number_in(value), domain.most);
    return Change::add(variable, sign.text == "+=" ? amount : -amount, domain.most);
}

} // namespace

rules::Variable read_declaration(const std::string& name, const Value& written) {
    if (!is_one_word(name) || is_flag(name)) {
        refuse_token({}, fmt::format("No condition could name \"{}\".", name),
                     R"(Make it one word that is not "and", "or" or "not", and does not start with "flag:".)");
    }
    rules::Variable variable{.kind = rules::Variable::Kind::state, .id = name, .label = "the " + name};
    if (written.is_boolean()) {
        variable.initial = written.boolean() ? 1 : 0;
    } else if (written.is_list()) {
        variable.domain = list_domain(written);
    } else {
        const Value& most = written["most"];
        const Value& start = written["start"];
        const bool has_start = start.is_integer() && start.integer() >= 0 && start.integer() <= most.integer();
        if (!most.is_integer() || most.integer() < 0 || most.integer() > limits::count ||
            written.table().size() != (has_start ? 2U : 1U)) {
            refuse_token(
                {}, fmt::format("\"{}\" must be true or false, a list of values, or a count.", name),
                fmt::format("A count is {{ start = 0, most = 10 }}, with start from 0 to most, and most up to {}.",
                            limits::count));
        }
        variable.domain = rules::Domain::count(most.small_integer());
        variable.initial = start.small_integer();
    }
    return variable;
}

rules::Condition read_condition(std::string_view text, const Overview& overview, Lowering* lowering) {
    return ConditionReader(text, overview, {lowering}).read();
}

rules::Condition read_condition(std::string_view text, const Overview& overview, Pool<rules::Variable>& named) {
    return ConditionReader(text, overview, {.named = &named}).read();
}

rules::Change read_effect(std::string_view text, const Overview& overview, Lowering* lowering) {
    return effect_in(text, overview, {lowering});
}

rules::Change read_effect(std::string_view text, const Overview& overview, Pool<rules::Variable>& named) {
    return effect_in(text, overview, {.named = &named});
}

bool is_one_word(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, is_letter) && !is_keyword(text);
}

std::vector<std::string_view> names_in(std::string_view text) {
    std::vector<std::string_view> names;
    Tokens tokens(text.substr(0, limits::condition_bytes));
    for (std::string_view before; !tokens.peek().text.empty();) {
        const std::string_view word = tokens.take().text;
        const bool is_value = before.find_first_of("=<>") != std::string_view::npos;
        const bool is_verb = before.empty() && word == "cycle" && is_one_word(tokens.peek().text);
        if (is_one_word(word) && !is_value && !is_verb) {
            names.push_back(word);
        }
        before = word;
    }
    return names;
}

void require_count(std::string_view name, const Overview& overview) {
    if (overview.dungeon() != nullptr && !state_called({name}, overview).domain.is_count) {
        refuse_token({name}, fmt::format("\"{}\" is not a count, so it cannot be paid.", name),
                     "Declare it as { start = 0, most = 10 }.");
    }
}

} // namespace lintel::compile
