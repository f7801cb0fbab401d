#include "creatures/combat.hpp"
#include "creatures/monsters.hpp"
#include "rules/barriers.hpp"
#include "run/mechanisms/doors.hpp"
#include "run/world/party.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::creatures {
namespace {

/// How much farther a monster sees a party that it is already after.
constexpr int keenness = 2;

} // namespace

void Monsters::ring(run::Alarm alarm) {
    if (alarm.kind == look_alarm) {
        look_round();
    } else {
        act({alarm.subject});
    }
}

void Monsters::on_enter(Place /*from*/) {
    for (const MonsterId id : near(world.state().at, longest_sight_ + keenness)) {
        monsters_[id].patience = Monster::most_patience;
    }
    look_soon();
}

void Monsters::on_event(const run::Event& event) {
    const std::string_view code = event.code();
    if (code.starts_with("exploration.door.") || code == "exploration.rock.dug" || code == "exploration.party.fell") {
        look_soon();
    }
}

void Monsters::look_soon() {
    if (!bodies_.empty()) {
        set_alarm({look_alarm}, world.now());
    }
}

void Monsters::act_soon(MonsterId id) {
    set_alarm({act_alarm, id.index}, monsters_[id].arrives);
}

bool Monsters::spots_party(MonsterId id) const {
    const Monster& monster = monsters_[id];
    const int sight = species(id).sight + (monster.stance == Monster::Stance::alert ? keenness : 0);
    return monster.hostile && world.is_afoot() && sees(world, monster.at, world.state().at, sight);
}

void Monsters::look_round() {
    for (const MonsterId id : alert_) {
        if (spots_party(id)) {
            monsters_[id].quarry = world.state().at;
        }
        act_soon(id);
    }
    for (const MonsterId id : near(world.state().at, longest_sight_)) {
        const Monster::Stance stance = monsters_[id].stance;
        if ((stance == Monster::Stance::idle || stance == Monster::Stance::returning) && spots_party(id)) {
            notice(id);
        }
    }
}

void Monsters::notice(MonsterId id) {
    Monster& monster = monsters_[id];
    set_stance(id, Monster::Stance::alert);
    monster.quarry = world.state().at;
    monster.next_blow = std::max(monster.next_blow, world.now() + species(id).between_blows / 2);
    emit("exploration.monster.noticed", id, fmt::format("The {} has seen you.", species(id).name));
    act_soon(id);
}

void Monsters::act(MonsterId id) {
    Monster& monster = monsters_[id];
    if (monster.stance == Monster::Stance::asleep) {
        emit("exploration.monster.woke", id, fmt::format("The {} wakes.", species(id).name));
        set_stance(id, Monster::Stance::returning);
        monster.patience = Monster::most_patience;
    }
    if (monster.stance == Monster::Stance::alert) {
        hunt(id);
    } else if (monster.stance == Monster::Stance::returning && spots_party(id)) {
        notice(id);
    } else if (monster.stance == Monster::Stance::returning) {
        go_home(id);
    }
}

void Monsters::hunt(MonsterId id) {
    Monster& monster = monsters_[id];
    const bool sees_party = spots_party(id);
    if (sees_party) {
        monster.quarry = world.state().at;
    }
    if (sees_party && is_in_reach(world, monster.at, monster.quarry)) {
        strike(id);
        return;
    }
    const auto is_goal = [&](Place place) {
        return sees_party ? is_in_reach(world, place, monster.quarry) : place == monster.quarry;
    };
    const auto is_free = [&](Place from, Direction direction) {
        return can_step(id, from, direction) && !occupies(step(from, direction));
    };
    const auto is_open = [&](Place from, Direction direction) { return can_step(id, from, direction); };
    std::optional<Direction> way;
    if (monster.patience > 0 && world.is_afoot()) {
        // Round the others if it can, and otherwise up behind them.
        way = first_step(monster.at, creature(id).at.square, leash(id), is_goal, is_free);
        way = way ? way : first_step(monster.at, creature(id).at.square, leash(id), is_goal, is_open);
    }
    if (way && is_free(monster.at, *way)) {
        --monster.patience;
        take_step(id, *way);
        look_soon(); // another may be waiting for the square that it left
    } else if (!sees_party) {
        set_stance(id, Monster::Stance::returning);
        go_home(id);
    }
}

void Monsters::strike(MonsterId id) {
    Monster& monster = monsters_[id];
    const rules::Species& kind = species(id);
    if (kind.damage == 0) {
        return;
    }
    if (world.now() >= monster.next_blow) {
        monster.next_blow = world.now() + kind.between_blows;
        has_fought_ = true;
        settle(); // the battle starts before its first blow lands
        emit("exploration.monster.struck", id, fmt::format("The {} strikes.", kind.name));
        const int amount = world.random("combat").between((kind.damage + 1) / 2, kind.damage);
        run::harm_party(world, {amount + (favour_of(world) < 0 ? 1 : 0), std::string(melee)});
    }
    set_alarm({act_alarm, id.index}, monster.next_blow);
}

/// It goes past other monsters, so that none can keep it from home.
void Monsters::go_home(MonsterId id) {
    const Place home = creature(id).at;
    const std::optional<Direction> way = first_step(
        monsters_[id].at, home.square, leash(id), [&](Place place) { return place == home; },
        [&](Place from, Direction direction) { return can_step(id, from, direction); });
    if (way) {
        take_step(id, *way);
    } else {
        set_stance(id, Monster::Stance::idle);
    }
}

bool Monsters::can_step(MonsterId id, Place from, Direction direction) const {
    const rules::Species& kind = species(id);
    const Place to = step(from, direction);
    const bool matters = natures_[id].matters;
    const auto stops = [&](const rules::Barrier& barrier) {
        using enum rules::Barrier::Kind;
        switch (barrier.kind) {
        case gate:
            return matters || !world.doors().is_passable(barrier.gate);
        case cliff:
            return kind.movement != rules::Species::Movement::flies;
        case hazard:
            return matters && !barrier.hazard->is_present.is_always();
        case crate:
            return matters || !rules::passing(world.rules(), barrier).holds(world.state().values);
        default:
            return barrier.kind != seal;
        }
    };
    return kind.speed_mm_per_s > 0 && world.rules().cell(to).one_way == 0 &&
           !rules::find_barrier(world.rules(), from, direction, stops) &&
           (to == creature(id).at || suits(world, kind.movement, to));
}

/// How far from home it will go.
int Monsters::leash(MonsterId id) const {
    constexpr int shortest = 12;
    return std::max(shortest, species(id).sight + 2 * keenness);
}

Milliseconds Monsters::step_time(MonsterId id) const {
    const Milliseconds speed = std::max(species(id).speed_mm_per_s, 1);
    return (Milliseconds{1000} * world.rules().pace.square_mm + speed - 1) / speed;
}

void Monsters::take_step(MonsterId id, Direction direction) {
    Monster& monster = monsters_[id];
    bodies_.erase({monster.at, id});
    monster.from = std::exchange(monster.at, step(monster.at, direction));
    monster.arrives = world.now() + step_time(id);
    bodies_.emplace(monster.at, id);
    act_soon(id);
}

} // namespace lintel::creatures
