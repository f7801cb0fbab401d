#include "prove/key_bound.hpp"
#include "prove/shortcuts.hpp"

#include <algorithm>
#include <set>

namespace lintel::prove {
namespace {

/// Whether the party, given a key, could unlock the door wherever and whenever it wants to go through.
bool is_unlocked_where_passed(const Analysis& analysis, VariableId unlocked, const Door& door) {
    const Network& network = analysis.network;
    return std::ranges::all_of(analysis.traits.variables[unlocked].readers, [&](MoveId id) {
        const Move& passage = network.moves[id];
        return !passage.race && std::ranges::any_of(door.unlocks, [&](MoveId unlock) {
            const Move& move = network.moves[unlock];
            return move.from == passage.from &&
                   std::ranges::all_of(move.needs.conjuncts(), [&](const Condition& clause) {
                       return clause == Condition::is_set(door.key) ||
                              std::ranges::count(passage.needs.conjuncts(), clause) > 0;
                   });
        });
    });
}

/// The kinds of key that nothing reads or takes away but such doors.
std::set<VariableId> find_simple_kinds(const Analysis& analysis, const Doors& doors) {
    std::set<VariableId> kinds;
    std::set<VariableId> others;
    for (const VariableId id : doors.ids()) {
        if (doors[id].key) {
            (is_unlocked_where_passed(analysis, id, doors[id]) ? kinds : others).insert(doors[id].key);
        }
    }
    const auto note_changes = [&](const Changes& changes) {
        for (const Change& change : changes) {
            if (change.amount <= 0) {
                others.insert(change.variable);
            }
        }
    };
    for (const MoveId id : analysis.network.moves.ids()) {
        if (const Move& move = analysis.network.moves[id]; analysis.traits.moves[id].kind != MoveKind::spend) {
            for_each_test(analysis.network, move, [&](Test test) { others.insert(test.variable); });
            note_changes(move.changes);
        }
    }
    for (const Reaction& reaction : analysis.network.reactions) {
        note_changes(reaction.changes);
    }
    std::erase_if(kinds, [&](VariableId kind) { return others.contains(kind); });
    return kinds;
}

void unlock_all(Network& network, const Doors& doors, VariableId kind) {
    for (const VariableId id : doors.ids()) {
        if (doors[id].key != kind) {
            continue;
        }
        network.start.values[id] = 1;
        // A mission graph's door to the goal has its passage too.
        network.wins_when = network.wins_when.with_tests(
            [&](Test test) { return test == Test::set(id) ? Condition::never() : Condition(test); });
        for (const MoveId unlock : doors[id].unlocks) {
            network.moves[unlock] = {.from = network.moves[unlock].from, .to = network.moves[unlock].from};
        }
    }
}

} // namespace

std::optional<Network> unlock_affordable_doors(const Analysis& analysis, Budget& budget) {
    const Network& network = analysis.network;
    const bool has_cuts = !analysis.cuts().empty();
    const Flags<Move> free = has_cuts ? analysis.free_for_losing() : analysis.reversible;
    const Doors doors = find_doors(analysis, free);
    Explorer settled(network, analysis.traits, free, budget);
    settled.begin(network.start);
    const std::vector<VariableId> ahead = settled.look_ahead(false).raised;

    // A cut may have left the start behind, so a door yields only what lies round it.
    Explorer wary(network, analysis.traits, free, budget, Explorer::Outlook::wary);
    std::vector<VariableId> had;
    for (const auto& change : settled.journal()) {
        had.push_back(change.first);
    }
    wary.suppose(had, {});

    std::optional<Network> unlocked;
    for (const VariableId kind : find_simple_kinds(analysis, doors)) {
        const KeyBound bound = bound_keys(analysis, doors, has_cuts ? wary : settled, ahead, kind, !has_cuts);
        const int spare = settled.values()[kind] - bound.most_lost;
        // Running out does no harm if it takes every door to do it.
        if (spare > 0 || (spare == 0 && bound.most_lost > 0 && std::ssize(bound.wasted) == bound.doors)) {
            unlocked = unlocked ? std::move(unlocked) : network;
            unlock_all(*unlocked, doors, kind);
        }
    }
    if (unlocked) {
        forget_unread(*unlocked, {});
    }
    return unlocked;
}

} // namespace lintel::prove
