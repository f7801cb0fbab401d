#include "rules/step.hpp"

#include "rules/barriers.hpp"

#include <algorithm>

namespace lintel::rules {
namespace {

/// Takes one given outcome, and notes how many there are.
class OneOutcome final : public Host {
public:
    explicit OneOutcome(int chosen) : chosen_(chosen) {}

    int count() const { return count_; }

    int choose(int outcomes) override {
        count_ = outcomes;
        return std::min(chosen_, outcomes - 1);
    }

private:
    int chosen_;
    int count_ = 1;
};

bool arrive(const Rules& rules, Place to, Move::Arrival arrival, State& state, Interpreter& interpreter, Host& host) {
    const Place from = std::exchange(state.at, to);
    interpreter.make(rules.crossing(from, to));
    host.on_arrival(from, arrival);
    return arrival != Move::Arrival::fell || host.survives_landing(rules, state);
}

bool can_make(const Index& index, const State& state, const Move& move) {
    return state.at == move.from && move.is_open(state.values) && !index.is_won(state.at, state.values);
}

/// Returns how many outcomes there are.
int make_outcome(const Index& index, State& state, const Move& move, int outcome) {
    OneOutcome host(outcome);
    if (!perform(index, move, state, host)) {
        state.at = nowhere;
    }
    return host.count();
}

} // namespace

bool Host::survives_landing(const Rules& rules, const State& state) {
    return safety_of(rules, state.at).holds(state.values);
}

State assumed_start(const Rules& rules) {
    State start{rules.start, initial_values(rules.variables)};
    for (const VariableId id : rules.variables.ids()) {
        start.values[id] = std::max(start.values[id], rules.variables[id].story ? 1 : 0);
    }
    return start;
}

bool perform(const Index& index, const Move& move, State& state, Host& host) {
    const Rules& rules = index.rules();
    Interpreter interpreter(rules.triggers, index.listeners(), state.values, host);
    interpreter.make(move.changes, move.once);
    if (move.arrival != Move::Arrival::none) {
        const Place from = state.at;
        if (!arrive(rules, move.to, move.arrival, state, interpreter, host)) {
            return false;
        }
        if (move.arrival != Move::Arrival::placed) {
            interpreter.fire(index.woken(from, move.to, move.arrival == Move::Arrival::fell));
        }
    }
    if (!interpreter.carrier()) {
        return true;
    }
    // A trigger's landing wakes no other trigger.
    const std::vector<Place>& landings = rules.triggers[interpreter.carrier()].leads_to;
    const int chosen = landings.size() > 1 ? host.choose(static_cast<int>(landings.size())) : 0;
    return arrive(rules, landings[chosen], Move::Arrival::fell, state, interpreter, host);
}

std::vector<State> step(const Index& index, const State& state, const Move& move) {
    std::vector<State> outcomes;
    for (int chosen = 0, count = can_make(index, state, move) ? 1 : 0; chosen < count; ++chosen) {
        count = make_outcome(index, outcomes.emplace_back(state), move, chosen);
    }
    return outcomes;
}

bool step_in_place(const Index& index, State& state, const Move& move, int outcome) {
    return can_make(index, state, move) && make_outcome(index, state, move, outcome) > 0;
}

} // namespace lintel::rules
