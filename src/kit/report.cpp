#include "base/words.hpp"
#include "kit/check.hpp"
#include "rules/ids.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace lintel::kit {

void add_origin(Table& table, const std::optional<formats::Origin>& origin) {
    if (!origin) {
        return;
    }
    Table editor;
    for (const auto& [key, text] :
         {std::pair("level", origin->level), {"layer", origin->layer}, {"object", origin->object}}) {
        if (!text.empty()) {
            editor.append(key, text);
        }
    }
    editor.append("x", origin->square.x);
    editor.append("y", origin->square.y);
    table.append("editor", std::move(editor));
}

namespace {

void add_place(Table& table, Place place) {
    table.append("floor", place.floor);
    table.append("x", place.square.x);
    table.append("y", place.square.y);
}

void add_id(Table& table, std::string_view id) {
    if (!id.empty()) {
        table.append("id", id);
    }
}

bool has_squares(const Checked& checked) {
    return checked.lowered() != nullptr && !checked.lowered()->is_graph();
}

Value steps_value(const std::vector<prove::Step>& steps, const Checked& checked, const std::optional<rules::Ids>& ids) {
    List list;
    for (const prove::Step& step : steps) {
        Table table;
        if (has_squares(checked)) {
            add_place(table, step.at);
            add_origin(table, checked.origins.at(step.at));
        } else {
            table.append("room", step.room);
        }
        table.append("text", step.text);
        add_id(table, ids ? ids->of_step(step.action, step.gate, step.at) : "");
        list.emplace_back(std::move(table));
    }
    return list;
}

/// As the editor counts, if it came from one.
std::string place_text(Place place, const formats::Origins& origins) {
    const formats::Origin origin = origins.at(place).value_or(formats::Origin{.square = place.square});
    return origin.level.empty() ? lintel::describe(Place{place.floor, origin.square})
                                : fmt::format("{} ({}, {})", printable(origin.level), origin.square.x, origin.square.y);
}

std::string place_text(const prove::Step& step, const Checked& checked) {
    if (has_squares(checked)) {
        return place_text(step.at, checked.origins);
    }
    const rules::Rules* sheet = checked.lowered();
    return printable(sheet != nullptr ? sheet->areas[rules::area_at(step.at)].label : "room " + step.room);
}

std::string steps_text(const std::vector<prove::Step>& steps, const Checked& checked, Ink ink) {
    std::vector<std::string> places;
    std::size_t width = 0;
    for (const prove::Step& step : steps) {
        places.push_back(place_text(step, checked));
        width = std::clamp<std::size_t>(places.back().size(), width, 24);
    }
    std::string text;
    for (std::size_t index = 0; index < steps.size(); ++index) {
        text += fmt::format("{:>5}. {}  {}\n", index + 1,
                            ink(Ink::Colour::faint, fmt::format("{:{}}", places[index], width)),
                            printable(steps[index].text));
    }
    return text;
}

std::string progress_text(prove::Verdict verdict, Ink ink) {
    if (verdict == prove::Verdict::proven) {
        return ink(Ink::Colour::green, "proven:") + " from this progress it can be won, whatever the player does.";
    }
    return verdict == prove::Verdict::softlock
               ? ink(Ink::Colour::red, "softlock:") + " from this progress it can be won, and can still be lost."
               : ink(Ink::Colour::red, "unfinishable:") + " from this progress the game is lost.";
}

std::string verdict_text(const Checked& checked, Ink ink) {
    if (checked.rules_of_progress && checked.proof && checked.proof->verdict != prove::Verdict::undecided) {
        return progress_text(checked.proof->verdict, ink);
    }
    if (!checked.proof) {
        const auto errors = std::ranges::count(checked.diagnostics, Severity::error, &Diagnostic::severity);
        return fmt::format("{} {}, so no proof was tried.", ink(Ink::Colour::red, "invalid:"),
                           counted(errors, "error"));
    }
    switch (checked.proof->verdict) {
    case prove::Verdict::proven:
        return ink(Ink::Colour::green, "proven:") +
               (checked.needs_fight() ? " it can be finished in any order of play, if the party wins its fights."
                                      : " it can be finished, whatever the player does.");
    case prove::Verdict::softlock:
        return ink(Ink::Colour::red, "softlock:") + " it can be finished, but the player can get stranded.";
    case prove::Verdict::unfinishable:
        return ink(Ink::Colour::red, "unfinishable:") + " no play reaches a goal.";
    case prove::Verdict::sequence_break:
        return ink(Ink::Colour::red, "sequence_break:") + " it can be finished, but its intended order can be broken.";
    case prove::Verdict::undecided:
        break;
    }
    return ink(Ink::Colour::yellow, "undecided:") + " the budget ran out. Raise it with --budget.";
}

} // namespace

Value to_value(const Diagnostics& diagnostics, const formats::Origins& origins) {
    List list;
    for (const Diagnostic& diagnostic : diagnostics) {
        // A front end that shows only messages should still name the word that was meant.
        const bool suggests = is_suggestion(diagnostic.advice);
        Table table{{"code", diagnostic.code},
                    {"severity", name_of(diagnostic.severity)},
                    {"message", suggests ? diagnostic.message + " " + diagnostic.advice : diagnostic.message}};
        if (!diagnostic.advice.empty() && !suggests) {
            table.append("advice", diagnostic.advice);
        }
        if (diagnostic.place) {
            add_place(table, *diagnostic.place);
            add_origin(table, origins.at(*diagnostic.place, diagnostic.source));
        }
        if (!diagnostic.file.empty()) {
            table.append("file", diagnostic.file);
        }
        if (diagnostic.source) {
            table.append("line", diagnostic.source.line);
            table.append("column", diagnostic.source.column);
        }
        list.emplace_back(std::move(table));
    }
    return list;
}

std::string words_for_assumptions(const prove::Proof& proof) {
    std::vector<std::string> words(proof.assumes.size());
    std::ranges::transform(proof.assumes, words.begin(), &rules::Assumption::words);
    return words.empty() ? "" : fmt::format("It counts on {}.", listed(words, "and"));
}

Table to_table(const Checked& checked) {
    const prove::Proof none;
    const prove::Proof& proof = checked.proof ? *checked.proof : none;
    Table table{{"verdict", checked.verdict()}};
    const auto ids = checked.lowered() != nullptr ? std::optional(rules::Ids(*checked.lowered())) : std::nullopt;
    Value diagnostics = to_value(checked.diagnostics, checked.origins);
    for (std::size_t index = 0; ids && index < checked.diagnostics.size(); ++index) {
        const std::optional<Place> place = checked.diagnostics[index].place;
        add_id(diagnostics.edit_list()[index].edit_table(), place ? ids->at(*place) : "");
    }
    table.append("diagnostics", std::move(diagnostics));
    table.append("walkthrough", steps_value(proof.walkthrough, checked, ids));
    table.append("counterexample", steps_value(proof.counterexample, checked, ids));
    const std::vector<std::string> assumed = tags_of(proof.assumes);
    table.append("assumes", List(assumed.begin(), assumed.end()));
    table.append("stats", Table{{"states", proof.states}});
    return table;
}

std::string describe(const Checked& checked, const std::string& file, std::string_view text, Ink ink,
                     bool with_walkthrough) {
    Listing listing(file, text);
    std::string report;
    for (const Diagnostic& diagnostic : checked.diagnostics) {
        report += listing.describe(diagnostic, ink, checked.origins);
    }
    report += fmt::format("{} {}\n", ink(Ink::Colour::bold, printable(file) + ":"), verdict_text(checked, ink));
    if (!checked.proof) {
        return report;
    }
    const prove::Proof& proof = *checked.proof;
    if (!proof.assumes.empty()) {
        report += fmt::format("  {}\n", printable(words_for_assumptions(proof)));
    }
    if (!proof.counterexample.empty()) {
        report += proof.verdict == prove::Verdict::sequence_break
                      ? "  A way to break the order:\n"
                      : "  A way to get stranded, where the last step loses the game:\n";
        report += steps_text(proof.counterexample, checked, ink);
    }
    if (with_walkthrough && !proof.walkthrough.empty() && (proof.counterexample.empty() || checked.rules_of_progress)) {
        report += "  Walkthrough:\n";
        report += steps_text(proof.walkthrough, checked, ink);
    }
    return report;
}

} // namespace lintel::kit
