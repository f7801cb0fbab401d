#pragma once

#include "base/id.hpp"
#include "base/limits.hpp"
#include "base/random.hpp"
#include "generate/mission/mission.hpp"
#include "generate/request.hpp"
#include "generate/settings.hpp"
#include "generate/span.hpp"
#include "model/dungeon.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

/// The working plan. Rooms are joined, locked and furnished while each is still only a plot of rock. Digging comes
/// last, so a corridor always meets a card's exit.
namespace lintel::generate {

struct Room;
struct Link;
struct Zone;
using RoomId = Id<Room>;
using LinkId = Id<Link>;
using ZoneId = Id<Zone>;

enum class Use : std::uint8_t {
    plain,
    entrance, ///< the start, or the stairs up
    exit,     ///< the stairs down
    key,      ///< a key, a small key, a lever or a word
    mid_boss, ///< the dungeon's tool
    arena,    ///< it seals until its champion is beaten
    boss,     ///< the goal
    cavern,   ///< no card is laid in this or the next, and they have no prize
    junction  ///< no room at all: corridors meet here
};

struct Room {
    Rect plot; ///< the rock that it may fill; walls lie outside it
    Use use = Use::plain;
    std::vector<LinkId> links;
    LinkId way_in;             ///< by which it is first reached; none for the floor's entrance
    int area = -1;             ///< the part of the mission that it belongs to
    bool is_side_room = false; ///< it is not that area's own room
    std::vector<std::string> tags;
    std::string seals_until;
    ZoneId zone;
    bool is_building = false; ///< stands inside the cavern, and fills its plot

    /// What the room must come to hold. A step that lays it empties this; what is left at the end goes on `focus`.
    std::optional<model::Thing> prize;
    std::vector<model::Thing> extras;   ///< what else it must hold; each gets its square once the room is dug
    std::optional<model::Thing> stairs; ///< whose square is fixed, to line up with the other floor's

    bool claimed = false;  ///< a card has drawn it
    bool reserved = false; ///< stocking adds nothing to it, as for a puzzle
    Rect bounds;           ///< of its floor, once it is claimed or dug
    Square focus;          ///< once it is dug: the square that suits a prize best, which is kept free for it
};

/// A straight passage through the wall between two plots.
struct Link {
    enum class Kind : std::uint8_t {
        tree,     ///< the way in to `inner`
        loop,     ///< within one zone, or one of the mission's
        shortcut, ///< opens only from `inner`, whose zone lies behind that of `outer`
        port      ///< to a corridor of a user's graph, which has its own doors
    };

    Kind kind = Kind::tree;
    RoomId outer; ///< the end nearer the entrance
    RoomId inner;
    Direction toward{}; ///< from `outer` to `inner`
    int wall = 0;       ///< the column or row of the wall
    int first = 0;      ///< the rows or columns at which it may still cross the wall, both included
    int last = 0;
    std::optional<model::Thing> door; ///< a lock, a shortcut's door, a secret door, or terrain that bars the way
    int passage = -1;                 ///< the mission's, if it is one
    std::vector<Square> barred;       ///< once it is dug: the squares that `door` takes

    RoomId other(RoomId room) const { return room == outer ? inner : outer; }
    /// The side of `room` that it leaves by.
    Direction side_of(RoomId room) const { return room == outer ? toward : opposite(toward); }
};

/// Rooms with no lock between them.
struct Zone {
    ZoneId parent;           ///< one that every way here leads through, if that is known
    bool after_tool = false; ///< cannot be entered without the dungeon's tool
};

/// One floor. The way goes on from its `exit` to the next floor's `entrance`.
struct FloorPlan {
    int number = 1;
    const cards::LayoutCard* layout = nullptr;
    Pool<Room> rooms;
    Pool<Link> links;
    Pool<Zone> zones;
    RoomId entrance;
    RoomId exit; ///< on the last floor, the boss room
    RoomId cavern;
    int door_width = 1;

    bool is_after_tool(RoomId room) const { return zones[rooms[room].zone].after_tool; }
};

struct Plan {
    const Request& request;
    Settings settings;
    Mission mission;
    std::vector<FloorPlan> floors;
    model::Dungeon dungeon; ///< its floors start as solid rock
    int round = 0;          ///< how many plans were given up for a `Misfit` before this one

    /// The stream of one step on one floor, or on the whole dungeon.
    Random random(std::string_view step, int floor = 0) const {
        return Random::stream(request.seed, step, floor + round * (limits::floors + 1));
    }
};

/// The outline of a card's map, without walls.
struct Footprint {
    int width = 0; ///< at most 32 each way
    int height = 0;
    /// For each `Direction`, a bit for each square along that edge (from the left or the top) where a corridor may end.
    std::array<std::uint32_t, 4> exits{};
    std::vector<Square> footings; ///< for a room with stairs: where they may stand, the best first
};

/// Where a map's top left square would go so that an exit meets each of the room's links, if anywhere.
std::optional<Square> fit(const FloorPlan& floor, RoomId room, const Footprint& footprint);

/// Gives the room to the caller, who draws the map at an `origin` that `fit` gave, and lays the room's prize.
/// Corridors are dug up to the map, and doors stand outside it. Afterwards each link's `first` equals its `last`.
void claim(FloorPlan& floor, RoomId room, const Footprint& footprint, Square origin);

/// The square of a claimed or dug room at which a link ends.
Square threshold(const FloorPlan& floor, RoomId room, LinkId link);

/// The squares to either side of a doorway's middle that a wide one takes too, as steps along the wall.
constexpr Span breadth_of(int door_width) {
    return {-(door_width / 2), (door_width - 1) / 2};
}

/// The plain, empty squares of a dug room that no card claimed, in reading order. Thresholds, `focus` and those of its
/// extras are left out. In the cavern they are on dry ground. Ask once for each room: things laid after digging are not
/// seen.
std::vector<Square> free_squares(const Plan& plan, const FloorPlan& floor, RoomId room);

} // namespace lintel::generate
