#include "base/phrases.hpp"
#include "base/words.hpp"
#include "cards/read.hpp"
#include "compile/overview.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::cards {
namespace {

/// A text field that may have blanks. Their names are added to `blanks`.
std::string text_with_blanks(document::Fields& fields, std::string_view key, std::span<const std::string_view> known,
                             std::vector<std::string>& blanks) {
    std::string text = fields.text(key).value_or("");
    for (std::string& blank : blanks_in(text)) {
        if (std::ranges::find(known, blank) == known.end()) {
            const std::vector<std::string> names(known.begin(), known.end());
            const std::string meant = did_you_mean(blank, known);
            fields.invalid(key, fmt::format("Nothing fills the blank {{{}}} here.", blank),
                           meant.empty() ? "Choose from " + listed(names, "and") + "." : meant);
        }
        blanks.push_back(std::move(blank));
    }
    return text;
}

void add_words(document::Fields& fields, std::string_view key, std::vector<std::string>& words) {
    std::ranges::transform(fields.texts(key), std::back_inserter(words), id_for);
}

/// `line` has the topic, and the conditions that all the card's lines share.
Line read_line(const Value& written, Line line, Diagnostics& diagnostics) {
    const bool is_named = line.topic == Topic::keys || line.topic == Topic::levers;
    Value table = written;
    if (written.is_text()) {
        table = Table{{is_named ? "name" : "text", written}};
        table.source = written.source;
    }
    document::Fields fields(table, fmt::format("a line of `{}`", topic_names.at(static_cast<std::size_t>(line.topic))),
                            diagnostics);
    fields.require(is_named ? "name" : "text");
    line.text = text_with_blanks(fields, "text", blank_names, line.blanks);
    if (is_named || line.topic == Topic::rooms) {
        line.name = text_with_blanks(fields, "name", blank_names, line.blanks);
    } else if (line.topic == Topic::rumours) {
        line.more = text_with_blanks(fields, "truth", blank_names, line.blanks);
        line.is_false = fields.boolean("false").value_or(false);
    } else if (line.topic == Topic::secrets) {
        fields.require("catch");
        line.more = text_with_blanks(fields, "catch", blank_names, line.blanks);
    }
    add_words(fields, "with", line.with);
    add_words(fields, "without", line.without);
    std::ranges::for_each(line.with, [&](const std::string& word) { line.with_filter.add(word); });
    fields.finish();
    return line;
}

} // namespace

std::vector<Line> read_lore(document::Fields& fields, Diagnostics& diagnostics) {
    Line shared;
    add_words(fields, "with", shared.with);
    add_words(fields, "without", shared.without);
    std::vector<Line> lines;
    for (std::size_t topic = 0; topic < topic_names.size(); ++topic) {
        shared.topic = static_cast<Topic>(topic);
        for (const Value& written : compile::as_list(fields.any(topic_names.at(topic)))) {
            lines.push_back(read_line(written, shared, diagnostics));
        }
    }
    return lines;
}

void read_story(const Reading& reading, StoryCard& card) {
    // Every dungeon has these.
    constexpr std::array<std::string_view, 4> known{"dungeon", "builders", "prize", "boss"};
    document::Fields& fields = reading.fields;
    for (const std::string_view key : {"builders", "history", "prize", "stakes"}) {
        fields.require(key);
    }
    std::vector<std::string> blanks;
    card.builders = fields.text("builders").value_or("");
    card.prize = fields.text("prize").value_or("");
    card.history = text_with_blanks(fields, "history", known, blanks);
    card.stakes = text_with_blanks(fields, "stakes", known, blanks);
    card.prize_description = text_with_blanks(fields, "prize_description", known, blanks);
    card.entrance = text_with_blanks(fields, "entrance", known, blanks);
}

} // namespace lintel::cards
