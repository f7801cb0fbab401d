#include "generate/furnish/furnish.hpp"

#include "base/words.hpp"
#include "cards/collection.hpp"
#include "cards/definitions.hpp"
#include "document/text.hpp"
#include "generate/furnish/demands.hpp"
#include "generate/furnish/laying.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::generate {
namespace {

constexpr int par_seconds_per_room = 15;
constexpr int par_seconds_per_puzzle = 40;

/// For a deck with no theme card, and for floors of the user's own.
const cards::ThemeCard& plain_theme() {
    static const cards::ThemeCard theme;
    return theme;
}

[[noreturn]] void refuse_theme(const cards::Deck& deck, std::string_view name) {
    std::vector<std::string> known;
    for (const auto& card : deck.themes) {
        known.push_back(card->id);
    }
    throw Refusal({{.code = "theme.unknown",
                    .message = fmt::format("The deck has no theme called {}.", document::quoted(name)),
                    .advice = known.empty() ? "Add a theme card to it." : "Choose " + listed(known, "or") + "."}});
}

[[noreturn]] void refuse_bonds(const cards::Deck& deck, const cards::ThemeCard& theme) {
    const std::string where = theme.id.empty() ? "one dungeon" : "the theme " + document::quoted(theme.id);
    throw Refusal({{.code = "deck.too_few",
                    .message = fmt::format("No boss card and all the required cards can be dealt in {}.", where),
                    .advice = "Choose another theme, or take `theme` or `needs` off one of those cards.",
                    .source = deck.source,
                    .file = deck.file}},
                  Refusal::Blame::content);
}

const cards::ThemeCard& choose_theme(const Plan& plan, const cards::LayoutCard* first, const Bonds& bonds) {
    const cards::Deck& deck = plan.request.cards();
    if (!plan.request.theme.empty()) {
        const cards::ThemeCard* named = cards::find(deck.themes, plan.request.theme);
        if (named == nullptr) {
            refuse_theme(deck, plan.request.theme);
        }
        return *named;
    }
    const cards::ThemeCard* theme = first != nullptr ? cards::find_id(deck.themes, first->theme) : nullptr;
    if ((theme == nullptr || !bonds.allow(theme->id)) && !plan.request.has_floors()) {
        Random random = plan.random("theme");
        theme = cards::draw(deck.themes, random,
                            [&](const cards::ThemeCard& card) { return bonds.allow(card.id) ? card.weight : 0; });
    }
    return theme != nullptr ? *theme : plain_theme();
}

} // namespace

Furnisher::Furnisher(const Plan& plan, const cards::LayoutCard* first) : deck_(&plan.request.cards()) {
    if (Diagnostics lacks = cards::shortfalls(*deck_, plan.settings.puzzles); !lacks.empty()) {
        throw Refusal(std::move(lacks), Refusal::Blame::content);
    }
    const Bonds bonds(plan.request);
    theme_ = &choose_theme(plan, first, bonds);
    if (plan.request.from == nullptr && !bonds.allow(theme_->id)) {
        refuse_bonds(*deck_, *theme_);
    }

    Random for_monsters = plan.random("cast");
    cast_ = Cast(*deck_, theme_->id, plan.settings.monster_kinds, for_monsters);

    const std::vector<std::string>& have = plan.request.have;
    Random for_tool = plan.random("tool");
    tool_ = cards::draw(deck_->tools, for_tool, [&](const cards::ToolCard& card) {
        return std::ranges::count(have, card.id) == 0 && bonds.allow(theme_->id, card.id) ? card.weight : 0;
    });
}

model::Thing Furnisher::treasure(Random& random) const {
    return chest_from(*deck_, random);
}

std::optional<model::Thing> Furnisher::key_master(Random& random) const {
    const cards::MonsterCard* card = cast_.draw_key_master(random);
    return card != nullptr ? std::optional(cast_.monster(*card)) : std::nullopt;
}

std::string Furnisher::liquid() const {
    return theme_->liquid.piece;
}

void Furnisher::define(Plan& plan) const {
    model::Dungeon& dungeon = plan.dungeon;
    if (theme_ != &plain_theme() && dungeon.definitions_of("theme").empty()) {
        dungeon.definitions.insert(dungeon.definitions.begin(), theme_->definition);
    }
    if (!plan.request.has_floors() && dungeon.definitions_of("party").empty()) {
        int rooms = 0;
        for (const FloorPlan& floor : plan.floors) {
            rooms += floor.rooms.size();
        }
        Random random = plan.random("rewards");
        dungeon.definitions.push_back(
            {.piece = "party",
             .fields = {{"par_seconds", rooms * par_seconds_per_room + puzzles_ * par_seconds_per_puzzle},
                        {"rewards", cards::stake_rewards(*deck_, random, dungeon.generated)}}});
        if (plan.settings.god_minds_killing == 1 || plan.settings.god_minds_theft == 1) {
            const char* const one = plan.settings.god_minds_killing == 1 ? "killing" : "theft";
            const bool minds_both = plan.settings.god_minds_killing == plan.settings.god_minds_theft;
            dungeon.definitions.back().fields.set("god_minds", minds_both ? "both" : one);
        }
    }
    cards::add_definitions(dungeon, {*deck_, plan.request.seed, (plan.settings.drops.thousandths + 9) / 10});
}

} // namespace lintel::generate
