#include "base/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <vector>

namespace lintel {
namespace {

/// Insertions, deletions, changes and swaps of neighbours.
std::size_t edits_between(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    std::vector<std::size_t> above = row;
    std::vector<std::size_t> two_above = row;
    for (std::size_t down = 1; down <= from.size(); ++down) {
        two_above.swap(above);
        above.swap(row);
        row[0] = down;
        for (std::size_t across = 1; across <= to.size(); ++across) {
            const std::size_t change = from[down - 1] == to[across - 1] ? 0 : 1;
            row[across] = std::min({above[across] + 1, row[across - 1] + 1, above[across - 1] + change});
            if (down > 1 && across > 1 && from[down - 1] == to[across - 2] && from[down - 2] == to[across - 1]) {
                row[across] = std::min(row[across], two_above[across - 2] + 1);
            }
        }
    }
    return row.back();
}

} // namespace

std::string lower_case(std::string_view text) {
    std::string lowered(text);
    for (char& letter : lowered) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return lowered;
}

std::string capitalized(std::string_view text) {
    std::string raised(text);
    if (!raised.empty() && raised[0] >= 'a' && raised[0] <= 'z') {
        raised[0] = static_cast<char>(raised[0] - 'a' + 'A');
    }
    return raised;
}

std::string counted(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string listed(std::span<const std::string> items, std::string_view conjunction) {
    std::string text;
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (index > 0) {
            text += index + 1 < items.size() ? ", " : fmt::format(" {} ", conjunction);
        }
        text += items[index];
    }
    return text;
}

constexpr std::string_view suggestion_lead = "Did you mean \"";

std::string suggestion_of(std::string_view word) {
    return fmt::format("{}{}\"?", suggestion_lead, word);
}

bool is_suggestion(std::string_view advice) {
    return advice.starts_with(suggestion_lead);
}

std::string did_you_mean(std::string_view typed, std::span<const std::string_view> known) {
    constexpr std::size_t longest_word = 64;
    if (typed.size() > longest_word) {
        return {};
    }
    const std::string lowered = lower_case(typed);
    std::size_t fewest = (typed.size() + 1) / 3 + 1;
    std::string_view nearest;
    for (const std::string_view word : known) {
        if (word.size() >= typed.size() + fewest) {
            continue;
        }
        if (const std::size_t edits = edits_between(lowered, lower_case(word)); edits < fewest) {
            fewest = edits;
            nearest = word;
        }
    }
    return nearest.empty() ? std::string() : suggestion_of(nearest);
}

} // namespace lintel
