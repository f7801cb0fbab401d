#pragma once

#include "compile/overview.hpp"
#include "rules/rules.hpp"

#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>

namespace lintel::compile {

/// What the party gets from a thing, whether it lies on the floor or something carries it.
struct Gain {
    std::string label; ///< "the key a"
    rules::Changes changes;
};

/// What a piece turns a thing into primitives with. It runs only on a dungeon with no errors. The floors and the rooms
/// of `rules()` are there from the first; the ground of its cells is laid after the last thing.
class Lowering : public Pass {
public:
    rules::Rules& rules() { return rules_; }
    rules::Origin origin() const { return placed().origin; }

    /// An internal variable, which is made if its id is new.
    rules::VariableId variable(std::string id, std::string_view label);
    /// One that belongs to the current thing alone: "taken:1:4,2".
    rules::VariableId own_variable(std::string_view prefix, std::string_view label);
    /// Set once a part is done. The id may be a flag's.
    rules::VariableId part(std::string_view id);
    /// Set by whatever grants the power.
    rules::VariableId granted(std::string_view power);
    /// How many small keys of a kind the party holds.
    rules::VariableId keys(std::string_view kind);

    /// Set while a crate or the party is somewhere. The label is a sentence: "a crate is at floor 1 (4, 2)".
    rules::VariableId position(std::string id, std::string label);
    /// One that `[state]` declares.
    rules::VariableId state(std::string_view name);

    /// These take a field's value, which may be null: the condition then always holds, and nothing changes.
    rules::Condition condition(const Value& text);
    rules::Changes effects(const Value& texts);
    rules::Toll cost(const Value& amounts);
    /// " (1 bomb and 20 coins)", or nothing.
    std::string words_for_cost(const Value& amounts);
    /// What a sentence calls the current thing: "the valve", "the key a".
    std::string object() const;

    /// Holds while the party has any of the powers. A part counts as a power.
    rules::Condition any_power(std::span<const std::string_view> powers);
    /// Holds once the part in the thing's `needs` field is done, and while its `when` holds.
    rules::Condition needs_of(const model::Thing& thing);

    /// Adds an action on the square of the current thing, in the words of its `verb` if it has one.
    rules::ActionId offer(rules::Action action);
    /// Adds one that can be done once. It heeds the thing's `id`, `needs`, `when`, `costs`, `does`, `ranged` and
    /// `required`.
    rules::ActionId offer_once(rules::Verb verb, std::string text, rules::Changes changes = {});
    /// The same for one that can be done again and again.
    rules::ActionId offer_repeatedly(rules::Verb verb, std::string text);
    /// All that the current thing carries. The label is empty if that is nothing.
    Gain carried();

    /// The room of the current thing, which must be in one.
    rules::Room& own_room();
    /// Puts a hazard on the squares of the current terrain. It heeds its `present_while`, `costs` and `leapt_with`.
    void lay(rules::Hazard hazard);
    /// Puts a hazard on each square of its room. Hazards of one name are one, with the vents of all.
    void fill_room(rules::Hazard hazard);

    static rules::Rules run(const Overview& overview);

private:
    explicit Lowering(const Overview& overview);

    rules::VariableId find_or_add(rules::Variable variable);
    rules::ActionId offer_use(rules::Action action, rules::VariableId had);
    // In things.cpp.
    void lower_and_list(const Placed& lowered);
    void list(rules::Thing thing);

    void add_floor(int number);
    void seal_rooms();
    void lay_ground(int floor);
    rules::GroundId with_air(rules::GroundId ground, rules::RoomId room);

    rules::Rules rules_;
    std::unordered_map<std::string, rules::VariableId> variables_;
    using GroundKey = std::tuple<std::string, rules::Condition, rules::Condition, std::optional<rules::Toll>,
                                 std::vector<rules::Leap>>;
    std::map<GroundKey, rules::GroundId> grounds_;
    std::vector<std::vector<rules::GroundId>> painted_; ///< for each floor, by the number of a terrain
    std::map<rules::RoomId, std::vector<rules::Hazard>> air_;
    std::map<std::pair<rules::GroundId, rules::RoomId>, rules::GroundId> aired_grounds_;
};

} // namespace lintel::compile
