#pragma once

#include "base/diagnostic.hpp"
#include "base/geometry.hpp"
#include "base/time.hpp"
#include "base/value.hpp"
#include "rules/assumption.hpp"
#include "rules/condition.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// The few things that every piece is made of. The prover and the runtime both read them, and know no piece by name.
namespace lintel::rules {

/// The thing in the model that a primitive came from.
struct Origin {
    int floor = 0;  ///< 0 for one of the dungeon's definitions
    int thing = -1; ///< an index into the floor's things or the definitions; -1 if there is none

    friend auto operator<=>(const Origin&, const Origin&) = default;
};

/// A place that has no squares: a room of a graph, or the car of a lift.
struct Area {
    std::string name; ///< as its file has it, for other programs
    SourcePosition source;
    std::string label; ///< for sentences: "Great Hall", "room 7"
};
using AreaId = Id<Area>;

/// A `Place` is a square or an area. Floor 0 has no squares, and its places are the areas.
constexpr Place place_of(AreaId area) {
    return {0, {area.index, 0}};
}

/// None for a square.
constexpr AreaId area_at(Place place) {
    return place.floor == 0 ? AreaId{place.square.x} : AreaId{};
}

struct Harm {
    int amount = 0;
    std::string type; ///< "piercing", "poison"
};

struct Room {
    int floor = 1;
    int number = 0; ///< as on the map: from 1 on each floor, in reading order
    Square first;   ///< in reading order
    Rect bounds;
    std::string id;
    std::string name;
    int light = 2;      ///< 0 (dark) to 3
    Condition lets_out; ///< the party can step out only while this holds
    Changes on_leaving; ///< made whenever it leaves, by any means

    /// Whether crossing its edge is more than a step.
    bool has_threshold() const { return !lets_out.is_always() || !on_leaving.empty(); }
};
using RoomId = Id<Room>;

/// What the party must have, and what then changes: a cost, or the pushing of a crate.
struct Toll {
    Condition needs;
    Changes changes;

    friend auto operator<=>(const Toll&, const Toll&) = default;
};

/// A power that carries the party over a gap.
struct Leap {
    Condition power;
    int widest = 1; ///< in squares

    friend auto operator<=>(const Leap&, const Leap&) = default;
};

/// Something about a square that takes a power: a liquid, rubble, or the air of a room with a vent.
struct Hazard {
    std::string name; ///< "deep water"
    Condition safe;
    bool bars = false; ///< without the power the party cannot enter; otherwise it can, and is harmed
    /// With the power, the party still has to clear each square before it enters. This costs only time.
    bool is_cleared = false;
    Harm harm;
    Milliseconds grace = 0; ///< before the first harm
    Milliseconds every = 1000;
    std::vector<Square> vents; ///< where it spreads from, if it thins out with distance
    bool blocks_sight = false;
    bool stops_shots = false;
    Condition is_present;     ///< `safe` holds whenever this does not
    std::optional<Toll> toll; ///< lets a party that it bars step on all the same
    std::vector<Leap> leaps;

    /// Whether no step ever enters it.
    bool is_solid() const { return safe.is_never() && !toll; }
    /// Whether a party that has stepped onto it can always step onto more of it.
    bool is_steady() const { return is_present.is_always() && !toll; }
};

/// All the hazards of one square: a smoky room may hold a pool.
struct Ground {
    std::vector<Hazard> hazards;

    Condition safe() const;
    bool is_solid() const;
};
using GroundId = Id<Ground>;

/// One way to open a gate by hand.
struct Latch {
    std::optional<Direction> from; ///< only from the square on this side of the gate
    Condition needs;
    /// Made on opening. A latch that sets `Gate::unlocked` is used only while that is unset; any other, every time.
    Changes changes;
    std::string text;                  ///< for the walkthrough: "Open the door with the key a." Empty for a plain door.
    std::optional<Assumption> assumes; ///< such as that a lock is picked
    std::string password;              ///< if there is one, the latch is worked by speaking it
    std::string label;                 ///< for a button, if not "Open"

    bool works_from(Direction side) const { return from.value_or(side) == side; }
};

/// Shuts a gate again some time after it starts to open.
struct Countdown {
    Milliseconds duration = 0;
    Place lever;
    VariableId thrown; ///< the lever's position, which is unset again when the gate shuts
    VariableId pulled; ///< set for good by the first throw
    VariableId wedged; ///< set for good once the party could have wedged the gate from its far side
    Direction near{};  ///< the side on which the walk from the lever arrives
};

/// A guarded passage: a door that fills the square `at`, or one on its `side`.
/// The party can pass while `stands_open` holds, while `unlocked` is set, or by working a latch.
struct Gate {
    Place at;
    std::optional<Direction> side;
    std::string label; ///< for sentences: "the door that needs the key a"
    Condition stands_open = Condition::never();
    /// A mechanism opens it when `stands_open` comes to hold and shuts it when that ends. The party cannot close it.
    bool has_mechanism = false;
    /// Its mechanism may shut it with no countdown. No wedge holds such a gate, since the proof allows for none.
    bool is_shut_by_state = false;
    std::vector<Latch> latches;
    VariableId unlocked; ///< if there is one: while it is set the gate opens by hand from both sides, for nothing
    std::optional<Countdown> countdown;
    std::vector<VariableId> lamps; ///< one for each part that a needs-all door waits for
    /// What its author meant it to wait for, for `door.part_unreachable`. Always holds if that is nothing.
    Condition parts;
    bool is_lock = false; ///< meant to bar the way, so that a way round it is worth a note
    bool secret = false;
    bool swings_shut = false;
    Origin origin;
    std::string id; ///< its thing's, if that has one; and so for the other primitives

    bool is_unlocked_by(const Latch& latch) const;
    /// Whether it shuts by itself after the party has opened it by hand.
    bool shuts_again() const { return countdown || (swings_shut && !has_mechanism); }
};
using GateId = Id<Gate>;

/// A square beside a gate, and the way from it to the gate.
struct Approach {
    Place at;
    Direction toward{};
};

/// How an action is done. A piece may declare a verb of its own.
struct Verb {
    enum class Manner : std::uint8_t {
        use,     ///< by the command `use`
        revisit, ///< the same, and using it again tells its text again
        rest,    ///< the same; it heals the party, which revives there
        take,    ///< the same, for something loose that the party then holds
        earn,    ///< by other play, such as a fight
        climb,   ///< a journey, made only to safe ground
        drop     ///< a journey, made whatever lies below
    };

    std::string_view name;
    Manner manner = Manner::use;
    std::string_view event; ///< the code of the event that tells of it, if it has one of its own

    static const Verb take;
    static const Verb beat;
    static const Verb climb;
    static const Verb drop;

    friend bool operator==(const Verb&, const Verb&) = default;
};

inline constexpr Verb Verb::take{"take", Manner::take};
inline constexpr Verb Verb::beat{"beat", Manner::earn};
inline constexpr Verb Verb::climb{"climb", Manner::climb};
inline constexpr Verb Verb::drop{"drop", Manner::drop};

/// Lets an action be done from afar, along a clear line.
struct Range {
    Condition needs;
    int squares = 1;
};

/// Something that the party may do on a square, or walk past.
struct Action {
    Place at;
    Verb verb = Verb::take;
    Condition needs;
    Changes changes;
    VariableId once;               ///< if there is one: the action sets it, and cannot be done while it is set
    std::optional<Place> leads_to; ///< where a journey ends
    std::string text;              ///< for the walkthrough: "Take the small key."
    std::string object;            ///< what it is done to: "the small key"
    std::string label;             ///< for a button, if not the verb's name
    std::optional<Range> range;
    Origin origin;
    SourcePosition source; ///< of a passage between areas, which has no square to be found by
    std::string id;
};
using ActionId = Id<Action>;

/// Carries the party between any two of its stops that are awake.
struct Lift {
    struct Stop {
        Place at;
        VariableId awake;
    };

    std::string line;
    AreaId car;
    std::vector<Stop> stops;
};
using LiftId = Id<Lift>;

/// Something that happens whether the party likes it or not. Triggers fire in order, and depth first.
struct Trigger {
    /// A firing that other firings have led to this many times over does not happen.
    static constexpr int deepest = 5;

    std::vector<Place> on_entering; ///< when the party comes to one of these squares from outside them all
    bool ignores_landings = false;  ///< only a step or a journey onto them wakes it
    VariableId on_setting;          ///< or when a change leaves this set, even if it was set before
    Condition needs;
    Changes changes;
    VariableId once;             ///< as for an action
    std::vector<Place> leads_to; ///< if there are any, the party lands on one of them, by chance
    std::string text;
    Origin origin;
    std::string id;
};
using TriggerId = Id<Trigger>;

/// Springs when the party enters its square: after `delay` it rises, stays full and falls. The proof gets past it.
struct Trap {
    enum class Reach {
        square, ///< harms once, as it springs
        line,   ///< harms once, within `reach_mm` of the line along `facing` through the square's centre
        room    ///< harms once for each `every` spent in the room while it is at least `harmful_percent` full
    };

    Place at;
    std::string name; ///< "bolt gun"
    Reach reach = Reach::square;
    Harm harm;
    Milliseconds delay = 0;
    Milliseconds rise = 0;
    Milliseconds full = 0;
    Milliseconds fall = 0;
    std::optional<Milliseconds> rearm; ///< after it has fallen; never, if there is none
    Direction facing{};
    int reach_mm = 0;
    Milliseconds every = 0;
    int harmful_percent = 0;
    Origin origin;
    std::string id;
};
using TrapId = Id<Trap>;

/// A monster as it is first placed. Chasing and fighting are the runtime's code, which ends by doing `defeat`.
struct Creature {
    Place at;
    std::string kind;
    std::string id; ///< unless that is silent
    bool peaceful = false;
    bool carries = false;
    ActionId defeat;
    Table traits; ///< its kind's figures
    Origin origin;
};
using CreatureId = Id<Creature>;

/// A square that notices the party, however it comes or goes: a pressure plate, or a station to respawn at.
/// Its changes are all assignments.
struct Sensor {
    Changes on_entering;
    Changes on_leaving;
    std::string text; ///< for the walkthrough: "Step on the plate."
};

/// Where the party may go back to at any time, even after a deadly landing, while `needs` holds.
struct Respawn {
    Place at;
    Condition needs;
};

/// Something worth having, which play may put out of reach for good.
struct Prize {
    VariableId had; ///< set for good once the party has had it
    ActionId action;
    std::string label; ///< "the hookshot"
    bool is_required = false;
};

/// Stepping here wins, if `needs` holds.
struct Goal {
    Place at;
    Condition needs;
};

/// What must hold whenever the party is at rest in some place. Play does not enforce it: the proof looks for a breach.
struct Expectation {
    std::string site;      ///< a key of `Rules::sites`; empty for every win
    std::string label;     ///< "the room vault"
    std::string only_with; ///< `needs` as it was written
    Condition needs;
    SourcePosition source;
};

/// A thing as another program knows it: by its id, or else by its square.
struct Thing {
    std::string id;
    Place at; ///< `nowhere` for a passage between areas
    std::optional<Direction> side;
    VariableId done; ///< if it has state: set for good once it is taken, thrown, used, beaten, fired or unlocked
    Changes gains;   ///< what comes of that, but for its costs and effects. A door's small key is among them.
    ActionId action;
    GateId gate;
    bool is_second_name = false; ///< it is an earlier thing again, under the id of something that it carries
};

} // namespace lintel::rules
