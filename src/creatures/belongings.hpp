#pragma once

#include "rules/bestiary.hpp"
#include "run/world/world.hpp"

#include <map>
#include <string>
#include <vector>

namespace lintel::creatures {

/// What the party's items do over time. The items themselves are the members', and any member may use any of them.
class Belongings final : public run::Subsystem {
public:
    /// Gives the party what it brings.
    explicit Belongings(run::World& host);

    /// Null for an id that the dungeon does not define.
    const rules::Item* item(std::string_view id) const;
    /// The ids of the defined items that the party has, in order.
    std::vector<std::string> held() const;
    /// What a member's weapon adds, or armour stops. The best go to the first of the living.
    int bonus(const run::Member& member, rules::Item::Kind kind) const;

    /// When a spell can next be cast.
    Milliseconds ready_at(const std::string& id) const;
    /// Uses up the item, or one of its charges, or starts its recharge.
    void spend(const std::string& id);
    /// Starts an effect that lasts: a power or a phase.
    void begin(const std::string& id);

    /// Where the last blink began, while there is still time to blink back.
    std::optional<Place> way_back() const;
    void set_way_back(std::optional<Place> place);

    void ring(run::Alarm alarm) override;
    bool expects(run::Alarm alarm) const override { return alarm == run::Alarm{}; }
    void settle() override;
    void on_change(rules::VariableId variable) override;
    Ruling rule_on_step(Place from, Direction direction) const override;
    std::optional<Milliseconds> lends_until(rules::VariableId power) const override;
    std::optional<Milliseconds> phases_until() const override;
    int soften(const run::Member& member, const rules::Harm& harm) const override;
    std::optional<std::string> item_name(std::string_view id) const override;
    void archive(run::Archive& archive) override;
    void describe(Table& state, run::Scope scope) const override;

private:
    /// When the last of the effects that are `is_wanted` ends.
    template <typename Wanted>
    std::optional<Milliseconds> last_ending(Wanted is_wanted) const;
    void await_next_ending();

    std::map<std::string, Milliseconds> effects_;  ///< when each ends, by item
    std::map<std::string, Milliseconds> ready_at_; ///< by spell
    std::map<std::string, int> charges_used_;      ///< of the wand of each kind that is in hand
    std::optional<Place> way_back_;
    Milliseconds way_back_until_ = 0;

    std::vector<const rules::Loot*> opened_; ///< chests whose loot is still to be given; does not outlast a command
};

} // namespace lintel::creatures
