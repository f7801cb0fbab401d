#include "prove/fast/key_bound.hpp"

#include <algorithm>
#include <unordered_map>

namespace lintel::prove {
namespace {

NodeId find_anchor(const Analysis& analysis, const Flags<Move>& free, VariableId unlocked,
                   const std::vector<MoveId>& unlocks) {
    const Network& network = analysis.network;
    const auto is_sure = [&](const Move& move) {
        return std::ranges::all_of(move.needs.conjuncts(), [&](const Condition& clause) {
            return std::ranges::count(clause.alternatives(), Condition::is_set(unlocked)) > 0;
        });
    };
    const std::vector<MoveId>& crossings = analysis.traits.variables[unlocked].readers;
    const auto is_anchor = [&](NodeId node) {
        return std::ranges::all_of(unlocks, [&](MoveId unlock) {
            const NodeId side = network.moves[unlock].from;
            return side == node || std::ranges::any_of(crossings, [&](MoveId id) {
                       const Move& move = network.moves[id];
                       return move.from == side && move.to == node && free[id] != 0 && is_sure(move);
                   });
        });
    };
    if (const NodeId side = network.moves[unlocks.front()].from; is_anchor(side)) {
        return side;
    }
    const auto found = std::ranges::find_if(crossings, [&](MoveId id) { return is_anchor(network.moves[id].to); });
    return found != crossings.end() ? network.moves[*found].to : NodeId{};
}

/// The doors ahead, each hung under the last one that must be opened before it.
class KeyForest {
public:
    KeyForest(const Analysis& analysis, const Doors& doors, Closure& closure, std::span<const VariableId> kinds,
              bool short_of_winning)
        : analysis_(analysis), doors_(doors), closure_(closure), kinds_(kinds), short_of_winning_(short_of_winning) {}

    KeyBound run(std::span<const VariableId> ahead) {
        plant(ahead);
        for (const int root : roots_) {
            survey(root);
        }
        KeyBound bound;
        for (int index = 0; index < std::ssize(branches_); ++index) {
            const Branch& branch = branches_[index];
            bound.doors += counts(doors_[branch.door].key) ? 1 : 0;
            if (branch.may_open && counts(doors_[branch.door].key) && !match(index)) {
                ++bound.most_lost;
            }
        }
        for (const Branch& branch : branches_) {
            if (branch.is_wasteful && counts(doors_[branch.door].key)) {
                bound.wasted.push_back(branch.door);
            }
        }
        return bound;
    }

private:
    struct Branch {
        VariableId door;
        std::vector<VariableId> landmarks; ///< those that are not set yet
        int parent = -1;
        std::vector<int> children;
        std::vector<int> yields; ///< the keys that it is sure to yield, besides its parent's
        bool may_open = false;
        bool is_wasteful = false;
        int searched_for = -1;
        int key = -1; ///< its match
    };
    struct Key {
        int holder = -1;
        int wanted_by = -1;
        int searched_for = -1;
    };

    bool counts(VariableId key) const { return std::ranges::find(kinds_, key) != kinds_.end(); }

    void plant(std::span<const VariableId> ahead) {
        for (const VariableId door : ahead) {
            if (doors_[door].key) {
                std::vector<VariableId> landmarks = analysis_.landmarks.of(door).list();
                std::erase_if(landmarks, [&](VariableId each) { return each == door || closure_.values()[each] > 0; });
                landmarks.push_back(door);
                branches_.push_back({.door = door, .landmarks = std::move(landmarks)});
            }
        }
        // Landmarks grow along a path, so this order has parents before their children.
        std::ranges::stable_sort(branches_, {}, [](const Branch& branch) { return branch.landmarks.size(); });
        std::unordered_map<int, int> planted;
        for (int index = 0; index < std::ssize(branches_); ++index) {
            Branch& branch = branches_[index];
            for (const VariableId landmark : branch.landmarks) {
                if (const auto found = planted.find(landmark.index); found != planted.end()) {
                    branch.parent = std::max(branch.parent, found->second);
                }
            }
            planted[branch.door.index] = index;
            (branch.parent < 0 ? roots_ : branches_[branch.parent].children).push_back(index);
        }
    }

    /// Opens each door of a tree in turn, with those above it open, to see what it is sure to yield.
    void survey(int root) {
        const Closure::Mark start = closure_.mark();
        std::vector<std::pair<int, Closure::Mark>> pending{{root, start}};
        while (!pending.empty()) {
            const auto [index, before] = pending.back();
            pending.pop_back();
            Branch& branch = branches_[index];
            closure_.roll_back(before);
            closure_.suppose(branch.landmarks, doors_[branch.door].anchor);
            if (doors_[branch.door].wins || (short_of_winning_ && closure_.can_win())) {
                continue;
            }
            branch.may_open = true;
            for (const auto& change : std::span(closure_.journal()).subspan(before.journal)) {
                note_yield(branch, change.first);
            }
            for (const int child : branch.children) {
                pending.emplace_back(child, closure_.mark());
            }
        }
        closure_.roll_back(start);
    }

    void note_yield(Branch& branch, VariableId pickup) {
        const VariableTraits& traits = analysis_.traits.variables[pickup];
        if (!counts(traits.gives)) {
            return;
        }
        const int amount = std::min(traits.amount_given, static_cast<int>(branches_.size()));
        const auto [first, is_new] = first_key_.try_emplace(pickup.index, static_cast<int>(keys_.size()));
        keys_.resize(keys_.size() + (is_new ? amount : 0));
        for (int key = first->second; key < first->second + amount; ++key) {
            branch.yields.push_back(key);
        }
    }

    /// Finds the door a key, moving others' matches along if need be. If there is none to be had, all the doors that
    /// were looked at have fewer keys between them than they take, and no later search need look at them again.
    bool match(int door) {
        std::vector<int> rivals{door};
        for (std::size_t next = 0; next < rivals.size(); ++next) {
            for (int above = rivals[next]; above >= 0; above = branches_[above].parent) {
                Branch& branch = branches_[above];
                if (branch.is_wasteful || std::exchange(branch.searched_for, door) == door) {
                    break;
                }
                if (claim(branch.yields, rivals[next], door, rivals)) {
                    return true;
                }
            }
        }
        for (const int rival : rivals) {
            for (int above = rival; above >= 0 && !branches_[above].is_wasteful; above = branches_[above].parent) {
                branches_[above].is_wasteful = true;
            }
        }
        return false;
    }

    bool claim(const std::vector<int>& keys, int claimant, int door, std::vector<int>& rivals) {
        for (int key : keys) {
            if (std::exchange(keys_[key].searched_for, door) == door) {
                continue;
            }
            keys_[key].wanted_by = claimant;
            if (keys_[key].holder >= 0) {
                rivals.push_back(keys_[key].holder);
                continue;
            }
            while (key >= 0) {
                keys_[key].holder = keys_[key].wanted_by;
                key = std::exchange(branches_[keys_[key].holder].key, key);
            }
            return true;
        }
        return false;
    }

    const Analysis& analysis_;
    const Doors& doors_;
    Closure& closure_;
    std::span<const VariableId> kinds_;
    bool short_of_winning_;
    std::vector<Branch> branches_;
    std::vector<int> roots_;
    std::vector<Key> keys_;
    std::unordered_map<int, int> first_key_;
};

} // namespace

Doors find_doors(const Analysis& analysis, const Flags<Move>& free) {
    Doors doors(analysis.network.variable_count());
    for (const MoveId id : analysis.network.moves.ids()) {
        if (analysis.traits.moves[id].kind == MoveKind::spend) {
            const Move& move = analysis.network.moves[id];
            doors[move.once].key = key_of(move);
            doors[move.once].wins = !move.stays();
            doors[move.once].unlocks.push_back(id);
        }
    }
    for (const VariableId unlocked : doors.ids()) {
        if (doors[unlocked].key) {
            doors[unlocked].anchor = find_anchor(analysis, free, unlocked, doors[unlocked].unlocks);
        }
    }
    return doors;
}

KeyBound bound_keys(const Analysis& analysis, const Doors& doors, Closure& closure, std::span<const VariableId> ahead,
                    std::span<const VariableId> kinds, bool short_of_winning) {
    return KeyForest(analysis, doors, closure, kinds, short_of_winning).run(ahead);
}

} // namespace lintel::prove
