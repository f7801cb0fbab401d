#include "prove/key_bound.hpp"

#include <algorithm>
#include <map>

namespace lintel::prove {
namespace {

NodeId find_anchor(const Analysis& analysis, VariableId unlocked, const std::vector<MoveId>& unlocks) {
    const Network& network = analysis.network;
    const auto is_sure = [&](const Move& move) {
        return !move.race && std::ranges::all_of(move.needs.clauses, [&](const Clause& clause) {
            return std::ranges::find(clause, Test{unlocked, true}) != clause.end();
        });
    };
    const std::vector<MoveId>& crossings = analysis.traits.variables[unlocked].readers;
    const auto is_anchor = [&](NodeId node) {
        return std::ranges::all_of(unlocks, [&](MoveId unlock) {
            const NodeId side = network.moves[unlock].from;
            return side == node || std::ranges::any_of(crossings, [&](MoveId id) {
                       const Move& move = network.moves[id];
                       return move.from == side && move.to == node && analysis.reversible[id] != 0 && is_sure(move);
                   });
        });
    };
    if (const NodeId side = network.moves[unlocks.front()].from; is_anchor(side)) {
        return side;
    }
    const auto found = std::ranges::find_if(crossings, [&](MoveId id) { return is_anchor(network.moves[id].to); });
    return found != crossings.end() ? network.moves[*found].to : NodeId{};
}

class KeyForest {
public:
    KeyForest(const Analysis& analysis, const Doors& doors, Explorer& explorer, VariableId key)
        : analysis_(analysis), doors_(doors), explorer_(explorer), key_(key) {}

    KeyBound run() {
        plant();
        for (const int root : roots_) {
            survey(root);
        }
        for (const auto& [pickup, branch] : credited_) {
            branches_[branch].balance += analysis_.traits.variables[pickup].amount_given;
        }
        // Landmarks grow along a path, so this order has parents before their children.
        KeyBound bound{.least_left = explorer_.values()[key_]};
        for (auto branch = branches_.rbegin(); branch != branches_.rend(); ++branch) {
            if (branch->is_wasteful()) {
                (branch->parent < 0 ? bound.least_left : branches_[branch->parent].balance) += branch->balance;
            }
        }
        for (Branch& branch : branches_) {
            branch.is_taken = branch.is_wasteful() && (branch.parent < 0 || branches_[branch.parent].is_taken);
            if (branch.is_taken) {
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
        int balance = 0;
        bool avoids_winning = false;
        bool is_taken = false;

        bool is_wasteful() const { return avoids_winning && balance < 0; }
    };

    void plant() {
        for (const VariableId raised : explorer_.look_ahead(true).raised) {
            if (doors_[raised].key) {
                std::vector<VariableId> landmarks = analysis_.landmarks.of(raised);
                std::erase_if(landmarks,
                              [&](VariableId each) { return each == raised || explorer_.values()[each] > 0; });
                landmarks.push_back(raised);
                branches_.push_back({.door = raised,
                                     .landmarks = std::move(landmarks),
                                     .balance = doors_[raised].key == key_ ? -1 : 0});
            }
        }
        std::ranges::stable_sort(branches_, {}, [](const Branch& branch) { return branch.landmarks.size(); });
        std::map<VariableId, int> planted;
        for (int index = 0; index < std::ssize(branches_); ++index) {
            Branch& branch = branches_[index];
            for (const VariableId landmark : branch.landmarks) {
                if (const auto found = planted.find(landmark); found != planted.end()) {
                    branch.parent = std::max(branch.parent, found->second);
                }
            }
            planted[branch.door] = index;
            (branch.parent < 0 ? roots_ : branches_[branch.parent].children).push_back(index);
        }
    }

    /// Opens each door of a tree in turn, with those above it open, to see what it is sure to yield.
    void survey(int root) {
        struct Visit {
            int branch = 0;
            Explorer::Mark before;
        };
        const Explorer::Mark start = explorer_.mark();
        std::vector<Visit> pending{{root, start}};
        while (!pending.empty()) {
            const auto [index, before] = pending.back();
            pending.pop_back();
            Branch& branch = branches_[index];
            explorer_.roll_back(before);
            explorer_.suppose(branch.landmarks, doors_[branch.door].anchor);
            if (explorer_.can_win()) {
                continue;
            }
            branch.avoids_winning = true;
            credit(index, before);
            for (const int child : branch.children) {
                pending.push_back({child, explorer_.mark()});
            }
        }
        explorer_.roll_back(start);
    }

    void credit(int branch, const Explorer::Mark& before) {
        const Journal& journal = explorer_.journal();
        for (std::size_t index = before.journal; index < journal.size(); ++index) {
            if (const VariableId pickup = journal[index].first; analysis_.traits.variables[pickup].gives == key_) {
                int& owner = credited_.try_emplace(pickup, branch).first->second;
                owner = std::min(owner, branch);
            }
        }
    }

    const Analysis& analysis_;
    const Doors& doors_;
    Explorer& explorer_;
    VariableId key_;
    std::vector<Branch> branches_;
    std::vector<int> roots_;
    std::map<VariableId, int> credited_;
};

} // namespace

Doors find_doors(const Analysis& analysis) {
    Doors doors(analysis.network.variable_count());
    for (const MoveId id : analysis.network.moves.ids()) {
        if (analysis.traits.moves[id].kind == MoveKind::spend) {
            const Move& move = analysis.network.moves[id];
            doors[move.once].key = key_of(move);
            doors[move.once].unlocks.push_back(id);
        }
    }
    for (const VariableId unlocked : doors.ids()) {
        if (doors[unlocked].key) {
            doors[unlocked].anchor = find_anchor(analysis, unlocked, doors[unlocked].unlocks);
        }
    }
    return doors;
}

KeyBound bound_keys(const Analysis& analysis, const Doors& doors, Explorer& explorer, VariableId key) {
    return KeyForest(analysis, doors, explorer, key).run();
}

} // namespace lintel::prove
