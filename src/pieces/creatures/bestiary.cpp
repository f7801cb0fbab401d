#include "pieces/creatures/bestiary.hpp"

#include "base/words.hpp"
#include "pieces/pieces.hpp"
#include "rules/bestiary.hpp"

#include <algorithm>

namespace lintel::pieces {
namespace {

/// A definition's fields, with their fallbacks.
class Figures {
public:
    Figures(const Thing& thing, const Lowering& lowering)
        : thing_(thing), piece_(*lowering.overview().catalog().find(thing.piece)) {}

    const Value& operator[](std::string_view field) const {
        const Value* written = thing_.fields.find(field);
        return written != nullptr ? *written : piece_.field(field)->fallback;
    }

    int number(std::string_view field) const { return (*this)[field].small_integer(); }
    Milliseconds seconds(std::string_view field) const { return (*this)[field].integer() * 1000; }

    /// The value's position among the field's choices, or the number of choices if it is none of them.
    template <typename Enum>
    Enum choice(std::string_view field) const {
        const std::vector<std::string_view>& choices = piece_.field(field)->choices;
        return static_cast<Enum>(std::ranges::find(choices, lower_case((*this)[field].text())) - choices.begin());
    }

    std::vector<std::string> names(std::string_view field) const {
        std::vector<std::string> names;
        for (const Value& name : compile::as_list((*this)[field])) {
            names.push_back(name.text());
        }
        return names;
    }

    /// Its `name`, or else its id in words.
    std::string name() const {
        std::string words = (*this)["id"].text();
        std::ranges::replace(words, '_', ' ');
        return (*this)["name"].text().empty() ? words : (*this)["name"].text();
    }

    rules::Loot loot() const { return {names("items"), number("gold")}; }

private:
    const Thing& thing_;
    const Piece& piece_;
};

rules::Species species_from(const Figures& figures) {
    rules::Species species{.name = figures.name(),
                           .hit_points = figures.number("hit_points"),
                           .damage = figures.number("damage"),
                           .armour = figures.number("armour"),
                           .between_blows = figures.number("attack_ms"),
                           .speed_mm_per_s = figures.number("speed_mm_per_s"),
                           .movement = figures.choice<rules::Species::Movement>("movement"),
                           .sight = figures.number("sight"),
                           .is_boss = figures["boss"].boolean(),
                           .price = figures.number("price"),
                           .gold = figures.number("gold"),
                           .colour = figures["colour"].text(),
                           .shape = figures["shape"].text()};
    for (const Value& drop : compile::as_list(figures["drops"])) {
        species.drops.push_back({drop["item"].text(), drop["percent"].small_integer(100)});
    }
    return species;
}

rules::Item item_from(const Figures& figures) {
    rules::Item item{.name = figures.name(),
                     .description = figures["description"].text(),
                     .kind = figures.choice<rules::Item::Kind>("kind"),
                     .effect = figures.choice<rules::Item::Effect>("effect"),
                     .amount = figures.number("amount"),
                     .power = figures["power"].text(),
                     .lasts = figures.seconds("seconds"),
                     .range = figures.number("range"),
                     .charges = figures.number("charges"),
                     .recharge = figures.seconds("recharge")};
    if (item.kind == rules::Item::Kind::ally && item.effect == rules::Item::Effect::none) {
        item.effect = rules::Item::Effect::fight;
    }
    return item;
}

rules::Bestiary::Party party_from(const Figures& figures) {
    const std::string minds = lower_case(figures["god_minds"].text());
    return {.god = figures["god"].text(),
            .god_minds_killing = minds == "killing" || minds == "both",
            .god_minds_theft = minds == "theft" || minds == "both",
            .par = figures.seconds("par_seconds"),
            .brings = figures.loot(),
            .rewards = figures.names("rewards")};
}

} // namespace

void lower_bestiary(Lowering& lowering) {
    const model::Dungeon& dungeon = *lowering.overview().dungeon();
    rules::Rules& rules = lowering.rules();
    rules::Bestiary bestiary;
    for (const Thing* kind : dungeon.definitions_of("monster_kind")) {
        bestiary.species.emplace(kind->fields["id"].text(), species_from({*kind, lowering}));
    }
    for (const Thing* item : dungeon.definitions_of("item")) {
        bestiary.items.emplace(item->fields["id"].text(), item_from({*item, lowering}));
    }
    for (const Thing* party : dungeon.definitions_of("party")) {
        bestiary.party = party_from({*party, lowering});
    }
    for (const rules::Creature& creature : rules.creatures) {
        if (!bestiary.species.contains(creature.kind)) {
            const Thing plain{.piece = "monster_kind", .fields = {{"id", creature.kind}}};
            bestiary.species.emplace(creature.kind, species_from({plain, lowering}));
        }
    }
    for (const rules::Action& action : rules.actions) {
        if (action.origin.floor > 0 && action.origin.thing >= 0) {
            if (const Thing& thing = dungeon.floor(action.origin.floor).things[action.origin.thing];
                lowering.overview().catalog().traits_of(thing).has(Trait::loot)) {
                bestiary.chests.emplace(action.once, Figures(thing, lowering).loot());
            }
        }
    }
    if (!bestiary.species.empty() || !bestiary.items.empty() || !bestiary.chests.empty() || bestiary.party) {
        rules.bestiary = std::make_shared<const rules::Bestiary>(std::move(bestiary));
    }
}

} // namespace lintel::pieces
