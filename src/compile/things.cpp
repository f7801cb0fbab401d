#include "compile/lowering.hpp"

#include <algorithm>

/// The list of things by which other programs speak of a dungeon.
namespace lintel::compile {
namespace {

/// What stays with the party. Costs and effects change only the `[state]`, which a progress gives for itself.
bool is_kept(const rules::Variable& variable) {
    using Kind = rules::Variable::Kind;
    return variable.kind == Kind::part || variable.kind == Kind::power || variable.kind == Kind::keys;
}

/// Calls `visit` with the id of each item that a pool has gained since it had so many.
template <typename Item, typename Visit>
void for_each_since(const Pool<Item>& pool, int count, const Visit& visit) {
    for (int index = count; index < pool.size(); ++index) {
        visit(Id<Item>{index});
    }
}

} // namespace

void Lowering::lower_and_list(const Placed& lowered) {
    move_to(lowered);
    const int actions = rules_.actions.size();
    const int triggers = rules_.triggers.size();
    const int gates = rules_.gates.size();
    const int traps = rules_.traps.size();
    if (lowered.piece->lower != nullptr) {
        lowered.piece->lower(*lowered.thing, *this);
    }
    const std::string& id = id_of(*lowered.thing, *lowered.piece);
    const rules::VariableId own_part = !id.empty() && lowered.piece->can_be_part() ? part(id) : rules::VariableId{};
    const bool has_place = lowered.at.floor > 0 || lowered.slot > 0;
    rules::Thing thing{.id = id, .at = has_place ? lowered.at : rules::nowhere, .side = lowered.side};
    const auto note_doing = [&](rules::VariableId once, const rules::Changes& changes) {
        if (!thing.done && (once || own_part)) {
            thing.done = once ? once : own_part;
            thing.gains.push_back(rules::Change::set(thing.done));
            std::ranges::copy_if(changes, std::back_inserter(thing.gains),
                                 [&](const rules::Change& each) { return is_kept(rules_.variables[each.variable]); });
        }
    };
    for_each_since(rules_.actions, actions, [&](rules::ActionId action) {
        rules_.actions[action].id = id;
        thing.action = action;
        note_doing(rules_.actions[action].once, rules_.actions[action].changes);
    });
    for_each_since(rules_.triggers, triggers, [&](rules::TriggerId trigger) {
        rules_.triggers[trigger].id = id;
        note_doing(rules_.triggers[trigger].once, rules_.triggers[trigger].changes);
    });
    for_each_since(rules_.gates, gates, [&](rules::GateId added) {
        rules::Gate& gate = rules_.gates[added];
        gate.id = id;
        thing.gate = added;
        for (const rules::Latch& latch : gate.latches) {
            note_doing(gate.is_unlocked_by(latch) ? gate.unlocked : rules::VariableId{}, latch.changes);
        }
    });
    for_each_since(rules_.traps, traps, [&](rules::TrapId trap) { rules_.traps[trap].id = id; });
    list(std::move(thing));
}

void Lowering::list(rules::Thing thing) {
    std::vector<std::string_view> other_names;
    const auto note = [&](const Value& id) {
        if (!id.text().empty()) {
            other_names.emplace_back(id.text());
        }
    };
    note(placed().thing->fields["door"]["id"]);
    for (const Item& item : placed().items) {
        note(item.thing.fields["id"]);
    }
    if (thing.id.empty() && other_names.empty() && !thing.done && !thing.gate && !thing.action) {
        return;
    }
    const std::size_t first = rules_.things.size();
    rules_.things.push_back(std::move(thing));
    for (const std::string_view name : other_names) {
        rules::Thing same = rules_.things[first];
        same.id = name;
        same.is_second_name = true;
        rules_.things.push_back(std::move(same));
    }
}

} // namespace lintel::compile
