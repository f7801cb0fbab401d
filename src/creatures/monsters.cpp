#include "creatures/monsters.hpp"

#include "creatures/parts.hpp"
#include "run/commands/things.hpp"
#include "run/saves/archive.hpp"
#include "run/world/locations.hpp"
#include "run/world/movement.hpp"
#include "run/world/party.hpp"
#include "run/world/progress.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace lintel::creatures {
namespace {

using Stance = Monster::Stance;

constexpr std::array<std::string_view, 5> stance_names{"idle", "alert", "returning", "asleep", "dead"};
constexpr std::string_view id_prefix = "monster-";

/// Those of prizes, and those that some action waits for, as a puzzle does for its monsters.
std::set<rules::VariableId> awaited_variables(const rules::Rules& rules) {
    std::set<rules::VariableId> awaited;
    for (const rules::Action& action : rules.actions) {
        action.needs.for_each_test([&](rules::Test test) { awaited.insert(test.variable); });
    }
    for (const rules::Prize& prize : rules.prizes) {
        awaited.insert(prize.had);
    }
    return awaited;
}

} // namespace

Monsters::Monsters(run::World& host) : Subsystem(host), stretches_(host) {
    if (world.rules().creatures.empty()) {
        return;
    }
    const std::set<rules::VariableId> awaited = awaited_variables(world.rules());
    for (const MonsterId id : world.rules().creatures.ids()) {
        const rules::Creature& placed = creature(id);
        const rules::Species& kind = bestiary_of(world).species.at(placed.kind);
        natures_.add({&kind, placed.carries || !placed.id.empty() || awaited.contains(defeat(id).once)});
        const bool is_slain =
            !placed.peaceful && run::is_done(world, defeat(id)); // in the progress that it starts from
        monsters_.add({.stance = is_slain ? Stance::dead : Stance::idle,
                       .hostile = !placed.peaceful,
                       .hit_points = is_slain ? 0 : kind.hit_points,
                       .at = placed.at,
                       .from = placed.at,
                       .quarry = placed.at});
        by_defeat_.emplace(placed.defeat, id);
        longest_sight_ = std::max(longest_sight_, kind.sight);
    }
    index_monsters();
    look_soon();
}

void Monsters::index_monsters() {
    bodies_.clear();
    remains_.clear();
    alert_.clear();
    for (const MonsterId id : monsters_.ids()) {
        if (!monsters_[id].is_alive()) {
            remains_.emplace(monsters_[id].at, id);
        } else if (!world.is_logic_only()) {
            bodies_.emplace(monsters_[id].at, id);
        }
        if (monsters_[id].stance == Stance::alert) {
            alert_.insert(id);
        }
    }
}

std::string Monsters::id_of(MonsterId id) {
    return fmt::format("{}{:04}", id_prefix, id.index + 1);
}

MonsterId Monsters::living(std::string_view id) const {
    int number = 0;
    std::from_chars(id.data() + std::min(id.size(), id_prefix.size()), id.data() + id.size(), number);
    const bool exists = number >= 1 && number <= monsters_.size() && id == id_of({number - 1});
    return exists && monsters_[{number - 1}].is_alive() ? MonsterId{number - 1} : MonsterId{};
}

MonsterId Monsters::beaten_by(rules::ActionId action) const {
    const auto found = by_defeat_.find(action);
    return found != by_defeat_.end() ? found->second : MonsterId{};
}

std::vector<MonsterId> Monsters::near(Place place, int range) const {
    std::vector<MonsterId> found;
    for (int y = place.square.y - range; y <= place.square.y + range && !bodies_.empty(); ++y) {
        const int reach = range - std::abs(y - place.square.y);
        const Place last{place.floor, {place.square.x + reach, y}};
        for (auto body = bodies_.lower_bound({{place.floor, {place.square.x - reach, y}}, {}});
             body != bodies_.end() && body->first <= last; ++body) {
            found.push_back(body->second);
        }
    }
    std::ranges::sort(found);
    return found;
}

std::vector<MonsterId> Monsters::in_reach() const {
    std::vector<MonsterId> found = near(world.state().at, 1);
    std::erase_if(found, [&](MonsterId id) { return !is_in_reach(world, world.state().at, monsters_[id].at); });
    return found;
}

MonsterId Monsters::remains_at(Place place) const {
    for (auto lying = remains_.lower_bound({place, {}}); lying != remains_.end() && lying->first == place; ++lying) {
        if (holds(lying->second)) {
            return lying->second;
        }
    }
    return {};
}

bool Monsters::occupies(Place place) const {
    const auto body = bodies_.lower_bound({place, {}});
    return body != bodies_.end() && body->first == place;
}

void Monsters::emit(std::string_view code, MonsterId id, std::string text, Table more) {
    Table fields{{"monster_id", id_of(id)}};
    for (const Table& part : {run::about(world, monsters_[id].at, defeat(id).id), std::move(more)}) {
        for (const Entry& entry : part) {
            fields.append(entry.key, entry.value);
        }
    }
    world.emit(code, std::move(fields), std::move(text));
}

void Monsters::set_stance(MonsterId id, Stance stance) {
    monsters_[id].stance = stance;
    if (stance == Stance::alert) {
        alert_.insert(id);
    } else {
        alert_.erase(id);
    }
}

void Monsters::provoke(MonsterId id) {
    if (!std::exchange(monsters_[id].hostile, true)) {
        emit("exploration.monster.angered", id, fmt::format("The {} turns on you.", species(id).name));
    }
    if (monsters_[id].stance == Stance::asleep) {
        emit("exploration.monster.woke", id, fmt::format("The {} wakes.", species(id).name));
    }
    monsters_[id].patience = Monster::most_patience;
    if (monsters_[id].stance != Stance::alert) {
        notice(id);
    }
}

void Monsters::put_to_sleep(MonsterId id, Milliseconds span) {
    set_stance(id, Stance::asleep);
    set_alarm({act_alarm, id.index}, world.now() + span);
    emit("exploration.monster.slept", id, fmt::format("The {} falls asleep.", species(id).name));
}

bool Monsters::wound(MonsterId id, int amount) {
    Monster& monster = monsters_[id];
    monster.hit_points = std::max(0, monster.hit_points - amount);
    emit("exploration.monster.damaged", id, fmt::format("The {} takes {} damage.", species(id).name, amount),
         {{"amount", amount}, {"hit_points", monster.hit_points}});
    if (monster.hit_points > 0) {
        provoke(id);
    } else {
        die(id);
    }
    has_fought_ = has_fought_ || is_hunting();
    return !monster.is_alive();
}

bool Monsters::is_at_hand(MonsterId id) const {
    const run::State& state = world.state();
    const Place home = creature(id).at;
    const auto is_round_trip = [&](Direction toward) {
        const Place there = step(state.at, toward);
        if (!stretches_.are_joined(home, there) || !run::can_step(world, state.at, toward) ||
            !rules::is_idle_step(world.index(), state.values, state.at, toward)) {
            return false;
        }
        const std::vector<rules::State> after =
            rules::step(world.index(), {home, state.values}, rules::move_for(world.rules(), creature(id).defeat));
        return after.size() == 1 && rules::is_idle_step(world.index(), after.front().values, there, opposite(toward));
    };
    return stretches_.are_joined(home, state.at) || std::ranges::any_of(all_directions, is_round_trip);
}

bool Monsters::holds(MonsterId id) const {
    return natures_[id].matters && !run::is_done(world, defeat(id));
}

/// The nearest square that is as good to the proof as the one where the monster was placed.
Place Monsters::landing_place(MonsterId id) const {
    constexpr int farthest = 4;
    const Place fell = monsters_[id].at;
    const Place home = creature(id).at;
    const auto distance = [&](Square square) { return steps_between(square, fell.square); };
    Place best = home;
    for (const Square square :
         squares_of({fell.square.x - farthest, fell.square.y - farthest, 2 * farthest + 1, 2 * farthest + 1})) {
        const Place place{home.floor, square};
        if (distance(square) < distance(best.square) && stretches_.are_joined(home, place) &&
            world.index().traps_at(place).empty()) {
            best = place;
        }
    }
    return best;
}

void Monsters::fall(MonsterId id) {
    Monster& monster = monsters_[id];
    const rules::Species& kind = species(id);
    monster.hit_points = 0;
    emit("exploration.monster.defeated", id, fmt::format("The {} falls.", kind.name),
         {{"template_id", creature(id).kind}});
    set_stance(id, Stance::dead);
    cancel_alarm({act_alarm, id.index});
    bodies_.erase({monster.at, id});
    look_soon();

    std::vector<std::string> items;
    for (const rules::Species::Drop& drop : kind.drops) {
        if (world.random("drops").chance(drop.percent, 100)) {
            items.push_back(drop.item);
        }
    }
    if (!items.empty() || kind.gold > 0) {
        run::give_items(world, run::leader(world), items, kind.gold);
    }
}

void Monsters::die(MonsterId id) {
    fall(id);
    if (run::is_done(world, defeat(id))) {
        return;
    }

    // One that is struck down from across a moat must not open the way any sooner than the proof allows for.
    if (!natures_[id].matters || (!creature(id).carries && is_at_hand(id))) {
        run::do_action(world, creature(id).defeat);
        return;
    }
    monsters_[id].at = landing_place(id);
    remains_.emplace(monsters_[id].at, id);
    emit("exploration.monster.dropped", id, fmt::format("What the {} held falls to the ground.", species(id).name));
}

bool Monsters::complete(rules::ActionId action) {
    const MonsterId id = beaten_by(action);
    if (!id) {
        return false;
    }
    if (monsters_[id].is_alive()) {
        fall(id);
    }
    (creature(id).carries ? run::use_thing : run::do_action)(world, action);
    return true;
}

bool Monsters::use() {
    const MonsterId id = remains_at(world.state().at);
    if (id) {
        run::use_thing(world, creature(id).defeat);
    }
    return static_cast<bool>(id);
}

void Monsters::settle() {
    run::Mode& mode = world.state().mode;
    if (monsters_.empty() || !world.is_afoot()) {
        return;
    }
    has_fought_ = has_fought_ && is_hunting();
    const run::Mode before = std::exchange(mode, !is_hunting() ? run::Mode::exploring
                                                 : has_fought_ ? run::Mode::battle
                                                               : run::Mode::encounter);
    if (mode == before) {
        return;
    }
    if (before == run::Mode::exploring) {
        world.emit("exploration.encounter.started", {}, "You have been seen.");
    }
    if (mode == run::Mode::battle) {
        world.emit("exploration.battle.started", {}, "Battle is joined.");
    } else if (mode == run::Mode::exploring) {
        world.emit("exploration.encounter.ended", {}, "All is quiet again.");
    }
}

void Monsters::amend(rules::Rules& rules, rules::Values& /*values*/) const {
    for (const MonsterId id : monsters_.ids()) {
        const Monster& monster = monsters_[id];
        rules::Action& action = rules.actions[creature(id).defeat];
        // One that is out over water comes home by itself.
        if (natures_[id].matters && monster.at != action.at && stretches_.are_joined(monster.at, action.at)) {
            action.at = monster.at;
        }
        if (!monster.is_alive()) {
            action.text = fmt::format("Pick up what the {} dropped.", species(id).name);
        }
    }
}

void Monsters::archive(run::Archive& archive) {
    archive.boolean("has_fought", has_fought_);
    archive.pool("monsters", monsters_, [](run::Archive& one, Monster& monster) {
        one.choice("stance", monster.stance, stance_names);
        one.boolean("hostile", monster.hostile);
        one.integer("hit_points", monster.hit_points);
        one.place("at", monster.at);
        one.place("from", monster.from);
        one.time("arrives_ms", monster.arrives);
        one.time("next_blow_ms", monster.next_blow);
        one.place("quarry", monster.quarry);
        one.integer("patience", monster.patience, 0, Monster::most_patience);
    });
    if (archive.is_reading()) {
        for (const MonsterId id : monsters_.ids()) {
            archive.require(monsters_[id].at.floor == creature(id).at.floor, "monsters");
        }
        index_monsters();
    }
}

bool Monsters::expects(run::Alarm alarm) const {
    return alarm.kind == look_alarm || (alarm.kind == act_alarm && alarm.subject < monsters_.size());
}

Table Monsters::description(MonsterId id) const {
    const Monster& monster = monsters_[id];
    const rules::Species& kind = species(id);
    const Milliseconds left = std::clamp<Milliseconds>(monster.arrives - world.now(), 0, step_time(id));
    const auto millimetres = [&](int to, int from) {
        const std::int64_t side = world.rules().pace.square_mm;
        return to * side + side / 2 + (left > 0 ? (from - to) * side * left / step_time(id) : 0);
    };
    const std::vector<std::string> held =
        holds(id) && creature(id).carries ? run::items_gained(world, defeat(id)) : std::vector<std::string>();
    List carries;
    std::ranges::copy_if(held, std::back_inserter(carries),
                         [&](const std::string& part) { return part != creature(id).id; });

    Table described = run::thing_at(monster.at, creature(id).origin);
    described.append("id", id_of(id));
    described.append("thing_id", run::text_or_null(defeat(id).id));
    described.append("kind", creature(id).kind);
    described.append("name", kind.name);
    described.append("stance", stance_names.at(static_cast<std::size_t>(monster.stance)));
    described.append("carries", std::move(carries));
    if (!monster.is_alive()) {
        described.append("to_pick_up", holds(id));
        return described;
    }
    described.append("x_mm", millimetres(monster.at.square.x, monster.from.square.x));
    described.append("y_mm", millimetres(monster.at.square.y, monster.from.square.y));
    described.append("facing",
                     name_of(direction_between(monster.from.square, monster.at.square).value_or(Direction::south)));
    described.append("hostile", monster.hostile);
    described.append("hit_points", monster.hit_points);
    described.append("max_hit_points", kind.hit_points);
    described.append("beatable", defeat(id).needs.holds(world.state().values));
    described.append("in_reach", is_in_reach(world, world.state().at, monster.at));
    described.append("price", holds(id) && !monster.hostile ? Value(kind.price) : Value());
    described.append("boss", kind.is_boss);
    described.append("movement", std::array{"walks", "swims", "flies"}.at(static_cast<std::size_t>(kind.movement)));
    described.append("shape", kind.shape);
    described.append("colour", kind.colour);
    return described;
}

void Monsters::describe(Table& state, run::Scope scope) const {
    List described;
    for (const MonsterId id : monsters_.ids()) {
        if (scope.covers(monsters_[id].at.floor)) {
            described.emplace_back(description(id));
        }
    }
    state.append("monsters", std::move(described));
    if (const MonsterId id = remains_at(world.state().at)) {
        state.set("offer", Table{{"verb", "take"},
                                 {"text", fmt::format("Pick up what the {} dropped.", species(id).name)},
                                 {"command", Table{{"command_type", "use"}}}});
    }
}

void Monsters::add_offers(std::vector<run::Offer>& offers) const {
    if (const MonsterId id = remains_at(world.state().at)) {
        offers.insert(offers.begin(),
                      {"Pick up", fmt::format("what the {} dropped", species(id).name), {{"command_type", "use"}}});
    }
    for (const MonsterId id : in_reach()) {
        const Monster& monster = monsters_[id];
        const auto offer = [&](std::string label, std::string object, std::string_view type, bool is_minor) {
            offers.push_back({std::move(label),
                              std::move(object),
                              {{"command_type", type}, {"monster_id", id_of(id)}},
                              direction_between(world.state().at.square, monster.at.square),
                              is_minor});
        };
        const std::string name = "the " + species(id).name;
        if (holds(id) && !monster.hostile) {
            offer("Pay", fmt::format("{} gold to {}", species(id).price, name), "pay", false);
        }
        offer("Attack", name, "attack", !monster.hostile);
        if (holds(id) && creature(id).carries) {
            offer("Steal", "from " + name, "steal", true);
        }
    }
}

std::vector<run::Field> monster_fields(std::vector<run::Field> more) {
    std::vector<run::Field> fields = run::about_fields(std::move(more));
    fields.insert(fields.begin(), run::Field::text("monster_id"));
    return fields;
}

run::Extension monsters_extension() {
    using run::Field;
    return {"monsters",
            {},
            {{"exploration.monster.noticed", "A monster is now after the party.", monster_fields()},
             {"exploration.monster.struck", "A monster strikes; `party.damaged` follows.", monster_fields()},
             {"exploration.monster.damaged", "A monster has been harmed.",
              monster_fields({Field::integer("amount"), Field::integer("hit_points")})},
             {"exploration.monster.defeated", "A monster is dead.", monster_fields({Field::text("template_id")}),
              run::Visibility::player, "monster_defeated"},
             {"exploration.monster.dropped", "What a monster held lies on this square, for `use`.", monster_fields()},
             {"exploration.monster.angered", "A peaceful monster has turned hostile.", monster_fields()},
             {"exploration.monster.slept", "A monster has fallen asleep.", monster_fields()},
             {"exploration.monster.woke", "A monster has woken.", monster_fields()},
             {"exploration.encounter.started", "A monster is after the party, and none was before."},
             {"exploration.battle.started", "The first blow of an encounter has been struck."},
             {"exploration.encounter.ended", "No monster is after the party any more."}},
            run::make_subsystem<Monsters>};
}

} // namespace lintel::creatures
