#pragma once

#include "osrlib/pieces/story.hpp"
#include "rules/rules.hpp"

#include <set>
#include <string>
#include <vector>

namespace lintel::osrlib {

/// The variables for an adventure's flags and items, and what is to be assumed about each.
///
/// A flag that none of the adventure's own consequences writes is the referee's, and an item that it neither defines
/// nor hands out is one that the party buys. The proof takes both as given.
class Ledger {
public:
    /// Fills the adventure's `flags`, `items` and `preparations`.
    Ledger(const Story& story, rules::Rules& rules, Adventure& adventure);

    /// A new variable. Users' ids can run together, so its name gets a suffix if it is taken.
    rules::VariableId add(std::string name, std::string label, int initial = 0);

    rules::Condition holds(const Demand& demand) const;
    rules::Condition holds(const std::vector<Demand>& demands) const;
    Adventure::Requirement requirement(const Toll& toll) const;
    rules::Changes charge(const Toll& toll) const;
    /// Nothing, for an item that no condition asks for.
    rules::Changes gain(const std::string& item_id, int quantity) const;

    /// "the item tin_key", "the flag bar = 1"
    std::string label(const Demand& demand) const { return rules_.variables[variable(demand)].label; }

    /// The referee's flags on which a trigger or a quest waits. Setting one is an event, so it cannot just be assumed.
    const std::set<std::string>& announced() const { return announced_; }

private:
    void note(const Demand& demand);
    void note(const Cue& cue);
    void note(const std::vector<Consequence>& consequences);
    void note_item(const std::string& id);
    void note_flag(const std::string& key, const Value& value);
    void note_story(const Story& story);
    void assume_the_rest();
    rules::VariableId variable(const Demand& demand) const;

    rules::Rules& rules_;
    Adventure& adventure_;
    std::set<std::string> names_;
    std::map<std::pair<std::string, std::string>, rules::VariableId> flags_; ///< by key and printed value
    std::set<std::string> written_flags_;
    std::vector<const Cue*> flag_cues_;
    std::set<std::string> announced_;
    std::set<std::string> supplied_items_;
    std::set<std::string> demanded_items_;
    std::set<std::string> consumed_items_;
};

Table set_flag_command(const std::string& key, const Value& value);

} // namespace lintel::osrlib
