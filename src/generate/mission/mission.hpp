#pragma once

#include "base/id.hpp"
#include "cards/graph.hpp"

#include <string>
#include <vector>

namespace lintel::generate {

struct Room;

/// What the party must do in a dungeon, and in which order: dealt from mission cards, or the user's own graph.
struct Mission {
    /// The room of an area.
    struct Spot {
        int floor = 1;
        Id<Room> room;
    };

    /// What the map must have between two spots. With no barriers, the party can walk from one to the other.
    struct Connection {
        struct Barrier {
            Place at;
            model::Thing thing;
        };

        int from = 0;
        int to = 0;
        std::vector<Barrier> barriers;
        std::vector<Place> squares; ///< the barriers', and those between them
    };

    cards::Graph graph;
    Table state;
    std::vector<model::Thing> expectations;
    std::vector<std::string> cards; ///< the ids of those that were dealt, floor by floor

    std::vector<Spot> spots;             ///< for each area, and then for each fork in the corridors of a user's graph
    std::vector<Connection> connections; ///< once the floors are dug
};

/// The door or the terrain that stands for a passage's `when`.
model::Thing gate_for(const cards::Graph::Passage& passage);
model::Thing door_for(const cards::Graph::Passage& passage);
model::Thing ledge();

/// Turns a ledge or a barred door to suit a passage that runs this way.
model::Thing facing(model::Thing barrier, Direction forward);

/// The mission as a graph sheet, with the definitions that its things take from the finished dungeon.
model::Dungeon sheet_of(const Mission& mission, const model::Dungeon& dungeon);

} // namespace lintel::generate
