#include "formats/mechanisms.hpp"

#include <algorithm>

namespace lintel::formats {
namespace {

class MechanismFinder {
public:
    explicit MechanismFinder(const rules::Rules& rules) : rules_(rules) {}

    std::vector<Mechanism> run() && {
        for (const rules::Action& action : rules_.actions) {
            read(action.needs, action.at);
            read(action.changes, action.at);
            note(action.range.has_value(), "a use from afar", action.at);
        }
        for (const rules::Trigger& trigger : rules_.triggers) {
            read(trigger.changes, trigger.on_entering.empty() ? rules_.start : trigger.on_entering.front());
        }
        for (const rules::Gate& gate : rules_.gates) {
            // A door that one part shuts for good is the writers' own business.
            const rules::Condition& open = gate.stands_open;
            if (open.kind() != rules::Condition::Kind::test || is_state(rules_.variables[open.test().variable])) {
                read(open, gate.at);
            }
            std::ranges::for_each(gate.latches, [&](const rules::Latch& latch) { read(latch.changes, gate.at); });
        }
        std::ranges::for_each(rules_.goals, [&](const rules::Goal& goal) { read(goal.needs, goal.at); });
        for (const rules::Room& room : rules_.rooms) {
            note(!room.lets_out.is_always(), "a room that seals", {room.floor, room.first});
        }
        for (int floor = 1; floor <= std::ssize(rules_.floors); ++floor) {
            for (const Square square : rules_.floors[floor - 1].squares()) {
                read(Place{floor, square});
            }
        }
        note(!rules_.respawns.empty(), "respawning", rules_.start);
        note(std::ranges::any_of(rules_.prizes, &rules::Prize::is_required), "a thing that is required", rules_.start);
        note(!rules_.expectations.empty(), "an intended order", rules_.start);
        return std::move(found_);
    }

private:
    void note(bool is_used, std::string_view what, Place at) {
        if (is_used && std::ranges::find(found_, what, &Mechanism::what) == found_.end()) {
            found_.push_back({what, at});
        }
    }

    void read(const rules::Condition& condition, Place at) {
        condition.for_each_test([&](const rules::Test& test) {
            const bool is_plate = rules_.variables[test.variable].kind == rules::Variable::Kind::position;
            note(is_plate, "a pressure plate", at);
            note(!is_plate && !test.is_lower_bound(), "a condition that can stop holding", at);
            note(test.least > 1, "a state that has more than two values", at);
        });
    }

    void read(const rules::Changes& changes, Place at) {
        for (const rules::Change& change : changes) {
            const bool falls = change.kind == rules::Change::Kind::cycle || change.amount <= 0;
            note(falls && rules_.variables[change.variable].kind == rules::Variable::Kind::state,
                 "a state that is spent or changes back", at);
        }
    }

    void read(Place at) {
        const rules::Cell cell = rules_.cell(at);
        note(cell.one_way != 0, "a one-way square", at);
        note(cell.is_ice, "ice", at);
        note(static_cast<bool>(cell.crate), "a crate", at);
        for (const rules::Hazard& hazard : rules_.hazards_at(at)) {
            note(!hazard.is_present.is_always(), "terrain that comes and goes", at);
            note(hazard.toll.has_value(), "ground that is paid for", at);
            note(!hazard.leaps.empty(), "a leap", at);
        }
    }

    const rules::Rules& rules_;
    std::vector<Mechanism> found_;
};

} // namespace

std::vector<Mechanism> mechanisms_of(const rules::Rules& rules) {
    return rules.script ? std::vector<Mechanism>() : MechanismFinder(rules).run();
}

} // namespace lintel::formats
