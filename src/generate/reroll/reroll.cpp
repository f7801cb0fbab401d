#include "generate/reroll/reroll.hpp"

#include "document/text.hpp"
#include "generate/reroll/refurnisher.hpp"
#include "sheet/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::generate {
namespace {

/// Each costs a proof of the whole dungeon.
constexpr int most_cards_proven = 24;
constexpr int most_restockings = 4;

/// The deck's, then those that the sheet records, then the request's.
Settings settings_for(const Request& request) {
    Settings settings;
    settings.set(request.cards().settings);
    for (const Entry& recorded : request.from->generated["settings"].table()) {
        if (std::ranges::count(declared_settings(), recorded.key, &Setting::name) > 0) {
            settings.set(recorded.key, recorded.value);
        }
    }
    settings.set(request.settings);
    return settings;
}

void require_a_sheet_to_change(const Request& request) {
    if (request.from == nullptr || request.from->floors.empty()) {
        throw Refusal({{.code = "request.from",
                        .message = "Only a room of a dungeon with squares can be dealt again.",
                        .advice = "Name its sheet with --from."}});
    }
    if (request.floors || request.size || !request.layout.empty() || !request.theme.empty() ||
        !request.without.empty() || !request.have.empty()) {
        throw Refusal("request.from", "All but one room stays as it is, so a reroll takes only a seed, a deck and "
                                      "settings.");
    }
    const Value& deck = request.from->generated["deck"];
    if (request.deck == nullptr && deck.is_text() && deck.text() != request.cards().name) {
        throw Refusal({{.code = "reroll.deck",
                        .message = fmt::format("This dungeon was dealt from {}, not the built-in one.",
                                               deck.text().empty() ? "a deck of your own"
                                                                   : "the deck " + document::quoted(deck.text())),
                        .advice = "Name that deck with --deck."}});
    }
}

std::ptrdiff_t warnings_in(const Generated& checked) {
    return std::ranges::count(checked.diagnostics, Severity::warning, &Diagnostic::severity);
}

} // namespace

Generated reroll(const Request& request, std::string_view room, const compile::Catalog& catalog) {
    require_a_sheet_to_change(request);
    const model::Dungeon& old = *request.from;
    const compile::Overview overview(old, catalog);
    const NamedRoom named = room_named(overview, room);
    const Place place{named.floor, named.room->first};
    const std::string title = fmt::format("Room {} of floor {}", named.room->number, named.floor);
    if (named.room->content >= 0 && old.floor(named.floor).rooms[named.room->content].pinned) {
        throw Refusal({{.code = "reroll.pinned",
                        .message = title + " is pinned, which keeps the generator out.",
                        .advice = "Take `pinned` off it first.",
                        .source = old.floor(named.floor).rooms[named.room->content].source}},
                      Refusal::Blame::content);
    }
    Generated given{.dungeon = old};
    check(old, catalog, given);
    if (given.verdict != prove::Verdict::proven) {
        refuse_unsound(given, "request.from", "Only a room of a proven dungeon can be dealt again.",
                       "Mend what follows first.");
    }

    Generated result;
    const auto is_as_sound = [&](model::Dungeon dungeon) {
        result.dungeon = std::move(dungeon);
        check(result.dungeon, catalog, result);
        return result.verdict == prove::Verdict::proven && warnings_in(result) <= warnings_in(given);
    };
    const Settings settings = settings_for(request);
    Refurnisher refurnisher(request, settings, overview, named);
    for (int tries = 0; tries < most_cards_proven; ++tries) {
        std::optional<model::Dungeon> dungeon = refurnisher.with_next_card();
        if (!dungeon) {
            break;
        }
        if (is_as_sound(std::move(*dungeon))) {
            return result;
        }
    }
    const std::string reason =
        title + (refurnisher.is_obstacle() ? " has ground or a mechanism that the rest of the dungeon depends on"
                                           : " has a size, ways in or contents that no other card fits");
    const std::string text = sheet::write_sheet(old, catalog);
    for (int tries = 0; tries < most_restockings; ++tries) {
        if (is_as_sound(refurnisher.restocked()) && sheet::write_sheet(result.dungeon, catalog) != text) {
            result.card_warnings.push_back({.code = "reroll.same_map",
                                            .severity = Severity::warning,
                                            .message = reason + ", so only its monsters and treasure are new.",
                                            .place = place});
            return result;
        }
    }
    throw Refusal({{.code = "reroll.no_card",
                    .message = reason + ", and no monsters or treasure that could change.",
                    .advice = "Choose another room, or add cards of its size to the deck.",
                    .place = place}},
                  Refusal::Blame::content);
}

} // namespace lintel::generate
