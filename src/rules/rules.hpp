#pragma once

#include "base/grid.hpp"
#include "rules/primitives.hpp"

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace lintel::rules {

struct Bestiary;
struct Puzzles;

struct Cell {
    bool open = false;
    bool is_within_breath = false; ///< smoke that a player could cross, unharmed, by holding a breath
    std::uint8_t height = 0;
    std::uint8_t walls = 0;       ///< a `side_bit` for each edge with a thin wall
    std::uint8_t gated_edges = 0; ///< a `side_bit` for each edge with a gate
    std::uint8_t one_way = 0;     ///< the `side_bit` of the only side by which it is left, if there is one
    std::uint8_t pushes = 0;      ///< a `side_bit` for each way that a crate on it can be pushed
    bool is_ice = false;
    VariableId crate; ///< if a crate can ever be here: set while one is
    GateId gate;      ///< the one that fills this square
    GroundId ground;  ///< none for plain ground
    RoomId room;      ///< none for a corridor or a doorway

    /// Open, with nothing on it or on its edges.
    bool is_bare() const { return *this == Cell{.open = true, .height = height, .room = room}; }

    friend bool operator==(const Cell&, const Cell&) = default;
};

constexpr std::uint8_t side_bit(Direction side) {
    return static_cast<std::uint8_t>(1U << static_cast<unsigned>(side));
}

/// Where the party is after a deadly landing. Only respawning starts there.
inline constexpr Place nowhere{-1, {}};

struct Pace {
    int square_mm = 3000;
    int walk_mm_per_s = 5000;
    int run_mm_per_s = 8000;
};

/// What a plug-in needs in order to play a dungeon of its own format. The proof never reads it: all of it that bears on
/// progress is lowered to primitives too.
struct Script {
    virtual ~Script() = default;
};

/// A dungeon lowered to primitives. It is never changed by play: what changes is a set of `Values`.
struct Rules {
    std::string id;
    Pace pace;
    std::vector<Grid<Cell>> floors;
    Place start;
    std::string opening; ///< if there is one: the first line of every walkthrough
    std::vector<Goal> goals;
    Condition wins_when = Condition::never(); ///< wins at once, wherever the party stands
    Condition flies = Condition::never();     ///< lets it step between heights more than 1 apart
    /// If any smoke is within a breath: set for a party that runs through it. No move sets it, so the careful party
    /// never does. A dungeon is proven only if it is safe both with this unset and with it set from the start.
    VariableId holds_breath;

    Pool<Variable> variables;
    Pool<Area> areas;
    Pool<Room> rooms;
    Pool<Ground> grounds;
    Pool<Gate> gates;
    Pool<Action> actions;
    Pool<Lift> lifts;
    Pool<Trigger> triggers;
    Pool<Trap> traps;
    Pool<Creature> creatures;
    std::map<Place, Sensor> sensors;
    std::vector<Respawn> respawns;
    std::vector<Prize> prizes;
    std::vector<Expectation> expectations;
    std::map<std::string, std::vector<Place>> sites; ///< the places of each room, area or thing that is expected of
    std::vector<Thing> things;                       ///< those that have an id, or that the party can work

    std::vector<Assumption> assumes; ///< what any proof of these rules takes on trust
    /// If there is one, its plug-in plays the actions, triggers, locks and goals in place of the runtime.
    std::shared_ptr<const Script> script;
    std::shared_ptr<const Bestiary> bestiary; ///< only if the dungeon defines monsters, items, loot or a god
    std::shared_ptr<const Puzzles> puzzles;   ///< only if it has any

    /// Each gate on an edge, under both of the squares that share it.
    std::map<std::pair<Place, Direction>, GateId> edge_gates;

    /// Whether it has areas in place of floors.
    bool is_graph() const { return floors.empty(); }

    /// Rock, for a place that is off the map.
    const Cell& cell(Place place) const {
        static constexpr Cell rock;
        const bool exists = place.floor >= 1 && place.floor <= static_cast<int>(floors.size()) &&
                            floors[place.floor - 1].contains(place.square);
        return exists ? floors[place.floor - 1][place.square] : rock;
    }

    /// Whether both squares are open with no thin wall between. Gates, ground and heights have their own say.
    bool adjoins(Place from, Direction direction) const;
    /// Whether the step takes flight.
    bool is_cliff(Place from, Direction direction) const;
    GateId gate_on_edge(Place from, Direction direction) const;
    std::span<const Hazard> hazards_at(Place place) const;
    /// The changes that come of leaving one place for another, by any means. `from` may be `nowhere`.
    Changes crossing(Place from, Place to) const;
    /// The squares from which a gate can be worked.
    std::vector<Approach> approaches(GateId gate_id) const;

    /// These keep the cells of both squares in step.
    GateId add_gate(Gate gate);
    void add_wall(Place at, Direction side);
};

} // namespace lintel::rules
