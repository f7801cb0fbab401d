#include "creatures/allies.hpp"
#include "creatures/belongings.hpp"
#include "creatures/combat.hpp"
#include "creatures/parts.hpp"
#include "run/world/progress.hpp"

#include <algorithm>

namespace lintel::creatures {
namespace {

/// How the bot fights, heals and rests. It uses nothing that lies outside the proof.
class Tactics final : public run::Subsystem {
public:
    explicit Tactics(run::World& host)
        : Subsystem(host), monsters_(host.subsystem<Monsters>()), belongings_(host.subsystem<Belongings>()) {
        for (const rules::Gate& gate : world.rules().gates) {
            gate.stands_open.for_each_test([this](rules::Test test) {
                if (!test.is_lower_bound()) {
                    shutters_.insert(test.variable);
                }
            });
        }
        for (const rules::Trap& trap : world.rules().traps) {
            if (trap.reach == rules::Trap::Reach::room) {
                trapped_rooms_.insert(world.rules().cell(trap.at).room);
            }
        }
    }

    Table urge() const override {
        if (!world.is_afoot()) {
            return {};
        }
        const MonsterId foe = weakest_foe(world);
        if (foe && !shuts_a_door(foe)) {
            return fight(foe);
        }
        if (should_camp()) {
            return {{"command_type", "camp"}};
        }
        return monsters_.is_hunting() ? first_aid() : chest_here();
    }

    Table pursue(rules::ActionId action) const override {
        const MonsterId id = monsters_.beaten_by(action);
        if (!id) {
            return {};
        }
        const Monster& monster = monsters_[id];
        const MonsterId foe = weakest_foe(world);
        if (foe && !shuts_a_door(foe)) {
            return fight(foe);
        }
        if (!monster.is_alive() && monster.at == world.state().at) {
            return {{"command_type", "use"}};
        }
        if (monster.is_alive() && is_in_reach(world, world.state().at, monster.at)) {
            return deal_with(id);
        }
        if (monsters_.is_busy(id)) {
            constexpr int pause = 200;
            return {{"command_type", "advance_time"}, {"n", pause}, {"unit", "millisecond"}};
        }
        return {};
    }

private:
    /// Such a monster is beaten only when the walkthrough says so.
    bool shuts_a_door(MonsterId id) const { return shutters_.contains(monsters_.defeat(id).once); }

    /// The first item that is ready and `is_wanted`, as a command.
    template <typename Wanted>
    Table use_one(Wanted is_wanted) const {
        for (const std::string& id : belongings_.held()) {
            const rules::Item& item = *belongings_.item(id);
            if (item.amount > 0 && belongings_.ready_at(id) <= world.now() && !world.subsystem<Allies>().is_here(id) &&
                is_wanted(item)) {
                return {{"command_type", "use_item"}, {"item_id", id}};
            }
        }
        return {};
    }

    Table first_aid() const {
        const run::Member* patient = most_hurt(world);
        if (patient == nullptr || patient->hit_points * 5 > patient->max_hit_points * 2) {
            return {};
        }
        // A spell that is always ready would be cast for ever against a foe that strikes as fast.
        return use_one([](const rules::Item& item) {
            return item.effect == rules::Item::Effect::heal &&
                   (item.kind != rules::Item::Kind::spell || item.recharge > 1000);
        });
    }

    Table fight(MonsterId foe) const {
        constexpr int formidable = 40; // hit points
        Table command = first_aid();
        if (command.empty() && monsters_[foe].hit_points >= formidable) {
            command = use_one([](const rules::Item& item) {
                return item.kind == rules::Item::Kind::ally || item.effect == rules::Item::Effect::blast;
            });
        }
        if (command.empty()) {
            command.append("command_type", "attack");
        }
        command.append("monster_id", Monsters::id_of(foe));
        return command;
    }

    Table deal_with(MonsterId id) const {
        const rules::Creature& creature = monsters_.creature(id);
        const bool will_sell = !monsters_[id].hostile && monsters_[id].stance != Monster::Stance::asleep &&
                               (creature.carries || !creature.id.empty()) && monsters_.is_at_hand(id);
        if (will_sell && world.state().coins_gp >= monsters_.species(id).price) {
            return {{"command_type", "pay"}, {"monster_id", Monsters::id_of(id)}};
        }
        return fight(id);
    }

    bool should_camp() const {
        const run::Member* patient = most_hurt(world);
        const Place at = world.state().at;
        if (bestiary_of(world).species.empty() || patient == nullptr ||
            patient->hit_points * 3 > patient->max_hit_points * 2 || !can_camp(world)) {
            return false;
        }
        const rules::Cell cell = world.rules().cell(at);
        return !cell.gate && !trapped_rooms_.contains(cell.room) && world.index().traps_at(at).empty() &&
               world.state().last_rest != at;
    }

    /// One that it happens to stand on, and that has no say in the proof.
    Table chest_here() const {
        for (const rules::ActionId id : world.index().actions_at(world.state().at)) {
            const rules::Action& action = world.rules().actions[id];
            if (bestiary_of(world).chests.contains(action.once) && action.changes.empty() &&
                run::can_do(world, action) && !monsters_.remains_at(action.at)) {
                return {{"command_type", "use"}};
            }
        }
        return {};
    }

    const Monsters& monsters_;
    const Belongings& belongings_;
    std::set<rules::VariableId> shutters_;
    std::set<rules::RoomId> trapped_rooms_;
};

} // namespace

run::Extension tactics_extension() {
    return {"tactics", {}, {}, run::make_subsystem<Tactics>};
}

} // namespace lintel::creatures
