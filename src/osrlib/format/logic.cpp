#include "osrlib/format/logic.hpp"

#include "document/json.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::osrlib {
namespace {

Logic::Fact flag_fact(std::string_view key) {
    return {{{"condition_type", "flag_equals"}, {"key", key}, {"value", true}},
            {{"pattern_type", "flag_set"}, {"key", key}, {"value", true}}};
}

List raising(const Logic::Fact& flag) {
    return {Table{{"command_type", "set_flag"}, {"key", flag.condition["key"]}, {"value", true}}};
}

/// A puzzle waits on its monsters' `once` alone.
rules::Changes effects_of(const rules::Action& action) {
    rules::Changes changes = action.changes;
    if (action.once && std::ranges::find(changes, action.once, &rules::Change::variable) == changes.end()) {
        changes.push_back(rules::Change::set(action.once));
    }
    return changes;
}

Table gear(std::string_view id, std::string_view name) {
    return {{"item_type", "gear"}, {"id", id}, {"name", name}, {"cost_gp", 0}};
}

} // namespace

Logic::Logic(const rules::Rules& rules) : rules_(rules) {
    const auto read = [this](const rules::Condition& condition) {
        condition.for_each_test([this](rules::Test test) { read_.insert(test.variable); });
    };
    read(rules.flies);
    for (const rules::Goal& goal : rules.goals) {
        read(goal.needs);
    }
    for (const rules::Ground& ground : rules.grounds) {
        read(ground.safe());
    }
    for (const rules::Gate& gate : rules.gates) {
        read(gate.stands_open);
        for (const rules::Latch& latch : gate.latches) {
            read(latch.needs);
        }
    }
    for (const rules::Action& action : rules.actions) {
        read(action.needs);
        for (const rules::Change& change : effects_of(action)) {
            given_.insert(change.variable);
        }
    }
}

Logic::Fact Logic::of(rules::VariableId variable) {
    const rules::Variable& declared = rules_.variables[variable];
    if (declared.initial > 0) {
        return {.holds = true};
    }
    if (declared.story) {
        return flag_fact(declared.id);
    }
    if (!given_.contains(variable)) {
        return {};
    }
    const std::string& id = item_for(variable);
    return {{{"condition_type", "has_item"}, {"item_id", id}}, {{"pattern_type", "item_acquired"}, {"item_id", id}}};
}

Logic::Fact Logic::of(const rules::Condition& condition) {
    if (condition.kind() == rules::Condition::Kind::test) {
        const rules::Test test = condition.test();
        return test.is_lower_bound() ? of(test.variable)
                                     : Fact{.holds = test.holds(rules_.variables[test.variable].initial)};
    }
    std::vector<Fact> terms;
    for (const rules::Condition& term : condition.terms()) {
        terms.push_back(of(term));
    }
    return condition.kind() == rules::Condition::Kind::all ? all(std::move(terms)) : any(std::move(terms));
}

Logic::Fact Logic::visited(Place place) {
    auto [flag, is_new] = flag_for(describe(place));
    if (is_new) {
        add_trigger(entering(place), raising(flag));
    }
    return flag;
}

Logic::Fact Logic::any(std::vector<Fact> facts) {
    return joined(std::move(facts), false);
}

Logic::Fact Logic::all(std::vector<Fact> facts) {
    return joined(std::move(facts), true);
}

Logic::Fact Logic::joined(std::vector<Fact> facts, bool needs_all) {
    std::erase_if(facts, [&](const Fact& fact) { return fact.condition.empty() && fact.holds == needs_all; });
    if (facts.empty() ||
        std::any_of(facts.begin(), facts.end(), [](const Fact& fact) { return fact.condition.empty(); })) {
        return {.holds = facts.empty() == needs_all};
    }
    if (facts.size() == 1) {
        return facts.front();
    }
    List conditions;
    for (const Fact& fact : facts) {
        conditions.emplace_back(fact.condition);
    }
    auto [flag, is_new] = flag_for(document::print_json(List{needs_all, conditions}));
    if (!is_new) {
        return flag;
    }
    for (const Fact& fact : facts) {
        add_trigger(fact.pattern, raising(flag));
        if (needs_all) {
            triggers_.back().edit_table().set("conditions", conditions);
        }
    }
    return flag;
}

Table Logic::never() {
    constexpr std::string_view id = "lintel:nothing";
    if (!std::exchange(has_nothing_, true)) {
        items_.emplace_back(gear(id, "a key that does not exist"));
    }
    return {{"condition_type", "has_item"}, {"item_id", id}};
}

std::string Logic::spot_id(Square square) {
    return fmt::format("cell_{}_{}", square.x, square.y);
}

Table Logic::grant(const Value& item_id) {
    return {{"command_type", "grant_item"}, {"character_id", "@first"}, {"item_id", item_id}};
}

Table Logic::entering(Place place) {
    spots_.insert(place);
    return {{"pattern_type", "area_entered"},
            {"dungeon_id", rules_.id},
            {"level_number", place.floor},
            {"area_id", spot_id(place.square)}};
}

void Logic::add_trigger(Table pattern, List consequences, const Fact& needs, std::string fired) {
    Table trigger{{"id", fmt::format("lintel:{}", triggers_.size() + 1)}, {"when", std::move(pattern)}};
    if (!needs.condition.empty()) {
        trigger.set("conditions", List{needs.condition});
    }
    trigger.set("consequences", std::move(consequences));
    if (!fired.empty()) {
        trigger.set("narrative", Table{{"fired", std::move(fired)}});
    }
    triggers_.emplace_back(std::move(trigger));
}

List Logic::items_for(const rules::Action& action) {
    List ids;
    for (const rules::Change& change : effects_of(action)) {
        if (read_.contains(change.variable) && change.amount > 0) {
            ids.insert(ids.end(), change.amount, Value(item_for(change.variable)));
        }
    }
    return ids;
}

const std::string& Logic::item_for(rules::VariableId variable) {
    const auto [known, is_new] = item_ids_.try_emplace(variable);
    if (is_new) {
        known->second = "lintel:" + rules_.variables[variable].name(); // clear of osrlib's own ids
        items_.emplace_back(gear(known->second, rules_.variables[variable].label));
    }
    return known->second;
}

std::pair<Logic::Fact, bool> Logic::flag_for(const std::string& meaning) {
    const auto [known, is_new] = flag_keys_.try_emplace(meaning, fmt::format("lintel:{}", flag_keys_.size() + 1));
    return {flag_fact(known->second), is_new};
}

} // namespace lintel::osrlib
