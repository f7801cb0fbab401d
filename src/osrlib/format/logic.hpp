#pragma once

#include "base/value.hpp"
#include "rules/rules.hpp"

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace lintel::osrlib {

/// Says Lintel's conditions in osrlib's terms. There a gate tests just one item or one flag, so each variable becomes
/// an item, and any more than that a flag which triggers set.
class Logic {
public:
    /// Something that never holds, always holds, or comes to hold for good.
    struct Fact {
        Table condition; ///< osrlib's; empty if the fact is constant
        Table pattern;   ///< the event by which it comes to hold
        bool holds = false;

        bool is_always() const { return condition.empty() && holds; }
        bool is_never() const { return condition.empty() && !holds; }
    };

    explicit Logic(const rules::Rules& rules);

    Fact of(rules::VariableId variable);
    /// A test that a variable is unset is taken to hold.
    Fact of(const rules::Condition& condition);
    /// That the party has stood on a square.
    Fact visited(Place place);
    Fact any(std::vector<Fact> facts);
    Fact all(std::vector<Fact> facts);
    /// A condition for a gate that nothing opens by hand.
    Table never();

    /// The pattern for coming to a square, which is made an area of its own.
    Table entering(Place place);
    void add_trigger(Table pattern, List consequences, const Fact& needs = {.holds = true}, std::string fired = {});
    /// The items that stand for what an action gives, as far as anything reads it.
    List items_for(const rules::Action& action);

    const std::set<Place>& spots() const { return spots_; }
    static std::string spot_id(Square square);
    static Table grant(const Value& item_id);
    const List& items() const { return items_; }
    const List& triggers() const { return triggers_; }

private:
    const std::string& item_for(rules::VariableId variable);
    /// The flag for a name, and whether it is new.
    std::pair<Fact, bool> flag_for(const std::string& meaning);
    Fact joined(std::vector<Fact> facts, bool needs_all);

    const rules::Rules& rules_;
    std::set<rules::VariableId> given_;
    std::set<rules::VariableId> read_;
    std::map<rules::VariableId, std::string> item_ids_;
    std::map<std::string, std::string> flag_keys_;
    std::set<Place> spots_;
    List items_;
    List triggers_;
    bool has_nothing_ = false;
};

} // namespace lintel::osrlib
