#pragma once

#include "scene/plan.hpp"

#include <set>
#include <vector>

namespace lintel::pictures {

/// A door, a thing or a change of ground that lies along a way.
struct Landmark {
    const scene::Look* look = nullptr;
    const scene::Sprite* sprite = nullptr; ///< null for ground
    int steps = 0;                         ///< of bare passage before it
    Direction heading{};                   ///< of a party that comes to it
    int squares = 1;                       ///< how far ground goes on
};

/// A stretch of passage, up to its end or to where it forks.
struct Way {
    enum class End {
        dead,
        fork,
        room,    ///< `rooms` has it
        nook,    ///< `part` is another part of the room that the way started from
        meeting, ///< it runs into another way out of the same room
        loop,    ///< it runs into itself
        maze     ///< a web of passages, too large to follow; `rooms` has the first few that it leads to
    };

    Direction heading{}; ///< of its first step
    std::vector<Landmark> landmarks;
    int last_steps = 0; ///< of bare passage after them
    End end = End::dead;
    std::vector<Way> branches;
    std::vector<int> rooms; ///< for a fork, those of all its branches
    int more_rooms = 0;
    int part = -1;
    Direction met{}; ///< the side of the exit that it meets
};

struct Exit {
    Square from; ///< the last square inside the room
    Way way;
};

/// Follows the ways out of a floor's rooms. Doors can divide a room that was drawn with `rects` into several parts.
class Ways {
public:
    struct Part {
        int room = 0;
        std::vector<Square> squares; ///< in reading order
    };

    explicit Ways(const scene::Plan& plan);

    const Part& part(int index) const { return parts_[index]; }
    /// The part of a square, or -1.
    int part_at(Square square) const { return part_at_.get(square) - 1; }
    /// The one that a party comes to first, and then the others.
    const std::vector<int>& parts_of(int room) const { return parts_of_[room - 1]; }

    /// By side, and then in reading order. Ask for all the parts of one room before those of the next: no square or
    /// door is on two ways of one room. A wide opening counts once.
    std::vector<Exit> exits_of(int index);

private:
    struct Network {
        std::set<int> rooms;
        int squares = 0;
    };
    class Tracer;

    void find_parts();
    int openness_of(const Part& part) const;
    const Network& network_at(Square square);

    const scene::Plan& plan_;
    std::vector<Part> parts_;
    std::vector<std::vector<int>> parts_of_;
    Grid<int> part_at_;    ///< from 1
    Grid<int> network_at_; ///< from 1
    std::vector<Network> networks_;
    Grid<int> traced_for_;                                   ///< the last room whose ways came to each square
    std::set<std::pair<int, const scene::Sprite*>> crossed_; ///< the doors on edges that each room's ways have crossed
};

} // namespace lintel::pictures
