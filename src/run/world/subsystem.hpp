#pragma once

#include "run/wire/wire.hpp"

namespace lintel::run {

class Archive;

/// What a subsystem is to be woken for. It chooses the numbers; of two that are due together, the lower rings first.
struct Alarm {
    int kind = 0;
    int subject = 0;

    friend auto operator<=>(Alarm, Alarm) = default;
};

enum class Gait { walk, run };

/// Which floors `get_state` is to describe.
struct Scope {
    std::optional<int> only_floor;

    bool covers(int floor) const { return !only_floor || floor == *only_floor; }
};

/// Something that the party can try where it stands, as a front end would put it on a button.
struct Offer {
    std::string label;  ///< "Pull"
    std::string object; ///< "the lever winch"
    Table command;
    std::optional<Direction> toward; ///< the side of the party's square that it is about
    bool is_minor = false;           ///< never the one to do by default
};

/// A part of the game with state of its own. Doors, traps and hazards are subsystems; so are monsters and puzzles.
/// Its constructor sets up a new game, and emits nothing. Every hook may be left out.
///
/// Time must pass only through alarms: a subsystem with nothing to do sets none, and so a quiet day costs nothing.
class Subsystem {
public:
    enum class Ruling { none, allow, forbid };

    explicit Subsystem(World& host);
    Subsystem(const Subsystem&) = delete;
    Subsystem& operator=(const Subsystem&) = delete;
    virtual ~Subsystem() = default;

    // The clock.

    virtual void ring(Alarm /*alarm*/) {}
    /// Whether an alarm that a save holds is one that `ring` can take.
    virtual bool expects(Alarm /*alarm*/) const { return false; }
    /// Called after every command, alarm and step, to catch up with what has changed. How often depends on how the
    /// player splits time, so it must do nothing if nothing has changed.
    virtual void settle() {}
    /// While this holds, `settle` is also called for each millisecond in which the party moves.
    virtual bool watches_motion() const { return false; }
    /// Must not emit.
    virtual void on_event(const Event& /*event*/) {}
    virtual void on_change(rules::VariableId /*variable*/) {}

    // Movement.

    /// Overrules the map about one step of the party's, whether by `move_party` or by `stride`. Forbidding wins.
    virtual Ruling rule_on_step(Place /*from*/, Direction /*direction*/) const { return Ruling::none; }
    /// Has first say on `move_party`. True if it has done something in its place, such as pushing a block.
    virtual bool redirect_step(Direction /*direction*/, Gait /*gait*/) { return false; }
    /// The party has come to its square, by any means.
    virtual void on_enter(Place /*from*/) {}
    /// Whether a body stands there, which holds a door open.
    virtual bool occupies(Place /*place*/) const { return false; }

    // The party.

    /// For powers that the proof does not count, such as a potion's. Empty if it does not lend that one.
    virtual std::optional<Milliseconds> lends_until(rules::VariableId /*power*/) const { return std::nullopt; }
    /// Until when it lets the party be in rock, if it does.
    virtual std::optional<Milliseconds> phases_until() const { return std::nullopt; }
    /// What is left of some harm to a member, after armour and the like.
    virtual int soften(const Member& /*member*/, const rules::Harm& harm) const { return harm.amount; }
    /// The name of an item that `grant_item` is to know.
    virtual std::optional<std::string> item_name(std::string_view /*id*/) const { return std::nullopt; }
    /// Has first say on `use`. True if it has done something.
    virtual bool use() { return false; }
    /// Does an action that is earned by play, for the referee's `complete`. False if it is not this subsystem's.
    virtual bool complete(rules::ActionId /*action*/) { return false; }

    // Saves and `get_state`.

    /// Names each piece of its state once, for saving, loading and the schema. Its alarms are saved for it.
    virtual void archive(Archive& /*archive*/) {}
    virtual void describe(Table& /*state*/, Scope /*scope*/) const {}
    virtual void add_offers(std::vector<Offer>& /*offers*/) const {}

    // Hints and the bot.

    /// Brings a copy of the rules and values in line with play, for a proof from the present state.
    virtual void amend(rules::Rules& /*rules*/, rules::Values& /*values*/) const {}
    /// A command that the bot should give before it goes on, such as striking back. Empty if there is none.
    virtual Table urge() const { return {}; }
    /// The bot's next command toward doing an action, which it has walked to or as near as it could.
    /// It is asked again until the action's `once` is set. Empty if the action is not this subsystem's.
    virtual Table pursue(rules::ActionId /*action*/) const { return {}; }

protected:
    /// Takes the place of the same alarm, if that is set. One that is due now rings before the command ends.
    void set_alarm(Alarm alarm, Milliseconds due);
    void cancel_alarm(Alarm alarm);
    std::optional<Milliseconds> due(Alarm alarm) const;

    World& world;

private:
    int number_;
};

} // namespace lintel::run
