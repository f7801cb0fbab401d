#include "compile/ruleset.hpp"

#include "base/phrases.hpp"
#include "base/words.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::compile {
namespace {

/// The first row that a value fits. A row with neither `is` nor `up_to` fits every value.
const Table& row_for(const Value& rows, const Value& value) {
    for (const Value& row : rows.list()) {
        const Value& is = row["is"];
        const bool is_same = value.is_text() ? lower_case(value.text()) == is.text() : value == is;
        if (is.is_null() ? value.integer() <= row["up_to"].integer(value.integer()) : is_same) {
            return row.table();
        }
    }
    return rows.table(); // empty
}

std::int64_t rounded_up(std::int64_t amount, std::int64_t unit) {
    return std::max<std::int64_t>(1, (amount + unit - 1) / unit);
}

} // namespace

Ruleset::Ruleset(Value system, int level, int party)
    : system_(std::move(system)), level_row_(row_for(system_["levels"], level)), level_(level), party_(party) {}

std::string Ruleset::title() const {
    return is_given()
               ? fmt::format("{}, for {} of level {}", system_["name"].text(), counted(party_, "character"), level_)
               : "";
}

scene::Measure Ruleset::measure() const {
    const Value& length = system_["length"];
    return is_given() ? scene::Measure{length["mm"].small_integer(), length["sign"].text(), length["name"].text(),
                                       length["grid"].small_integer()}
                      : scene::Measure{};
}

std::string Ruleset::dice(std::int64_t amount) const {
    if (!is_given()) {
        return std::to_string(amount);
    }
    return row_for(system_["dice"], amount * level_row_["harm"].integer() / 100)["roll"].text();
}

std::string Ruleset::time(std::int64_t seconds) const {
    if (!is_given()) {
        return fmt::format("{} s", seconds);
    }
    return counted(rounded_up(seconds, system_["round"]["seconds"].integer()), system_["round"]["name"].text());
}

std::string Ruleset::time_to_walk(std::int64_t millimetres, std::int64_t seconds) const {
    if (!is_given()) {
        return time(seconds);
    }
    const Value& round = system_["round"];
    return counted(rounded_up(millimetres, round["pace"].integer() * measure().mm), round["name"].text());
}

std::string Ruleset::coins(std::int64_t amount) const {
    std::string digits = std::to_string(amount);
    for (std::ptrdiff_t at = std::ssize(digits) - 3; at > 0; at -= 3) {
        digits.insert(at, 1, ',');
    }
    return fmt::format("{} {}", digits, is_given() ? system_["coin"].text() : "gold");
}

std::int64_t Ruleset::treasure_for(int rooms) const {
    return level_row_["treasure"].integer() * party_ * rooms;
}

std::string Ruleset::say(std::string_view topic, std::string_view own, const Table& figures) const {
    const Value& words = system_["say"][topic];
    return with_figures(words.is_text() ? words.text() : own, figures);
}

std::string Ruleset::with_figures(std::string_view text, const Table& figures) const {
    return filled(text, [&](const std::string& name) {
        const Value& figure = figures.contains(name) ? figures[name] : level_row_[name];
        if (figure.is_null()) {
            std::vector<std::string> known;
            for (const Table* table : {&figures, &level_row_}) {
                std::ranges::transform(*table, std::back_inserter(known), &Entry::key);
            }
            throw Refusal({{.code = "rules.figure",
                            .message = fmt::format("The rules have no figure for {{{}}} in \"{}\".", name, text),
                            .advice = fmt::format("There it can be {}.", listed(known, "or"))}});
        }
        return std::optional(figure.is_integer() ? std::to_string(figure.integer()) : figure.text());
    });
}

Table Ruleset::with_tables(Table figures, const Value& tables, const Table& fields) const {
    for (const Entry& table : tables.table()) {
        for (const Entry& figure : row_for(table.value, fields[table.key])) {
            if (figure.key != "is" && figure.key != "up_to") {
                const std::int64_t so_far = figures[figure.key].integer();
                figures.set(figure.key, figure.value.is_integer() ? so_far + figure.value.integer() : figure.value);
            }
        }
    }
    figures.set("special", "");
    for (const Entry& own : fields["rules"][system_["id"].text()].table()) {
        figures.set(own.key, own.value.is_text() ? with_figures(own.value.text(), figures) : own.value);
    }
    return figures;
}

Table Ruleset::monster_figures(const Table& fields, bool fights_alone) const {
    const Value& monster = system_["monster"];
    const List& ranks = monster["ranks"].list();
    if (ranks.empty()) {
        return {};
    }
    std::int64_t rank = std::ranges::count_if(monster["rank_from"].list(), [&](const Value& least) {
        return fields["hit_points"].integer() >= least.integer();
    });
    rank += level_row_[fields["boss"].boolean() ? "boss_ranks" : "ranks"].integer();
    // A group grows with the party. One that fights alone grows stronger instead.
    rank += fights_alone ? (party_ - usual_party) / 2 : 0;
    return with_tables(ranks[std::clamp<std::int64_t>(rank, 0, std::ssize(ranks) - 1)].table(), monster["by"], fields);
}

Table Ruleset::item_figures(const Table& fields, Table figures) const {
    return with_tables(std::move(figures), system_["item"]["by"], fields);
}

} // namespace lintel::compile
