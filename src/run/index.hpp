#pragma once

#include "rules/rules.hpp"

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lintel::run {

/// Items under keys, in the order they were added.
template <typename Key, typename Item>
class Lookup {
public:
    void add(const Key& key, Item item) {
        std::vector<Item>& items = items_[key];
        if (items.empty() || items.back() != item) {
            items.push_back(item);
        }
    }

    template <typename Like>
    std::span<const Item> operator[](const Like& key) const {
        const auto found = items_.find(key);
        return found != items_.end() ? std::span<const Item>(found->second) : std::span<const Item>();
    }

private:
    std::map<Key, std::vector<Item>, std::less<>> items_;
};

/// Finds primitives by square and by name, so that no command scans the dungeon.
class Index {
public:
    explicit Index(const rules::Rules& rules);

    std::span<const rules::ActionId> actions_at(Place place) const { return actions_[place]; }
    std::span<const rules::TrapId> traps_at(Place place) const { return traps_[place]; }
    std::span<const rules::LiftId> lifts_at(Place place) const { return lifts_[place]; }
    std::span<const rules::Goal* const> goals_at(Place place) const { return goals_[place]; }

    /// None if no variable has the name.
    rules::VariableId variable(std::string_view name) const;
    /// The timed door that an action is the lever of, if any.
    rules::GateId gate_timed_by(const rules::Action& action) const;

private:
    Lookup<Place, rules::ActionId> actions_;
    Lookup<Place, rules::TrapId> traps_;
    Lookup<Place, rules::LiftId> lifts_;
    Lookup<Place, const rules::Goal*> goals_;
    Lookup<Place, rules::GateId> timed_gates_;
    std::map<std::string_view, rules::VariableId> variables_;
};

} // namespace lintel::run
