#pragma once

#include "run/world/subsystem.hpp"

#include <map>
#include <set>

namespace lintel::run {

/// The alarms that are set, in an order that does not depend on when they were set.
class Agenda {
public:
    struct Item {
        Milliseconds due = 0;
        int owner = 0; ///< a subsystem's number
        Alarm alarm;

        friend auto operator<=>(const Item&, const Item&) = default;
    };

    void set(Item item) {
        cancel(item.owner, item.alarm);
        items_.insert(item);
        due_[{item.owner, item.alarm}] = item.due;
    }

    void cancel(int owner, Alarm alarm) {
        if (const auto found = due_.find({owner, alarm}); found != due_.end()) {
            items_.erase({found->second, owner, alarm});
            due_.erase(found);
        }
    }

    std::optional<Milliseconds> due(int owner, Alarm alarm) const {
        const auto found = due_.find({owner, alarm});
        return found != due_.end() ? std::optional(found->second) : std::nullopt;
    }

    /// Soonest first.
    const std::set<Item>& items() const { return items_; }

private:
    std::set<Item> items_;
    std::map<std::pair<int, Alarm>, Milliseconds> due_;
};

} // namespace lintel::run
