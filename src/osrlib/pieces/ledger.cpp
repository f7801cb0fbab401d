#include "osrlib/pieces/ledger.hpp"

#include "document/json.hpp"

#include <fmt/format.h>

namespace lintel::osrlib {
namespace {

/// How many of a bought item the party brings, if gates use it up.
constexpr int ample_supply = 1000;

} // namespace

Table set_flag_command(const std::string& key, const Value& value) {
    return {{"command_type", "set_flag"}, {"key", key}, {"value", value}};
}

Ledger::Ledger(const Story& story, rules::Rules& rules, Adventure& adventure) : rules_(rules), adventure_(adventure) {
    for (const rules::Variable& variable : rules.variables) {
        names_.insert(variable.name());
    }
    note_story(story);
    assume_the_rest();
}

rules::VariableId Ledger::add(std::string name, std::string label, int initial) {
    while (!names_.insert(name).second) {
        name += fmt::format("#{}", rules_.variables.size());
    }
    return rules_.variables.add({.id = std::move(name), .label = std::move(label), .initial = initial});
}

void Ledger::note_story(const Story& story) {
    const auto note_any = [this](const auto& optional) {
        if (optional) {
            note(*optional);
        }
    };
    for (const std::string& id : story.own_items) {
        note_item(id);
        supplied_items_.insert(id);
    }
    for (const Story::Cache& cache : story.caches) {
        for (const std::string& id : cache.item_ids) {
            note_item(id);
            supplied_items_.insert(id);
        }
    }
    for (const Story::Door& door : story.doors) {
        note_any(door.toll.demand);
    }
    for (const Story::Transition& transition : story.transitions) {
        note_any(transition.toll.demand);
    }
    for (const Story::Encounter& encounter : story.encounters) {
        note_any(encounter.demand);
    }
    for (const Story::Script& script : story.scripts) {
        note(script.when);
        note(script.consequences);
    }
    for (const Story::Quest& quest : story.quests) {
        note_any(quest.activation);
        for (const Story::Objective& objective : quest.objectives) {
            note(objective.when);
            note_any(objective.reveal_when);
        }
        note(quest.rewards);
    }
}

void Ledger::note(const Demand& demand) {
    if (!demand.is_item) {
        note_flag(demand.name, demand.value);
        return;
    }
    note_item(demand.name);
    demanded_items_.insert(demand.name);
    if (demand.consumes) {
        consumed_items_.insert(demand.name);
    }
}

void Ledger::note(const Cue& cue) {
    for (const Demand& condition : cue.conditions) {
        note(condition);
    }
    if (cue.kind == Cue::Kind::flag) {
        flag_cues_.push_back(&cue);
    }
}

void Ledger::note(const std::vector<Consequence>& consequences) {
    for (const Consequence& consequence : consequences) {
        if (consequence.kind == Consequence::Kind::set_flag) {
            written_flags_.insert(consequence.name);
        } else if (consequence.kind == Consequence::Kind::grant_item) {
            note_item(consequence.name);
            supplied_items_.insert(consequence.name);
        }
    }
}

void Ledger::note_item(const std::string& id) {
    if (!adventure_.items.contains(id)) {
        const rules::VariableId held = add("item:" + id, "the item " + id);
        rules_.variables[held].domain = rules::Domain::count();
        adventure_.items.emplace(id, held);
    }
}

void Ledger::note_flag(const std::string& key, const Value& value) {
    const std::string printed = document::print_json(value);
    rules::VariableId& variable = flags_[{key, printed}];
    if (!variable) {
        variable = value == Value(true) ? add("flag:" + key, "the flag " + key)
                                        : add(fmt::format("flag:{}={}", key, value.is_text() ? value.text() : printed),
                                              fmt::format("the flag {} = {}", key, printed));
        adventure_.flags[key].push_back({value, variable});
    }
}

void Ledger::assume_the_rest() {
    for (const Cue* cue : flag_cues_) {
        if (written_flags_.contains(cue->name)) {
            continue;
        }
        announced_.insert(cue->name);
        if (!cue->value.is_null() || !adventure_.flags.contains(cue->name)) {
            note_flag(cue->name, cue->value.is_null() ? Value(true) : cue->value);
        }
    }
    for (const auto& [key, values] : adventure_.flags) {
        for (const Adventure::FlagValue& flag : values) {
            if (announced_.contains(key)) {
                rules_.assumes.push_back(rules::Assumption::given(rules_.variables[flag.variable]));
            } else if (!written_flags_.contains(key)) {
                rules_.variables[flag.variable].story = true;
                adventure_.preparations.emplace_back(set_flag_command(key, flag.value));
            }
        }
    }
    for (const std::string& id : demanded_items_) {
        if (!supplied_items_.contains(id)) {
            rules_.variables[adventure_.items.at(id)].story = true;
            adventure_.preparations.emplace_back(Table{{"command_type", "grant_item"},
                                                       {"character_id", "character-0001"},
                                                       {"item_id", id},
                                                       {"quantity", consumed_items_.contains(id) ? ample_supply : 1}});
        }
    }
}

rules::VariableId Ledger::variable(const Demand& demand) const {
    return demand.is_item ? adventure_.items.at(demand.name)
                          : flags_.at({demand.name, document::print_json(demand.value)});
}

rules::Condition Ledger::holds(const Demand& demand) const {
    return rules::Condition::is_set(variable(demand));
}

rules::Condition Ledger::holds(const std::vector<Demand>& demands) const {
    rules::Condition all;
    for (const Demand& demand : demands) {
        all &= holds(demand);
    }
    return all;
}

Adventure::Requirement Ledger::requirement(const Toll& toll) const {
    if (!toll.demand) {
        return {};
    }
    return {.holds = holds(*toll.demand),
            .consumes = toll.demand->consumes ? toll.demand->name : "",
            .refusal = toll.refusal,
            .success = toll.success};
}

rules::Changes Ledger::charge(const Toll& toll) const {
    if (!toll.demand || !toll.demand->consumes || !supplied_items_.contains(toll.demand->name)) {
        return {};
    }
    return {rules::Change::add(variable(*toll.demand), -1)};
}

rules::Changes Ledger::gain(const std::string& item_id, int quantity) const {
    if (!demanded_items_.contains(item_id)) {
        return {};
    }
    // Only what can be used up is counted, or a trigger that repeats would give the proof states without end.
    const rules::VariableId count = adventure_.items.at(item_id);
    return {consumed_items_.contains(item_id) ? rules::Change::add(count, quantity) : rules::Change::set(count)};
}

} // namespace lintel::osrlib
