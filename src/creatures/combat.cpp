#include "creatures/combat.hpp"

#include "creatures/belongings.hpp"
#include "creatures/parts.hpp"
#include "run/commands/things.hpp"
#include "run/saves/archive.hpp"
#include "run/world/movement.hpp"
#include "run/world/party.hpp"
#include "run/world/progress.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::creatures {
namespace {

using run::Outcome;
using run::Rejection;

constexpr Milliseconds deed_time = 1000;

/// The party's god.
class Conscience final : public run::Subsystem {
public:
    using Subsystem::Subsystem;

    int favour() const { return favour_; }

    void on_killing() { judge(party().god_minds_killing ? -2 : 0); }
    void on_theft() { judge(party().god_minds_theft ? -1 : 0); }
    void on_fair_dealing() { judge(party().god_minds_killing || party().god_minds_theft ? 1 : 0); }

    void archive(run::Archive& archive) override { archive.integer("favour", favour_, -most_favour, most_favour); }

    void describe(Table& state, run::Scope /*scope*/) const override {
        state.append("god", Table{{"name", party().god},
                                  {"minds_killing", party().god_minds_killing},
                                  {"minds_theft", party().god_minds_theft},
                                  {"favour", favour_}});
    }

private:
    static constexpr int most_favour = 1'000'000;

    const rules::Bestiary::Party& party() const {
        static const rules::Bestiary::Party godless;
        return bestiary_of(world).party ? *bestiary_of(world).party : godless;
    }

    void judge(int change) {
        if (change != 0) {
            favour_ = std::clamp(favour_ + change, -most_favour, most_favour);
            world.emit(change < 0 ? "exploration.god.angered" : "exploration.god.pleased", {{"favour", favour_}},
                       fmt::format("{} is {}.", party().god.empty() ? "Your god" : party().god,
                                   change < 0 ? "angry" : "pleased"));
        }
    }

    int favour_ = 0;
};

/// Each other peaceful monster that is awake and sees the victim turns hostile.
void alarm_witnesses(run::World& world, MonsterId victim) {
    auto& monsters = world.subsystem<Monsters>();
    const Place scene = monsters[victim].at;
    for (const MonsterId id : monsters.near(scene, monsters.longest_sight())) {
        const Monster& witness = monsters[id];
        if (id != victim && !witness.hostile && witness.stance != Monster::Stance::asleep &&
            sees(world, witness.at, scene, monsters.species(id).sight)) {
            monsters.provoke(id);
        }
    }
}

bool holds_something(const run::World& world, MonsterId id) {
    const auto& monsters = world.subsystem<Monsters>();
    return monsters.creature(id).carries && !run::is_done(world, monsters.defeat(id));
}

/// The monster that a command names, or else the first in reach that `is_preferred`, or else the first in reach.
template <typename Preferred>
Outcome choose(const run::World& world, const Table& command, MonsterId& chosen, Preferred is_preferred) {
    const auto& monsters = world.subsystem<Monsters>();
    const std::vector<MonsterId> reached = monsters.in_reach();
    if (const Value* named = command.find("monster_id")) {
        chosen = monsters.living(named->text());
        if (!chosen) {
            return Rejection{"exploration.monster.unknown", "No living monster has that id.", {{"monster", *named}}};
        }
        if (std::ranges::find(reached, chosen) == reached.end()) {
            return Rejection{"exploration.monster.out_of_reach", "It is out of reach.", {{"monster", *named}}};
        }
    } else if (reached.empty()) {
        return Rejection{"exploration.monster.none", "There is no monster within reach."};
    } else {
        const auto preferred = std::ranges::find_if(reached, is_preferred);
        chosen = preferred != reached.end() ? *preferred : reached.front();
    }
    return check_beatable(world, chosen);
}

Outcome check_at_hand(const run::World& world, MonsterId id) {
    if (world.subsystem<Monsters>().is_at_hand(id)) {
        return {};
    }
    return Rejection{
        "exploration.monster.out_of_reach", "You cannot get close enough.", {{"monster", Monsters::id_of(id)}}};
}

Outcome attack(run::World& world, const Table& command) {
    const auto& monsters = world.subsystem<Monsters>();
    const MonsterId weakest = weakest_foe(world);
    MonsterId id;
    if (Outcome rejection = choose(
            world, command, id, [&](MonsterId each) { return weakest ? each == weakest : monsters[each].hostile; })) {
        return rejection;
    }
    // Every blow tells a little, so that the proof is right to count on a win.
    int amount = 0;
    for (const run::Member& member : world.state().party) {
        if (member.is_alive()) {
            const int blow = world.random("combat").between(1, 3) +
                             world.subsystem<Belongings>().bonus(member, rules::Item::Kind::weapon);
            amount += std::max(1, blow - monsters.species(id).armour);
        }
    }
    assail(world, id, amount);
    world.pass_time(deed_time);
    return {};
}

Outcome pay(run::World& world, const Table& command) {
    auto& monsters = world.subsystem<Monsters>();
    const auto has_an_offer = [&](MonsterId each) {
        return (monsters.creature(each).carries || !monsters.creature(each).id.empty()) &&
               !run::is_done(world, monsters.defeat(each));
    };
    MonsterId id;
    if (Outcome rejection =
            choose(world, command, id, [&](MonsterId each) { return has_an_offer(each) && !monsters[each].hostile; })) {
        return rejection;
    }
    if (Outcome rejection = check_at_hand(world, id)) {
        return rejection;
    }
    const rules::Species& kind = monsters.species(id);
    if (monsters[id].hostile || monsters[id].stance == Monster::Stance::asleep) {
        return Rejection{"exploration.monster.unwilling", fmt::format("The {} will not deal with you now.", kind.name)};
    }
    if (!has_an_offer(id)) {
        return Rejection{"exploration.monster.empty_handed", fmt::format("The {} has nothing to sell.", kind.name)};
    }
    if (world.state().coins_gp < kind.price) {
        return Rejection{"exploration.pay.too_poor",
                         fmt::format("The {} wants {} gold.", kind.name, kind.price),
                         {{"price", kind.price}, {"coins_gp", world.state().coins_gp}}};
    }
    world.state().coins_gp -= kind.price;
    monsters.emit("exploration.monster.paid", id, fmt::format("You pay the {} {} gold.", kind.name, kind.price),
                  {{"price", kind.price}});
    world.subsystem<Conscience>().on_fair_dealing();
    run::use_thing(world, monsters.creature(id).defeat);
    world.pass_time(deed_time);
    return {};
}

Outcome steal(run::World& world, const Table& command) {
    auto& monsters = world.subsystem<Monsters>();
    MonsterId id;
    if (Outcome rejection = choose(world, command, id, [&](MonsterId each) { return holds_something(world, each); })) {
        return rejection;
    }
    if (Outcome rejection = check_at_hand(world, id)) {
        return rejection;
    }
    const std::string& name = monsters.species(id).name;
    if (!holds_something(world, id)) {
        return Rejection{"exploration.monster.empty_handed", fmt::format("The {} has nothing to steal.", name)};
    }
    if (monsters[id].stance == Monster::Stance::alert) {
        return Rejection{"exploration.monster.wary", fmt::format("The {} is watching you too closely.", name)};
    }
    const bool is_unnoticed = monsters[id].stance == Monster::Stance::asleep || world.random("theft").chance(1, 2);
    if (is_unnoticed) {
        monsters.emit("exploration.theft.succeeded", id, fmt::format("The {} notices nothing.", name));
        run::use_thing(world, monsters.creature(id).defeat);
    } else {
        monsters.emit("exploration.theft.noticed", id, fmt::format("The {} catches you at it.", name));
        monsters.provoke(id);
    }
    if (monsters.creature(id).peaceful) {
        alarm_witnesses(world, id);
        world.subsystem<Conscience>().on_theft();
    }
    world.pass_time(deed_time);
    return {};
}

Outcome camp(run::World& world, const Table& /*command*/) {
    constexpr int seconds = 30;
    constexpr int recovery = 15;
    if (!can_camp(world)) {
        return Rejection{"exploration.camp.unsafe", "This is no place to rest."};
    }
    for (int second = 0; second < seconds; ++second) {
        world.pass_time(1000);
        if (!can_camp(world)) {
            world.emit("exploration.camp.broken", {}, "Your rest is cut short.");
            return {};
        }
    }
    for (const run::Member& member : world.state().party) {
        heal(world, member.id, recovery);
    }
    return {};
}

} // namespace

int favour_of(const run::World& world) {
    return world.subsystem<Conscience>().favour();
}

Outcome check_beatable(const run::World& world, MonsterId id) {
    const auto& monsters = world.subsystem<Monsters>();
    const rules::Condition& needs = monsters.defeat(id).needs;
    if (needs.holds(world.state().values)) {
        return {};
    }
    const std::string& wanted = world.rules().variables[needs.test().variable].label;
    return Rejection{
        "exploration.monster.invulnerable",
        fmt::format("Nothing will get the better of the {} without {}.", monsters.species(id).name, wanted),
        {{"monster", Monsters::id_of(id)}, {"needs", wanted}}};
}

void assail(run::World& world, MonsterId id, int amount) {
    auto& monsters = world.subsystem<Monsters>();
    const bool is_innocent = monsters.creature(id).peaceful;
    if (is_innocent) {
        alarm_witnesses(world, id);
    }
    if (monsters.wound(id, amount) && is_innocent) {
        world.subsystem<Conscience>().on_killing();
    }
}

MonsterId weakest_foe(const run::World& world) {
    const auto& monsters = world.subsystem<Monsters>();
    MonsterId weakest;
    for (const MonsterId id : monsters.is_hunting() ? monsters.in_reach() : std::vector<MonsterId>()) {
        if (monsters[id].stance == Monster::Stance::alert && monsters.defeat(id).needs.holds(world.state().values) &&
            (!weakest || monsters[id].hit_points < monsters[weakest].hit_points)) {
            weakest = id;
        }
    }
    return weakest;
}

bool can_camp(const run::World& world) {
    return world.state().mode == run::Mode::exploring && run::is_safe(world, world.state().at);
}

const run::Member* most_hurt(const run::World& world) {
    const auto lack = [](const run::Member& member) {
        return member.is_alive() ? member.max_hit_points - member.hit_points : 0;
    };
    const auto worst = std::ranges::max_element(world.state().party, {}, lack);
    return lack(*worst) > 0 ? &*worst : nullptr;
}

void heal(run::World& world, const std::string& member_id, int amount) {
    run::Member& member = *run::find_member(world, member_id);
    const int healed = member.is_alive() ? std::min(amount, member.max_hit_points - member.hit_points) : 0;
    if (healed > 0) {
        member.hit_points += healed;
        world.emit("exploration.party.healed",
                   {{"character_id", member.id}, {"amount", healed}, {"hit_points", member.hit_points}},
                   fmt::format("{} regains {} hit points.", member.name, healed));
    }
}

run::Extension combat_extension() {
    using run::Field;
    const std::vector<Field> target{Field::text("monster_id").optional()};
    return {"combat",
            {{"attack", "Every living member strikes a monster on the party's square or beside it.", attack, target},
             {"pay", "Buys what a peaceful monster holds, at its price.", pay, target},
             {"steal", "Takes what a monster carries: surely if it sleeps, and otherwise 1 time in 2.", steal, target},
             {"camp",
              "Rests for 30 seconds, after which each living member regains 15 hit points.",
              camp,
              {},
              {run::Mode::exploring}}},
            {{"exploration.monster.paid", "A monster has been paid.", monster_fields({Field::integer("price")})},
             {"exploration.theft.succeeded", "A monster has been robbed, and does not know it.", monster_fields()},
             {"exploration.theft.noticed", "A monster has caught the party stealing.", monster_fields()},
             {"exploration.god.angered", "The party's god minds what it did.", {Field::integer("favour")}},
             {"exploration.god.pleased", "The party's god approves of what it did.", {Field::integer("favour")}},
             {"exploration.camp.broken", "A rest has been cut short, and has done no good."},
             {"exploration.party.healed",
              "A member has regained hit points.",
              {Field::text("character_id"), Field::integer("amount"), Field::integer("hit_points")}}},
            run::make_subsystem<Conscience>};
}

} // namespace lintel::creatures
