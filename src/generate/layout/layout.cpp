#include "generate/layout/layout.hpp"

#include "base/words.hpp"
#include "generate/layout/plots.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::generate {
namespace {

using cards::LayoutCard;
using Formula = LayoutCard::Formula;

bool holds_grid(const LayoutCard& card, Size size, Size cell, int rooms) {
    const Size cells = cells_on(size, cell);
    return card.formula == Formula::drawn
               ? cells.width >= cells_of(card).width && cells.height >= cells_of(card).height
               : card.formula == Formula::halls && cells.width * cells.height >= std::max(2, rooms);
}

std::string misfit_of_cells(const LayoutCard& card, Size size, Size cell, int rooms) {
    const Size cells = cells_on(size, cell);
    if (card.formula == Formula::cavern) {
        return fmt::format("The layout \"{}\" digs a cave that is no screen, and `cell` is set.", card.id);
    }
    if (holds_grid(card, size, cell, rooms) && rooms != 1) {
        return {};
    }
    const std::string wanted = card.formula == Formula::drawn
                                   ? fmt::format("{} x {}", cells_of(card).width, cells_of(card).height)
                                   : fmt::format("{} or more", std::max(2, rooms));
    return fmt::format("The layout \"{}\" needs {} cells of {} x {}, and a floor of {} x {} squares holds {} x {}.",
                       card.id, wanted, cell.width, cell.height, size.width, size.height, cells.width, cells.height);
}

/// Why a layout cannot fill the floor, or nothing if it can.
std::string misfit(const LayoutCard& card, Size size, const Settings& settings) {
    if (settings.cards_only && card.formula == Formula::cavern) {
        return fmt::format("The layout \"{}\" digs a cave that is no card, and `cards_only` is set.", card.id);
    }
    const int rooms = settings.rooms;
    if (const std::optional<Size> cell = settings.cell_size()) {
        return misfit_of_cells(card, size, *cell, rooms);
    }
    const auto too_small = [&](Size least) {
        return fmt::format("The layout \"{}\" needs a floor of {} x {} squares or more, not {} x {}.", card.id,
                           least.width, least.height, size.width, size.height);
    };
    const bool is_cavern = card.formula == Formula::cavern;
    Size least = size.width >= size.height ? Size{7, 5} : Size{5, 7};
    least = is_cavern ? Size{least_cavern_side, least_cavern_side} : least;
    least = card.formula == Formula::drawn ? least_size_of(card) : least;
    if (size.width < least.width || size.height < least.height) {
        return too_small(least);
    }
    const int fewest = is_cavern ? least_cavern_rooms : 2;
    const int most = is_cavern ? most_rooms_in_cavern(size) : most_rooms_in_halls(size);
    if (card.formula != Formula::drawn && rooms > 0 && (rooms < fewest || rooms > most)) {
        return fmt::format("The layout \"{}\" can put {} to {} rooms on a floor of {} x {} squares, not {}.", card.id,
                           fewest, most, size.width, size.height, rooms);
    }
    return {};
}

/// Why a layout that fits the floor still gives way to others of its deck, or nothing if it does not.
std::string_view yields_to_others(const LayoutCard& card, const cards::Deck& deck, Size size, int rooms, Size plot) {
    const auto is_formula = [](const auto& other) { return other->formula != Formula::drawn; };
    if (rooms > 0 && card.formula == Formula::drawn && std::ranges::any_of(deck.layouts, is_formula)) {
        return "It keeps its own number of rooms, and `rooms` is set.";
    }
    const auto suits_cards = [&](const auto& other) { return holds_grid(*other, size, plot, rooms); };
    if (plot.width > 0 && !suits_cards(&card) && std::ranges::any_of(deck.layouts, suits_cards)) {
        return "Its rooms would be too small for the deck's room cards.";
    }
    return {};
}

std::vector<const LayoutCard*> layouts_that_fit(const cards::Deck& deck, Size size, const Settings& settings) {
    const Size plot = plot_sizes_for(deck, settings).every;
    std::vector<const LayoutCard*> pool;
    Diagnostics reasons;
    for (const auto& card : deck.layouts) {
        if (!yields_to_others(*card, deck, size, settings.rooms, plot).empty() || card->weight == 0) {
            continue;
        }
        if (std::string reason = misfit(*card, size, settings); reason.empty()) {
            pool.push_back(card.get());
        } else if (card->formula == Formula::halls) {
            reasons = {{.code = "request.no_fit", .message = std::move(reason)}}; // nothing fits where halls do not
        } else if (reasons.empty()) {
            reasons.push_back({.code = "request.no_fit", .message = std::move(reason)});
        }
    }
    if (pool.empty() && reasons.empty()) {
        throw Refusal({{.code = "deck.no_layout", .message = "The deck has no layout card to deal."}},
                      Refusal::Blame::content);
    }
    if (pool.empty()) {
        throw Refusal(std::move(reasons));
    }
    return pool;
}

} // namespace

const LayoutCard& layout_named(const cards::Deck& deck, std::string_view name) {
    const LayoutCard* card = cards::find(deck.layouts, name);
    if (card == nullptr) {
        card = cards::find(cards::built_in_deck().layouts, name);
        card = card != nullptr && card->formula != Formula::drawn ? card : nullptr;
    }
    if (card != nullptr) {
        return *card;
    }
    std::vector<std::string> names{"halls", "cavern"};
    for (const auto& other : deck.layouts) {
        if (std::ranges::find(names, other->id) == names.end()) {
            names.push_back(other->id);
        }
    }
    const std::string guess = did_you_mean(name, std::vector<std::string_view>(names.begin(), names.end()));
    throw Refusal({{.code = "request.layout",
                    .message = fmt::format("The deck has no layout called \"{}\".", name),
                    .advice = guess.empty() ? fmt::format("Choose {}.", listed(names, "or")) : guess}});
}

Diagnostics unused_layouts(const Plan& plan) {
    const cards::Deck& deck = plan.request.cards();
    const Size size = floor_size(plan);
    Diagnostics warnings;
    for (const auto& card : deck.layouts) {
        if (card->built_in || !plan.request.layout.empty()) {
            continue;
        }
        std::string reason = plan.settings.beats.empty()
                                 ? misfit(*card, size, plan.settings)
                                 : "The setting `beats` lays out halls, unless a layout is asked for.";
        if (reason.empty()) {
            reason =
                yields_to_others(*card, deck, size, plan.settings.rooms, plot_sizes_for(deck, plan.settings).every);
        }
        if (!reason.empty()) {
            warnings.push_back({.code = "card.no_fit",
                                .severity = Severity::warning,
                                .message = "This layout is not dealt. " + reason,
                                .source = card->source,
                                .file = card->file});
        }
    }
    return warnings;
}

Size floor_size(const Plan& plan) {
    const std::optional<Size> cell = plan.settings.cell_size();
    if (plan.request.size || !cell) {
        return plan.request.size.value_or(Size{});
    }
    Size cells{5, 4};
    while (cells.width * cells.height * 4 < plan.settings.rooms * 5) {
        ++(cells.width > cells.height ? cells.height : cells.width);
    }
    const LayoutCard* named =
        plan.request.layout.empty() ? nullptr : &layout_named(plan.request.cards(), plan.request.layout);
    return size_of_grid(named != nullptr && named->formula == Formula::drawn ? cells_of(*named) : cells, *cell);
}

int most_rooms_on(Size size, const Settings& settings) {
    const std::optional<Size> cell = settings.cell_size();
    return cell ? cells_on(size, *cell).width * cells_on(size, *cell).height : most_rooms_in_halls(size);
}

std::vector<const LayoutCard*> deal_layouts(const Plan& plan, int floors, Size size) {
    const cards::Deck& deck = plan.request.cards();
    // Beats say which rooms there are, and only halls have no rooms of their own.
    if (!plan.request.layout.empty() || !plan.settings.beats.empty()) {
        const LayoutCard& card = layout_named(deck, plan.request.layout.empty() ? "halls" : plan.request.layout);
        if (std::string reason = misfit(card, size, plan.settings); !reason.empty()) {
            throw Refusal("request.no_fit", std::move(reason));
        }
        return {static_cast<std::size_t>(floors), &card};
    }
    const std::vector<const LayoutCard*> pool = layouts_that_fit(deck, size, plan.settings);
    std::vector<const LayoutCard*> dealt;
    std::vector<int> weights(pool.size());
    for (int floor = 1; floor <= floors; ++floor) {
        for (std::size_t index = 0; index < pool.size(); ++index) {
            // The same drawing twice running would look like a mistake.
            const bool repeats = floor > 1 && pool[index] == dealt.back() && pool[index]->formula == Formula::drawn;
            weights[index] = repeats && pool.size() > 1 ? 0 : pool[index]->weight;
        }
        dealt.push_back(pool[plan.random("deal", floor).weighted(weights)]);
    }
    return dealt;
}

Sketch lay_out(const LayoutCard& card, const Commission& commission, Random& random) {
    Size cell = commission.cell.value_or(commission.least.every);
    if (!commission.cell && cell.width > 0 && commission.has_boss) {
        cell = {std::max(cell.width, commission.least.boss.width), std::max(cell.height, commission.least.boss.height)};
    }
    if (cell.width > 0 && holds_grid(card, commission.size, cell, commission.rooms)) {
        return sketch_cells(card, cell, commission, random);
    }
    switch (card.formula) {
    case Formula::halls:
        return sketch_halls(commission, random);
    case Formula::cavern:
        return sketch_cavern(commission, random);
    case Formula::drawn:
        break;
    }
    return sketch_drawn(card, commission, random);
}

} // namespace lintel::generate
