#pragma once

#include "rules/primitives.hpp"

#include <span>
#include <vector>

namespace lintel::rules {

/// For each variable, the triggers whose `on_setting` it is.
using Listeners = Pool<Variable, std::vector<TriggerId>>;

/// Is told of each effect as it is made.
class Observer {
public:
    virtual ~Observer() = default;

    /// Called even if the value is the same as before.
    virtual void on_change(VariableId /*variable*/, int /*before*/) {}
    virtual void on_firing(TriggerId /*trigger*/) {}
};

/// The one interpreter of effects: it makes changes, and fires the triggers that they set off, depth first.
/// Make one for each move.
class Interpreter {
public:
    /// Triggers that fire each other multiply at each level, so only this many are tried in one move.
    static constexpr int most_firings = 100'000;

    Interpreter(const Pool<Trigger>& triggers, const Listeners& listeners, Values& values, Observer& observer)
        : triggers_(triggers), listeners_(listeners), values_(values), observer_(observer) {}

    /// Sets `once`, if there is one, and then makes the changes in order.
    void make(std::span<const Change> changes, VariableId once = {}) { make_all(changes, once, 0); }
    /// Fires each whose `needs` holds when its turn comes.
    void fire(std::span<const TriggerId> triggers) { fire_all(triggers, 0); }

    /// The last trigger that carried the party off, if any did. The caller makes the landing.
    TriggerId carrier() const { return carrier_; }
    /// Whether some were dropped for `most_firings`.
    bool has_overrun() const { return firings_ > most_firings; }

private:
    void make_one(const Change& change, int depth);
    void make_all(std::span<const Change> changes, VariableId once, int depth);
    void fire_all(std::span<const TriggerId> triggers, int depth);

    const Pool<Trigger>& triggers_;
    const Listeners& listeners_;
    Values& values_;
    Observer& observer_;
    TriggerId carrier_;
    int firings_ = 0;
};

} // namespace lintel::rules
