#pragma once

#include "generate/graph/routing.hpp"
#include "generate/names.hpp"
#include "generate/plan.hpp"

namespace lintel::generate {

/// Lays out a user's graph: a room for each area, and a corridor for each passage.
class GraphLayout {
public:
    /// Fills the plan's `mission` and `floors`, and gives its dungeon floors of rock.
    /// Throws a `Refusal` that names what does not fit, whatever the seed.
    GraphLayout(Plan& plan, Ids& ids);

    /// Keeps the party in a room until it has done what the graph does for it: won, or in DOT taken all that is there.
    /// That matters only to some graphs' verdicts.
    void seal_rooms(Ids& ids);

    /// After the rooms are dug: digs the corridors, and notes the mission's connections.
    void dig_corridors(Ids& ids);

private:
    struct Drawing {
        RoomGrid lattice;
        Size size;
        std::vector<Place> middles;
        Routes routes;
    };

    void require_within_limits() const;
    /// An area with more things than such a room holds, or null.
    const cards::Graph::Area* overfilling(Size plot) const;
    Drawing draw(const RoomGrid& lattice, int spare_floors, Random random);
    [[noreturn]] void refuse(const Drawing& failed) const;
    /// With rooms of this side, unless the settings or the deck ask for others. If false, `drawing_` is one that
    /// failed.
    bool find_drawing(int side);
    void add_rooms();
    void dig_corridor(const Network::Corridor& corridor, const std::vector<Place>& way, Random& random, Ids& ids);

    Plan& plan_;
    Network network_;
    Drawing drawing_;
    std::int64_t work_ = 0;
};

} // namespace lintel::generate
