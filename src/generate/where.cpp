#include "base/words.hpp"
#include "generate/layout/layout.hpp"
#include "generate/mission/beats.hpp"
#include "generate/survey.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <limits>

namespace lintel::generate {
namespace {

[[noreturn]] void refuse_condition(std::string_view condition) {
    throw Refusal({{.code = "survey.where",
                    .message = fmt::format("The condition \"{}\" cannot be read.", condition),
                    .advice = "Write one such as gas_trap, gas_trap=0, rooms>=40, 1:fountain or layout=cavern."}});
}

int number_in(std::string_view text, std::string_view condition) {
    int number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size() || number < 0) {
        refuse_condition(condition);
    }
    return number;
}

void require_subject(const std::string& subject, const compile::Catalog& catalog) {
    std::vector<std::string_view> known{"rooms",          "loops",      "layout", "timed_door",
                                        "needs_all_door", "key_master", "mission"};
    std::ranges::transform(all_measures, std::back_inserter(known), &Measure::name);
    for (const compile::Piece& piece : catalog.pieces()) {
        if (piece.layer != compile::Layer::dungeon) {
            known.push_back(piece.name);
        }
    }
    if (std::ranges::find(known, subject) == known.end()) {
        const std::string guess = did_you_mean(subject, known);
        const std::vector<std::string> names(known.begin(), known.end());
        throw Refusal({{.code = "survey.where",
                        .message = fmt::format("A survey counts nothing called \"{}\".", subject),
                        .advice = guess.empty() ? fmt::format("It counts {}.", listed(names, "and")) : guess}});
    }
}

} // namespace

Where::Condition Where::read(const std::string& typed, const compile::Catalog& catalog) {
    std::string text = lower_case(typed);
    std::erase(text, ' ');
    Condition condition{.least = 1, .most = std::numeric_limits<std::int64_t>::max()};
    if (const std::size_t colon = text.find(':'); colon != std::string::npos) {
        condition.floor = number_in(text.substr(0, colon), typed);
        text.erase(0, colon + 1);
        if (condition.floor == 0) {
            refuse_condition(typed);
        }
    }
    const std::size_t sign_at = std::min(text.find_first_of("<>=!"), text.size());
    const std::size_t value_at = std::min(text.find_first_not_of("<>=!", sign_at), text.size());
    const std::string sign = text.substr(sign_at, value_at - sign_at);
    const std::string value = text.substr(value_at);
    condition.subject = text.substr(0, sign_at);
    if (condition.subject.empty()) {
        refuse_condition(typed);
    }
    require_subject(condition.subject, catalog);
    condition.negated = sign == "!=";
    const bool equates = sign == "=" || sign == "==" || sign == "!=";
    if (condition.floor > 0 &&
        (condition.subject == "mission" || std::ranges::count(all_measures, condition.subject, &Measure::name) > 0)) {
        throw Refusal("survey.where",
                      fmt::format("\"{}\" is of the whole dungeon, so it takes no floor.", condition.subject));
    }
    if (condition.subject == "layout" || condition.subject == "mission") {
        condition.card = value;
        if (!equates || value.empty()) {
            refuse_condition(typed);
        }
    } else if (equates) {
        condition.least = condition.most = number_in(value, typed);
    } else if (sign == ">" || sign == ">=") {
        condition.least = std::int64_t{number_in(value, typed)} + (sign == ">" ? 1 : 0);
    } else if (sign == "<" || sign == "<=") {
        condition.least = 0;
        condition.most = number_in(value, typed) - (sign == "<" ? 1 : 0);
    } else if (!sign.empty()) {
        refuse_condition(typed);
    }
    return condition;
}

Where::Where(const std::vector<std::string>& conditions, const compile::Catalog& catalog) {
    for (const std::string& condition : conditions) {
        conditions_.push_back(read(condition, catalog));
    }
}

void Where::require_layouts_of(const cards::Deck& deck) const {
    for (const Condition& condition : conditions_) {
        if (condition.subject == "layout") {
            layout_named(deck, condition.card);
        } else if (condition.subject == "mission" && mission_named(deck, condition.card) == nullptr) {
            throw Refusal({{.code = "survey.where",
                            .message = fmt::format("The deck has no mission card called \"{}\".", condition.card),
                            .advice = cards::built_in_near(condition.card)}});
        }
    }
}

int Where::Condition::count_on(const SurveyRow::Floor& counted) const {
    if (subject == "layout") {
        return counted.layout == card ? 1 : 0;
    }
    if (subject == "rooms" || subject == "loops") {
        return subject == "rooms" ? counted.rooms : counted.loops;
    }
    const auto found = counted.pieces.find(subject);
    return found != counted.pieces.end() ? found->second : 0;
}

std::int64_t Where::Condition::count_in(const SurveyRow& row) const {
    if (subject == "mission") {
        return std::ranges::count(row.missions, card);
    }
    if (const auto* const found = std::ranges::find(all_measures, subject, &Measure::name);
        found != all_measures.end()) {
        return row.measures.*found->value;
    }
    std::int64_t count = 0;
    for (int number = 1; number <= std::ssize(row.floors); ++number) {
        count += floor == 0 || floor == number ? count_on(row.floors[number - 1]) : 0;
    }
    return count;
}

bool Where::matches(const SurveyRow& row) const {
    return std::ranges::all_of(conditions_, [&](const Condition& condition) {
        const std::int64_t count = condition.count_in(row);
        return (count >= condition.least && count <= condition.most) != condition.negated;
    });
}

} // namespace lintel::generate
