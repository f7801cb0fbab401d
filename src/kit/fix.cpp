#include "kit/fix.hpp"

#include "base/words.hpp"
#include "document/diff.hpp"
#include "document/text.hpp"
#include "kit/catalog.hpp"
#include "sheet/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace lintel::kit {
namespace {

/// With a share of the budget that the proof has.
std::vector<repair::Fix> search(const model::Dungeon& dungeon, const CheckOptions& options, int most, int divisor) {
    return repair::find_fixes(dungeon, catalog(),
                              {.most = most,
                               .budget = budget_of(options.budget) / divisor,
                               .have = options.have,
                               .lower = [&](model::Dungeon each) { return lower(std::move(each), options); }});
}

std::optional<std::string> edited_in_place(const Reading& reading, const model::Dungeon& mended) {
    if (reading.bytes.empty()) {
        return std::nullopt;
    }
    return reading.format == "grid" ? sheet::edit_grid(reading.bytes, mended, catalog()) : sheet_of(mended, reading);
}

/// Nothing if the text cannot hold the fix.
std::optional<Fix> written(const repair::Fix& found, const Reading& reading, const CheckOptions& options) {
    try {
        const std::optional<std::string> edited = edited_in_place(reading, found.dungeon);
        Fix fix{found.text, edited ? *edited : sheet_of(found.dungeon, {})};
        const Reading again = read(fix.sheet);
        const Checked checked = check(again, options, prove::Detail::verdict);
        if (!checked.proof || checked.proof->verdict != prove::Verdict::proven) {
            return std::nullopt;
        }
        fix.diff = edited ? document::diff(quotable(reading.bytes), quotable(fix.sheet)) : "";
        for (const repair::Touch touch : found.touches) {
            const bool is_new = touch.kind == repair::Touch::Kind::added;
            fix.changes.push_back(
                {touch, is_new ? reading.origins.for_new_thing(touch.at) : reading.origins.at(touch.at)});
        }
        return fix;
    } catch (const Refusal&) {
        return std::nullopt;
    }
}

/// A fix counts squares from its floor's corner. LDtk counts them in each level, and an endless map of Tiled's from its
/// middle.
std::string words_for_editors_squares(const repair::Fix& fix, const formats::Origins& origins) {
    constexpr std::size_t most_named = 3;
    std::vector<std::string> squares;
    for (const repair::Touch touch : fix.touches) {
        const std::optional<formats::Origin> origin = origins.at(touch.at);
        if (origin && squares.size() < most_named &&
            (origin->square != touch.at.square || origins.floors[touch.at.floor - 1].levels.size() > 1)) {
            squares.push_back(fmt::format("({}, {}) is ({}, {}){}", touch.at.square.x, touch.at.square.y,
                                          origin->square.x, origin->square.y,
                                          origin->level.empty() ? "" : " of " + document::quoted(origin->level)));
        }
    }
    return squares.empty() ? "" : fmt::format(" In {}, {}.", origins.editor, listed(squares, "and"));
}

std::string_view verb_of(repair::Touch::Kind kind) {
    return std::array{"add", "remove", "change"}.at(static_cast<std::size_t>(kind));
}

} // namespace

std::vector<Fix> fixes_for(const Reading& reading, const FixOptions& options) {
    const CheckOptions checking{.have = options.have, .budget = options.budget, .require = options.require};
    if (!reading.dungeon) {
        throw Refusal(
            {{.code = "mission.no_fixes",
              .message = "A DOT graph has tags but no pieces, so there is nothing that a fix could add or move.",
              .advice = "`lintel generate --from FILE --mission` writes it as a graph sheet, which can be fixed."}});
    }
    std::vector<Fix> fixes;
    if (has_errors(reading.diagnostics)) {
        return fixes;
    }
    for (const repair::Fix& found : search(*reading.dungeon, checking, 3, 2)) {
        if (std::optional<Fix> fix = written(found, reading, checking)) {
            fixes.push_back(std::move(*fix));
        }
    }
    return fixes;
}

void advise(prove::Proof& proof, const Reading& reading, const CheckOptions& options) {
    const auto fault = std::ranges::find(proof.diagnostics, Severity::error, &Diagnostic::severity);
    if (fault != proof.diagnostics.end() && proof.verdict != prove::Verdict::undecided) {
        for (const repair::Fix& best : search(reading.dungeon.value(), options, 1, 32)) {
            fault->advice = best.text + words_for_editors_squares(best, reading.origins);
        }
    }
}

Value to_value(const std::vector<Fix>& fixes) {
    List list;
    for (const Fix& fix : fixes) {
        List changes;
        for (const auto& [touch, origin] : fix.changes) {
            Table change{{"change", verb_of(touch.kind)},
                         {"floor", touch.at.floor},
                         {"x", touch.at.square.x},
                         {"y", touch.at.square.y}};
            add_origin(change, origin);
            changes.emplace_back(std::move(change));
        }
        list.emplace_back(
            Table{{"text", fix.text}, {"sheet", fix.sheet}, {"diff", fix.diff}, {"squares", std::move(changes)}});
    }
    return list;
}

std::string describe(const Fix& fix, int number, Ink ink) {
    std::string text = ink(Ink::Colour::bold, fmt::format("{}. {}", number, printable(fix.text))) + "\n";
    for (const std::string_view line : document::split(fix.diff, '\n')) {
        const std::string shown = printable(line);
        text += line.empty()          ? ""
                : line.front() == '+' ? "   " + ink(Ink::Colour::green, shown) + "\n"
                : line.front() == '-' ? "   " + ink(Ink::Colour::red, shown) + "\n"
                                      : "   " + ink(Ink::Colour::faint, shown) + "\n";
    }
    for (const auto& [touch, origin] : fix.changes) {
        if (origin) {
            text += fmt::format("   {:6} {}: {}\n", verb_of(touch.kind), lintel::describe(touch.at),
                                printable(formats::describe(*origin)));
        }
    }
    return text;
}

} // namespace lintel::kit
