#include "prove/fast/key_bound.hpp"
#include "prove/fast/shortcuts.hpp"

#include <algorithm>
#include <set>

namespace lintel::prove {
namespace {

/// Whether the party, given a key, could unlock the door wherever and whenever it wants to go through.
bool is_unlocked_where_passed(const Analysis& analysis, VariableId unlocked, const Door& door) {
    const Network& network = analysis.network;
    const auto can_unlock_before = [&](MoveId id) {
        const Move& passage = network.moves[id];
        return std::ranges::any_of(door.unlocks, [&](MoveId unlock) {
            const Move& move = network.moves[unlock];
            return move.from == passage.from && std::ranges::all_of(move.needs.conjuncts(), [&](const Condition& each) {
                       return each == Condition::is_set(door.key) || has_conjunct(passage.needs, each);
                   });
        });
    };
    const VariableTraits& traits = analysis.traits.variables[unlocked];
    return door.wins || (!traits.is_read_by_goal && std::ranges::all_of(traits.readers, can_unlock_before));
}

/// The kinds of key that only such doors read. Nothing else takes one, since it would have to check for it.
std::set<VariableId> find_simple_kinds(const Analysis& analysis, const Doors& doors) {
    std::set<VariableId> kinds;
    std::set<VariableId> others;
    for (const VariableId id : doors.ids()) {
        if (doors[id].key) {
            (is_unlocked_where_passed(analysis, id, doors[id]) ? kinds : others).insert(doors[id].key);
        }
    }
    std::erase_if(kinds, [&](VariableId kind) {
        return others.contains(kind) || !analysis.traits.variables[kind].is_only_spent;
    });
    return kinds;
}

void unlock_all(Network& network, const Doors& doors, VariableId kind) {
    const auto as_if_held = [&](Test test) { return test.variable == kind ? Condition{} : Condition(test); };
    for (const VariableId id : doors.ids()) {
        for (const MoveId unlock : doors[id].key == kind ? doors[id].unlocks : std::vector<MoveId>{}) {
            Move& move = network.moves[unlock];
            move.needs = doors[id].wins ? move.needs.with_tests(as_if_held) : Condition::never();
            move.changes.clear();
            move.once = {};
            network.start.values[id] = doors[id].wins ? 0 : 1;
        }
    }
}

} // namespace

std::optional<Network> unlock_affordable_doors(const Analysis& analysis, Budget& budget) {
    const Network& network = analysis.network;
    if (std::ranges::count(analysis.traits.moves, MoveKind::spend, &MoveTraits::kind) == 0) {
        return std::nullopt;
    }
    const Flags<Move>& free = analysis.free_for_losing();
    const Doors doors = find_doors(analysis, free);
    Closure first(network, analysis.traits, free, budget);
    first.begin(network.start);
    const std::vector<VariableId> ahead = first.relax(false).raised;

    // An irreversible move may have left the start behind, so a door yields only what is sure to lie round it.
    Closure sure(network, analysis.traits, free, budget, Closure::Mode::sure);
    std::vector<VariableId> had;
    for (const auto& change : first.journal()) {
        if (analysis.traits.variables[change.first].is_lasting()) {
            had.push_back(change.first);
        }
    }
    sure.suppose(had, {});

    std::optional<Network> unlocked;
    for (const VariableId& kind : find_simple_kinds(analysis, doors)) {
        const KeyBound bound = bound_keys(analysis, doors, sure, ahead, {&kind, 1}, false);
        const int spare = first.values()[kind] - bound.most_lost;
        // Running out does no harm if it takes every door to do it.
        if (spare > 0 || (spare == 0 && bound.most_lost > 0 && std::ssize(bound.wasted) == bound.doors)) {
            unlocked = unlocked ? std::move(unlocked) : network;
            unlock_all(*unlocked, doors, kind);
        }
    }
    return unlocked;
}

} // namespace lintel::prove
