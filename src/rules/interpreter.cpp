#include "rules/interpreter.hpp"

#include <cassert>

namespace lintel::rules {

void Interpreter::make_one(const Change& change, int depth) {
    assert(change.variable);
    int& value = values_[change.variable];
    observer_.on_change(change.variable, std::exchange(value, change.applied_to(value)));
    if (value > 0) {
        fire_all(listeners_[change.variable], depth);
    }
}

void Interpreter::make_all(std::span<const Change> changes, VariableId once, int depth) {
    if (once) {
        make_one(Change::set(once), depth);
    }
    for (const Change& change : changes) {
        make_one(change, depth);
    }
}

void Interpreter::fire_all(std::span<const TriggerId> triggers, int depth) {
    for (const TriggerId id : triggers) {
        if (depth >= Trigger::deepest || has_overrun() || ++firings_ > most_firings) {
            return;
        }
        const Trigger& trigger = triggers_[id];
        if ((trigger.once && values_[trigger.once] > 0) || !trigger.needs.holds(values_)) {
            continue;
        }
        observer_.on_firing(id);
        make_all(trigger.changes, trigger.once, depth + 1);
        if (!trigger.leads_to.empty()) {
            carrier_ = id;
        }
    }
}

} // namespace lintel::rules
