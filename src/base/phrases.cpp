#include "base/phrases.hpp"

#include "base/words.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace lintel {

std::string in_words(std::string_view id) {
    std::string words(id);
    std::ranges::replace_if(words, [](char letter) { return letter == '_' || letter == '.'; }, ' ');
    return words;
}

std::string with_noun(std::string_view noun, std::string_view id) {
    const std::string words = in_words(id);
    const bool has_noun = (" " + words + " ").find(" " + in_words(noun) + " ") != std::string::npos;
    return has_noun ? words : in_words(noun) + " " + words;
}

std::string uncapitalized(std::string_view text) {
    return lower_case(text.substr(0, 1)).append(text.substr(std::min<std::size_t>(1, text.size())));
}

std::string with_article(std::string_view noun) {
    return std::string(noun.find_first_of("aeiouAEIOU") == 0 ? "an " : "a ").append(noun);
}

std::string plural_of(std::string_view noun) {
    if (const std::size_t of = noun.find(" of "); of != std::string_view::npos) {
        return plural_of(noun.substr(0, of)).append(noun.substr(of));
    }
    // The first ending that fits has its last so many letters replaced.
    struct Ending {
        std::string_view singular;
        std::size_t dropped;
        std::string_view added;
    };
    constexpr auto endings = std::to_array<Ending>({{"fish", 0, ""},
                                                    {"ss", 0, "es"},
                                                    {"us", 0, "es"},
                                                    {"s", 0, ""},
                                                    {"sh", 0, "es"},
                                                    {"ch", 0, "es"},
                                                    {"x", 0, "es"},
                                                    {"lf", 1, "ves"},
                                                    {"ay", 0, "s"},
                                                    {"ey", 0, "s"},
                                                    {"oy", 0, "s"},
                                                    {"y", 1, "ies"}});
    const std::string lowered = lower_case(noun);
    for (const Ending& ending : endings) {
        if (lowered.ends_with(ending.singular)) {
            return std::string(noun.substr(0, noun.size() - ending.dropped)).append(ending.added);
        }
    }
    return std::string(noun) + 's';
}

std::string spelt(int number) {
    constexpr std::array names{"no",    "one",   "two",  "three", "four",   "five",  "six",
                               "seven", "eight", "nine", "ten",   "eleven", "twelve"};
    return number >= 0 && number < std::ssize(names) ? names.at(number) : std::to_string(number);
}

void add_sentence(std::string& text, std::string_view sentence) {
    if (sentence.empty()) {
        return;
    }
    text.append(text.empty() ? "" : " ").append(capitalized(sentence));
    const std::size_t last = sentence.find_last_not_of('"');
    if (last == std::string_view::npos || std::string_view(".!?").find(sentence[last]) == std::string_view::npos) {
        text += '.';
    }
}

std::string part_of(Rect rect, Square square) {
    constexpr std::array parts{"north-west", "north",      "north-east", "west",      "middle",
                               "east",       "south-west", "south",      "south-east"};
    const auto third = [](int offset, int length) {
        return std::clamp((6 * offset + 3) / std::max(1, 2 * length), 0, 2);
    };
    return parts.at(3 * third(square.y - rect.y, rect.height) + third(square.x - rect.x, rect.width));
}

std::vector<std::string> blanks_in(std::string_view text) {
    std::vector<std::string> names;
    filled(text, [&](const std::string& name) {
        names.push_back(name);
        return std::optional<std::string>();
    });
    return names;
}

std::string filled(std::string_view text,
                   const std::function<std::optional<std::string>(const std::string&)>& value_of) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_";
    std::string result;
    result.reserve(text.size());
    for (std::size_t open = text.find('{'); open != std::string_view::npos; open = text.find('{')) {
        result += text.substr(0, open);
        text.remove_prefix(open + 1);
        const std::string_view name = text.substr(0, text.find_first_not_of(letters));
        const bool is_blank = !name.empty() && text.substr(name.size()).starts_with('}');
        if (const std::optional<std::string> value = is_blank ? value_of(lower_case(name)) : std::nullopt) {
            result += name.front() <= 'Z' ? capitalized(*value) : *value;
            text.remove_prefix(name.size() + 1);
        } else {
            result += '{';
        }
    }
    return result.append(text);
}

} // namespace lintel
