#include "creatures/allies.hpp"

#include "creatures/combat.hpp"
#include "creatures/parts.hpp"
#include "run/saves/archive.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::creatures {
namespace {

constexpr Milliseconds between_deeds = 2000;

} // namespace

const rules::Item& Allies::card(const std::string& item_id) const {
    return bestiary_of(world).items.at(item_id);
}

void Allies::summon(const std::string& item_id) {
    const Ally ally{world.now() + card(item_id).lasts, world.now()};
    allies_[item_id] = ally;
    world.emit("exploration.ally.summoned", {{"item_id", item_id}, {"leaves_at_ms", ally.leaves}},
               fmt::format("The {} joins you.", card(item_id).name));
}

bool Allies::has_work(const std::string& item_id) const {
    const bool heals = card(item_id).effect == rules::Item::Effect::heal;
    return world.is_afoot() && card(item_id).amount > 0 &&
           (heals ? most_hurt(world) != nullptr : static_cast<bool>(weakest_foe(world)));
}

void Allies::work(const std::string& item_id) {
    const rules::Item& ally = card(item_id);
    const bool heals = ally.effect == rules::Item::Effect::heal;
    world.emit("exploration.ally.acted", {{"item_id", item_id}},
               fmt::format("The {} {}.", ally.name, heals ? "tends a wound" : "strikes"));
    if (heals) {
        heal(world, most_hurt(world)->id, ally.amount);
    } else {
        const MonsterId foe = weakest_foe(world);
        assail(world, foe, std::max(1, ally.amount - world.subsystem<Monsters>().species(foe).armour));
    }
}

void Allies::settle() {
    Milliseconds next = run::end_of_time * 2;
    for (const auto& [id, ally] : allies_) {
        next = std::min({next, ally.leaves, has_work(id) ? ally.next_deed : ally.leaves});
    }
    if (!allies_.empty()) {
        set_alarm({}, next);
    }
}

void Allies::ring(run::Alarm /*alarm*/) {
    for (auto& [id, ally] : allies_) {
        if (ally.leaves <= world.now()) {
            world.emit("exploration.ally.departed", {{"item_id", id}},
                       fmt::format("The {} fades away.", card(id).name));
        } else if (ally.next_deed <= world.now() && has_work(id)) {
            ally.next_deed = world.now() + between_deeds;
            work(id);
        }
    }
    std::erase_if(allies_, [&](const auto& ally) { return ally.second.leaves <= world.now(); });
}

void Allies::archive(run::Archive& archive) {
    archive.map("allies", allies_, [this](run::Archive& one, std::string& id, Ally& ally) {
        one.text("item_id", id);
        one.require(bestiary_of(world).items.contains(id), "allies");
        one.time("leaves_ms", ally.leaves);
        one.time("next_deed_ms", ally.next_deed);
    });
}

void Allies::describe(Table& state, run::Scope /*scope*/) const {
    List allies;
    for (const auto& [id, ally] : allies_) {
        allies.emplace_back(Table{{"item_id", id}, {"name", card(id).name}, {"leaves_at_ms", ally.leaves}});
    }
    state.append("allies", std::move(allies));
}

run::Extension allies_extension() {
    const run::Field item = run::Field::text("item_id");
    return {
        "allies",
        {},
        {{"exploration.ally.summoned", "An ally has joined the party.", {item, run::Field::integer("leaves_at_ms")}},
         {"exploration.ally.acted", "An ally strikes or heals; the result follows.", {item}},
         {"exploration.ally.departed", "An ally's time is up.", {item}}},
        run::make_subsystem<Allies>};
}

} // namespace lintel::creatures
