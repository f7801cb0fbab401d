#pragma once

#include "generate/embed/stairwells.hpp"
#include "generate/mission/drafter.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace lintel::generate {

/// Lays one floor's part of a mission on its plots, as a minor of their graph: each area gets a set of plots that are
/// joined, one of which is its own room, and each passage gets one border between two such sets.
class Embedding {
public:
    enum class Fit : std::uint8_t {
        easy,  ///< with no more corridors than the layout likes
        forced ///< any plot on a way may become a corridor
    };

    Embedding(const FloorSketch& floor, int number, Outline& outline);

    /// `undo` takes back all that has been laid since `begin`.
    void begin();
    void undo();

    // In embedding.cpp. Each is given the part of the outline past a mark, and is false if that does not fit.
    /// The areas along the passages that lead from a draft's entrance to its exit.
    bool lay_main_way(Outline::Mark mark, const Draft& draft, std::span<const int> passages, Fit fit, Random& random);
    /// All other areas and passages of this floor.
    bool lay_branches(Outline::Mark mark, Fit fit, Random& random);

    // In side_rooms.cpp.
    /// Makes corridors of some plots, and side rooms of others, until the floor has the rooms that its layout wants;
    /// or with `only_areas`, makes corridors of all but the areas' own rooms.
    void fill(bool only_areas, Random& random);

    // In writing.cpp.
    /// Fills `floor` with rooms, each after the one that it is reached from, and notes the areas' spots. Gives the
    /// borders that are not used.
    std::vector<Link> write(Mission& mission, FloorPlan& floor) const;

private:
    using Neighbour = FloorSketch::Neighbour;

    struct Node {
        int area = -1;
        int links = 0;
        bool is_junction = false;
        int search = 0; ///< the last one that came here
        Neighbour came_from;
    };

    /// A border that is opened.
    struct Join {
        int border = 0;
        RoomId from;      ///< the plot on the side of the passage's `from`
        int passage = -1; ///< none within one area
    };

    const Sketch& sketch() const { return floor_.sketch; }
    bool is_free(RoomId plot) const { return nodes_[plot].area < 0; }
    bool is_own_room(RoomId plot) const { return !is_free(plot) && outline_.areas[nodes_[plot].area].plot == plot; }
    bool is_cavern(RoomId plot) const { return sketch().plots[plot].use == Use::cavern; }
    int free_neighbours(RoomId plot) const;
    bool may_be_ordinary_host(RoomId plot) const;
    void take(RoomId plot, int area);
    void open(int border, RoomId from, int passage = -1);

    /// The shortest way from any of the sources, through free plots, to a plot that `is_end` accepts. Each step has
    /// the border that leads to its plot; the first is the source.
    template <typename IsEnd>
    std::vector<Neighbour> route(std::span<const RoomId> sources, int most_between, bool takes_tight, IsEnd is_end);
    std::vector<Neighbour> way_to_exit(int length, Random& random);
    int worth_as_room(RoomId plot, int area, int branches) const;
    void lay_along(std::span<const Neighbour> way, int passage, int start, bool ends_in_own_room);
    std::vector<RoomId> plots_of(int area) const;
    /// Visits each free plot beside the host and, if `may_be_long` or by way of the cavern, each one beyond that.
    template <typename Visit>
    void each_way_from(RoomId host, bool may_be_long, Visit visit) const;
    bool grow(Outline::Mark mark, int passage, int start, Fit fit, Random& random);
    bool connect(int passage, Fit fit);
    RoomId draw_host(Random& random) const;
    void keep_the_layouts_rooms();
    int most_corridors(Fit fit) const;

    bool can_be_junction(RoomId plot, const Neighbour* with = nullptr) const;
    bool suits_junction(RoomId plot) const;
    int make_junctions(int wanted_rooms, Random& random);

    // In writing.cpp.
    bool shuts_again(const Join& join) const;
    Use use_of(RoomId plot) const;
    bool stays_in_zone(const Join& join, const Mission& mission) const;
    LinkId write_link(const Join& join, RoomId outer, Link::Kind kind, const Pool<Room, RoomId>& renamed,
                      const Mission& mission, FloorPlan& floor) const;
    void write_loops(const Pool<Room, RoomId>& renamed, const std::vector<std::uint8_t>& is_in_tree,
                     const Mission& mission, FloorPlan& floor) const;
    void write_ends(const Pool<Room, RoomId>& renamed, FloorPlan& floor) const;
    std::vector<Link> unused_borders(const Pool<Room, RoomId>& renamed) const;

    const FloorSketch& floor_;
    int number_;
    Outline& outline_;
    Pool<Room, int> to_exit_; ///< the cost of the way from each plot
    Pool<Room, Node> nodes_;
    std::vector<int> join_at_; ///< for each border: an index into `joins_`, or -1
    std::vector<RoomId> taken_;
    std::vector<Join> joins_;
    std::size_t taken_at_begin_ = 0;
    std::size_t joins_at_begin_ = 0;
    std::size_t main_way_ = 0; ///< the first so many of `taken_`
    int searches_ = 0;
    std::vector<std::pair<RoomId, int>> waiting_; ///< in a search: a plot, and how many lie between it and the source
    int spare_rooms_ = 0;                         ///< that the present draft may still spend on making its ways longer
};

} // namespace lintel::generate
