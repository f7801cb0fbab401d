#include "compile/terms.hpp"

#include "base/phrases.hpp"
#include "base/words.hpp"
#include "compile/overview.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::compile {
namespace {

/// Each entry of a table of counts, such as a cost, in a form that has the count first.
std::string counts_in(const Value& table, std::string_view between, std::string_view conjunction) {
    std::vector<std::string> counts;
    for (const Entry& entry : table.table()) {
        counts.push_back(fmt::format("{}{}{}", entry.value.integer(), between, in_words(entry.key)));
    }
    return listed(counts, conjunction);
}

} // namespace

std::string spoken(std::string_view expression) {
    constexpr auto signs = std::to_array<std::pair<std::string_view, std::string_view>>({{"==", "is"},
                                                                                         {"!=", "is not"},
                                                                                         {">=", "is at least"},
                                                                                         {"<=", "is at most"},
                                                                                         {"+=", "gains"},
                                                                                         {"-=", "loses"},
                                                                                         {">", "is over"},
                                                                                         {"<", "is under"},
                                                                                         {"=", "becomes"}});
    std::string words;
    while (!expression.empty()) {
        const auto* const sign =
            std::ranges::find_if(signs, [&](const auto& each) { return expression.starts_with(each.first); });
        if (sign == signs.end()) {
            words += expression.front() == ' ' && words.ends_with(' ') ? "" : expression.substr(0, 1);
            expression.remove_prefix(1);
        } else {
            words.append(words.ends_with(' ') ? "" : " ").append(sign->second).append(" ");
            expression.remove_prefix(sign->first.size());
        }
    }
    return in_words(words.starts_with("cycle ") ? words.substr(6) + " takes its next value" : words);
}

std::string terms_of(const model::Thing& thing) {
    const Table& fields = thing.fields;
    std::string text;
    const auto add = [&](std::string_view opening, const std::string& rest) {
        add_sentence(text, rest.empty() ? "" : std::string(opening) + rest);
    };
    add("It is there only while ", spoken(fields["present_while"].text()));
    add("It works only while ", spoken(fields["when"].text()));
    add("It costs ", counts_in(fields["costs"], " of the party's ", "and"));
    std::vector<std::string> effects;
    std::ranges::transform(as_list(fields["does"]), std::back_inserter(effects),
                           [](const Value& effect) { return spoken(effect.text()); });
    add("Then ", listed(effects, "and"));
    if (const Value& ranged = fields["ranged"]; ranged.is_table()) {
        add_sentence(text, fmt::format("With {}, it works from up to {} away", spoken(ranged["with"].text()),
                                       counted(ranged["squares"].integer(), "square")));
    }
    add("The widest gap that can be leapt, in squares: ", counts_in(fields["leapt_with"], " with ", "or"));
    return text;
}

std::string terms_of(const model::RoomContent& room) {
    std::string text;
    add_sentence(text,
                 room.seals_until.is_text() ? "Nobody can walk out until " + spoken(room.seals_until.text()) : "");
    add_sentence(text, room.resets ? "Its crates go back whenever the party leaves" : "");
    return text;
}

scene::Section state_of(const model::Dungeon& dungeon) {
    scene::Section section{"Keep track of"};
    for (const Entry& entry : dungeon.state) {
        std::vector<std::string> values;
        std::ranges::transform(entry.value.list(), std::back_inserter(values),
                               [](const Value& value) { return in_words(value.text()); });
        std::string note = entry.value.boolean() ? "True at first." : "False at first.";
        if (entry.value.is_table()) {
            note = fmt::format("{} at first, and {} at most.", entry.value["start"].integer(),
                               entry.value["most"].integer());
        } else if (!values.empty()) {
            note = fmt::format("{}; {} at first.", capitalized(listed(values, "or")), values.front());
        }
        section.rows.push_back({.lead = capitalized(in_words(entry.key)) + ".", .note = note});
    }
    return section;
}

} // namespace lintel::compile
