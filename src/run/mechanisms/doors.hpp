#pragma once

#include "run/world/world.hpp"

namespace lintel::run {

struct Door {
    bool open = false;
    bool opening = false; ///< open, but a mechanism has not yet got it out of the way
    bool wedged = false;
    bool discovered = false;
    bool unlocked = false; ///< by the referee or a pick
    bool opened_by_party = false;
    bool driven = false; ///< whether its mechanism last drove it open
    bool held = false;   ///< it would have shut at `shuts_at`, but for a wedge or a body
    std::optional<Milliseconds> shuts_at;
    int touched = 0;                 ///< doors swing shut in the order that they were first touched, from 1
    std::set<rules::VariableId> lit; ///< a lamp stays lit, even if its flag is set to something else again
};

/// A door as a command or an event names it.
struct Doorside {
    rules::GateId gate;
    Square from;
    Direction direction{};
};

/// Every gate in play: its mechanism, its countdown and its swinging shut. The commands are in door_commands.cpp.
class Doors final : public Subsystem {
public:
    explicit Doors(World& host);

    const Door& operator[](rules::GateId gate) const { return doors_[gate]; }
    /// For a plug-in that is setting up a new game.
    void set_first_position(rules::GateId gate, bool is_open) { doors_[gate].open = is_open; }

    bool is_hidden(rules::GateId gate) const;
    bool is_unlocked(rules::GateId gate) const;
    /// Whether a body can go through it now. True for no gate.
    bool is_passable(rules::GateId gate) const;
    /// When a door that is `opening` will be out of the way.
    Milliseconds clear_at(rules::GateId gate) const;
    bool is_occupied(rules::GateId id) const;
    /// Whether it is open only until its time is up or the party has moved on.
    bool will_shut(rules::GateId gate) const;
    /// The gate on that edge and the one that fills the square beyond. Either may be none.
    std::array<rules::GateId, 2> toward(Place from, Direction direction) const;
    /// The door that a player means by a direction: the first that is in the way, else the one beyond, else the one
    /// that the party stands in. None if that is hidden.
    Doorside meant(Direction direction) const;
    /// The latch that the party could work by hand or by word from this side, or null. A free one comes first.
    const rules::Latch* usable_latch(rules::GateId gate, Direction toward) const;
    /// Its name when nobody has named it: an edge's north or west form, or a doorway's first open side.
    Doorside name(rules::GateId id) const;

    /// These change a door, whatever holds it. The caller announces it.
    void open(rules::GateId gate, bool by_party);
    void shut(rules::GateId gate);
    void set_open(rules::GateId gate, bool is_open);
    void set_wedged(rules::GateId gate, bool wedged);
    void set_discovered(rules::GateId id, bool discovered);
    void set_unlocked(rules::GateId gate, bool unlocked);
    void announce(std::string_view code, Doorside door, std::string text, const Table& more = {},
                  Visibility visibility = Visibility::player);

    /// Shuts the doors that the party has left behind on a floor: all of them, if it is no longer there.
    void swing_shut(int floor);

    void ring(Alarm alarm) override;
    bool expects(Alarm alarm) const override;
    void settle() override;
    void on_change(rules::VariableId variable) override;
    void archive(Archive& archive) override;
    void describe(Table& state, Scope scope) const override;
    void amend(rules::Rules& rules, rules::Values& values) const override;

private:
    bool mechanism_says_open(rules::GateId id) const;
    bool swings(rules::GateId id) const;
    Door& touch(rules::GateId gate);
    void keep_in_step(rules::GateId gate);
    void light_lamp(rules::GateId gate, rules::VariableId part);
    void drive(rules::GateId gate);
    void set_next_tick(rules::GateId gate, Milliseconds earliest);
    void try_to_shut(rules::GateId gate);
    List describe_lamps(rules::GateId id) const;
    Table describe_door(rules::GateId id) const;

    Pool<rules::Gate, Door> doors_;
    int touches_ = 0;

    // These follow from the rules and from `doors_`.
    Lookup<rules::VariableId, rules::GateId> watchers_;
    Lookup<rules::VariableId, rules::GateId> lamps_;
    std::set<std::pair<int, rules::GateId>> swinging_; ///< by `Door::touched`
    std::set<rules::GateId> held_;                     ///< by a body
};

} // namespace lintel::run
