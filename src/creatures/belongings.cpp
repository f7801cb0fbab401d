#include "creatures/belongings.hpp"

#include "creatures/combat.hpp"
#include "creatures/parts.hpp"
#include "run/saves/archive.hpp"
#include "run/world/locations.hpp"
#include "run/world/movement.hpp"
#include "run/world/party.hpp"
#include "run/world/progress.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::creatures {
namespace {

constexpr std::array<std::string_view, 8> item_kind_names{"weapon", "armour", "potion", "scroll",
                                                          "wand",   "spell",  "thrown", "ally"};
constexpr std::array<std::string_view, 12> effect_names{"heal",       "power", "blink",    "telekinesis",
                                                        "phase",      "dig",   "vaporize", "sleep_gas",
                                                        "sleep_dart", "blast", "fight",    "none"};

} // namespace

Belongings::Belongings(run::World& host) : Subsystem(host) {
    if (const auto& party = bestiary_of(world).party) {
        world.state().coins_gp += party->brings.gold;
        for (const std::string& id : party->brings.items) {
            int& count = world.state().party.front().items[id];
            count = std::min(count + 1, run::Member::most_of_an_item);
        }
    }
}

const rules::Item* Belongings::item(std::string_view id) const {
    const auto found = bestiary_of(world).items.find(id);
    return found != bestiary_of(world).items.end() ? &found->second : nullptr;
}

std::optional<std::string> Belongings::item_name(std::string_view id) const {
    return item(id) != nullptr ? std::optional(item(id)->name) : std::nullopt;
}

std::vector<std::string> Belongings::held() const {
    std::set<std::string> ids;
    for (const run::Member& member : world.state().party) {
        for (const auto& [id, count] : member.items) {
            if (item(id) != nullptr) {
                ids.insert(id);
            }
        }
    }
    return {ids.begin(), ids.end()};
}

int Belongings::bonus(const run::Member& member, rules::Item::Kind kind) const {
    const std::vector<run::Member>& party = world.state().party;
    std::vector<int> amounts;
    for (const std::string& id : held()) {
        if (item(id)->kind == kind) {
            amounts.insert(amounts.end(), std::min<std::size_t>(run::count_item(world, id), party.size()),
                           item(id)->amount);
        }
    }
    std::ranges::sort(amounts, std::greater());
    const auto rank = std::ranges::count_if(party.begin(), std::ranges::find(party, member.id, &run::Member::id),
                                            &run::Member::is_alive);
    return member.is_alive() && rank < std::ssize(amounts) ? amounts[rank] : 0;
}

/// Armour turns blows and points, never all of one.
int Belongings::soften(const run::Member& member, const rules::Harm& harm) const {
    const bool is_turned = harm.amount > 0 && (harm.type == melee || harm.type == "piercing");
    return is_turned ? std::max(1, harm.amount - bonus(member, rules::Item::Kind::armour)) : harm.amount;
}

Milliseconds Belongings::ready_at(const std::string& id) const {
    const auto found = ready_at_.find(id);
    return found != ready_at_.end() ? found->second : 0;
}

void Belongings::spend(const std::string& id) {
    const rules::Item& used = *item(id);
    if (used.kind == rules::Item::Kind::spell) {
        ready_at_[id] = world.now() + used.recharge;
    } else if (used.kind != rules::Item::Kind::wand || ++charges_used_[id] >= used.charges) {
        charges_used_.erase(id);
        run::consume_item(world, id);
    }
}

void Belongings::begin(const std::string& id) {
    effects_[id] = world.now() + item(id)->lasts;
    world.emit("exploration.effect.began", {{"item_id", id}, {"ends_at_ms", effects_[id]}},
               fmt::format("The {} takes hold.", item(id)->name));
    await_next_ending();
}

void Belongings::await_next_ending() {
    if (!effects_.empty()) {
        set_alarm({}, std::ranges::min_element(effects_, {}, [](const auto& effect) { return effect.second; })->second);
    }
}

void Belongings::ring(run::Alarm /*alarm*/) {
    for (const auto& [id, ends] : std::map(effects_)) {
        if (ends <= world.now()) {
            effects_.erase(id);
            world.emit("exploration.effect.ended", {{"item_id", id}}, fmt::format("The {} wears off.", item(id)->name));
        }
    }
    await_next_ending();

    // A party that is left in rock, or over deep water, could never move again.
    const Place at = world.state().at;
    const auto bars = [&](const rules::Hazard& hazard) {
        return hazard.bars && !hazard.is_cleared && !run::has_power(world, hazard.safe);
    };
    if (world.is_afoot() && ((!world.rules().cell(at).open && !phases_until()) ||
                             std::ranges::any_of(world.rules().hazards_at(at), bars))) {
        constexpr int bruise = 6;
        world.emit("exploration.party.cast_back", run::where(world, world.state().last_safe),
                   "You are flung back to safe ground.");
        run::relocate(world, world.state().last_safe);
        run::harm_party(world, {bruise, "crushing"});
    }
}

std::optional<Place> Belongings::way_back() const {
    return way_back_ && world.now() <= way_back_until_ && way_back_->floor == world.state().at.floor ? way_back_
                                                                                                     : std::nullopt;
}

void Belongings::set_way_back(std::optional<Place> place) {
    constexpr Milliseconds time_to_return = 10'000;
    way_back_ = place;
    way_back_until_ = world.now() + time_to_return;
}

void Belongings::on_change(rules::VariableId variable) {
    const auto& chests = bestiary_of(world).chests;
    // Opening a chest that has an id sets its variable twice over.
    if (const auto chest = chests.find(variable);
        chest != chests.end() && std::ranges::find(opened_, &chest->second) == opened_.end()) {
        opened_.push_back(&chest->second);
    }
}

void Belongings::settle() {
    for (const rules::Loot* loot : std::exchange(opened_, {})) {
        if (!loot->items.empty() || loot->gold > 0) {
            run::give_items(world, run::leader(world), loot->items, loot->gold);
        }
    }
}

template <typename Wanted>
std::optional<Milliseconds> Belongings::last_ending(Wanted is_wanted) const {
    std::optional<Milliseconds> last;
    for (const auto& [id, ends] : effects_) {
        if (is_wanted(*item(id))) {
            last = std::max(last.value_or(ends), ends);
        }
    }
    return last;
}

std::optional<Milliseconds> Belongings::phases_until() const {
    return last_ending([](const rules::Item& source) { return source.effect == rules::Item::Effect::phase; });
}

/// Phasing goes through rock, and through nothing else.
run::Subsystem::Ruling Belongings::rule_on_step(Place from, Direction direction) const {
    if (!phases_until()) {
        return Ruling::none;
    }
    const Place to = step(from, direction);
    const rules::Cell there = world.rules().cell(to);
    const bool leaves_rock = !world.rules().cell(from).open && !there.gate && run::barrier_at(world, to) == nullptr;
    return !there.open || leaves_rock ? Ruling::allow : Ruling::none;
}

std::optional<Milliseconds> Belongings::lends_until(rules::VariableId power) const {
    return last_ending([&](const rules::Item& source) {
        return source.effect == rules::Item::Effect::power &&
               world.index().variable(rules::Variable::Kind::power, source.power) == power;
    });
}

void Belongings::archive(run::Archive& archive) {
    const auto name_item = [this](run::Archive& one, std::string& id) {
        one.text("item_id", id);
        one.require(item(id) != nullptr, "items");
    };
    const auto name_moment = [&](run::Archive& one, std::string& id, Milliseconds& moment) {
        name_item(one, id);
        one.time("until_ms", moment);
    };
    archive.map("effects", effects_, name_moment);
    archive.map("recharging", ready_at_, name_moment);
    archive.map("wands", charges_used_, [&](run::Archive& one, std::string& id, int& used) {
        name_item(one, id);
        one.integer("charges_used", used, 0, std::numeric_limits<int>::max() - 1);
    });
    archive.optional("way_back", way_back_, &run::Archive::place);
    archive.time("way_back_until_ms", way_back_until_);
}

void Belongings::describe(Table& state, run::Scope /*scope*/) const {
    List items;
    for (const std::string& id : held()) {
        const rules::Item& kind = *item(id);
        const auto used = charges_used_.find(id);
        Table described{{"id", id},
                        {"name", kind.name},
                        {"description", kind.description},
                        {"kind", item_kind_names.at(static_cast<std::size_t>(kind.kind))},
                        {"effect", effect_names.at(static_cast<std::size_t>(kind.effect))},
                        {"count", run::count_item(world, id)},
                        {"amount", kind.amount},
                        {"range", kind.range}};
        if (kind.kind == rules::Item::Kind::wand) {
            described.append("charges", kind.charges - (used != charges_used_.end() ? used->second : 0));
        } else if (kind.kind == rules::Item::Kind::spell) {
            described.append("ready_at_ms", ready_at(id));
        }
        items.emplace_back(std::move(described));
    }
    List effects;
    for (const auto& [id, ends] : effects_) {
        effects.emplace_back(Table{{"item_id", id}, {"name", item(id)->name}, {"ends_at_ms", ends}});
    }
    state.append("items", std::move(items));
    state.append("effects", std::move(effects));
}

run::Extension belongings_extension() {
    using run::Field;
    const Field item = Field::text("item_id");
    return {"belongings",
            {use_item_command()},
            {{"exploration.item.used",
              "An item has been used; what it does follows.",
              {item},
              run::Visibility::player,
              "item_used"},
             {"exploration.effect.began",
              "A power has been lent, or the party can walk through rock.",
              {item, Field::integer("ends_at_ms")}},
             {"exploration.effect.ended", "An effect has worn off.", {item}},
             {"exploration.party.cast_back", "An effect wore off where the party cannot be, and it is now here.",
              run::where_fields()},
             {"exploration.rock.dug",
              "These squares, each [x, y], are now floor.",
              {Field::integer("level_number"), {"squares", Field::Type::data}}}},
            run::make_subsystem<Belongings>};
}

} // namespace lintel::creatures
