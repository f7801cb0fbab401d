#include "generate/furnish/demands.hpp"

#include "base/words.hpp"
#include "document/text.hpp"
#include "generate/furnish/fitting.hpp"
#include "generate/mission/beats.hpp"
#include "generate/span.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::generate {
namespace {

/// A card that turns is taken to lie on its long side.
void widen_for(const cards::RoomCard& card, Size& size) {
    for (const cards::Drawing& drawing : card.variants) {
        const bool is_turned = drawing.height() > drawing.width() && card.turns && card.exits.empty();
        size = {std::max(size.width, is_turned ? drawing.height() : drawing.width()),
                std::max(size.height, is_turned ? drawing.width() : drawing.height())};
    }
}

template <typename Face>
void widen_for_own(const cards::Pile<Face>& pile, Size& size) {
    for (const auto& card : pile) {
        if (!card->built_in) {
            widen_for(*card, size);
        }
    }
}

std::string_view purpose_of(Use use) {
    switch (use) {
    case Use::entrance:
        return "the way in";
    case Use::exit:
        return "the room with the stairs down";
    case Use::key:
        return "a room with a key";
    case Use::mid_boss:
        return "the mid-boss's room";
    case Use::boss:
        return "the boss's room";
    default:
        return "a room";
    }
}

/// Says whether a card's size or its ways in keep it out.
std::string measures_of(const Plan& plan, const cards::RoomCard& card) {
    Rect largest;
    for (const FloorPlan& floor : plan.floors) {
        for (const Room& room : floor.rooms) {
            const bool is_of_its_kind = (room.use == Use::boss) == (card.kind == cards::Kind::boss);
            if (is_of_its_kind && room.use != Use::cavern && area_of(room.plot) > area_of(largest)) {
                largest = room.plot;
            }
        }
    }
    const cards::Drawing& first = card.variants.front();
    if (percent_filled(first, largest) > 0) {
        return fmt::format("It is {} x {}. Each room that is large enough is taken, is far larger, or has a passage{} "
                           "where the card has no way in.",
                           first.width(), first.height(),
                           plan.settings.door_width > 1 ? fmt::format(" {} squares wide", plan.settings.door_width)
                                                        : "");
    }
    return fmt::format("It is {} x {}, and the largest room for it is {} x {}.", first.width(), first.height(),
                       largest.width, largest.height);
}

constexpr const char* advice_on_fit = "Give the floors a larger size or fewer rooms, set `cell` to the card's size, or "
                                      "give the card more ways in. A room needs one on each side that has a passage.";

std::string_view setting_against(const cards::Card& card, const Settings& settings) {
    switch (card.kind) {
    case cards::Kind::room:
        return settings.room_cards == Rate{} && !settings.cards_only && cards::as_room(card)->required == 0
                   ? "room_cards"
                   : "";
    case cards::Kind::puzzle:
        return settings.puzzles == 0 ? "puzzles" : "";
    case cards::Kind::tool:
        return settings.rooms_per_lock == 0 && settings.beats.empty() ? "rooms_per_lock" : "";
    default:
        return "";
    }
}

/// Why a mission card is never dealt, or nothing if it may be.
std::string_view against_mission(const cards::MissionCard& card, const cards::Deck& deck, const Settings& settings) {
    if (card.needs_tool && deck.tools.empty()) {
        return "it needs a tool, and the deck has none";
    }
    if (!settings.beats.empty()) {
        return beats_call_for(settings.beats, card) ? "" : "the setting `beats` has no place for it";
    }
    if (settings.rooms_per_lock == 0) {
        return "the setting `rooms_per_lock` is 0";
    }
    if (settings.keys + settings.small_keys + settings.levers + settings.words == 0) {
        return "every kind of lock has a weight of 0";
    }
    if (card.reaches_above && settings.far_keys == Rate{}) {
        return "it reaches to the floor above, and the setting `far_keys` is 0";
    }
    return card.has_arena() && settings.monsters == Rate{} ? "it has an arena, and the setting `monsters` is 0" : "";
}

} // namespace

PlotSizes plot_sizes_for(const cards::Deck& deck, const Settings& settings) {
    constexpr Size usual_plot{7, 7}; // most built-in rooms fit it
    PlotSizes sizes;
    widen_for_own(deck.rooms, sizes.some);
    widen_for_own(deck.puzzles, sizes.some);
    widen_for_own(deck.bosses, sizes.boss);
    const auto own = std::ranges::count_if(deck.rooms, [](const auto& card) { return !card->built_in; });
    const Size roomy{std::max(sizes.some.width, usual_plot.width), std::max(sizes.some.height, usual_plot.height)};
    if (settings.cards_only || (2 * own > std::ssize(deck.rooms) && roomy != usual_plot)) {
        sizes.every = roomy;
    }
    return sizes;
}

Bonds::Bonds(const Request& request) : request_(request) {
    for (const auto& card : request.cards().cards) {
        if (const cards::RoomCard* room = cards::as_room(*card); room != nullptr && room->required > 0) {
            required_.push_back(room);
        }
    }
}

bool Bonds::allow(std::string_view theme, std::string_view tool) const {
    const auto suits = [&](const auto& card) {
        return (card->theme.empty() || card->theme == theme) &&
               (card->needs.empty() || card->needs == tool || std::ranges::count(request_.have, card->needs) > 0);
    };
    return std::ranges::all_of(required_, suits) && std::ranges::any_of(request_.cards().bosses, suits);
}

bool Bonds::allow(std::string_view theme) const {
    return allow(theme, "") ||
           std::ranges::any_of(request_.cards().tools, [&](const auto& tool) { return allow(theme, tool->id); });
}

Misfit room_lacking(const Plan& plan, const FloorPlan& floor, RoomId room) {
    const Room& lacking = floor.rooms[room];
    std::vector<std::string> sides;
    for (const Direction side : all_directions) {
        if (std::ranges::any_of(lacking.links, [&](LinkId link) { return floor.links[link].side_of(room) == side; })) {
            sides.emplace_back(name_of(side));
        }
    }
    const cards::Deck& deck = plan.request.cards();
    const bool has_limits = lacking.use != Use::boss &&
                            std::ranges::any_of(deck.rooms, [](const auto& card) { return card->limit.has_value(); });
    return Misfit({.code = "deck.room_lacking",
                   .message = fmt::format("`cards_only` is set, and the deck has no card for {} on floor {}.",
                                          purpose_of(lacking.use), floor.number),
                   .advice = fmt::format("Add a {} card of {} x {} or less{}{}{}.",
                                         lacking.use == Use::boss ? "boss" : "room", lacking.plot.width,
                                         lacking.plot.height, sides.empty() ? "" : " that can be entered from the ",
                                         listed(sides, "and"), has_limits ? ", or raise a card's `limit`" : ""),
                   .source = deck.source,
                   .file = deck.file});
}

Misfit no_place_for(const Plan& plan, const cards::RoomCard& required, int times_laid) {
    const bool lacks_tool = plan.request.has_graph() && !required.needs.empty() &&
                            std::ranges::count(plan.request.have, required.needs) == 0;
    return Misfit(
        {.code = "card.required",
         .message = fmt::format("{} is required{}, and the dungeon has {}. {}", document::quoted(required.name),
                                required.required > 1 ? fmt::format(" {} times", required.required) : "",
                                times_laid > 0 ? fmt::format("places for only {}", times_laid) : "no place for it",
                                lacks_tool ? fmt::format("It needs {}, and no tool is added to your own graph.",
                                                         document::quoted(required.needs))
                                           : measures_of(plan, required)),
         .advice = lacks_tool ? "Let the party bring it, with --have." : advice_on_fit,
         .source = required.source,
         .file = required.file});
}

Diagnostic fits_no_room(const Plan& plan, const cards::RoomCard& card) {
    return {.code = "card.no_fit",
            .severity = Severity::warning,
            .message = fmt::format("{} fits no room, so it is not dealt. {}", document::quoted(card.name),
                                   measures_of(plan, card)),
            .advice = advice_on_fit,
            .source = card.source,
            .file = card.file};
}

Diagnostics ruled_out(const cards::Deck& deck, const Settings& settings) {
    const auto boss = std::ranges::find_if(deck.bosses, [](const auto& card) { return card->required > 0; });
    Diagnostics warnings;
    for (const auto& card : deck.cards) {
        std::string reason;
        if (const std::string_view setting = setting_against(*card, settings); !setting.empty()) {
            reason = fmt::format("the setting `{}` is 0", setting);
        } else if (card->kind == cards::Kind::mission && !card->built_in) {
            reason = against_mission(static_cast<const cards::MissionCard&>(*card), deck, settings);
        } else if (card->kind == cards::Kind::boss && boss != deck.bosses.end() && *boss != card) {
            reason = fmt::format("the boss in {} is required", (*boss)->file);
        }
        if (!reason.empty() && !card->built_in) {
            warnings.push_back({.code = "card.never_dealt",
                                .severity = Severity::warning,
                                .message = fmt::format("This card is never dealt, since {}.", reason),
                                .source = card->source,
                                .file = card->file});
        }
    }
    return warnings;
}

} // namespace lintel::generate
