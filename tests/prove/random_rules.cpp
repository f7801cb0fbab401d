#include "prove/random_rules.hpp"

#include <fmt/format.h>

#include <array>

namespace lintel::toy {
namespace {

using rules::Change;
using rules::Condition;
using rules::VariableId;

class RulesDealer {
public:
    explicit RulesDealer(Random& random) : random_(random) {}

    rules::Rules deal() && {
        for (VariableId& flag : flags_) {
            flag = add_variable(1, is_odd() ? 1 : 0);
        }
        for (VariableId& count : counts_) {
            count = add_variable(is_odd() ? random_.between(1, 3) : rules::unbounded, random_.below(2));
        }
        dial_ = add_variable(2, 0);
        power_ = add_variable(1, 0);
        const int shape = random_.below(3);
        if (shape > 0) {
            add_squares();
        }
        for (int count = shape == 0   ? random_.between(3, 7)
                         : shape == 1 ? random_.between(1, 2)
                                      : 0;
             count > 0; --count) {
            add_area();
        }
        for (int count = random_.below(shape == 0 ? 3 : 2); count > 0; --count) {
            const Place from = any_place();
            join(from, any_place());
        }
        for (int count = random_.between(2, 5); count > 0; --count) {
            rules::Action action{.at = any_place(), .needs = condition(5), .text = "Act."};
            deal_effects(action.changes, action.once);
            rules_.actions.add(std::move(action));
        }
        for (int count = 0; count < 4; ++count) {
            add_trigger_if_odd();
        }
        add_goals();
        rules_.start = places_.front();
        return std::move(rules_);
    }

private:
    bool is_odd() { return random_.chance(oddness_, 24); }
    Place any_place() { return random_.pick(places_); }
    VariableId any_flag() { return random_.pick(flags_); }
    VariableId any_count() { return counts_.at(is_odd() || has_two_kinds_ ? random_.below(2) : 0); }
    int most_of(VariableId variable) const { return rules_.variables[variable].domain.most; }
    Change add(VariableId count, int amount) const { return Change::add(count, amount, most_of(count)); }

    VariableId add_variable(int most, int initial) {
        return rules_.variables.add(
            {.id = fmt::format("v{}", rules_.variables.size()), .domain = {most}, .initial = initial});
    }
    /// Brute force takes twice as long with each, so past a few they are shared.
    VariableId new_flag() { return rules_.variables.size() < 13 ? add_variable(1, 0) : any_flag(); }

    Condition test() {
        if (is_odd()) {
            const VariableId variable = random_.chance(1, 2) ? dial_ : any_count();
            const int least = random_.below(3);
            return Condition(rules::Test{variable, least, random_.chance(1, 2) ? rules::unbounded : least});
        }
        const Condition set = Condition::is_set(any_flag());
        return random_.chance(shutting_, 8) ? !set : set;
    }

    Condition condition(int one_time_in) {
        Condition dealt;
        while (random_.chance(1, one_time_in)) {
            Condition alternatives = test();
            while (random_.chance(1, 5)) {
                alternatives |= is_odd() ? condition(2) : test();
            }
            dealt &= alternatives;
        }
        return dealt;
    }

    Change odd_change() {
        const VariableId flag = any_flag();
        const VariableId count = any_count();
        const int amount = random_.between(1, 2);
        return random_.pick(std::array{Change::unset(flag), Change::cycle(flag, 1), Change::cycle(dial_, 2),
                                       Change::assign(dial_, amount), add(dial_, amount), add(count, -amount),
                                       Change::assign(count, amount - 1), Change::set(power_)});
    }

    void deal_effects(rules::Changes& changes, VariableId& once) {
        if (random_.chance(1, 3)) {
            // A count that has no top may only be added to once, or there would be no end to the states.
            const VariableId count = any_count();
            once = most_of(count) == rules::unbounded ? add_variable(1, 0) : is_odd() ? VariableId{} : new_flag();
            changes.push_back(add(count, random_.chance(1, 4) ? 2 : 1));
        } else {
            once = random_.chance(1, 2) ? VariableId{} : is_odd() ? any_flag() : new_flag();
            changes.push_back(is_odd() ? odd_change() : Change::set(random_.chance(1, 8) ? power_ : any_flag()));
        }
        while (is_odd()) {
            changes.push_back(odd_change());
        }
        if (once && is_odd()) {
            changes.push_back(Change::set(once));
        }
    }

    void add_trigger_if_odd() {
        if (!is_odd()) {
            return;
        }
        rules::Trigger trigger{.needs = condition(3)};
        deal_effects(trigger.changes, trigger.once);
        if (random_.chance(1, 2)) {
            trigger.on_setting = {random_.below(rules_.variables.size())};
        }
        while (!trigger.on_setting && (trigger.on_entering.empty() || random_.chance(1, 4))) {
            trigger.on_entering.push_back(any_place());
        }
        while (random_.chance(1, 4)) {
            trigger.leads_to.push_back(any_place());
        }
        rules_.triggers.add(std::move(trigger));
    }

    void add_goals() {
        if (is_odd()) {
            rules_.wins_when = Condition::is_set(any_flag());
        } else {
            rules_.goals.push_back({places_.back(), condition(3)});
        }
        if (random_.chance(1, 5)) {
            rules_.goals.push_back({any_place(), condition(2)});
        }
    }

    void add_area() {
        const Place area = rules::place_of(rules_.areas.add({std::to_string(rules_.areas.size())}));
        if (!places_.empty()) {
            join(any_place(), area);
        }
        places_.push_back(area);
        if (takes_on_entering_ && random_.chance(1, 2)) {
            rules::Trigger loot{.on_entering = {area}};
            deal_effects(loot.changes, loot.once);
            rules_.triggers.add(std::move(loot));
        }
    }

    void join(Place one, Place other) {
        rules::Action way{.verb = rules::Verb::climb, .needs = condition(4), .text = "Go."};
        const VariableId key = any_count();
        const Condition has_key = Condition::is_set(key);
        const VariableId unlocked = random_.chance(1, 3) ? new_flag() : VariableId{};
        if (!unlocked && is_odd()) {
            way.needs &= has_key;
            way.changes = {add(key, -1)};
        }
        for (const auto& [from, to] : {std::pair{one, other}, std::pair{other, one}}) {
            way.at = from;
            way.leads_to = to;
            way.verb = is_odd() ? rules::Verb::drop : rules::Verb::climb;
            rules::Action through = way;
            if (unlocked) {
                through.needs &= Condition::is_set(unlocked);
                rules::Action unlock = takes_on_entering_ ? way : rules::Action{.at = from, .text = "Unlock."};
                unlock.needs &= has_key;
                unlock.changes = {add(key, -1)};
                unlock.once = unlocked;
                rules_.actions.add(std::move(unlock));
            }
            rules_.actions.add(std::move(through));
            if (is_odd() || random_.chance(1, 12)) {
                return;
            }
            way.needs = !unlocked && way.changes.empty() && random_.chance(1, 4) ? condition(4) : way.needs;
        }
    }

    /// A corridor, with a few squares beside it.
    void add_squares() {
        const int length = random_.between(4, 6);
        Grid<rules::Cell>& cells = rules_.floors.emplace_back(length, 2);
        const rules::GroundId water = rules_.grounds.add({{{.name = "water", .safe = Condition::is_set(power_)}}});
        for (const Square square : squares_of({0, 0, length, 2})) {
            cells[square].open = square.y == 1 || random_.chance(1, 3);
            cells[square].ground = random_.chance(1, 16) ? water : rules::GroundId{};
            cells[square].height = random_.chance(1, 40) ? 2 : 0;
            if (cells[square].open) {
                places_.push_back({1, square});
            }
        }
        std::ranges::sort(places_, {}, [](Place place) { return place.square.x; });
        rules_.flies = Condition::is_set(power_);
        for (int count = random_.between(1, 3); count > 0; --count) {
            rules::Gate gate{.at = {1, {random_.between(1, length - 2), 1}}};
            gate.side = random_.chance(1, 2) ? std::optional(random_.chance(3, 4) ? Direction::west : Direction::north)
                                             : std::nullopt;
            const bool is_taken =
                gate.side ? bool(rules_.gate_on_edge(gate.at, *gate.side)) : bool(cells[gate.at.square].gate);
            if (!is_taken) {
                add_lock(gate);
                rules_.add_gate(std::move(gate));
            }
        }
    }

    void add_lock(rules::Gate& gate) {
        const VariableId key = any_count();
        switch (random_.below(7)) {
        case 0:
            gate.unlocked = new_flag();
            gate.latches.push_back({.needs = Condition::is_set(key),
                                    .changes = {add(key, -1), Change::set(gate.unlocked)},
                                    .text = "Unlock."});
            return;
        case 1:
            gate.unlocked = new_flag();
            gate.latches.push_back({.from = random_.chance(1, 2) ? Direction::west : Direction::east,
                                    .changes = {Change::set(gate.unlocked)},
                                    .text = "Unbar."});
            return;
        case 2:
            gate.stands_open = test();
            return;
        case 3:
            gate.swings_shut = random_.chance(1, 2);
            gate.latches.push_back({.needs = condition(2)});
            if (is_odd()) {
                gate.latches.push_back({.needs = Condition::is_set(key), .changes = {add(key, -1)}, .text = "Pay."});
            }
            return;
        default:
            return add_timer(gate);
        }
    }

    void add_timer(rules::Gate& gate) {
        const Place lever{1, {random_.below(gate.at.square.x), 1}};
        const Direction near = gate.side == Direction::north ? Direction::south : Direction::west;
        gate.countdown = {.duration = 2700 + 600 * random_.below(4),
                          .lever = lever,
                          .pulled = add_variable(1, 0),
                          .wedged = add_variable(1, 0),
                          .near = near};
        gate.latches.push_back({.from = opposite(near), .text = "Open."});
        rules_.actions.add({.at = lever, .changes = {Change::set(gate.countdown->pulled)}, .text = "Pull."});
    }

    Random& random_;
    const int oddness_ = random_.pick(std::array{0, 1, 3, 6, 9});
    const int shutting_ = random_.pick(std::array{0, 1, 4}); ///< how many tests in eight wait for a flag to be unset
    const bool has_two_kinds_ = random_.chance(1, 4);
    const bool takes_on_entering_ = random_.chance(1, 4); ///< as in a mission graph
    rules::Rules rules_;
    std::array<VariableId, 3> flags_;
    std::array<VariableId, 2> counts_;
    VariableId dial_;
    VariableId power_; ///< never lost
    std::vector<Place> places_;
};

std::string spell(const Condition& condition) {
    if (condition.kind() == Condition::Kind::test) {
        const rules::Test test = condition.test();
        return fmt::format("v{}:{}..{}", test.variable.index, test.least,
                           test.is_lower_bound() ? "" : std::to_string(test.most));
    }
    std::string text = condition.kind() == Condition::Kind::all ? "all(" : "any(";
    for (const Condition& term : condition.terms()) {
        text += " " + spell(term);
    }
    return text + " )";
}

std::string spell(const Condition& needs, const rules::Changes& changes, VariableId once) {
    std::string text = fmt::format("if {} once v{}", spell(needs), once.index);
    for (const Change& change : changes) {
        constexpr std::array signs{"=", "+=", " cycle "};
        text += fmt::format(" v{}{}{}", change.variable.index, signs.at(static_cast<int>(change.kind)), change.amount);
    }
    return text;
}

std::string spell(const Grid<rules::Cell>& cells) {
    std::string text;
    for (const Square square : cells.squares()) {
        const rules::Cell& cell = cells[square];
        text += square.x == 0 ? "\n" : "";
        text += !cell.open ? '#' : cell.height > 0 ? '^' : cell.ground ? '~' : '.';
    }
    return text;
}

std::string spell(std::span<const Place> places) {
    std::string text;
    for (const Place place : places) {
        text += fmt::format("[{} {} {}]", place.floor, place.square.x, place.square.y);
    }
    return text;
}

} // namespace

rules::Rules random_rules(Random& random) {
    return RulesDealer(random).deal();
}

std::string spell(const rules::Rules& rules) {
    std::string text = fmt::format("start {}, wins when {}\n", spell(std::array{rules.start}), spell(rules.wins_when));
    for (const rules::Variable& variable : rules.variables) {
        text += fmt::format("{}={}/{} ", variable.id, variable.initial, variable.domain.most);
    }
    for (const Grid<rules::Cell>& cells : rules.floors) {
        text += spell(cells);
    }
    for (const rules::Goal& goal : rules.goals) {
        text += fmt::format("\ngoal {} if {}", spell(std::array{goal.at}), spell(goal.needs));
    }
    for (const rules::Gate& gate : rules.gates) {
        text += fmt::format("\ngate {} {} open if {}", spell(std::array{gate.at}), gate.side ? name_of(*gate.side) : "",
                            spell(gate.stands_open));
        for (const rules::Latch& latch : gate.latches) {
            text += fmt::format(", latch {} {}", latch.from ? name_of(*latch.from) : "",
                                spell(latch.needs, latch.changes, {}));
        }
        text += gate.countdown
                    ? fmt::format(", {} ms after v{}", gate.countdown->duration, gate.countdown->pulled.index)
                    : "";
    }
    for (const rules::Action& action : rules.actions) {
        text += fmt::format("\n{} {} {}", action.verb == rules::Verb::drop ? "drop" : "act",
                            spell(std::array{action.at, action.leads_to.value_or(action.at)}),
                            spell(action.needs, action.changes, action.once));
    }
    for (const rules::Trigger& trigger : rules.triggers) {
        text += fmt::format("\non {} v{} {} to {}", spell(trigger.on_entering), trigger.on_setting.index,
                            spell(trigger.needs, trigger.changes, trigger.once), spell(trigger.leads_to));
    }
    return text;
}

} // namespace lintel::toy
